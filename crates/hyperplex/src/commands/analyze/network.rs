//! The study of one network: its map, geometry, communities, uses, and how it stands an attack.

use serde::{Deserialize, Serialize};

use super::about_nodes::{AboutNodes, Roster};
use super::dismantling::Dismantling;
use super::measurement::kept_steps;
use super::options::AnalyzeOptions;
use super::sections::{Section, fit_layer, links_table, named_tables, predict, route_sample, uncertainty};
use crate::commands::dimension::with_scores;
use crate::commands::nodes::component;
use crate::commands::replicates::{in_batches, jobs_at_once, map_seed};
use crate::embed::{
    Dimension, DimensionChoice, EmbedOptions, Fit, MOST_NODES, choose_dimension, has_geometry,
};
use crate::graph::{Clustering, Graph};
use crate::model::{ClusteringBeta, clustering_beta};
use crate::percolation::{Attacker, Effort, Strategy, attack_curves};
use crate::predict::Link;
use crate::route::Routing;
use crate::table::Table;
use crate::{Multiplex, Muted, Result, Run, Seed};

/// The study of one layer. A section that was not chosen is `None`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NetworkStudy {
    /// The layer on its largest component, with the given map or that of the first replicate.
    pub network: Multiplex,
    /// How many times it was embedded, unless its map was given, and attacked.
    pub replicates: usize,
    /// Whether it has a geometry.
    pub geometry: Option<Geometry>,
    /// The dimension whose map best predicts its hidden links. Its own map has that only if `auto` was asked for.
    pub best_dimension: Option<DimensionChoice>,
    /// Its communities, and what the annotations say.
    pub about_nodes: AboutNodes,
    /// How it falls apart.
    pub attack: Option<Breakdown>,
    /// The most harmful attack found.
    pub dismantling: Option<Dismantling>,
    /// Greedy routing on the map.
    pub routing: Option<Routing>,
    /// The likeliest missing links within the component, best first, if a tenth of its links are missing.
    pub predictions: Option<Vec<Link>>,
    /// The uncertainty of each angle, in radians, if it was embedded on the circle more than once.
    pub uncertainty: Option<Vec<f64>>,
    /// How well the map explains it, if the map's model is known.
    pub fit: Option<Fit>,
}

/// What a layer's links say of its geometry.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Geometry {
    /// Whether it [has one](has_geometry).
    pub found: bool,
    /// The mean clustering of the nodes that have two neighbours or more; none for two modes.
    pub clustering: Option<f64>,
    /// The β that gives that clustering.
    pub clustering_beta: ClusteringBeta,
}

/// The largest component as nodes are removed, as a share of all nodes and on average over the replicates.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Breakdown {
    /// The share of nodes removed, at no more than 1,001 points.
    pub f: Vec<f64>,
    /// Under the attack.
    pub largest: Vec<f64>,
    /// If nodes fail at random.
    pub largest_random: Vec<f64>,
}

impl Breakdown {
    fn of(network: &Multiplex, strategy: Strategy, replicates: usize, run: Run) -> Result<Self> {
        let (graphs, nodes) = ([network.graph(0)], network.node_count());
        run.progress.begin("Attacking the network", 2 * replicates as u64);
        let largest = |strategy| -> Result<Vec<f64>> {
            let curves = in_batches(replicates, jobs_at_once(network), |replicate| {
                let attacker = Attacker { strategy, effort: Effort::Fast, ..Default::default() };
                let order =
                    attacker.order(&graphs, Run { progress: &Muted(run.progress), ..run.item(replicate) })?;
                let largest = attack_curves(&graphs, &order, &Muted(run.progress))?.largest;
                run.progress
                    .advance(1)
                    .map(|()| Vec::from_iter(kept_steps(nodes).map(|step| f64::from(largest[step]))))
            })?;
            let mean = |point: usize| {
                curves.iter().map(|curve| curve[point]).sum::<f64>() / (replicates * nodes) as f64
            };
            Ok((0..curves[0].len()).map(mean).collect())
        };
        let f = kept_steps(nodes).map(|step| step as f64 / nodes as f64).collect();
        Ok(Self { f, largest: largest(strategy)?, largest_random: largest(Strategy::Random)? })
    }

    /// The shares of nodes that the attack, and random failures, remove before the largest component is down to a tenth.
    pub fn thresholds(&self) -> [f64; 2] {
        [&self.largest, &self.largest_random]
            .map(|curve| self.f.iter().zip(curve).find(|it| *it.1 <= 0.1).map_or(1.0, |it| *it.0))
    }

    fn table(&self) -> Table {
        let columns = [("f", &self.f), ("largest", &self.largest), ("largest_random", &self.largest_random)];
        columns
            .into_iter()
            .fold(Table::new(), |table, (name, values)| table.with(name, values.iter().copied()))
    }
}

impl Geometry {
    fn of(graph: &Graph, Run { seed, progress }: Run) -> Result<Self> {
        progress.begin("Testing the geometry", 1);
        let (found, clustering) = (
            has_geometry(graph, seed, &Muted(progress))?,
            graph.sides().is_none().then(|| Clustering::of(graph).mean).flatten(),
        );
        Ok(Self { found, clustering, clustering_beta: clustering_beta(graph, seed, &Muted(progress))? })
    }
}

/// All that the study of one network needs.
#[derive(Clone, Debug)]
pub(super) struct NetworkJob {
    pub network: Multiplex,
    roster: Option<Roster>,
    options: AnalyzeOptions,
    seed: Seed,
}

impl NetworkJob {
    pub(super) fn new(layer: &Multiplex, options: &AnalyzeOptions, run: Run) -> Result<Self> {
        let network = component(&layer.trimmed(), run)?;
        options.check_draws(network.node_count())?;
        options.embed.check()?;
        if options.sections.contains(&Section::Uncertainty) {
            options.embed.require_circle("the uncertainty of an angle")?;
        }
        if network.has_maps() {
            network.positions()?;
        }
        Ok(Self { roster: Roster::of(layer, &network), network, options: options.clone(), seed: run.seed })
    }

    /// The names of the tables that it will have.
    pub(super) fn table_names(&self) -> Vec<&'static str> {
        self.options.sections_for(&self.network).into_iter().flat_map(table_names).copied().collect()
    }

    /// The options with `auto` settled for all replicates, and the comparison of dimensions if that or the caller wants it.
    fn compare_dimensions(
        &self,
        is_wanted: bool,
        run: Run,
    ) -> Result<(EmbedOptions, Option<DimensionChoice>)> {
        let (embed, run) = (self.options.embed, Run { seed: map_seed(run, 0, 0), ..run });
        if embed.dimension == Dimension::Auto {
            let choice = choose_dimension(&self.network.graph(0), &embed, run)?;
            return Ok((
                EmbedOptions { dimension: Dimension::Fixed(choice.dimension), ..embed },
                Some(choice),
            ));
        }
        let is_done = is_wanted && (3..=MOST_NODES).contains(&self.network.node_count());
        let choice = is_done.then(|| choose_dimension(&self.network.graph(0), &EmbedOptions::default(), run));
        Ok((embed, choice.transpose()?))
    }

    pub(super) fn run(&self, progress: &dyn crate::Progress) -> Result<NetworkStudy> {
        let Self { network, options, .. } = self;
        let (sections, run) = (options.sections_for(network), Run { seed: self.seed, progress });
        let has = |section| sections.contains(&section);
        let (embed, best_dimension) = self.compare_dimensions(has(Section::Verdict), run)?;
        let (replicates, all_maps) = AnalyzeOptions { embed, ..options.clone() }.mapped(network, run)?;
        let (network, mapped) = (&all_maps[0], &all_maps[..replicates.min(all_maps.len())]);
        let mut study =
            NetworkStudy { network: network.clone(), replicates, best_dimension, ..NetworkStudy::default() };
        study.about_nodes.roster.clone_from(&self.roster);
        if has(Section::Verdict) {
            study.geometry = Some(Geometry::of(&network.graph(0), run)?);
        }
        if has(Section::Members) {
            study.about_nodes.find_members(&all_maps, run)?;
        }
        if has(Section::Annotations) {
            study.about_nodes.test_annotations(network, 1, run)?;
        }
        if has(Section::Comparison) {
            study.attack = Some(Breakdown::of(network, options.strategy, replicates, run.stage("attack"))?);
        }
        if has(Section::Dismantling) {
            study.dismantling = Some(Dismantling::of(network, run)?);
        }
        if has(Section::Routing) {
            study.routing = Some(route_sample(network, run)?);
        }
        if has(Section::Prediction) {
            study.predictions = Some(predict(mapped, 0, run)?);
        }
        if has(Section::Uncertainty) && study.map_dimension() == 1 {
            study.uncertainty = Some(uncertainty(mapped, 0, run)?);
        }
        if has(Section::Fit) {
            study.fit = fit_layer(network, 0, run)?;
        }
        Ok(study)
    }
}

/// One network has no null to compare with, only random failures.
fn table_names(section: Section) -> &'static [&'static str] {
    match section {
        Section::Comparison => &["attack"],
        Section::Members
        | Section::Annotations
        | Section::Dismantling
        | Section::Prediction
        | Section::Uncertainty => section.table_names(),
        _ => &[],
    }
}

impl NetworkStudy {
    /// The tables of its sections, by name.
    pub fn tables(&self) -> Vec<(String, Table)> {
        let nodes = || Table::new().with("node", self.network.names().iter());
        let sections = [
            (Section::Members, self.about_nodes.members_tables(&self.network)),
            (Section::Annotations, self.about_nodes.annotation_tables()),
            (Section::Comparison, self.attack.iter().map(Breakdown::table).collect()),
            (Section::Dismantling, self.dismantling.iter().flat_map(|it| it.tables(&self.network)).collect()),
            (
                Section::Prediction,
                self.predictions.iter().map(|links| links_table(&self.network, [links])).collect(),
            ),
            (
                Section::Uncertainty,
                self.uncertainty.iter().map(|it| nodes().with("uncertainty", it.iter().copied())).collect(),
            ),
        ];
        named_tables(sections.map(|(section, tables)| (table_names(section), tables)))
    }

    /// The [best dimension](Self::best_dimension), if it has a geometry and enough links to tell.
    pub fn dimension(&self) -> Option<usize> {
        let has_geometry = self.geometry.is_none_or(|it| it.found);
        self.best_dimension.as_ref().filter(|it| has_geometry && !it.scores.is_empty()).map(|it| it.dimension)
    }

    /// The dimension of the map.
    pub fn map_dimension(&self) -> usize {
        self.network.any_map(0).map_or(1, |map| map.dimension())
    }

    /// The β of the map, if it is known and finite.
    pub fn map_beta(&self) -> Option<f64> {
        Some(self.network.layers()[0].model()?.beta).filter(|beta| beta.is_finite())
    }

    /// Its row of `summary.tsv`.
    pub(super) fn table(&self) -> Table {
        let (layer, members) = (&self.network.layers()[0], self.about_nodes.members.as_ref());
        let thresholds = self.attack.as_ref().map(Breakdown::thresholds);
        let table = Table::new()
            .with("layer", [&layer.id])
            .with("name", [&layer.name])
            .with("nodes", [self.network.node_count()])
            .with("edges", [layer.edges().len()])
            .with("geometry", [self.geometry.map(|it| it.found)])
            .with("map_beta", [self.map_beta()])
            .with("clustering", [self.geometry.map(|it| it.clustering)])
            .with("clustering_beta", [self.geometry.map(|it| it.clustering_beta.value)])
            .with("nll", [self.fit.as_ref().map(|it| it.nll)])
            .with("communities", [members.map(|it| it.count())])
            .with("modularity", [members.map(|it| it.modularity)])
            .with("routing", [self.routing.as_ref().map(|it| it.layers[0].success)])
            .with("attack_threshold", [thresholds.map(|it| it[0])])
            .with("failure_threshold", [thresholds.map(|it| it[1])])
            .with("map_dimension", [self.map_dimension()])
            .with("dimension", [self.dimension()]);
        with_scores(table, &[self.best_dimension.as_ref().map_or(&[], |it| &it.scores)])
    }
}
