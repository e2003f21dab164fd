//! Handles to the results that hold networks or several tables.

use std::path::PathBuf;

use hyperplex::correlation::ZoomLevel;
use hyperplex::embed::{Embedding, Fit};
use hyperplex::generate::Planted;
use hyperplex::graph::{self, Multiplex};
use hyperplex::io::{Input, MapFile, NetworkFormat, OutputFile, Reading, convert};
use hyperplex::study::analysis::{Analysis, Counterpart, Placement};
use hyperplex::study::reproduce::mutual::Panel;
use hyperplex::table;
use hyperplex_report::{Format, map_figure, page};
use numpy::PyArray2;
use numpy::ndarray::aview2;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use crate::job::Job;
use crate::values::{Map, Names, Table, json, pack, unpack, view};

#[derive(Serialize, Deserialize)]
pub enum Found {
    Input(Input),
    Mapped { multiplex: Multiplex, maps: Vec<Placement> },
    Planted(Planted),
    Embedded { component: Multiplex, embeddings: Vec<Embedding> },
    Counterpart(Box<Counterpart>),
    Zoom { names: graph::Names, levels: Vec<ZoomLevel> },
    Fit(Fit),
    Panels { paper: Paper, job: String, panels: Vec<Panel> },
    Analysis { analysis: Box<Analysis>, planted: Option<Planted> },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Paper {
    Clans,
    Mutual,
}

/// A result, which holds any number of networks.
#[pyclass(frozen, module = "hyperplex._native")]
pub struct Outcome(pub Found);

impl From<Multiplex> for Outcome {
    fn from(multiplex: Multiplex) -> Self {
        Self(Found::Input(Input { multiplex, labels: None, reading: Reading::default() }))
    }
}

#[pymethods]
impl Outcome {
    #[new]
    fn new(packed: &[u8]) -> PyResult<Self> {
        unpack(packed).map(Self)
    }

    fn __getnewargs__(&self) -> (Vec<u8>,) {
        (pack(&self.0),)
    }

    fn network_count(&self) -> usize {
        self.0.networks().len()
    }

    /// What the command prints with `--json`, where that is more than a table.
    fn figures(&self) -> String {
        match &self.0 {
            Found::Fit(fit) => json(fit),
            Found::Analysis { analysis, .. } => json(&analysis.summary),
            _ => json(&()),
        }
    }

    /// Sentences for the reader of the result.
    fn remarks(&self) -> Vec<String> {
        match &self.0 {
            Found::Analysis { analysis, .. } => analysis.summary.remarks(),
            _ => Vec::new(),
        }
    }

    fn tables(&self) -> Vec<(&str, Table)> {
        let tables: Vec<(&str, table::Table)> = match &self.0 {
            Found::Input(_) | Found::Mapped { .. } | Found::Zoom { .. } => Vec::new(),
            Found::Planted(planted) => vec![("summary", planted.summary())],
            Found::Embedded { component, embeddings } => {
                vec![(
                    "summary",
                    Embedding::table(component.layers.iter().map(|it| it.id.as_str()), embeddings),
                )]
            }
            Found::Counterpart(null) => {
                vec![("summary", null.match_table()), ("partners", null.partner_table())]
            }
            Found::Fit(fit) => fit.tables().map(|(name, table)| (name, table.clone())).into(),
            Found::Panels { panels, .. } => {
                panels.iter().map(|it| (it.name.as_str(), it.table.clone())).collect()
            }
            Found::Analysis { analysis, .. } => {
                vec![("summary", analysis.summary.table()), ("overview", analysis.summary.overview())]
            }
        };
        tables.into_iter().map(|(name, table)| (name, Table(table))).collect()
    }

    fn save(&self, py: Python<'_>, job: &Job, path: PathBuf, force: bool) -> PyResult<()> {
        job.run(py, |context| self.0.save(&path, &context.overwrite(force), &context.options()?))
    }

    /// The report of an analysis.
    fn page(&self, py: Python<'_>, job: &Job) -> PyResult<String> {
        let Found::Analysis { analysis, .. } = &self.0 else { return Ok(String::new()) };
        job.run(py, |_| Ok(page(analysis)))
    }
}

impl Found {
    fn networks(&self) -> Vec<&Multiplex> {
        match self {
            Self::Input(Input { multiplex, .. })
            | Self::Mapped { multiplex, .. }
            | Self::Planted(Planted { multiplex, .. })
            | Self::Embedded { component: multiplex, .. } => vec![multiplex],
            Self::Counterpart(counterpart) => vec![&counterpart.multiplex],
            Self::Zoom { levels, .. } => levels.iter().map(|level| &level.multiplex).collect(),
            Self::Analysis { analysis, .. } => analysis.pairs.iter().map(|pair| &pair.multiplex).collect(),
            Self::Fit(_) | Self::Panels { .. } => Vec::new(),
        }
    }

    pub fn maps(&self, network: usize) -> Vec<Placement> {
        match self {
            Self::Mapped { maps, .. } => maps.clone(),
            Self::Planted(planted) => planted.maps.iter().cloned().map(Placement::from).collect(),
            Self::Embedded { embeddings, .. } => embeddings.iter().map(|it| it.map.clone().into()).collect(),
            Self::Counterpart(counterpart) => counterpart.maps.to_vec(),
            Self::Zoom { levels, .. } => {
                levels[network].angles.iter().cloned().map(Placement::from).collect()
            }
            Self::Analysis { analysis, .. } => analysis.pairs[network].maps.to_vec(),
            Self::Input(_) | Self::Fit(_) | Self::Panels { .. } => Vec::new(),
        }
    }
}

/// One network of an outcome.
#[pyclass(frozen, module = "hyperplex._native")]
pub struct Network {
    outcome: Py<Outcome>,
    index: usize,
}

impl Network {
    pub fn multiplex(&self) -> &Multiplex {
        self.found().networks()[self.index]
    }

    fn found(&self) -> &Found {
        &self.outcome.get().0
    }
}

#[pymethods]
impl Network {
    #[new]
    fn new(outcome: Py<Outcome>, index: usize) -> PyResult<Self> {
        let exists = index < outcome.get().network_count();
        exists.then_some(Self { outcome, index }).ok_or_else(|| PyIndexError::new_err(index))
    }

    fn __getnewargs__(&self) -> (&Py<Outcome>, usize) {
        (&self.outcome, self.index)
    }

    fn node_count(&self) -> usize {
        self.multiplex().node_count()
    }

    fn names(&self) -> Names {
        Names(self.multiplex().names.clone())
    }

    /// The labels that a file gives beside the names.
    fn labels(&self) -> Option<Names> {
        let Found::Input(input) = self.found() else { return None };
        input.labels.clone().map(Names)
    }

    /// Each layer's id, name and number of edges.
    fn layers(&self) -> Vec<(&str, &str, usize)> {
        self.multiplex()
            .layers
            .iter()
            .map(|it| (it.id.as_str(), it.name.as_str(), it.edges().len()))
            .collect()
    }

    /// The index of the one layer that these ids or names choose.
    fn choose(&self, wanted: Vec<String>) -> PyResult<usize> {
        Ok(self.multiplex().choose_exactly(1, &wanted).map_err(crate::errors::exception)?[0])
    }

    fn edges<'py>(this: &Bound<'py, Self>, layer: usize) -> Bound<'py, PyArray2<u32>> {
        view(this, |network| aview2(network.multiplex().layers[layer].edges()))
    }

    fn maps(&self) -> Vec<Map> {
        let named = |placement| Map(MapFile::of(self.multiplex().names.clone(), placement));
        self.found().maps(self.index).into_iter().map(named).collect()
    }

    /// The tables of an analysed pair, or the members of a level's supernodes.
    fn tables(&self) -> Vec<(&str, Table)> {
        match self.found() {
            Found::Analysis { analysis, .. } => {
                analysis.pairs[self.index].tables().into_iter().map(|(name, it)| (name, Table(it))).collect()
            }
            Found::Zoom { names, levels } => {
                let supernodes = levels[self.index].supernodes.iter().map(|supernode| supernode + 1);
                vec![(
                    "members",
                    Table(table::Table::new().with("node", names.iter()).with("supernode", supernodes)),
                )]
            }
            _ => Vec::new(),
        }
    }

    fn save_figure(&self, py: Python<'_>, job: &Job, path: PathBuf, force: bool) -> PyResult<()> {
        job.run(py, |context| {
            let (format, overwrite) = (Format::of_path(&path)?, context.overwrite(force));
            let figure = map_figure(self.multiplex(), &self.found().maps(self.index));
            OutputFile::new(path, &overwrite)?.write(|out| out.write_all(&figure.render(format)))
        })
    }

    fn convert(
        &self,
        py: Python<'_>,
        job: &Job,
        layers: Vec<String>,
        path: PathBuf,
        to: Option<String>,
        force: bool,
    ) -> PyResult<()> {
        job.run(py, |context| {
            let format =
                to.map_or_else(|| NetworkFormat::of(&path), |to| crate::options::choice("to", &to))?;
            let input = match self.found() {
                Found::Input(input) => input.clone(),
                _ => Input { multiplex: self.multiplex().clone(), labels: None, reading: Reading::default() },
            };
            let layers = input.multiplex.choose_layers(&layers)?;
            let Input { multiplex, labels, reading } = input.with_layers(&layers);
            let mut overwrite = context.overwrite(force);
            overwrite.inputs.extend(reading.files());
            convert(&path, format, &multiplex, labels.as_ref(), &overwrite).map(drop)
        })
    }
}
