//! The prior on how far a node is from its place in another layer, and its inference by EM.
//!
//! A node *stays* exactly where it was, *drifts* by a distance with a heavy tail, or *jumps* to anywhere.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::super::layout::CIRCLE;
use super::super::moves::heavy_tail;

/// The narrowest drift, in spacings between nodes; links cannot tell a narrower one from staying.
const NARROWEST: f32 = 8.0;

/// The widest drift, in ticks; a wider one is a jump.
pub(super) const WIDEST: f32 = CIRCLE as f32 / 16.0;

/// How a layer's nodes lie to their places in the layers that it is tied to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tie {
    /// The share of nodes that stay.
    pub stay: f32,
    pub drift: f32,
    jump: f32,
    /// About the median drift, in ticks.
    pub width: f32,
    /// The ticks between nodes. Staying is as likely as landing within that distance.
    pub spacing: f32,
}

/// What some distances say about a tie.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    /// The nodes that stay, drift and jump.
    counts: [f64; 3],
    /// Positive if the drifts are longer than the width.
    excess: f64,
}

impl Tie {
    /// A tie of which nothing is known.
    pub fn vague(spacing: f32) -> Self {
        let [stay, drift, jump] = [1.0 / 3.0; 3];
        Self { stay, drift, jump, width: (4.0 * NARROWEST * spacing).min(WIDEST), spacing }
    }

    /// The density per tick of ending up at these distances, which are below one tick for a node that stays.
    #[inline(always)]
    pub fn density<S: Simd>(&self, distances: f32x16<S>) -> f32x16<S> {
        let moving = heavy_tail(distances, self.width) * self.drift + self.jump / CIRCLE as f32;
        distances.simd_lt(1.0).select(f32x16::splat(distances.simd, self.stay / self.spacing), moving)
    }

    /// Lets the nodes that stayed drift instead, as widely as under a vague tie.
    pub fn loosen(&mut self) {
        self.width = self.width.max(Self::vague(self.spacing).width);
        (self.stay, self.drift) = (f32::EPSILON, self.stay + self.drift);
    }

    /// Counts a distance, in ticks.
    pub fn tally(&self, distance: u32, tally: &mut Tally) {
        if distance == 0 {
            tally.counts[0] += 1.0;
            return;
        }
        let (width, distance) = (f64::from(self.width), f64::from(distance));
        let drift = f64::from(self.drift) * width * (0.5 * CIRCLE + width) / (width + distance).powi(2);
        let drifted = drift / (drift + f64::from(self.jump));
        tally.counts[1] += drifted;
        tally.counts[2] += 1.0 - drifted;
        // Cutting the tail off at half the circle adds the last term to the derivative of the log-density.
        tally.excess += drifted * ((distance - width) / (distance + width) + width / (0.5 * CIRCLE + width));
    }

    /// One step of EM, in which each kind of move also gets the share `doubt` of the count.
    pub fn update(&mut self, Tally { counts, excess }: Tally, doubt: f64) {
        let total: f64 = counts.iter().sum();
        let extra = 0.5 + doubt * total;
        [self.stay, self.drift, self.jump] =
            counts.map(|count| ((count + extra) / (total + 3.0 * extra)) as f32);
        let width = self.width * (2.0 * excess / (counts[1] + 1.0)).exp() as f32;
        self.width = width.max(NARROWEST * self.spacing).min(WIDEST);
    }
}
