//! Which layers resemble which, from how well the order of one layer's nodes suits another's links.
//!
//! The same fifth of the node pairs is hidden in every layer, and each layer's nodes are put in order around the circle
//! by its other links. The *gain* of an order on some hidden links is how much shorter it makes them, in the mean
//! logarithm, than links between the same ends paired at random. Two layers' resemblance is the gain of their orders on
//! each other's links, over the gain on their own, among the nodes that both orders hold. So it is near 1 for samples of
//! one network, however sparse or weakly geometric, and near 0 for independent layers.
//!
//! A layer costs about half as much as a map, and a tenth in a large multiplex. Memory is 8 bytes a node and layer.

use std::cmp::Reverse;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::embed::{Arrangement, FOLDS, fold_of};
use crate::graph::{Edge, Node, Partition, mutual_components};
use crate::table::Table;
use crate::{Layer, Multiplex, Muted, Result, Run, Seed};

/// Of more layers, those with the most links are compared.
const MOST_LAYERS: usize = 40;

/// With more links than this in all, one fifth is hidden, and not each in turn.
const MANY_EDGES: usize = 500_000;

/// The most hidden links of a layer that are judged in a fold.
const MOST_JUDGED: usize = 10_000;

/// How many random pairings each link is compared with.
const PAIRINGS: usize = 4;

/// A link's gain scatters by about 1, so this is how many standard errors the layers' own gain must be above 0.
const LEAST_EVIDENCE: f64 = 5.0;

/// How alike each two layers are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resemblance {
    /// The ids of the layers that were compared, in the order of the input.
    pub layers: Vec<String>,
    /// Their names.
    pub names: Vec<String>,
    /// How many smaller layers were left out.
    pub other_layers: usize,
    /// A symmetric matrix with 1 on its diagonal. It has no value where two layers share too few nodes, or where their
    /// own orders say too little of those nodes' links.
    pub values: Vec<Vec<Option<f64>>>,
}

/// Sums over some hidden links of one layer.
#[derive(Clone, Copy, Default)]
struct Gains {
    links: f64,
    /// Of the layer's own order.
    own: f64,
    /// Of another layer's.
    other: f64,
}

/// The resemblance of each two layers.
///
/// ```
/// use hyperplex::generate::{Family, GenerateOptions};
///
/// let run = hyperplex::Run::default();
/// let model = GenerateOptions { nodes: 500, g: vec![1.0, 0.0], ..Default::default() };
/// let triplex = hyperplex::commands::generate(Family::Gmm, &model, run)?;
/// let values = hyperplex::resemblance::resemblance(&triplex, run)?.values;
/// assert!(values[0][1] > Some(0.8) && values[0][2] < Some(0.2));
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// If the run is cancelled.
pub fn resemblance(multiplex: &Multiplex, run: Run) -> Result<Resemblance> {
    let (Run { seed, progress }, all) = (run.stage("resemblance"), multiplex.layers());
    let mut chosen: Vec<usize> = (0..all.len()).collect();
    chosen.sort_by_key(|&index| Reverse(all[index].edges().len()));
    chosen.truncate(MOST_LAYERS);
    chosen.sort_unstable();
    let multiplex = multiplex.layers_at(&chosen).simplified().without_isolated_nodes();
    let (layers, count) = (multiplex.layers(), chosen.len());
    let folds = if multiplex.edge_count() > MANY_EDGES { 1 } else { FOLDS };

    progress.begin("Comparing the layers", (folds * count) as u64);
    let mut gains = vec![vec![Gains::default(); count]; count];
    for fold in 0..folds {
        let arrange = |layer: &Layer| {
            let own = seed.stage(&layer.id).item(fold);
            let (hidden, shown): (Vec<Edge>, Vec<Edge>) =
                layer.edges().iter().partition(|&&link| fold_of(link, seed) == fold);
            let shown = connected(multiplex.node_count(), shown, own);
            let order = Arrangement::new(multiplex.node_count(), &shown, own, &Muted(progress))?;
            let shuffled = own.permutation(hidden.len()).into_iter().map(|index| hidden[index as usize]);
            let hidden: Vec<Edge> = shuffled.filter(|&link| order.place(link).is_some()).collect();
            progress.advance(1).map(|()| (order, hidden))
        };
        let arranged: Vec<_> = layers.par_iter().map(arrange).collect::<Result<_>>()?;
        gains.par_iter_mut().zip(&arranged).for_each(|(row, (own, hidden))| {
            for (sums, (other, _)) in row.iter_mut().zip(&arranged) {
                let links: Vec<Edge> = hidden
                    .iter()
                    .copied()
                    .filter(|&link| other.place(link).is_some())
                    .take(MOST_JUDGED)
                    .collect();
                let ([own, other], links) = (total_gains([own, other], &links), links.len() as f64);
                *sums = Gains { links: sums.links + links, own: sums.own + own, other: sums.other + other };
            }
        });
    }

    let value = |a: usize, b: usize| {
        // Each layer counts alike, however many links it has.
        let both = [gains[a][b], gains[b][a]];
        let [own, other] = [|it: &Gains| it.own, |it: &Gains| it.other]
            .map(|gain: fn(&Gains) -> f64| both.iter().map(|it| gain(it) / it.links).sum::<f64>());
        let error = both.iter().map(|it| 1.0 / it.links).sum::<f64>().sqrt();
        if a == b { Some(1.0) } else { (own > LEAST_EVIDENCE * error).then_some(other / own) }
    };
    Ok(Resemblance {
        layers: multiplex.layer_ids(),
        names: layers.iter().map(|layer| layer.name.clone()).collect(),
        other_layers: all.len() - count,
        values: (0..count).map(|a| (0..count).map(|b| value(a, b)).collect()).collect(),
    })
}

/// These links, and a chain through their components, so that an order holds every linked node of a fragmented layer.
fn connected(nodes: usize, mut links: Vec<Edge>, seed: Seed) -> Vec<Edge> {
    let Partition { labels, sizes } = mutual_components(nodes, &[&links]);
    let mut members = vec![0; sizes.len()];
    (0..).zip(labels).for_each(|(node, part)| members[part as usize] = node);
    let parts = seed.permutation(sizes.len()).into_iter().filter(|&part| sizes[part as usize] > 1);
    let chain: Vec<Node> = parts.map(|part| members[part as usize]).collect();
    links.extend(chain.array_windows());
    links
}

/// The gain of each order, summed over links that come in random order and that both hold.
fn total_gains(orders: [&Arrangement; 2], links: &[Edge]) -> [f64; 2] {
    let paired = |shift: usize| links.iter().zip(links.iter().cycle().skip(shift)).map(|(a, b)| [a[0], b[1]]);
    let random: Vec<Edge> = (1..=PAIRINGS).flat_map(paired).filter(|[a, b]| a != b).collect();
    orders.map(|order| {
        let gain = if random.is_empty() {
            0.0
        } else {
            order.mean_log_length(&random) - order.mean_log_length(links)
        };
        gain * links.len() as f64
    })
}

impl Resemblance {
    /// A row for each two layers: `layer_a layer_b resemblance`.
    pub fn table(&self) -> Table {
        let count = self.layers.len();
        let pairs = || (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b)));
        Table::new()
            .with("layer_a", pairs().map(|(a, _)| &self.layers[a]))
            .with("layer_b", pairs().map(|(_, b)| &self.layers[b]))
            .with("resemblance", pairs().map(|(a, b)| self.values[a][b]))
    }

    /// Whether there is a name, a row and a column for each layer, as there must be in a stored one.
    pub(crate) fn is_consistent(&self) -> bool {
        let mut lengths = self.values.iter().map(Vec::len).chain([self.values.len(), self.names.len()]);
        lengths.all(|length| length == self.layers.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Family, GenerateOptions, generate};
    use crate::simd::assert_same_on_every_path;

    #[test]
    fn samples_of_one_network_are_alike_and_independent_layers_are_not() {
        for seed in (0..3).map(Seed) {
            let (beta, mean_degree) = (vec![1.5, 3.0, 0.0, 0.0], vec![20.0]);
            let model = GenerateOptions { nodes: 400, beta, mean_degree, ..Default::default() };
            let planted = generate(Family::S1, &model, seed, &crate::Silent).unwrap();
            let sample = |index: usize| {
                let mut edges = planted.layers()[0].edges().to_vec();
                edges.retain(|&link| fold_of(link, seed.item(index)) < 3);
                Layer::numbered(index, edges)
            };
            let multiplex = planted.with_layers([planted.layers(), &[sample(4), sample(5)]].concat());
            let run = Run { seed, ..Run::default() };
            let values = resemblance(&multiplex, run).unwrap().values;
            assert!(values[4][5].is_some_and(|it| (it - 1.0).abs() < 0.15), "{values:?}");
            assert!(values[0][1].is_some_and(|it| it.abs() < 0.1), "{values:?}");
            assert_eq!((values[0][0], values[2][3], values[1][0]), (Some(1.0), None, values[0][1]));
            if seed == Seed(0) {
                assert_same_on_every_path(|| {
                    resemblance(&multiplex.layers_at(&[1, 4]), Run::default()).unwrap()
                });
            }
        }
    }
}
