//! Drawing the hidden variables of a focal node and of its would-be neighbours, with importance weights.
//!
//! Angles are held as offsets from the nodes drawn before, since at large N the distances that matter are far below
//! the precision of an angle.

use std::f64::consts::{PI, TAU};

use rand::RngExt;

use super::mixture::{Credit, Mixture, Source};
use crate::generate::degrees::{LEAST_DEPTH, next_depth, next_depth_density};
use crate::generate::density::PairProducts;
use crate::generate::ensemble::{Ensemble, LayerLaw};
use crate::model::S1;
use crate::random::Rng;
use crate::{Result, require};

/// A node's hidden variables in one layer.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hidden {
    depth: f64,
    kappa: f64,
    /// Its angle less those of the focal node and of the first neighbour.
    offsets: [f64; 2],
    /// For the focal node, how far it moved from the layer before.
    moved: f64,
}

/// One layer of the ensemble, with μ solved for its distribution of hidden degrees.
#[derive(Clone, Debug)]
struct Layer {
    law: LayerLaw,
    model: S1,
    noise_mass: f64,
    /// Of this layer and the later ones that copy its angles, the one with the largest β.
    sharpest: usize,
}

/// The ensemble, in the form that the integrals need.
#[derive(Clone, Debug)]
pub(super) struct Space {
    layers: Vec<Layer>,
    /// The logarithms of the smallest depth and of the smallest separation that matter.
    ln_least: [f64; 2],
}

/// How one node of a pair or triangle is drawn: for each layer, a mixture for each variable that is not a copy.
#[derive(Clone, Debug)]
pub(super) struct Proposal {
    depths: Vec<Option<Mixture>>,
    angles: Vec<Option<Mixture>>,
}

impl Proposal {
    /// The number of variables that are drawn, not copied.
    pub fn variables(&self) -> usize {
        self.depths.iter().chain(&self.angles).flatten().count()
    }

    pub fn learn(&mut self, shares: &[f64]) {
        // The losses of all variables multiply, so the more there are, the less each can spare.
        let defensive = 0.3 / self.variables().max(3) as f64;
        let mixtures = self.depths.iter_mut().chain(&mut self.angles).flatten();
        mixtures.for_each(|mixture| mixture.learn(shares, defensive));
    }
}

/// The source of randomness, and the record of which components gave the draws, if one is kept.
pub(super) struct Dice {
    pub rng: Rng,
    pub credits: Option<Vec<Credit>>,
}

impl Space {
    pub fn new(ensemble: &Ensemble) -> Result<Self> {
        let (nodes, laws) = (ensemble.nodes, &ensemble.layers);
        let layer = |(index, law): (usize, &LayerLaw)| {
            let mu = PairProducts::of_law(law.degrees, nodes).model(1, nodes, law.beta, law.mean_degree).mu;
            let copies = (index + 1..laws.len()).take_while(|&later| laws[later].noise.width() == 0.0);
            let sharpest = copies
                .fold(index, |best, other| if laws[other].beta > laws[best].beta { other } else { best });
            let model = S1 { nodes, beta: law.beta, mu };
            Layer { law: *law, model, noise_mass: law.noise.mass(), sharpest }
        };
        let layers: Vec<Layer> = laws.iter().enumerate().map(layer).collect();
        let ln_depth = laws.iter().map(|law| law.degrees.ln_hub_depth(nodes)).fold(0.0, f64::min);
        let ln_separation = ln_least_separation(&layers);
        require!(
            ln_separation > -600.0,
            "the distances that decide these integrals, about e^{ln_separation:.0}, are too small to represent: \
             take fewer nodes or layers, or a larger beta"
        );
        Ok(Self { layers, ln_least: [ln_depth, ln_separation] })
    }

    pub fn blank_node(&self) -> Vec<Hidden> {
        vec![Hidden::default(); self.layers.len()]
    }

    /// The untrained proposal for a node that is drawn after `earlier` others.
    pub fn proposal(&self, earlier: usize, components: &mut usize) -> Proposal {
        let varies = !self.layers[0].law.degrees.are_equal();
        let [ln_depth, ln_separation] = self.ln_least;
        let mut mixture =
            |wanted: bool, channels, low, high| wanted.then(|| Mixture::new(channels, low, high, components));
        let laws = || self.layers.iter().map(|layer| layer.law);
        let depths = laws().map(|law| mixture(varies && law.nu < 1.0, 1 + earlier.min(1), ln_depth, 2.5));
        let (depths, channels) = (depths.collect(), earlier << u8::from(varies));
        let angle =
            |law: LayerLaw| mixture(earlier > 0 && law.noise.width() > 0.0, channels, ln_separation, PI.ln());
        Proposal { depths, angles: laws().map(angle).collect() }
    }

    /// Draws the focal node and returns the logarithm of its weight. `quantile` stratifies its first hidden degree.
    pub fn draw_focal(
        &self,
        proposal: &Proposal,
        quantile: f64,
        node: &mut [Hidden],
        dice: &mut Dice,
    ) -> f64 {
        for (hidden, layer) in node.iter_mut().zip(&self.layers) {
            hidden.moved = layer.law.noise.draw(&mut dice.rng);
        }
        self.draw_degrees(proposal, None, Some(quantile), node, dice)
    }

    /// Draws a node, and returns the logarithm of its weight times the probability that it is linked, in every layer,
    /// to each of the `earlier` nodes, the first of which is the focal one.
    pub fn draw_neighbour(
        &self,
        proposal: &Proposal,
        earlier: &[&[Hidden]],
        node: &mut [Hidden],
        dice: &mut Dice,
    ) -> f64 {
        let mut ln_weight = self.draw_degrees(proposal, earlier.last().copied(), None, node, dice);
        for (index, layer) in self.layers.iter().enumerate() {
            if ln_weight == f64::NEG_INFINITY {
                break;
            }
            match &proposal.angles[index] {
                Some(mixture) => ln_weight += self.draw_angle(index, mixture, earlier, node, dice).ln(),
                None => node[index].offsets = node[index - 1].offsets,
            }
            for (other, offset) in earlier.iter().zip(node[index].offsets) {
                let log_odds = layer.model.log_odds(node[index].kappa * other[index].kappa, offset.abs());
                ln_weight -= if log_odds < -30.0 { -log_odds } else { (-log_odds).exp().ln_1p() };
            }
        }
        ln_weight
    }

    /// The channels are the depth, and its product with the partner's, along which links between hubs saturate.
    fn draw_degrees(
        &self,
        proposal: &Proposal,
        partner: Option<&[Hidden]>,
        mut quantile: Option<f64>,
        node: &mut [Hidden],
        dice: &mut Dice,
    ) -> f64 {
        let (mut depth, mut ln_weight) = (1.0, 0.0);
        for (index, Layer { law, .. }) in self.layers.iter().enumerate() {
            if let Some(mixture) = &proposal.depths[index] {
                let factors = [1.0, partner.map_or(1.0, |partner| partner[index].depth)];
                let before = depth;
                depth =
                    match mixture.draw(quantile.take().unwrap_or_else(|| dice.rng.random()), &mut dice.rng) {
                        Source::OwnLaw => next_depth(before, law.nu, &mut dice.rng),
                        Source::Channel(channel, value) => value / factors[channel],
                    };
                let used = &factors[..1 + usize::from(partner.is_some())];
                let channels = used.iter().map(|factor| ((depth * factor).ln(), depth.recip()));
                let own = next_depth_density(before, law.nu, depth);
                ln_weight += mixture.weigh(own, channels, dice.credits.as_mut()).ln();
                if depth < LEAST_DEPTH || ln_weight == f64::NEG_INFINITY {
                    return f64::NEG_INFINITY;
                }
            }
            (node[index].depth, node[index].kappa) = (depth, law.degrees.at(depth));
        }
        ln_weight
    }

    /// The channels are the distances to the earlier nodes, then those distances in units of the pair's reach.
    fn draw_angle(
        &self,
        index: usize,
        mixture: &Mixture,
        earlier: &[&[Hidden]],
        node: &mut [Hidden],
        dice: &mut Dice,
    ) -> f64 {
        let Layer { law, noise_mass, sharpest, .. } = &self.layers[index];
        let count = earlier.len();
        let mut units = [1.0; 4];
        let LayerLaw { degrees, beta, .. } = self.layers[*sharpest].law;
        if !degrees.are_equal() {
            for (unit, other) in units[count..].iter_mut().zip(earlier) {
                let product = node[*sharpest].kappa * other[*sharpest].kappa / degrees.least.powi(2);
                *unit = product.powf(beta.clamp(0.1, 1.0).recip()).min(1e200);
            }
        }
        let channels = count << u8::from(!degrees.are_equal());
        let first = earlier.get(1).map_or(0.0, |first| first[index].offsets[0]);
        let unmoved =
            index.checked_sub(1).map_or(0.0, |before| node[before].offsets[0]) - earlier[0][index].moved;
        let (anchor, offset) = match mixture.draw(dice.rng.random(), &mut dice.rng) {
            Source::OwnLaw => (0, centred(unmoved + law.noise.draw(&mut dice.rng))),
            Source::Channel(channel, value) => {
                (channel % count, if dice.rng.random() { value } else { -value } * units[channel])
            }
        };
        if offset.abs() > PI {
            return 0.0;
        }
        let offsets =
            if anchor == 0 { [offset, centred(offset - first)] } else { [centred(offset + first), offset] };
        node[index].offsets = offsets;
        let own = law.noise.shape(centred(offsets[0] - unmoved)) / noise_mass;
        let channels = (0..channels).map(|channel| {
            let distance = offsets[channel % count].abs();
            ((distance / units[channel]).ln(), 0.5 / distance)
        });
        mixture.weigh(own, channels, dice.credits.as_mut())
    }
}

/// The same angle in [−π, π], and exactly the same if it is there already.
fn centred(angle: f64) -> f64 {
    if angle.abs() <= PI { angle } else { angle - TAU * (angle / TAU).round() }
}

/// Within each layer's reach its probability levels off. Once the layers that still vary have β summing to less than
/// 1/2, shorter distances add little, and the mixtures' tails are enough for them.
fn ln_least_separation(layers: &[Layer]) -> f64 {
    let ln_reach =
        |layer: &Layer| layer.model.log_reach(layer.law.degrees.least.powi(2)) / layer.law.beta.min(1.0);
    let geometric = layers.iter().filter(|layer| layer.law.beta > 0.0);
    let mut reaches: Vec<(f64, f64)> = geometric.map(|layer| (ln_reach(layer), layer.law.beta)).collect();
    reaches.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut steepness = 0.0;
    let decisive = reaches.into_iter().find(|(_, beta)| {
        steepness += beta;
        steepness >= 0.5
    });
    decisive.map_or(0.0, |(ln_reach, _)| ln_reach.min(0.0)) - 3.0
}
