//! Replicas: smaller networks with the original's mean degree and clustering.
//!
//! As μ falls, a level's link is kept with the ratio of its new probability to its old; as it rises, the same holds for
//! the lack of a link. One draw for each pair says at which μ it changes, so the mean degree is met exactly.
//!
//! That alone misses the clustering where it depends on the size, as below β = 1, or on more than the geometry. So the
//! pairs that close triangles are then favoured or held back, round by round. Few links change, and β stays.

use foldhash::HashSet;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::zoom::ZoomLevel;
use crate::generate::sample_edges;
use crate::graph::{Clustering, Edge, Graph};
use crate::model::{FullMap, Map, S1};
use crate::{Layer, Multiplex, Result, Seed, Silent, Term, require};

/// A steeper law is a step for every purpose, and would leave no order among the links.
const STEEPEST: f64 = 100.0;

/// The share of the original's clustering by which a replica's may differ.
const TOLERANCE: f64 = 0.02;
const MOST_ROUNDS: usize = 24;

/// How far a round moves the threshold of a pair that closes every triangle it could: at first, and at most.
const FIRST_STEP: f64 = 0.15;
const LONGEST_STEP: f64 = 2.0;

impl ZoomLevel {
    /// This level with μ changed, and its links to match, until each layer has the mean degree and the mean clustering
    /// that it has in `original`, over the nodes that have links. Supernodes that lose all their links are left out.
    ///
    /// # Errors
    /// Unless each layer has a full map, and the network has one mode.
    pub fn replica(&self, original: &Multiplex, seed: Seed) -> Result<Multiplex> {
        require!(
            original.sides().is_none(),
            "a two-mode network has no replica; keep one side with ",
            Term::Option("project")
        );
        let coarse = self.renormalised(original)?;
        let of_layer = |(index, layer): (usize, &Layer)| {
            original.full_map(index)?;
            let (fine, map) = (&original.layers()[index], coarse.full_map(index)?);
            let degree = 2.0 * fine.edges().len() as f64 / fine.linked_nodes().len() as f64;
            let mut pool = Pool::new(layer.edges(), map, degree, seed.item(index))?;
            let model = S1 { mu: pool.mu(), ..map.model };
            let links = pool.with_clustering(Clustering::of(&original.graph(index)).mean.unwrap_or_default());
            Ok(layer.with_edges(links).with_map(Map::new(model, map.kappa.into(), map.theta.into())))
        };
        let layers = coarse.layers().iter().enumerate().map(of_layer).collect::<Result<_>>()?;
        Ok(coarse.with_layers(layers).without_isolated_nodes())
    }
}

/// The pairs that a replica may link.
struct Pool<'a> {
    /// Each pair after the change in ln μ above which it is linked, the lowest first.
    pairs: Vec<(f64, Edge)>,
    /// How many of the first pairs give the mean degree.
    linked: usize,
    /// The level's links, and the other pairs in the pool.
    edges: &'a [Edge],
    others: HashSet<Edge>,
    map: FullMap<'a>,
    degree: f64,
    seed: Seed,
}

impl<'a> Pool<'a> {
    fn new(edges: &'a [Edge], map: FullMap<'a>, degree: f64, seed: Seed) -> Result<Self> {
        let model = S1 { beta: map.model.beta.min(STEEPEST), ..map.model };
        let (map, others) = (FullMap { model, ..map }, HashSet::default());
        let mut pool = Self { pairs: Vec::new(), linked: 0, edges, others, map, degree, seed };
        let threshold = |&link: &Edge| {
            let (log_odds, draw) = (pool.log_odds(link), pool.draw(link));
            let log_miss = -log_odds.max(0.0) - (-log_odds.abs()).exp().ln_1p();
            ((draw.ln() + log_miss - (draw * log_miss.exp_m1()).ln_1p()) / model.beta.max(1.0), link)
        };
        pool.pairs = edges.par_iter().map(threshold).collect();
        let shortfall = degree * map.theta.len() as f64 / (2 * edges.len()).max(1) as f64;
        if shortfall > 1.0 {
            // Only the pairs that a much higher μ would link can be reached.
            let denser = FullMap { model: S1 { mu: 3.0 * shortfall * model.mu, ..model }, ..map };
            for [a, b] in sample_edges(denser, seed.stage("more"), &Silent)? {
                pool.admit([a, b], denser.probability(a, b));
            }
        }
        pool.cut();
        Ok(pool)
    }

    fn log_odds(&self, [a, b]: Edge) -> f64 {
        self.map.log_odds(a, b).min(1e6)
    }

    fn draw(&self, [a, b]: Edge) -> f64 {
        f64::from(self.seed.item(a as usize).item(b as usize).fraction()).max(1e-9)
    }

    /// Adds a pair unless it is there. Its draw is known to be below `limit`.
    fn admit(&mut self, [a, b]: Edge, limit: f64) {
        let pair = [a.min(b), a.max(b)];
        if self.edges.binary_search(&pair).is_err() && self.others.insert(pair) {
            let chance = self.draw(pair) * limit;
            let change = (chance * (-self.log_odds(pair)).exp()).ln_1p() - (-chance).ln_1p();
            self.pairs.push((change / self.map.model.beta.max(1.0), pair));
        }
    }

    /// Sorts the pairs, and counts those that are linked.
    fn cut(&mut self) {
        self.pairs.par_sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut has_link, mut nodes) = (vec![false; self.map.theta.len()], 0);
        self.linked = 0;
        for (count, (_, ends)) in (1..).zip(&self.pairs) {
            nodes +=
                ends.iter().filter(|&&end| !std::mem::replace(&mut has_link[end as usize], true)).count();
            if 2.0 * count as f64 <= self.degree * nodes as f64 + 1.0 {
                self.linked = count;
            }
        }
    }

    fn mu(&self) -> f64 {
        self.map.model.mu * self.pairs.get(self.linked).map_or(0.0, |first_lost| first_lost.0).exp()
    }

    /// The links of the round whose mean clustering comes nearest to this.
    fn with_clustering(&mut self, clustering: f64) -> Vec<Edge> {
        let (mut least, mut best, mut step) = (f64::INFINITY, Vec::new(), 0.0);
        for round in 0..MOST_ROUNDS {
            let links: Vec<Edge> = self.pairs[..self.linked].iter().map(|pair| pair.1).collect();
            let graph = Graph::from_edges(self.map.theta.len(), &links);
            let lack = clustering - Clustering::of(&graph).mean.unwrap_or(clustering);
            if lack.abs() < least {
                (least, best) = (lack.abs(), links);
            }
            if least <= TOLERANCE * clustering {
                break;
            }
            step = match round {
                0 => FIRST_STEP.copysign(lack),
                _ if step * lack > 0.0 => f64::clamp(1.3 * step, -LONGEST_STEP, LONGEST_STEP),
                _ => -step / 2.0,
            };
            if lack > 0.0 {
                self.admit_open_triangles(&graph, self.seed.stage("triangles").item(round));
            }
            self.pairs
                .par_iter_mut()
                .for_each(|(threshold, pair)| *threshold -= step * closure(&graph, *pair));
            self.cut();
        }
        best
    }

    /// Adds a pair of each node's neighbours. Merging turns cliques into single links, which leaves too few triangles.
    fn admit_open_triangles(&mut self, graph: &Graph, seed: Seed) {
        let mut rng = seed.rng();
        for node in graph.nodes() {
            if let Some(pair) = graph.neighbours(node).sample_array(&mut rng) {
                self.admit(pair, 1.0);
            }
        }
    }
}

/// The share of the triangles that a link between two nodes could be in, given their degrees, that it would close.
fn closure(graph: &Graph, mut pair: Edge) -> f64 {
    pair.sort_by_key(|&end| graph.degree(end));
    let others = graph.neighbours(pair[0]).iter().filter(|&&other| other != pair[1]);
    others.clone().filter(|&&other| graph.has_edge(pair[1], other)).count() as f64
        / others.count().max(1) as f64
}

#[cfg(test)]
mod tests {
    use crate::correlation::{Ring, ZoomOptions, zoom};
    use crate::generate::{Family, GenerateOptions, generate, sample_edges};
    use crate::graph::Clustering;
    use crate::model::Map;
    use crate::{Layer, Multiplex, Seed, Silent};

    #[test]
    fn the_maps_of_three_levels_and_of_their_replicas_explain_their_links() {
        for beta in [0.5, 2.5, f64::INFINITY] {
            let options =
                GenerateOptions { nodes: 4000, beta: vec![beta], gamma: vec![3.5], ..Default::default() };
            let planted =
                generate(Family::S1, &options, Seed(0), &Silent).unwrap().largest_mutual_component(Seed(0));
            let ring = Ring::new(&planted.map(0).unwrap().theta, Seed(0)).unwrap();
            let clustering = |it: &Multiplex| Clustering::of(&it.graph(0)).mean.unwrap();
            for level in &zoom(&planted, &[&ring], 0, &ZoomOptions::default()).unwrap()[..3] {
                let replica = level.replica(&planted, Seed(0)).unwrap();
                for network in [&level.renormalised(&planted).unwrap(), &replica] {
                    let drawn = sample_edges(network.full_map(0).unwrap(), Seed(1), &Silent).unwrap();
                    let ratio = drawn.len() as f64 / network.edge_count() as f64;
                    assert!((0.85..1.15).contains(&ratio), "β {beta}: {ratio} times the links");
                }
                assert!(
                    (replica.graph(0).mean_degree() / planted.graph(0).mean_degree() - 1.0).abs() < 0.001
                );
                assert!((clustering(&replica) / clustering(&planted) - 1.0).abs() < 0.05);
            }
        }
    }

    #[test]
    fn a_replica_of_overlapping_cliques_is_as_clustered() {
        let options = GenerateOptions { nodes: 2000, gamma: vec![3.5], ..Default::default() };
        let planted = generate(Family::S1, &options, Seed(0), &Silent).unwrap();
        let clique = |first: u32| (first..first + 5).flat_map(move |a| (first..a).map(move |b| [b, a]));
        let theta: Vec<f64> = (0..2000).map(|node| f64::from(node) / 320.0).collect();
        let ring = Ring::new(&theta, Seed(0)).unwrap();
        let map = Map::new(planted.full_map(0).unwrap().model, vec![7.0; 2000], theta);
        let layer = Layer::numbered(0, (0..499).flat_map(|index| clique(4 * index)).collect());
        let cliques = planted.with_layers(vec![layer.with_map(map)]);
        let clustering = |it: &Multiplex| Clustering::of(&it.graph(0)).mean.unwrap();
        let level = zoom(&cliques, &[&ring], 0, &ZoomOptions::default()).unwrap().remove(1);
        assert!(clustering(&level.multiplex) < 0.1);
        assert!(clustering(&level.replica(&cliques, Seed(0)).unwrap()) > 0.8 * clustering(&cliques));
    }
}
