//! An analysis as independent jobs, one for each pair of layers, which may run in other processes.

use serde::{Deserialize, Serialize};

use super::{Analysis, AnalyzeOptions, FORMAT, PairDetail, PairSummary, Summary, analyze_pair};
use crate::correlation::pearson;
use crate::embed::EmbedOptions;
use crate::graph::Multiplex;
use crate::io::MapFile;
use crate::study::info::{PairSize, screen_pairs};
use crate::{Progress, Result, Seed, Term, require};

/// What is known of an analysis before its pairs are studied.
#[derive(Clone, Debug)]
pub struct Plan(Summary);

/// All that the study of one pair needs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PairJob {
    component: Multiplex,
    given: Vec<MapFile>,
    options: AnalyzeOptions,
    seed: Seed,
}

impl Plan {
    /// Chooses the pairs. The arguments and errors are those of [`analyze`](super::analyze).
    pub fn new(
        multiplex: &Multiplex,
        layers: &[usize],
        given: &[MapFile],
        options: &AnalyzeOptions,
        seed: Seed,
        progress: &dyn Progress,
    ) -> Result<(Self, Vec<PairJob>)> {
        let (chosen, maps) = (layers.len(), given.len());
        require!(
            maps == 0 || maps == chosen,
            "there are {chosen} layers but {maps} maps; give one map per layer, or choose the layers with ",
            Term::Option("layers")
        );
        require!(
            maps == 0 || options.embed == EmbedOptions::default(),
            "given maps are not embedded again; leave out either ",
            Term::Option("coords"),
            " or ",
            Term::Option("method"),
            ", ",
            Term::Option("effort"),
            " and ",
            Term::Option("beta")
        );
        let screening = screen_pairs(multiplex, layers, &options.screen, seed, progress)?;
        let given_for = |pair: [usize; 2]| {
            pair.iter()
                .filter_map(|layer| given.get(layers.iter().position(|other| other == layer)?))
                .cloned()
                .collect()
        };
        screening.pairs.iter().try_for_each(|pair| options.check(pair.nodes))?;

        let job = |pair: &PairSize| PairJob {
            component: multiplex.largest_mutual_component(&pair.layers, seed),
            given: given_for(pair.layers),
            options: options.clone(),
            seed,
        };
        let jobs = screening.pairs.iter().map(job).collect();
        let summary = Summary {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            seed,
            options: options.clone(),
            input_hash: multiplex.hash(),
            maps_given: !given.is_empty(),
            selection: screening.note,
            pairs: Vec::new(),
            m_robustness_correlation: None,
        };
        Ok((Self(summary), jobs))
    }

    /// The analysis, from the results of the jobs in their order.
    pub fn finish(self, results: Vec<(PairSummary, PairDetail)>) -> Analysis {
        let (summaries, pairs): (Vec<_>, _) = results.into_iter().unzip();
        let (m, robustness): (Vec<f64>, Vec<f64>) =
            summaries.iter().map(|pair| (pair.m.value, pair.robustness.value)).unzip();
        let m_robustness_correlation = pearson(&m, &robustness);
        Analysis { summary: Summary { pairs: summaries, m_robustness_correlation, ..self.0 }, pairs }
    }
}

impl PairJob {
    /// Studies the pair.
    ///
    /// # Errors
    /// If a given map lacks a node of the pair's component.
    pub fn run(self, progress: &dyn Progress) -> Result<(PairSummary, PairDetail)> {
        let given: Vec<&MapFile> = self.given.iter().collect();
        analyze_pair(self.component, &given, &self.options, self.seed, progress)
    }
}
