//! Whether groups of nodes hold together across two layers, and whether each layer arranges them in its own way.
//!
//! Two maps cannot say. A real network does not fix the order of its communities on the circle, so two embeddings of
//! it differ just as if groups had moved. These tests use the links that only one layer has instead.
//!
//! Each layer in turn is put in order around the circle, with a fifth of its links hidden, and cut into cells. A link
//! scores by how many of the *other* layer's links join the same two cells, beyond what their distance explains.
//!
//! - **Cohesion** is the mean score of the other layer's unshared links. It is about 0 if those links are unrelated to
//!   the order, or if nodes move one by one, and is tested against model duplexes in which they do.
//! - **Rearrangement** is by how much those links outscore the layer's own hidden, unshared links of the same length.
//!   If both layers are drawn from one structure, whatever it is, the two kinds of link are exchangeable and the
//!   difference is 0. So this test needs no model. It assumes that links with no node in common are independent.
//!
//! A round takes about as long as three embeddings, and more rounds are run only where they could matter.
//!
//! [`Members`] says who is in the groups, from the maps.

mod arcs;
mod cells;
mod consensus;
mod evidence;
mod members;
mod model;
mod regions;
#[cfg(test)]
mod tests;

pub use members::Members;
pub(crate) use members::largest_first;

use rayon::prelude::*;

use self::evidence::Evidence;
use self::model::CorrelatedLayers;
use crate::embed::FOLDS;
use crate::graph::Graph;
use crate::statistics::{LEVEL, Tested, deviate, mean_and_deviation};
use crate::{Muted, Progress, Result, Seed, require};

/// With fewer unshared links than this in a layer, the scatter of their scores is unknown.
pub const FEWEST_UNSHARED: usize = 10;

/// Added in quadrature to each standard error, in nats, so that a large duplex is not judged on the method's own bias.
const SYSTEMATIC_ERROR: f64 = 0.012;

/// Likewise for the rearrangement, as a share of the mean score. Where nodes have places within groups and move one by
/// one, the links are not quite exchangeable, and the difference reaches about a quarter of that score.
const SYSTEMATIC_SHARE: f64 = 0.12;

/// How far the luck of one round may move a test, in normal deviates.
const LUCK: f64 = 1.5;

/// How far it may lower the test of cohesion, in which one model duplex with a failed order can outweigh the others.
const BAD_LUCK: f64 = 2.5;

/// What the links of a duplex say about its groups.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroupTests {
    /// By how much, in nats a link, groups explain each layer's links better than in a duplex with correlation alone.
    pub cohesion: Tested,
    /// By how much, in nats a link, a layer's way of joining the groups suits its own links better than the other's.
    /// It is asked only of groups that hold together, so its p-value is at least the cohesion's.
    pub rearrangement: Tested,
    /// The links of each layer that the other lacks. All evidence comes from these.
    pub unshared: [usize; 2],
}

/// How much work the tests get.
struct Schedule {
    /// The folds that are hidden in a round, and the model duplexes that are drawn in it.
    folds: usize,
    draws: usize,
    most_rounds: usize,
    /// The pairs of orders that may be in memory together.
    at_once: usize,
}

impl Schedule {
    fn new(edges: usize) -> Self {
        let times = |budget: usize| budget / edges.max(1);
        Self {
            folds: times(200_000).clamp(1, FOLDS),
            draws: times(150_000).clamp(3, 6),
            most_rounds: times(120_000).clamp(1, 12),
            at_once: times(20_000_000).max(1),
        }
    }

    /// Does a job for each of `count` items and each layer.
    fn for_each_layer<T: Send>(
        &self,
        count: usize,
        job: impl Fn(usize, usize) -> Result<T> + Sync,
    ) -> Result<Vec<[T; 2]>> {
        let both = |item: usize| {
            let (first, second) = rayon::join(|| job(item, 0), || job(item, 1));
            Ok([first?, second?])
        };
        (0..count).into_par_iter().with_min_len(count.div_ceil(self.at_once)).map(both).collect()
    }
}

/// Tests two layers on the same nodes, in near-linear time, as one of this many `pairs` of layers. With too few
/// [unshared](FEWEST_UNSHARED) links, a test has the value 0 and the p-value 1.
///
/// # Errors
/// If the layers differ in their number of nodes, or `progress` cancels.
pub fn test_groups(
    layers: [&Graph; 2],
    pairs: usize,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<GroupTests> {
    require!(layers[0].node_count() == layers[1].node_count(), "the layers must have the same nodes");
    let mut evidence = Evidence::new(layers);
    let unshared = evidence.counts;
    let mut tests = GroupTests { cohesion: Tested::NOTHING, rearrangement: Tested::NOTHING, unshared };
    if unshared.iter().all(|&count| count < FEWEST_UNSHARED) {
        return Ok(tests);
    }
    let (schedule, muted) =
        (Schedule::new(layers[0].edge_count() + layers[1].edge_count()), &Muted(progress));
    progress.begin("Testing the clans", schedule.most_rounds as u64);
    let model = CorrelatedLayers::like(layers, seed, muted)?;
    let tested = |value: f64, variance: f64, freedom: usize| {
        Tested::new(value, (variance + SYSTEMATIC_ERROR.powi(2)).sqrt(), freedom, pairs)
    };
    let (mut drawn, mut is_cohesion_open) = (Vec::new(), true);

    for round in 1..=schedule.most_rounds {
        let seed = seed.item(round);
        let look = |fold: usize, own: usize| evidence.look(own, fold, seed.item(own), muted);
        schedule.for_each_layer(schedule.folds, look)?.into_iter().for_each(|views| evidence.add(views));
        if is_cohesion_open {
            let draw = |index: usize, own: usize| {
                let seed = seed.stage("model").item(index).item(own);
                Ok(evidence.share(own) * model.score(own, evidence.log_length(own), seed, muted)?)
            };
            drawn.extend(schedule.for_each_layer(schedule.draws, draw)?.iter().map(|[a, b]| a + b));
        }

        let ((gain, variance), (expected, deviation)) = (evidence.gain(), mean_and_deviation(&drawn));
        let variance = variance.max(deviation.powi(2)) + deviation.powi(2) / drawn.len() as f64;
        tests.cohesion = tested(gain - expected, variance, drawn.len() - 1);
        let fewest = unshared[0].min(unshared[1]);
        if fewest >= FEWEST_UNSHARED {
            let (contrast, variance) = evidence.contrast();
            tests.rearrangement = tested(contrast, variance + (SYSTEMATIC_SHARE * gain).powi(2), fewest - 1);
        }
        progress.advance(1)?;

        let is_open = |test: Tested, bad_luck: f64| {
            let [below, above] = [bad_luck, LUCK].map(|luck| luck / (round as f64).sqrt());
            (-below..above).contains(&(deviate(test.p_value) - deviate(LEVEL / pairs as f64)))
        };
        is_cohesion_open = is_open(tests.cohesion, BAD_LUCK);
        if !is_cohesion_open && !is_open(tests.rearrangement.requiring(tests.cohesion), LUCK) {
            break;
        }
    }
    Ok(GroupTests { rearrangement: tests.rearrangement.requiring(tests.cohesion), ..tests })
}
