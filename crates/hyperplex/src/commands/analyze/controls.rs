//! What NMI, m and R come to in two duplexes, made from the real one, in which no group is rearranged.
//!
//! Each is embedded once, with the least effort, and has few null draws. So its figures are rough: they give the scale.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::trials::{Method, Trials};
use crate::commands::replicates::given_or_embedded;
use crate::embed::{Effort, EmbedOptions};
use crate::graph::{Edge, rewire_apart};
use crate::mutual::shared_edges;
use crate::table::Table;
use crate::{Multiplex, Muted, Result, Run};

/// The share of the first layer's edges in each sample.
const SAMPLED: f64 = 0.7;

/// A control whose largest mutually connected component is smaller than this has no figures.
const FEWEST_NODES: usize = 16;

/// A control has one null draw for this many of the duplex's.
const DRAWS_PER_DRAW: usize = 12;

/// The figures of the two controls.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    /// Two independent samples of 70% of the first layer's edges: one network, seen twice.
    pub samples: Control,
    /// The layers rewired, so that each node keeps only its numbers of shared and unshared edges.
    pub overlap: Control,
}

/// The figures of one control, on its largest mutually connected component. There are none if that is tiny.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Control {
    /// The component's nodes.
    pub nodes: usize,
    /// The angular NMI.
    pub nmi: Option<f64>,
    /// m.
    pub m: Option<f64>,
    /// R.
    pub robustness: Option<f64>,
}

impl Controls {
    pub(super) fn of(duplex: &Multiplex, embed: &EmbedOptions, method: Method, run: Run) -> Result<Self> {
        run.progress.begin("Measuring the controls", 2);
        let (seed, muted) = (run.seed.stage("controls"), &Muted(run.progress));
        let edges = [0, 1].map(|layer| duplex.layers()[layer].edges());
        let sample = |layer: usize| {
            let mut rng = seed.stage("samples").item(layer).rng();
            edges[0].iter().copied().filter(|_| rng.random_bool(SAMPLED)).collect()
        };
        let rewired = || -> Result<_> {
            let shared = shared_edges(&edges);
            let is_own = |edge: &Edge| shared.binary_search(edge).is_err();
            let [first, second] = edges.map(|edges| edges.iter().copied().filter(is_own).collect());
            let [shared, first, second] =
                rewire_apart([shared, first, second], |_| false, seed.stage("overlap"), muted)?;
            Ok([[&shared[..], &first].concat(), [shared, second].concat()])
        };

        let embed = EmbedOptions { effort: Effort::Fast, ..*embed };
        let method = Method { replicates: 1, nulls: method.nulls.div_ceil(DRAWS_PER_DRAW), ..method };
        let measure = |control: usize, edges: [Vec<Edge>; 2]| {
            let layers = duplex.layers().iter().zip(edges).map(|(layer, edges)| layer.with_edges(edges));
            let component =
                duplex.with_layers(layers.collect()).without_maps().largest_mutual_component(seed);
            let found = Control::of(&component, &embed, method, Run { seed, progress: muted }.item(control))?;
            run.progress.advance(1).map(|()| found)
        };
        let (samples, overlap) = rayon::join(|| measure(0, [0, 1].map(sample)), || measure(1, rewired()?));
        Ok(Self { samples: samples?, overlap: overlap? })
    }

    /// The table with the columns `samples_nmi`, `samples_m`, `samples_robustness`, and the same for `overlap`.
    pub fn columns(table: Table, rows: impl Iterator<Item = Option<Self>> + Clone) -> Table {
        ["samples", "overlap"].into_iter().enumerate().fold(table, |table, (index, name)| {
            let controls = || rows.clone().map(|row| row.map(|row| [row.samples, row.overlap][index]));
            table
                .with(format!("{name}_nmi"), controls().map(|control| control?.nmi))
                .with(format!("{name}_m"), controls().map(|control| control?.m))
                .with(format!("{name}_robustness"), controls().map(|control| control?.robustness))
        })
    }
}

impl Control {
    fn of(component: &Multiplex, embed: &EmbedOptions, method: Method, run: Run) -> Result<Self> {
        let nodes = component.node_count();
        if nodes < FEWEST_NODES || method.spectrum.check(nodes).is_err() {
            return Ok(Self { nodes, ..Self::default() });
        }
        let mapped = given_or_embedded(component, embed, 1, run)?;
        let trials = Trials::new(&mapped, method, run)?;
        let (models, draws) = trials.draw_nulls()?;
        let (spectra, attacks) = (trials.spectra(&draws)?, trials.attack_original()?);
        Ok(Self {
            nodes,
            nmi: Some(models[0].target),
            m: Some(trials.spectrum_sides(&spectra).largest_excess().1.value),
            robustness: Some(attacks.sides(&attacks.on_draws(&draws, 0)?).largest_excess().1.value),
        })
    }
}
