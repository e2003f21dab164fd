//! Covering the pairs between two bands with tiles, on each of which one number bounds the link probability.

use std::f64::consts::{PI, TAU};
use std::ops::Range;

use super::bands::Site;
use crate::model::S1;

/// A tile is split no further once the odds of a link vary by less than this factor with distance.
const SLACK: f64 = 4.0;

/// The pairs with one site in `rows` and the other in `columns`. The two runs are either disjoint or the same.
#[derive(Clone, Debug)]
pub(super) struct Tile {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Tile {
    #[inline]
    pub fn area(&self) -> f64 {
        self.rows.len() as f64 * self.columns.len() as f64
    }

    #[inline]
    pub fn is_diagonal(&self) -> bool {
        self.rows.start == self.columns.start
    }

    /// The least and greatest separation that its pairs can have.
    #[inline(always)]
    pub fn separations(&self, sites: &[Site]) -> (f64, f64) {
        let ((a, b), (c, d)) = (arc(sites, &self.rows), arc(sites, &self.columns));
        let (near, far) = (larger(larger(c - b, a - d), 0.0), larger(d - a, b - c));
        (smaller(near, TAU - far), smaller(smaller(far, TAU - near), PI))
    }
}

// No NaN reaches these, and `f64::max` and `f64::min` would spend time on that case.
#[inline]
fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline]
fn smaller(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline]
fn arc(sites: &[Site], run: &Range<usize>) -> (f64, f64) {
    (sites[run.start].theta, sites[run.end - 1].theta)
}

#[inline]
fn halves(run: &Range<usize>) -> [Range<usize>; 2] {
    let middle = run.start + run.len() / 2;
    [run.start..middle, middle..run.end]
}

/// Splits tiles between two given bands.
pub(super) struct Tiling<'a> {
    sites: &'a [Site],
    beta: f64,
    /// log₂(μκκ') for the bands' largest hidden degrees, less min(1, β) times that of the circle's radius.
    log2_reach: f64,
    /// The separation within which a link is likelier than not.
    saturated: f64,
    /// The ratio of separations over which the odds change by [`SLACK`].
    tight: f64,
    /// A tile is not split if it is expected to give fewer candidates than this.
    grain: f64,
}

impl<'a> Tiling<'a> {
    pub fn new(sites: &'a [Site], model: &S1, largest_kappa: [f64; 2], grain: f64) -> Self {
        // The margin keeps the bound a bound in spite of rounding.
        let log2_reach = model.mu.log2() + largest_kappa[0].log2() + largest_kappa[1].log2() + 1e-9
            - model.beta.min(1.0) * model.circle_radius().log2();
        let saturated = libm::exp2(log2_reach / model.beta.min(1.0));
        Self { sites, beta: model.beta, log2_reach, saturated, tight: SLACK.powf(-model.beta.recip()), grain }
    }

    /// A bound on the odds of a link at this separation or more.
    ///
    /// A float's bits, read as an integer, join the powers of two by straight lines. That is below the logarithm, and
    /// its inverse is above the exponential, so the two give a bound for a few cycles' work.
    #[inline(always)]
    fn odds(&self, separation: f64) -> f64 {
        const OCTAVE: f64 = (1u64 << 52) as f64;
        if separation < f64::MIN_POSITIVE && self.beta > 0.0 {
            return f64::INFINITY;
        }
        if self.beta == f64::INFINITY {
            return if separation <= self.saturated { f64::INFINITY } else { 0.0 };
        }
        let log2_separation = separation.to_bits() as i64 as f64 / OCTAVE - 1023.0;
        let log2_odds =
            larger(self.beta, 1.0) * (self.log2_reach - smaller(self.beta, 1.0) * log2_separation);
        f64::from_bits(((smaller(larger(log2_odds, -1000.0), 1000.0) + 1023.0) * OCTAVE) as i64 as u64)
    }

    /// Calls `visit` with tiles that cover this one, and with a bound on the odds in each.
    #[inline(always)]
    pub fn cover(&self, tile: Tile, visit: &mut impl FnMut(&Tile, f64)) {
        let (near, far) = tile.separations(self.sites);
        let odds = self.odds(near);
        if odds == 0.0 {
            return;
        }
        let is_small = tile.area() * smaller(odds, 1.0) <= self.grain;
        if is_small || far * self.tight <= near || far <= self.saturated {
            return visit(&tile, odds);
        }
        self.split(tile, odds, visit);
    }

    fn split(&self, tile: Tile, odds: f64, visit: &mut impl FnMut(&Tile, f64)) {
        let ((a, b), (c, d)) = (arc(self.sites, &tile.rows), arc(self.sites, &tile.columns));
        if tile.is_diagonal() {
            let [first, second] = halves(&tile.rows);
            for (rows, columns) in [(&first, &first), (&first, &second), (&second, &second)] {
                self.cover(Tile { rows: rows.clone(), columns: columns.clone() }, visit);
            }
        } else if b - a > d - c {
            for rows in halves(&tile.rows) {
                self.cover(Tile { rows, columns: tile.columns.clone() }, visit);
            }
        } else if d > c {
            for columns in halves(&tile.columns) {
                self.cover(Tile { rows: tile.rows.clone(), columns }, visit);
            }
        } else {
            visit(&tile, odds);
        }
    }
}
