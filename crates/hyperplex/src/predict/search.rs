//! The likeliest pairs, exactly, without visiting all pairs.
//!
//! This is Fagin, Lotem and Naor's threshold algorithm. One pass scores every near pair. The far model rises with each
//! feature, so it bounds the pairs of a node that no map has offered yet. Only nodes whose bound reaches the worst
//! pair kept are surveyed again, down to a lower affinity. A pair is then the concern of its end with more links, or else
//! one hub would keep every node's bound high.

use rayon::prelude::*;

use super::candidates::CandidateSet;
use super::evidence::NEAR_AFFINITY;
use super::{Link, Predictor};
use crate::graph::{Edge, Graph, Node};
use crate::statistics::logistic;
use crate::{Muted, Progress, Result};

/// Each pass asks for this much less affinity than the one before.
const DEEPENING: f32 = 8.0;

/// Covers the rounding of log-odds.
const MARGIN: f32 = 1e-3;

/// The sources that a thread takes at a time.
const BLOCK: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Candidate {
    pub(super) log_odds: f32,
    pub(super) pair: Edge,
}

/// Which of a source's pairs a pass looks at.
#[derive(Clone, Copy, PartialEq)]
enum Partners {
    All,
    /// Those with a higher number.
    Later,
    /// Those that it outranks, and that the edges do not suggest.
    Outranked,
}

/// The best candidates so far, and some more.
#[derive(Clone)]
struct Shortlist {
    count: usize,
    candidates: Vec<Candidate>,
    /// Nothing below this can be among the best.
    cutoff: f32,
}

impl Predictor {
    /// The `count` likeliest missing links, best first, or all unlinked pairs if there are fewer.
    pub fn top(&self, count: usize, progress: &dyn Progress) -> Result<Vec<Link>> {
        let sources = self.evidence.own.nodes().filter(|&node| self.evidence.covers(node)).collect();
        let mut links = self.search(sources, [Partners::Later, Partners::Outranked], count, progress)?;
        for link in &mut links {
            (link.source, link.target) = (link.source.min(link.target), link.source.max(link.target));
        }
        Ok(links)
    }

    /// The `count` likeliest missing links of one node, best first; none if it has no edge in the layer.
    pub fn top_of(&self, node: Node, count: usize, progress: &dyn Progress) -> Result<Vec<Link>> {
        let source = self.rank.get(node as usize).copied().filter(|&source| self.evidence.covers(source));
        self.search(source.into_iter().collect(), [Partners::All; 2], count, &Muted(progress))
    }

    /// The first pass looks at the first kind of partners, and the others at the second.
    fn search(
        &self,
        mut sources: Vec<Node>,
        [mut partners, deeper]: [Partners; 2],
        count: usize,
        progress: &dyn Progress,
    ) -> Result<Vec<Link>> {
        let mut best = Shortlist { count, candidates: Vec::new(), cutoff: f32::NEG_INFINITY };
        let (mut affinity, mut limits) = (NEAR_AFFINITY, Vec::new());
        while count > 0 && !sources.is_empty() {
            progress.begin("Searching for links", sources.len() as u64);
            best = self.pass(&sources, partners, affinity, best, progress)?;
            partners = deeper;
            sources.retain(|&source| {
                self.evidence.far_limits(source, affinity, deeper == Partners::Outranked, &mut limits);
                affinity > 0.0 && self.far.log_odds(&limits) + MARGIN >= best.cutoff
            });
            affinity = if affinity > self.evidence.floor { affinity / DEEPENING } else { 0.0 };
        }
        Ok(best.candidates.into_iter().map(|candidate| self.link(candidate)).collect())
    }

    /// Adds the pairs of these sources that the edges suggest or that have this affinity in some map.
    fn pass(
        &self,
        sources: &[Node],
        partners: Partners,
        affinity: f32,
        best: Shortlist,
        progress: &dyn Progress,
    ) -> Result<Shortlist> {
        let evidence = &self.evidence;
        let empty = Shortlist { candidates: Vec::new(), ..best };
        let add_block = |(mut list, mut candidate_set): (Shortlist, CandidateSet), block: &[Node]| {
            let mut features = Vec::new();
            for &source in block {
                let first = if partners == Partners::Later { source + 1 } else { 0 };
                candidate_set.take(evidence, source, first, affinity);
                for &(target, ref tally) in candidate_set.partners() {
                    let is_due = match (partners, evidence.is_suggested(tally)) {
                        (Partners::Outranked, true) => false,
                        (Partners::Outranked, false) => tally.is_close && evidence.outranks(source, target),
                        (_, is_suggested) => is_suggested || tally.is_close,
                    };
                    if is_due && evidence.admits(source, target) {
                        let log_odds = self.log_odds([source, target], tally, &mut features);
                        let is_excluded = |excluded: &Graph| excluded.has_edge(source, target);
                        if log_odds >= list.cutoff && !self.excluded.as_ref().is_some_and(is_excluded) {
                            let is_turned = partners != Partners::All && target < source;
                            let pair = if is_turned { [target, source] } else { [source, target] };
                            list.candidates.push(Candidate { log_odds, pair });
                        }
                    }
                }
                if list.candidates.len() / 2 > list.count {
                    self.trim(&mut list);
                }
            }
            progress.advance(block.len() as u64).map(|()| (list, candidate_set))
        };
        let merge = |mut list: Shortlist, other: Shortlist| {
            list.candidates.extend(other.candidates);
            self.trim(&mut list);
            list
        };
        let found = sources
            .par_chunks(BLOCK)
            .try_fold(|| (empty.clone(), CandidateSet::new(evidence)), add_block)
            .map(|found| found.map(|(list, _)| list))
            .try_reduce(|| empty.clone(), |list, other| Ok(merge(list, other)))?;
        Ok(merge(best, found))
    }

    fn trim(&self, list: &mut Shortlist) {
        self.sort(&mut list.candidates);
        list.candidates.dedup();
        list.candidates.truncate(list.count);
        if let Some(worst) = list.candidates.get(list.count - 1) {
            list.cutoff = worst.log_odds;
        }
    }

    /// Puts the best first; the seed orders ties.
    pub(super) fn sort(&self, candidates: &mut [Candidate]) {
        let lot = |[a, b]: Edge| (self.ties.item(a as usize).item(b as usize).0, a, b);
        candidates
            .sort_by(|a, b| b.log_odds.total_cmp(&a.log_odds).then_with(|| lot(a.pair).cmp(&lot(b.pair))));
    }

    pub(super) fn link(&self, Candidate { log_odds, pair }: Candidate) -> Link {
        let [source, target] = pair.map(|node| self.order[node as usize]);
        Link { source, target, probability: logistic(log_odds.into()) }
    }
}
