//! Colours that readers with any common colour blindness can tell apart.
//!
//! The categories are from the palettes of Okabe and Ito and of Paul Tol. The ramps follow viridis (van der Walt and
//! Smith) and ColorBrewer's YlGnBu and RdBu (Brewer).

use std::fmt;

/// `0xRRGGBB`
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Colour(pub u32);

pub const INK: Colour = Colour(0x1a1a1a);
pub const WHITE: Colour = Colour(0xffffff);
pub const GREY: Colour = Colour(0x808080);
pub const PALE: Colour = Colour(0xbbbbbb);
pub const BLUE: Colour = Colour(0x0072b2);
pub const ORANGE: Colour = Colour(0xe69f00);
pub const GREEN: Colour = Colour(0x009e73);
pub const RED: Colour = Colour(0xd55e00);

pub const CATEGORIES: [Colour; 9] = [
    BLUE,
    ORANGE,
    GREEN,
    Colour(0xcc79a7),
    Colour(0x56b4e9),
    RED,
    Colour(0x332288),
    Colour(0x999933),
    Colour(0x882255),
];

/// The colours of clans and of annotations, of which there are often more. The later ones are harder to tell apart.
pub(crate) const GROUPS: [Colour; 16] = {
    let [a, b, c, d, e, f, g, h, i] = CATEGORIES;
    let (j, k, l, m) = (Colour(0xee3377), Colour(0x117733), Colour(0xddcc77), Colour(0x9467bd));
    [a, b, c, d, e, f, g, h, i, j, k, l, m, Colour(0x8c510a), Colour(0x17becf), Colour(0x97d540)]
};

/// The colour of a category. The colours repeat.
pub fn category(index: usize) -> Colour {
    CATEGORIES[index % CATEGORIES.len()]
}

/// Evenly spaced colours to interpolate between.
#[derive(Clone, Copy, Debug)]
pub struct Ramp(&'static [u32]);

pub const SEQUENTIAL: Ramp = Ramp(&[0x440154, 0x3b528b, 0x21918c, 0x5ec962, 0xfde725]);
/// Light enough throughout for black lines and text.
pub const HEAT: Ramp = Ramp(&[0x3b6fb6, 0x41b6c4, 0xa1dab4, 0xffffcc]);
/// From white, and as light.
pub const SHADES: Ramp = Ramp(&[0xffffff, 0xfff2b2, 0xfdc863, 0xf08a3c]);
pub const DIVERGING: Ramp = Ramp(&[0x2166ac, 0x67a9cf, 0xffffff, 0xef8a62, 0xb2182b]);
pub const CYCLIC: Ramp = Ramp(&[0x73304f, 0xb5562b, 0xddaa33, 0x7cc4a4, 0x3e9bcb, 0x3b4a9e, 0x73304f]);

impl Ramp {
    /// The colour at a place from 0 to 1.
    pub fn at(self, place: f64) -> Colour {
        let place = place.clamp(0.0, 1.0) * (self.0.len() - 1) as f64;
        let index = (place as usize).min(self.0.len() - 2);
        let [below, above] = [index, index + 1].map(|stop| self.0[stop].to_be_bytes().map(f64::from));
        let mixed =
            |channel: usize| below[channel] + (above[channel] - below[channel]) * (place - index as f64);
        Colour(u32::from_be_bytes(std::array::from_fn(|channel| mixed(channel).round() as u8)))
    }
}

impl Colour {
    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "#{:06x}", self.0)
    }
}
