//! Missing links of a layer, from its maps and from the other layers.
//!
//! A pair of nodes is *near* if another layer links it, if it has a common neighbour, if a node of great
//! [`similarity`] to one end is linked to the other, or if some layer's maps put it close. Near pairs are few enough to
//! list, and a logistic model weighs all the [`evidence`] on them. A second model, which only rises with closeness and
//! degree, covers the *far* pairs, so the [`search`] can bound them unseen. Both are fitted on [`training`]: edges that
//! were hidden before the layer was embedded again.
//!
//! In a two-mode network only pairs from opposite sides are scored, and paths of three links take the place of common
//! neighbours.
//!
//! That other layers' distances tell of a layer's links is due to Kleineberg, Boguñá, Serrano and Papadopoulos,
//! Nature Physics 12, 1076 (2016).

mod affinity;
mod candidates;
mod evaluation;
mod evidence;
mod logistic;
mod maps;
mod options;
mod search;
mod similarity;
mod sphere_affinity;
mod tally;
#[cfg(test)]
mod tests;
mod training;
mod walks;

pub use evaluation::{CalibrationBin, Evaluation, MethodScore, evaluate};
pub use options::{EvaluateOptions, LearnOptions};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::candidates::CandidateSet;
use self::evidence::{Evidence, Helper, Regime};
use self::logistic::Logistic;
use self::maps::LayerMaps;
use self::tally::Tally;
use self::training::Training;
use crate::graph::{Edge, Graph, Node, inverse};
use crate::model::Map;
use crate::statistics::logistic;
use crate::{Error, Layer, Multiplex, Progress, Result, Run, Seed, Term, message, require};

/// The most layers that a prediction can draw on, its own included.
pub const MOST_LAYERS: usize = 32;

/// The fewest edges that a layer needs for some to be hidden and learnt from.
pub const FEWEST_EDGES: usize = 20;

/// A pair of nodes, by index, that the layer does not link.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    /// The node that was asked about, or else the lower one.
    pub source: Node,
    /// The other node.
    pub target: Node,
    /// The chance that the pair is a link, if the layer lacks the share [`LearnOptions::missing`] of its links.
    pub probability: f64,
}

/// What has been learnt about one layer's missing links. It covers every node that has an edge in that layer.
///
/// ```
/// use hyperplex::generate::{Family, GenerateOptions, generate};
/// use hyperplex::predict::{LearnOptions, Predictor};
/// use hyperplex::{Seed, Silent};
///
/// let options = GenerateOptions { nodes: 200, ..Default::default() };
/// let multiplex = generate(Family::Gmm, &options, Seed(1), &Silent)?;
/// let predictor = Predictor::learn(&multiplex, &LearnOptions::default(), Seed(0), &Silent)?;
/// let links = predictor.top(10, &Silent)?;
/// assert!(links[0].probability >= links[9].probability);
/// # Ok::<(), hyperplex::Error>(())
/// ```
pub struct Predictor {
    /// Its nodes are numbered by angle, which keeps near pairs close in memory.
    evidence: Evidence,
    /// The multiplex's node behind each of those numbers, and the reverse.
    order: Vec<Node>,
    rank: Vec<Node>,
    near: Logistic,
    far: Logistic,
    ties: Seed,
    /// Pairs that no search lists.
    excluded: Option<Graph>,
}

impl Predictor {
    /// Embeds the layers, and learns to predict the links of the first.
    ///
    /// # Errors
    /// If an option is out of range, there are over [`MOST_LAYERS`] layers, or the first has under [`FEWEST_EDGES`]
    /// edges.
    pub fn learn(
        multiplex: &Multiplex,
        options: &LearnOptions,
        seed: Seed,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let edges = checked_edges(multiplex, options)?;
        let run = Run { seed, progress };
        let maps = LayerMaps::each(multiplex, &edges, options, run.stage("prediction maps"))?;
        let layers: Vec<_> = edges.into_iter().zip(&maps).collect();
        Self::with_maps(multiplex, &layers, &Training::full(options, maps[0].maps.len()), run)
    }

    /// Like [`learn`](Self::learn) with the default options, but from one or more maps of each layer that place every
    /// node, and with brief folds, which cost less than one embedding.
    ///
    /// # Errors
    /// As [`learn`](Self::learn), and unless each layer has such maps.
    pub fn from_maps(
        multiplex: &Multiplex,
        maps: Vec<Vec<Map>>,
        seed: Seed,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let (nodes, edges) = (multiplex.node_count(), checked_edges(multiplex, &LearnOptions::default())?);
        let is_full = |map: &Map| map.hidden_variables().is_ok() && map.check(nodes).is_ok();
        let count = edges.len();
        require!(
            maps.len() == count && maps.iter().all(|maps| !maps.is_empty() && maps.iter().all(is_full)),
            "each of the {count} layers needs at least one full map, and each map must place all {nodes} nodes"
        );
        let maps: Vec<_> =
            maps.into_iter().map(|maps| LayerMaps { nodes: (0..nodes as Node).collect(), maps }).collect();
        let layers: Vec<_> = edges.into_iter().zip(&maps).collect();
        Self::with_maps(multiplex, &layers, &Training::brief(maps[0].maps.len()), Run { seed, progress })
    }

    /// Learns to predict the first of these layers, whose maps are at hand.
    fn with_maps(multiplex: &Multiplex, layers: &[Known], training: &Training, run: Run) -> Result<Self> {
        let nodes = multiplex.node_count();
        let order = layers[0].1.angular_order(nodes, run.seed.stage("prediction order"));
        let rank = inverse(&order);
        let mut renumbered = layers.iter().map(|&(edges, maps)| Helper {
            graph: Graph::renumbered(edges.iter().copied(), &rank),
            affinities: maps.affinities(nodes, |node| rank[node as usize]),
        });
        let sides = multiplex.sides().map(|sides| order.iter().map(|&node| sides[node as usize]).collect());
        let own = renumbered.next().expect("a layer to predict");
        let evidence = Evidence::new(own.graph.with_sides(sides), own.affinities, renumbered.collect());
        let training = training.in_dimension(layers[0].1.maps.first().map_or(1, Map::dimension));
        let [near, far] = training.learn(&evidence, run.stage("lessons"))?;
        Ok(Self { evidence, order, rank, near, far, ties: run.seed.stage("prediction ties"), excluded: None })
    }

    /// The predictor whose searches leave out the links of these layers, which must be on the same nodes.
    #[must_use]
    pub fn excluding(self, layers: &[Layer]) -> Self {
        let links = layers.iter().flat_map(Layer::edges).map(|link| link.map(|end| self.rank[end as usize]));
        Self { excluded: Some(Graph::from_edges(self.rank.len(), &links.collect::<Vec<_>>())), ..self }
    }

    /// The probability that each of these pairs is a link: 1 if the layer has it, and `None` for one node twice, two on
    /// one side of a two-mode network, or a node with no edge in the layer.
    ///
    /// # Errors
    /// If `progress` cancels.
    pub fn probabilities(&self, pairs: &[Edge], progress: &dyn Progress) -> Result<Vec<Option<f64>>> {
        let evidence = &self.evidence;
        let ranked = |pair: &Edge| {
            let [a, b] = [self.rank.get(pair[0] as usize)?, self.rank.get(pair[1] as usize)?].map(|&end| end);
            (a != b && evidence.covers(a) && evidence.admits(a, b)).then_some([a.min(b), a.max(b)])
        };
        let mut asked: Vec<(Edge, usize)> =
            pairs.iter().zip(0..).filter_map(|(pair, at)| Some((ranked(pair)?, at))).collect();
        asked.par_sort_unstable();
        let of_source = |(candidate_set, features): &mut (CandidateSet, Vec<f32>),
                         asked: &[(Edge, usize)]| {
            let [source, first] = asked[0].0;
            candidate_set.take(evidence, source, first, f32::INFINITY);
            let mut chance = |pair: Edge| match candidate_set.tally_of(pair[1]) {
                Tally { is_taken: true, .. } => 1.0,
                tally => logistic(self.log_odds(pair, &tally, features).into()),
            };
            progress.advance(0).map(|()| Vec::from_iter(asked.iter().map(|&(pair, at)| (at, chance(pair)))))
        };
        let by_source = asked.par_chunk_by(|a, b| a.0[0] == b.0[0]);
        let found: Vec<_> = by_source
            .map_init(|| (CandidateSet::new(evidence), Vec::new()), of_source)
            .collect::<Result<_>>()?;
        let mut chances = vec![None; pairs.len()];
        found.into_iter().flatten().for_each(|(at, chance)| chances[at] = Some(chance));
        Ok(chances)
    }

    /// The log-odds that a pair is a missing link. `features` is room to work in.
    #[inline]
    fn log_odds(&self, pair: Edge, tally: &Tally, features: &mut Vec<f32>) -> f32 {
        match self.evidence.describe(pair, tally, features) {
            Regime::Near => self.near.log_odds(features),
            Regime::Far => self.far.log_odds(features),
        }
    }
}

/// A layer's edges and maps.
type Known<'a> = (&'a [Edge], &'a LayerMaps);

/// The edges of the layers, if the first can be predicted from them.
fn checked_edges<'a>(multiplex: &'a Multiplex, options: &LearnOptions) -> Result<Vec<&'a [Edge]>> {
    options.check()?;
    let layers = multiplex.layers();
    require!(
        (1..=MOST_LAYERS).contains(&layers.len()),
        format!("a prediction draws on 1 to {MOST_LAYERS} layers, not {}; choose them with ", layers.len()),
        Term::Option("layers"),
        ", the one to predict first"
    );
    let (own, edges) = (&layers[0], layers[0].edges().len());
    if edges < FEWEST_EDGES {
        let need = format!("learning to predict it needs at least {FEWEST_EDGES}");
        return Err(Error::Unsuitable(message!("layer {own} has {edges} edges, but {need}")));
    }
    Ok(layers.iter().map(Layer::edges).collect())
}
