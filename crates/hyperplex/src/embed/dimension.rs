//! Which dimension a network has, in the practical sense: the one whose map best predicts links that it has not seen.
//!
//! Every dimension is judged on the same trials. In each, a tenth of the links is hidden, the rest is mapped, and the
//! unlinked pairs are ranked by κκ′/distance^D. The score is the average precision of the hidden links.

use std::borrow::Cow;

use rand::RngExt;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::order::multilevel_order;
use super::{Effort, EmbedOptions, Found, check_graph};
use crate::graph::{Edge, Graph, Node, mutual_components};
use crate::model::positions::squared_chord;
use crate::model::{HiddenVariables, Map};
use crate::ranking::Ranking;
use crate::statistics::{mean, mean_and_deviation};
use crate::{Muted, Result, Run, Seed};

/// The dimensions that are tried, until two in a row do worse than an earlier one.
const CANDIDATES: [usize; 8] = [1, 2, 3, 4, 5, 6, 8, 10];

/// One link in this many is hidden from a map.
const FOLDS: usize = 10;

/// The scores of each dimension. A large graph gets several from one map, each on the pairs of other nodes.
const TRIALS: usize = 10;

/// More maps are made until they have hidden about this many links.
const ENOUGH_HIDDEN: usize = 2000;

/// A trial ranks the pairs of so many nodes at most.
const MOST_ROWS: usize = 600;

/// A larger graph is judged on a region of this many nodes.
const MOST_JUDGED: usize = 20_000;

/// A lead of this share of the best score is no reason for more dimensions, however sure it is. A sphere's gentler law
/// alone gains some per cent on sparse networks that do lie on a circle.
const LEAD_OVER_CIRCLE: f64 = 0.05;
const LEAD_OVER_SPHERE: f64 = 0.005;

/// How well maps of one dimension predict hidden links.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DimensionScore {
    /// D.
    pub dimension: usize,
    /// The mean average precision of the hidden links among all unlinked pairs.
    pub score: f64,
    /// The standard error of that mean.
    pub error: f64,
}

/// A dimension, and the scores that led to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DimensionChoice {
    /// The lowest D that the best does not clearly beat: by the standard error of their difference, and by a further
    /// 5% for the circle or 0.5% for a sphere.
    pub dimension: usize,
    /// The score of each D that was tried. There are none if the graph has too few links to hide any.
    pub scores: Vec<DimensionScore>,
}

/// The dimension whose map best predicts a connected graph's hidden links. Of `options`, only β counts.
///
/// It makes up to 80 quick maps of a small graph, and up to 8 of 20,000 nodes of a large one.
///
/// ```
/// use hyperplex::embed::choose_dimension;
/// use hyperplex::graph::Graph;
///
/// let ring: Vec<_> = (0..200).flat_map(|node| (1..4).map(move |step| [node, (node + step) % 200])).collect();
/// let choice = choose_dimension(&Graph::from_edges(200, &ring), &Default::default(), Default::default())?;
/// assert_eq!(choice.dimension, 1);
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// As [`embed`](super::embed).
pub fn choose_dimension(graph: &Graph, options: &EmbedOptions, run: Run) -> Result<DimensionChoice> {
    options.check()?;
    check_graph(graph)?;
    let quiet = Run { seed: run.seed.stage("dimension"), progress: &Muted(run.progress) };
    let splits = Split::all_of(&region(graph, quiet.stage("region"))?, quiet.seed);
    if splits.is_empty() {
        return Ok(DimensionChoice { dimension: 1, scores: Vec::new() });
    }
    run.progress.begin("Choosing the dimension", CANDIDATES.len() as u64);
    let (mut tried, mut best) = (Vec::<Vec<f64>>::new(), 0);
    for (index, dimension) in CANDIDATES.into_iter().enumerate() {
        // A quick map costs the circle more precision than it does a sphere, and spares less time.
        let effort = if dimension == 1 { Effort::Default } else { Effort::Fast };
        let options = EmbedOptions { beta: options.beta, effort, ..EmbedOptions::default() };
        let judge = |(fold, split): (usize, &Split)| {
            let found = Found::new(&split.shown, dimension, None, &options, quiet.item(fold))?;
            split.precisions(&found.map, TRIALS / splits.len())
        };
        tried.push(splits.par_iter().enumerate().map(judge).collect::<Result<Vec<_>>>()?.concat());
        run.progress.advance(1)?;
        if mean(&tried[index]) > mean(&tried[best]) {
            best = index;
        } else if index >= best + 2 {
            break;
        }
    }
    let ties_with_best = |&index: &usize| {
        let (lead, error) =
            mean_and_error(&Vec::from_iter(tried[best].iter().zip(&tried[index]).map(|(a, b)| a - b)));
        lead <= error + mean(&tried[best]) * if index == 0 { LEAD_OVER_CIRCLE } else { LEAD_OVER_SPHERE }
    };
    let dimension = CANDIDATES[(0..best).find(ties_with_best).unwrap_or(best)];
    let scored = |(trials, dimension): (&Vec<f64>, usize)| {
        let (score, error) = mean_and_error(trials);
        DimensionScore { dimension, score, error }
    };
    Ok(DimensionChoice { dimension, scores: tried.iter().zip(CANDIDATES).map(scored).collect() })
}

fn mean_and_error(values: &[f64]) -> (f64, f64) {
    let (mean, deviation) = mean_and_deviation(values);
    (mean, deviation / (values.len() as f64).sqrt())
}

/// The graph, or if it is large a run of its nodes in their order around the circle, which keeps most of their links.
fn region(graph: &Graph, run: Run) -> Result<Graph> {
    if graph.node_count() <= MOST_JUDGED {
        return Ok(graph.clone());
    }
    let mut order = multilevel_order(graph, 0.5, run)?;
    order.truncate(MOST_JUDGED);
    Ok(Renumbering::of(graph, &order).graph(graph.edges()))
}

/// New numbers for some of a graph's nodes.
struct Renumbering<'a> {
    whole: &'a Graph,
    kept: &'a [Node],
    numbers: Vec<Option<Node>>,
}

impl<'a> Renumbering<'a> {
    fn of(whole: &'a Graph, kept: &'a [Node]) -> Self {
        let mut numbers = vec![None; whole.node_count()];
        kept.iter().zip(0..).for_each(|(&node, number)| numbers[node as usize] = Some(number));
        Self { whole, kept, numbers }
    }

    /// The graph that these edges make among the kept nodes.
    fn graph(&self, edges: impl IntoIterator<Item = Edge>) -> Graph {
        let kept = |[a, b]: Edge| Some([self.numbers[a as usize]?, self.numbers[b as usize]?]);
        let sides =
            self.whole.sides().map(|sides| self.kept.iter().map(|&node| sides[node as usize]).collect());
        Graph::from_edges(self.kept.len(), &Vec::from_iter(edges.into_iter().filter_map(kept)))
            .with_sides(sides)
    }
}

/// The largest component that is left when some links are hidden, and the hidden links within it.
struct Split {
    shown: Graph,
    hidden: Graph,
    /// The nodes in random order.
    rows: Vec<Node>,
}

impl Split {
    /// As many as the graph needs, or none if any has nothing to judge.
    fn all_of(graph: &Graph, seed: Seed) -> Vec<Self> {
        let wanted = (FOLDS * ENOUGH_HIDDEN).div_ceil(graph.edge_count().max(1));
        let count = (wanted..TRIALS).find(|&count| TRIALS.is_multiple_of(count)).unwrap_or(TRIALS);
        let lots = seed.stage("hidden").permutation(graph.edge_count());
        let split = |fold: usize| {
            let mut parts = [Vec::new(), Vec::new()];
            for (edge, &lot) in graph.edges().zip(&lots) {
                parts[usize::from(lot as usize % FOLDS == fold)].push(edge);
            }
            let giant = mutual_components(graph.node_count(), &[&parts[0]]).largest(seed);
            let renumbering = Renumbering::of(graph, &giant);
            let [shown, hidden] = parts.map(|edges| renumbering.graph(edges));
            (hidden.edge_count() > 0).then(|| Self { shown, hidden, rows: seed.permutation(giant.len()) })
        };
        (0..count).map(split).collect::<Option<_>>().unwrap_or_default()
    }

    /// The average precision of a map on the pairs of each of some sets of nodes.
    fn precisions(&self, map: &Map, sets: usize) -> Result<Vec<f64>> {
        let (scorer, size) =
            (Scorer::new(map.hidden_variables()?), (self.rows.len() / sets).clamp(1, MOST_ROWS));
        let (floor, sets) = (self.floor(&scorer), self.rows.par_chunks_exact(size).take(sets));
        Ok(sets.map(|rows| self.precision(&scorer, floor, rows)).collect())
    }

    /// The score that about one in twenty of the pairs with no link exceeds. Hidden links below it have next to no
    /// precision, so all pairs below it count as tied, and need no exact score.
    fn floor(&self, scorer: &Scorer) -> f32 {
        let (mut rng, nodes) = (Seed(0).rng(), self.shown.nodes());
        let pairs = (0..2000).map(|_| [(); 2].map(|()| rng.random_range(nodes.clone())));
        let unlinked = pairs.filter(|&[a, b]| self.is_candidate(a, b) && !self.is_link(a, b));
        let mut scores = Vec::from_iter(unlinked.map(|[a, b]| scorer.score(a, b)));
        scores.sort_unstable_by(|a, b| b.total_cmp(a));
        scores.get(scores.len() / 20).copied().unwrap_or(f32::MIN)
    }

    fn is_candidate(&self, a: Node, b: Node) -> bool {
        a != b && self.shown.can_link(a, b)
    }

    fn is_link(&self, a: Node, b: Node) -> bool {
        self.shown.has_edge(a, b) || self.hidden.has_edge(a, b)
    }

    fn precision(&self, scorer: &Scorer, floor: f32, rows: &[Node]) -> f64 {
        let hidden =
            |&row: &Node| self.hidden.neighbours(row).iter().map(move |&other| scorer.score(row, other));
        let scores: Vec<f32> = rows.iter().flat_map(hidden).collect();
        if scores.is_empty() {
            return 0.0;
        }
        let mut ranking = Ranking::new(scores.iter().map(|score| score.max(floor)).collect());
        for &row in rows {
            let (mut left, mut others) = (0, Vec::new());
            for other in self.shown.nodes().filter(|&other| self.is_candidate(row, other)) {
                if scorer.may_exceed(row, other, floor) { others.push(other) } else { left += 1 }
            }
            others.retain(|&other| !self.is_link(row, other));
            others.into_iter().for_each(|other| ranking.add(scorer.score(row, other).max(floor), 1));
            ranking.add(floor, left);
        }
        ranking.average_precision_and_auc()[0]
    }
}

/// Scores pairs in the order of κκ′/distance^D, by minus the squared angle over (κκ′)^(2/D).
struct Scorer<'a> {
    map: HiddenVariables<'a>,
    vectors: Cow<'a, [f64]>,
    smallness: Vec<f64>,
}

impl<'a> Scorer<'a> {
    fn new(map: HiddenVariables<'a>) -> Self {
        let power = -2.0 / map.model.dimension as f64;
        let smallness = map.kappa.iter().map(|kappa| kappa.powf(power)).collect();
        Self { map, vectors: map.positions.unit_vectors(), smallness }
    }

    fn scaled(&self, a: Node, b: Node, square: f64) -> f32 {
        (-square * self.smallness[a as usize] * self.smallness[b as usize]) as f32
    }

    fn score(&self, a: Node, b: Node) -> f32 {
        self.scaled(a, b, self.map.positions.separation(a, b).powi(2))
    }

    /// A chord is never longer than its arc, and is quicker to find.
    fn may_exceed(&self, a: Node, b: Node, floor: f32) -> bool {
        let width = self.map.model.dimension + 1;
        let [from, to] = [a, b].map(|node| &self.vectors[node as usize * width..][..width]);
        self.scaled(a, b, squared_chord(from, to)) > floor
    }
}

#[cfg(test)]
mod tests {
    use super::super::sphere::tests::planted;
    use super::*;

    #[test]
    fn a_trial_scores_as_a_literal_ranking_does() {
        for dimension in [1, 3] {
            let (graph, _) = planted(dimension, 300, 2.5, 0);
            let split = &Split::all_of(&graph, Seed(0))[0];
            let map =
                Found::new(&split.shown, dimension, None, &Default::default(), Run::default()).unwrap().map;
            let hidden = map.hidden_variables().unwrap();
            let unlinked = super::super::tests::pairs(split.shown.node_count() as Node);
            let mut pairs: Vec<Edge> = unlinked.filter(|&[a, b]| !split.shown.has_edge(a, b)).collect();
            pairs.sort_by(|&[a, b], &[c, d]| hidden.log_odds(c, d).total_cmp(&hidden.log_odds(a, b)));
            let ranks = (1..).zip(pairs).filter(|&(_, [a, b])| split.hidden.has_edge(a, b));
            let precisions = (1..).zip(ranks).map(|(hits, (rank, _))| f64::from(hits) / f64::from(rank));
            let (literal, found) = (mean(&Vec::from_iter(precisions)), split.precisions(&map, 1).unwrap()[0]);
            // The tied links lose what little precision they have.
            assert!((0.9 * literal..1.01 * literal).contains(&found), "{found} for {literal}");
        }
    }

    #[test]
    fn the_planted_dimension_is_mostly_found() {
        let error = |(dimension, seed): (usize, u64)| {
            let (graph, _) = planted(dimension, 500, 2.5, seed);
            choose_dimension(&graph, &Default::default(), Run::default())
                .unwrap()
                .dimension
                .abs_diff(dimension)
        };
        let errors = [(1, 0), (1, 1), (2, 0), (2, 1), (3, 0), (3, 1)].map(error);
        assert!(errors.iter().sum::<usize>() <= 3, "{errors:?}");
    }

    #[test]
    fn a_negligible_lead_leaves_two_cliques_on_the_circle() {
        let cliques = super::super::tests::pairs(30).filter(|&[a, b]| a / 15 == b / 15 || a - b == 29);
        let graph = Graph::from_edges(30, &Vec::from_iter(cliques));
        let choice = choose_dimension(&graph, &Default::default(), Run::default()).unwrap();
        assert!(choice.dimension == 1 && choice.scores.iter().all(|tried| tried.score > 0.9), "{choice:?}");
    }

    #[test]
    fn a_tree_has_no_link_to_hide_and_stays_on_the_circle() {
        let star = Graph::from_edges(40, &Vec::from_iter((1..40).map(|leaf| [0, leaf])));
        let choice = choose_dimension(&star, &Default::default(), Run::default()).unwrap();
        assert_eq!(choice, DimensionChoice { dimension: 1, scores: Vec::new() });
    }
}
