//! Networks drawn from maps, or by rewiring a network.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::generate::density::PairProducts;
use crate::generate::sample_edges;
use crate::graph::{Node, TRIALS_PER_EDGE};
use crate::io::{OutputFolder, write_edges};
use crate::model::{HiddenVariables, Map};
use crate::statistics::mean;
use crate::{Multiplex, Result, Run, Seed, Term, require};

const MOST_SAMPLES: usize = 1_000_000;
const MOST_TRIALS_PER_EDGE: usize = 1_000_000;

/// How many networks are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct SampleOptions {
    /// How many networks to draw
    #[cfg_attr(feature = "clap", arg(long, default_value_t = Self::default().samples))]
    pub samples: usize,
}

impl Default for SampleOptions {
    fn default() -> Self {
        Self { samples: 1 }
    }
}

/// The options of [`sample`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct MapSampleOptions {
    /// Draw at this β, with the μ at which the mean degree is the mean of κ; a table of κ needs it [default: the map's]
    #[cfg_attr(feature = "clap", arg(long, allow_negative_numbers = true))]
    pub beta: Option<f64>,
    /// How many networks there are.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub count: SampleOptions,
}

/// The options of [`rewire`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct RewireOptions {
    /// The double edge swaps to try for each edge
    #[cfg_attr(feature = "clap", arg(long, default_value_t = TRIALS_PER_EDGE))]
    pub trials_per_edge: usize,
    /// How many networks there are.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub count: SampleOptions,
}

impl Default for RewireOptions {
    fn default() -> Self {
        Self { trials_per_edge: TRIALS_PER_EDGE, count: SampleOptions::default() }
    }
}

/// Networks that are drawn one at a time, as they are asked for.
pub struct Samples<'a> {
    stem: &'static str,
    count: usize,
    seed: Seed,
    draw: Box<dyn Fn(Seed) -> Result<Multiplex> + 'a>,
}

/// Draws networks with a layer from each map, independently, on the nodes that the map places.
///
/// ```
/// use hyperplex::commands::{demo_network, sample};
///
/// let run = hyperplex::Run::default();
/// let planted = demo_network(run)?;
/// for network in sample(&planted, &Default::default(), run)?.iter() {
///     assert_eq!(network?.layers().len(), 2);
/// }
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// Unless each layer has a full map or, if β is given, hidden degrees.
pub fn sample<'a>(maps: &'a Multiplex, options: &MapSampleOptions, run: Run<'a>) -> Result<Samples<'a>> {
    require!(maps.has_maps(), "give the maps to draw from, with ", Term::Option("coords"));
    let alone = |layer| {
        let mut map = maps.map_alone(layer)?;
        if let (Some(beta), Some(kappa)) = (options.beta, &map.any_map(0)?.kappa) {
            require!(
                map.sides().is_none(),
                "a two-mode map is drawn from at its own β; leave out ",
                Term::Option("beta")
            );
            map = map.placed_by([solved(kappa, map.any_map(0)?, beta, run.stage("pilot").item(layer))?]);
        }
        let lacks_only_model = map.any_map(0).is_ok_and(|it| it.kappa.is_some() && it.model.is_none());
        require!(!lacks_only_model, "the map has hidden degrees, but no β and μ; add ", Term::Option("beta"));
        require!(
            options.beta.is_none() || map.any_map(0)?.kappa.is_some(),
            Term::Option("beta"),
            " needs hidden degrees; head the table's columns node and kappa"
        );
        map.hidden_variables(0)?;
        let places: Vec<Node> = maps.names().find_each(map.names()).flatten().collect();
        Ok((map, places))
    };
    let alone: Vec<_> = (0..maps.layers().len()).map(alone).collect::<Result<_>>()?;
    Samples::new("sample", &options.count, run.seed, move |seed| {
        let layer = |(index, (map, places)): (usize, &(Multiplex, Vec<Node>))| {
            let mut edges =
                sample_edges(map.hidden_variables(0)?, seed.stage("layer").item(index), run.progress)?;
            if let Some(sides) = map.sides() {
                edges.retain(|&[a, b]| sides[a as usize] != sides[b as usize]);
            }
            edges.as_flattened_mut().iter_mut().for_each(|node| *node = places[*node as usize]);
            Ok(maps.layers()[index].with_edges(edges))
        };
        Ok(maps.with_layers(alone.iter().enumerate().map(layer).collect::<Result<_>>()?))
    })
}

/// The map at this β whose mean degree is the mean of κ. μ is solved for uniform positions, and corrected by trial draws
/// if they bunch enough to show.
fn solved(kappa: &[f64], map: &Map, beta: f64, run: Run) -> Result<Map> {
    const MOST_TRIALS: usize = 8;
    let (nodes, degree) = (kappa.len(), mean(kappa));
    require!(beta >= 0.0, "beta" = beta, "must be 0 or more");
    require!(
        degree < nodes as f64 - 1.0,
        "the mean of κ is the mean degree, so it must be under the number of other nodes; give expected degrees"
    );
    let mut model = PairProducts::of_nodes(kappa).model(map.dimension(), nodes, beta, degree);
    let (positions, wanted) = (map.positions(), degree * nodes as f64 / 2.0);
    for trial in 0..MOST_TRIALS {
        let drawn =
            sample_edges(HiddenVariables { model, kappa, positions }, run.seed.item(trial), run.progress)?
                .len() as f64;
        if (drawn - wanted).abs() <= 3.0 * wanted.sqrt().max(1.0) {
            break;
        }
        model.mu *= wanted / drawn.max(1.0);
    }
    Ok(map.clone().with_model(model, kappa.into()))
}

/// Copies of a multiplex in which each layer is [rewired](crate::graph::rewire) on its own, and keeps its degrees.
///
/// ```
/// use hyperplex::commands::{demo_network, rewire};
///
/// let run = hyperplex::Run::default();
/// let original = demo_network(run)?;
/// for network in rewire(&original, &Default::default(), run)?.iter() {
///     assert_eq!(network?.edge_count(), original.edge_count());
/// }
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// If an option is out of range.
pub fn rewire<'a>(multiplex: &'a Multiplex, options: &RewireOptions, run: Run<'a>) -> Result<Samples<'a>> {
    let (trials, layers, progress) = (options.trials_per_edge, multiplex.layers(), run.progress);
    let is_in_range = (1..=MOST_TRIALS_PER_EDGE).contains(&trials);
    require!(is_in_range, "trials_per_edge" = trials, "the trials per edge must be from 1 to 10⁶");
    Samples::new("rewired", &options.count, run.seed, move |seed| {
        progress.begin("rewiring", layers.len() as u64);
        let rewired = |index: usize| {
            let (layer, graph) = (&layers[index], multiplex.graph(index));
            let seed = seed.stage("rewiring").stage(&layer.id);
            let graph = crate::graph::rewire(&graph, trials * layer.edges().len(), seed, progress)?;
            progress.advance(1).map(|()| layer.with_edges(graph.edges().collect()))
        };
        Ok(multiplex.with_layers((0..layers.len()).into_par_iter().map(rewired).collect::<Result<_>>()?))
    })
}

impl<'a> Samples<'a> {
    fn new(
        stem: &'static str,
        &SampleOptions { samples: count }: &SampleOptions,
        seed: Seed,
        draw: impl Fn(Seed) -> Result<Multiplex> + 'a,
    ) -> Result<Self> {
        require!((1..=MOST_SAMPLES).contains(&count), "samples" = count, "must be from 1 to {MOST_SAMPLES}");
        Ok(Self { stem, count, seed, draw: Box::new(draw) })
    }

    /// Draws each network in turn. That fails if it would not fit in memory, or the run is cancelled.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Result<Multiplex>> {
        (0..self.count).map(|index| (self.draw)(self.seed.item(index + 1)))
    }

    /// Adds the networks to a folder, as `sample1.edges`, … or `rewired1.edges`, ….
    ///
    /// # Errors
    /// If one cannot be drawn or written.
    pub fn write(&self, folder: &mut OutputFolder) -> Result<()> {
        let names: Vec<String> =
            (1..=self.count).map(|number| format!("{}{number}.edges", self.stem)).collect();
        folder.as_job(&format!("generate {}", self.stem), |folder| {
            folder.check(&names)?;
            names.iter().zip(self.iter()).try_for_each(|(name, network)| {
                network.and_then(|network| folder.write(name, |out| write_edges(out, &network)))
            })
        })
    }
}
