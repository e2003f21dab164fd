//! The parts of the study of a pair of layers: what each finds, and its tables.

use serde::{Deserialize, Serialize};

use super::about_nodes::AboutNodes;
use super::comparison::{Comparison, compare};
use super::controls::Controls;
use super::dismantling::Dismantling;
use super::movement::Movement;
use super::trials::Method;
use super::verdict::Verdicts;
use crate::commands::joint::Joint;
use crate::commands::route::on_layers;
use crate::commands::uncertainty::uncertainty_of_first;
use crate::embed::{EmbedOptions, Fit, FitOptions, fit};
use crate::mutual::{MutualOptions, MutualStatistics, measure};
use crate::predict::{FEWEST_EDGES, Link, Predictor};
use crate::route::{Routing, routing};
use crate::table::Table;
use crate::{Multiplex, Muted, Result, Run};

/// Enough to know a success rate within 0.01.
const ROUTED_PAIRS: usize = 4000;

/// The links that are listed for each layer.
const LISTED_LINKS: usize = 20;

/// The networks that are drawn from a map; their range holds 95% of outcomes.
const FIT_SAMPLES: usize = 39;

/// Fewer networks are drawn where they would hold more edges than this in all.
const MOST_DRAWN_EDGES: usize = 500_000;
const FEWEST_FIT_SAMPLES: usize = 3;

/// A part of an analysis. What it finds does not depend on which others are chosen, but that the p-value of m is the
/// verdict's, and the verdict's count of clans is the members'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Section {
    /// Correlation at every scale, clans and robustness, beside the null; for one network, an attack
    Comparison,
    /// Whether the links show clans, and whether those are rearranged; for one network, its geometry
    Verdict,
    /// Who is in each clan, or in each community of one network
    Members,
    /// Whether the maps follow the annotations, and which values each clan is rich in
    Annotations,
    /// NMI, m and R for two samples of one layer, and for shared edges alone
    Controls,
    /// The graph of the links that both layers have
    Mutual,
    /// The most harmful attack that a short search finds, beside the attack by degree
    Dismantling,
    /// Greedy routing
    Routing,
    /// The likeliest missing links
    Prediction,
    /// How far each angle can be trusted
    Uncertainty,
    /// How well each map explains its layer
    Fit,
    /// Which layers resemble which, if there are three or more
    Resemblance,
}

impl Section {
    /// Those that are done for each pair.
    pub(super) const ALL: [Self; 11] = [
        Self::Comparison,
        Self::Verdict,
        Self::Members,
        Self::Annotations,
        Self::Controls,
        Self::Mutual,
        Self::Dismantling,
        Self::Routing,
        Self::Prediction,
        Self::Uncertainty,
        Self::Fit,
    ];

    /// Whether it draws on more maps than the first.
    pub(super) fn uses_replicates(self) -> bool {
        matches!(self, Self::Comparison | Self::Members | Self::Prediction | Self::Uncertainty)
    }

    /// Whether its nulls let any node of a pair stand in for any other, which two modes forbid.
    pub(super) fn needs_one_mode(self) -> bool {
        matches!(self, Self::Comparison | Self::Verdict | Self::Controls)
    }

    pub(super) fn table_names(self) -> &'static [&'static str] {
        match self {
            Self::Comparison => &["spectrum", "clans", "attack", "alignment"],
            Self::Members => &["members"],
            Self::Annotations => &["annotations", "enrichment"],
            Self::Dismantling => &["dismantling", "targets"],
            Self::Prediction => &["predictions"],
            Self::Uncertainty => &["uncertainty"],
            Self::Verdict | Self::Controls | Self::Mutual | Self::Routing | Self::Fit | Self::Resemblance => {
                &[]
            }
        }
    }
}

/// The study of two layers. A section that was not chosen is `None`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pair {
    /// The layers on their largest mutually connected component, with the given maps or those of the first replicate.
    pub duplex: Multiplex,
    /// How many times the pair was embedded, unless its maps were given, and measured.
    pub replicates: usize,
    /// The number of null draws.
    pub nulls: usize,
    /// Pearson's correlation of the radii, if they are known and vary.
    pub radial_correlation: Option<f64>,
    /// The pair beside its null.
    pub comparison: Option<Comparison>,
    /// What its links say of clans and geometry.
    pub verdicts: Option<Verdicts>,
    /// The members of its clans, and what the annotations say.
    pub about_nodes: AboutNodes,
    /// What NMI, m and R come to where nothing is rearranged.
    pub controls: Option<Controls>,
    /// The mutual graph.
    pub mutual: Option<MutualStatistics>,
    /// The most harmful attack found.
    pub dismantling: Option<Dismantling>,
    /// Joint maps and the nodes that moved, if they were asked for.
    pub movement: Option<Movement>,
    /// Greedy routing on the maps.
    pub routing: Option<Routing>,
    /// The likeliest missing links of each layer within the component, best first, if a tenth of its links are missing.
    pub predictions: Option<[Vec<Link>; 2]>,
    /// The [uncertainty](crate::embed::angular_uncertainty) of each angle, in radians, if the layers were embedded more than once.
    pub uncertainty: Option<[Vec<f64>; 2]>,
    /// How well each map explains its layer, if its model is known.
    pub fits: [Option<Fit>; 2],
}

impl Pair {
    /// Adds some sections. `mapped` has the duplex with the maps of each replicate.
    pub(super) fn study(
        &mut self,
        sections: &[Section],
        mapped: &[Multiplex],
        (method, embed, mutual): (Method, &EmbedOptions, &MutualOptions),
        run: Run,
    ) -> Result<()> {
        let (Run { seed, progress }, duplex) = (run, &mapped[0]);
        let has = |section| sections.contains(&section);
        // The mutual graph takes up the threads that the comparison leaves idle between its stages.
        let (comparison, mutual) = rayon::join(
            || has(Section::Comparison).then(|| compare(mapped, method, run)),
            || has(Section::Mutual).then(|| measure(duplex, mutual, seed, &Muted(progress))),
        );
        if let Some((comparison, nulls)) = comparison.transpose()? {
            (self.comparison, self.nulls) = (Some(comparison), nulls);
        }
        self.mutual = mutual.transpose()?;
        if has(Section::Verdict) {
            let verdicts = Verdicts::of(duplex, self.about_nodes.members.as_ref(), method.pairs, run)?;
            let found = self.verdicts.insert(verdicts).clans.cohesion;
            if let Some(Comparison { m, .. }) = &mut self.comparison {
                (m.p_value, m.p_adjusted) = (Some(found.p_value), Some(found.p_adjusted));
            }
        }
        if has(Section::Annotations) {
            self.about_nodes.test_annotations(duplex, method.pairs, run)?;
        }
        if has(Section::Controls) {
            self.controls = Some(Controls::of(duplex, embed, method, run)?);
        }
        if has(Section::Dismantling) {
            self.dismantling = Some(Dismantling::of(duplex, run)?);
        }
        if has(Section::Routing) {
            self.routing = Some(route_sample(duplex, run)?);
        }
        if has(Section::Prediction) {
            self.predictions =
                Some(on_both("Predicting links", run, |layer, run| predict(mapped, layer, run))?);
        }
        if has(Section::Uncertainty) {
            self.uncertainty = Some([uncertainty(mapped, 0, run)?, uncertainty(mapped, 1, run)?]);
        }
        if has(Section::Fit) {
            self.fits = on_both("Measuring the maps' fit", run, |layer, run| fit_layer(duplex, layer, run))?;
        }
        Ok(())
    }

    /// The tables of its sections, by name.
    pub fn tables(&self) -> Vec<(String, Table)> {
        let names = self.duplex.names();
        let predictions = self.predictions.iter().map(|links| links_table(&self.duplex, links));
        let uncertainty = self.uncertainty.iter().cloned().map(|[first, second]| {
            Table::new().with("node", names.iter()).with("uncertainty_a", first).with("uncertainty_b", second)
        });
        let sections = [
            (Section::Members, self.about_nodes.members_tables(&self.duplex)),
            (Section::Annotations, self.about_nodes.annotation_tables()),
            (Section::Comparison, self.comparison.iter().flat_map(|found| found.curves.tables()).collect()),
            (Section::Dismantling, self.dismantling.iter().flat_map(|it| it.tables(&self.duplex)).collect()),
            (Section::Prediction, predictions.collect()),
            (Section::Uncertainty, uncertainty.collect()),
        ];
        let mut tables = named_tables(sections.map(|(section, tables)| (section.table_names(), tables)));
        tables.extend(self.movement.iter().map(|it| (Joint::TABLE.into(), it.joint.table(&self.duplex))));
        tables
    }

    /// The β of each map, if it is known and finite.
    pub fn map_beta(&self) -> [Option<f64>; 2] {
        [0, 1].map(|layer| Some(self.duplex.layers()[layer].model()?.beta).filter(|beta| beta.is_finite()))
    }
}

/// Each section's tables under their names.
pub(super) fn named_tables<const N: usize>(sections: [(&[&str], Vec<Table>); N]) -> Vec<(String, Table)> {
    let named = sections.into_iter().flat_map(|(names, tables)| names.iter().zip(tables));
    named.map(|(&name, table)| (name.into(), table)).collect()
}

/// The predicted links of each layer in turn.
pub(super) fn links_table<'a>(
    component: &Multiplex,
    links: impl IntoIterator<Item = &'a Vec<Link>>,
) -> Table {
    let (names, layers) = (component.names(), component.layers().iter().zip(links));
    let links = Vec::from_iter(layers.flat_map(|(layer, links)| links.iter().map(move |link| (layer, link))));
    Table::new()
        .with("layer", links.iter().map(|(layer, _)| &layer.id))
        .with("source", links.iter().map(|(_, link)| names.get(link.source)))
        .with("target", links.iter().map(|(_, link)| names.get(link.target)))
        .with("probability", links.iter().map(|(_, link)| link.probability))
}

pub(super) fn route_sample(mapped: &Multiplex, run: Run) -> Result<Routing> {
    on_layers(mapped, |layers| routing(layers, ROUTED_PAIRS, run.seed, run.progress))
}

/// Does a job on the two layers side by side, as one stage.
fn on_both<T: Send>(stage: &str, run: Run, job: impl Fn(usize, Run) -> Result<T> + Sync) -> Result<[T; 2]> {
    run.progress.begin(stage, 2);
    let on_layer = |layer: usize| {
        let found = job(layer, Run { seed: run.seed.item(layer), progress: &Muted(run.progress) })?;
        run.progress.advance(1).map(|()| found)
    };
    let (first, second) = rayon::join(|| on_layer(0), || on_layer(1));
    Ok([first?, second?])
}

pub(super) fn predict(mapped: &[Multiplex], layer: usize, run: Run) -> Result<Vec<Link>> {
    let duplex = &mapped[0];
    let mut layers = Vec::from_iter(0..duplex.layers().len());
    layers.swap(0, layer);
    if duplex.layers()[layer].edges().len() < FEWEST_EDGES {
        return Ok(Vec::new());
    }
    let maps_of = |layer: usize| {
        let graph = duplex.graph(layer);
        mapped.iter().map(|replicate| Ok(replicate.any_map(layer)?.completed(&graph).into_owned())).collect()
    };
    let maps = layers.iter().copied().map(maps_of).collect::<Result<_>>()?;
    Predictor::from_maps(&duplex.layers_at(&layers), maps, run.seed, run.progress)?
        .top(LISTED_LINKS, run.progress)
}

pub(super) fn uncertainty(mapped: &[Multiplex], layer: usize, run: Run) -> Result<Vec<f64>> {
    let maps: Vec<_> = mapped.iter().map(|replicate| replicate.map(layer)).collect::<Result<_>>()?;
    uncertainty_of_first(&mapped[0], layer, maps.into_iter(), run)
}

pub(super) fn fit_layer(duplex: &Multiplex, layer: usize, run: Run) -> Result<Option<Fit>> {
    let (Ok(map), graph) = (duplex.any_map(layer)?.hidden_variables(), duplex.graph(layer)) else {
        return Ok(None);
    };
    let samples = (MOST_DRAWN_EDGES / graph.edge_count().max(1)).clamp(FEWEST_FIT_SAMPLES, FIT_SAMPLES);
    fit(&graph, map, &FitOptions { samples: Some(samples) }, run.seed, run.progress).map(Some)
}
