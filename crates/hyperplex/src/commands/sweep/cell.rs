//! One generated network, and what is measured on it.

use serde::{Deserialize, Serialize};

use crate::commands::analyze::{AnalyzeOptions, ClanVerdict, Pair, PairJob, Section};
use crate::commands::nodes::rings;
use crate::correlation::{NmiOptions, nmi};
use crate::generate::ensemble::Ensemble;
use crate::generate::{Family, GenerateOptions, generate};
use crate::io::Kept;
use crate::mutual::theory::{Prediction, TheoryOptions, predict};
use crate::mutual::{LayerStatistics, MutualOptions, MutualStatistics, measure};
use crate::{Progress, Result, Seed, require};

/// The release that last changed what a cell's values mean. Cells that were kept since then are reused.
const DEFINITIONS: &str = "0.1.0";

/// A number that is measured on the largest mutually connected component of a generated network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    /// The component's number of nodes.
    ComponentNodes,
    /// The layers' mean degree, averaged over them.
    MeanDegree,
    /// The layers' mean local clustering, averaged over them.
    Clustering,
    /// The mean degree of the mutual graph.
    MutualMeanDegree,
    /// Its mean local clustering.
    MutualClustering,
    /// Its effective β.
    MutualBeta,
    /// The layers' edge overlap.
    EdgeOverlap,
    /// The layers' triangle overlap.
    TriangleOverlap,
    /// The NMI of the true angles in the first two layers.
    Nmi,
    /// The clan structure m of the first two layers, with their true maps.
    M,
    /// The robustness R of the first two layers, with their true maps.
    Robustness,
    /// The p-value of that R.
    RobustnessPValue,
    /// R against the null that keeps the clans.
    RobustnessKeepingClans,
    /// 0 if the verdict on the clans of the first two layers is `none`, and otherwise 1.
    HasClans,
    /// 1 if it is `rearranged`, and otherwise 0.
    IsRearranged,
    /// The cohesion of their groups.
    Cohesion,
    /// The rearrangement of their groups.
    Rearrangement,
    /// The mean mutual degree that the theory predicts, on all nodes.
    TheoryMeanDegree,
    /// The mutual clustering that the theory predicts, on all nodes.
    TheoryClustering,
}

/// The computation that yields a measure, together with others.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Component,
    Statistics,
    Angles,
    Analysis(Section),
    Theory,
}

impl Measure {
    /// Its name in a specification and in the table.
    pub fn name(self) -> String {
        serde_json::to_value(self)
            .ok()
            .and_then(|name| name.as_str().map(String::from))
            .expect("a plain name")
    }

    fn source(self) -> Source {
        match self {
            Self::ComponentNodes => Source::Component,
            Self::Nmi => Source::Angles,
            Self::M | Self::Robustness | Self::RobustnessPValue | Self::RobustnessKeepingClans => {
                Source::Analysis(Section::Comparison)
            }
            Self::HasClans | Self::IsRearranged | Self::Cohesion | Self::Rearrangement => {
                Source::Analysis(Section::Verdict)
            }
            Self::TheoryMeanDegree | Self::TheoryClustering => Source::Theory,
            _ => Source::Statistics,
        }
    }
}

/// A cell's value of each measure. One that the network does not define is `None`.
pub(super) type CellValues = Vec<Option<f64>>;

/// All that decides one cell of a sweep. It can be sent to another process.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SweepCell {
    /// The model's family.
    pub family: Family,
    /// Its parameters.
    pub model: GenerateOptions,
    /// The seed of the network and of the measures.
    pub seed: Seed,
    /// What is measured.
    pub measures: Vec<Measure>,
    /// The number of null draws.
    pub nulls: Option<usize>,
}

impl SweepCell {
    /// A name that changes with anything that could change the values.
    pub fn key(&self) -> String {
        let mut cell = serde_json::json!(self);
        // Stored cells of one-mode models, and of the circle, have keys without these options.
        if let Some(model) = cell["model"].as_object_mut().filter(|_| !self.model.two_mode) {
            model.retain(|option, _| !["two_mode", "v_nodes"].contains(&option.as_str()));
        }
        if let Some(model) = cell["model"].as_object_mut().filter(|_| self.model.dimension == 1) {
            model.shift_remove("dimension");
        }
        Kept::key(&serde_json::to_vec(&(DEFINITIONS, cell)).expect("plain data"))
    }

    pub(super) fn check(&self) -> Result<()> {
        let layers = Ensemble::new(self.family, &self.model)?.layers.len();
        for &measure in &self.measures {
            let suits_one =
                matches!(measure, Measure::ComponentNodes | Measure::MeanDegree | Measure::Clustering);
            require!(
                layers > 1 || suits_one,
                format!("{} needs at least 2 layers; set `layers`", measure.name())
            );
            require!(
                measure.source() != Source::Theory || self.family == Family::Gmm,
                format!("{} is known for the model gmm only", measure.name())
            );
            require!(
                !(self.model.two_mode && matches!(measure.source(), Source::Analysis(_))),
                format!("{} needs one kind of node; leave out `two_mode`", measure.name())
            );
            require!(
                self.model.dimension == 1
                    || !matches!(measure.source(), Source::Analysis(_) | Source::Theory),
                format!("{} needs a circle; leave out `dimension`", measure.name())
            );
        }
        let options = self.analysis_options();
        options.check(options.screen.min_nodes)
    }

    /// Generates the network and measures it.
    ///
    /// # Errors
    /// If the network does not fit in memory, or `progress` cancels.
    pub fn run(&self, progress: &dyn Progress) -> Result<CellValues> {
        let (seed, needs) =
            (self.seed, |source| self.measures.iter().any(|measure| measure.source() == source));
        let mut found = Found::default();
        if needs(Source::Theory) {
            found.theory = Some(predict(&self.model, TheoryOptions::default().precision, seed, progress)?);
        }
        if self.measures.iter().any(|measure| measure.source() != Source::Theory) {
            let planted = generate(self.family, &self.model, seed, progress)?.largest_mutual_component(seed);
            found.nodes = planted.node_count();
            let options = self.analysis_options();
            if needs(Source::Statistics) {
                found.statistics =
                    Some(measure(&planted, &MutualOptions { rewirings: Some(0) }, seed, progress)?);
            }
            // The analysis itself passes over smaller components.
            let is_large = found.nodes >= options.screen.min_nodes;
            if is_large && needs(Source::Angles) {
                let rings = rings(&planted, seed)?;
                found.nmi = Some(nmi([&rings[0], &rings[1]], &NmiOptions::default())?);
            }
            if is_large && !options.sections.is_empty() {
                found.pair = PairJob::new(planted.layers_at(&[0, 1]), &options, seed)?.run(progress)?;
            }
        }
        Ok(self
            .measures
            .iter()
            .map(|&measure| found.value(measure).filter(|value| value.is_finite()))
            .collect())
    }

    fn analysis_options(&self) -> AnalyzeOptions {
        let is_needed = |&section: &Section| {
            self.measures.iter().any(|measure| measure.source() == Source::Analysis(section))
        };
        let sections = [Section::Comparison, Section::Verdict].into_iter().filter(is_needed).collect();
        AnalyzeOptions { nulls: self.nulls, sections, ..Default::default() }
    }
}

#[derive(Default)]
struct Found {
    nodes: usize,
    statistics: Option<MutualStatistics>,
    nmi: Option<f64>,
    pair: Pair,
    theory: Option<Prediction>,
}

impl Found {
    fn value(&self, measure: Measure) -> Option<f64> {
        let (statistics, comparison, verdicts) =
            (self.statistics.as_ref(), self.pair.comparison.as_ref(), self.pair.verdicts);
        let over_layers = |of: fn(&LayerStatistics) -> Option<f64>| {
            let layers = &statistics?.layers;
            Some(layers.iter().map(of).sum::<Option<f64>>()? / layers.len() as f64)
        };
        match measure {
            Measure::ComponentNodes => Some(self.nodes as f64),
            Measure::MeanDegree => over_layers(|layer| Some(layer.mean_degree)),
            Measure::Clustering => over_layers(|layer| layer.clustering),
            Measure::MutualMeanDegree => Some(statistics?.mean_degree),
            Measure::MutualClustering => statistics?.clustering,
            Measure::MutualBeta => statistics?.beta,
            Measure::EdgeOverlap => statistics?.edge_overlap,
            Measure::TriangleOverlap => statistics?.triangle_overlap,
            Measure::Nmi => self.nmi,
            Measure::M => Some(comparison?.m.value),
            Measure::Robustness => Some(comparison?.robustness.value),
            Measure::RobustnessPValue => comparison?.robustness.p_value,
            Measure::RobustnessKeepingClans => Some(comparison?.robustness_keeping_clans?.value),
            Measure::HasClans => Some(f64::from(verdicts?.clans.verdict != ClanVerdict::None)),
            Measure::IsRearranged => Some(f64::from(verdicts?.clans.verdict == ClanVerdict::Rearranged)),
            Measure::Cohesion => Some(verdicts?.clans.cohesion.value),
            Measure::Rearrangement => Some(verdicts?.rearrangement.value),
            Measure::TheoryMeanDegree => Some(self.theory?.mean_degree.value),
            Measure::TheoryClustering => Some(self.theory?.clustering.value),
        }
    }
}
