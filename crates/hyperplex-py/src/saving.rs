//! Writing results as the command line writes them.

use std::path::{Path, PathBuf};

use hyperplex::io::results::{
    write_analysis, write_counterpart, write_demo_network, write_maps, write_planted, write_zoom,
};
use hyperplex::io::{OutputFile, OutputFolder, Overwrite, write_edges, write_inf_coord};
use hyperplex::{Error, Result};
use hyperplex_report::{
    FigureOptions, clans_paper_figures, mutual_paper_figures, redraw, write_fit, write_panels, write_report,
};
use pyo3::prelude::*;

use crate::job::Job;
use crate::outcome::{Found, Paper};

impl Found {
    pub fn save(&self, path: &Path, overwrite: &Overwrite, formats: &FigureOptions) -> Result<()> {
        let in_folder = |job: &str, write: &dyn Fn(&mut OutputFolder) -> Result<()>| {
            let mut folder = OutputFolder::new(path, job, overwrite)?;
            write(&mut folder)?;
            folder.commit()
        };
        match self {
            Self::Input(_) => Err(Error::Parameter("a network alone is saved by converting it".into())),
            Self::Mapped { multiplex, maps } => in_folder("generate", &|folder| {
                folder.write("multiplex.edges", |out| write_edges(out, multiplex))?;
                write_maps(folder, "", multiplex, maps)
            }),
            Self::Planted(planted) => in_folder("generate", &|folder| write_planted(folder, "", planted)),
            Self::Embedded { component, embeddings } => match &embeddings[..] {
                [only] => OutputFile::new(path, overwrite)?
                    .write(|out| write_inf_coord(out, &component.names, &only.map, &only.notes())),
                _ => in_folder("embed", &|folder| write_maps(folder, "", component, &self.maps(0))),
            },
            Self::Counterpart(counterpart) => {
                in_folder("null", &|folder| write_counterpart(folder, counterpart))
            }
            Self::Zoom { names, levels } => in_folder("zoom", &|folder| write_zoom(folder, names, levels)),
            Self::Fit(fit) => in_folder("fit", &|folder| write_fit(folder, fit, formats)),
            Self::Panels { paper, job, panels } => {
                let draw = match paper {
                    Paper::Clans => clans_paper_figures,
                    Paper::Mutual => mutual_paper_figures,
                };
                in_folder(job, &|folder| write_panels(folder, panels, draw, formats))
            }
            Self::Analysis { analysis, planted } => in_folder("analyze", &|folder| {
                planted.iter().try_for_each(|planted| write_demo_network(folder, planted))?;
                write_analysis(folder, analysis)?;
                write_report(folder, analysis, formats)
            }),
        }
    }
}

#[pyfunction]
pub fn report(py: Python<'_>, job: &Job, results: PathBuf, output: PathBuf, force: bool) -> PyResult<()> {
    job.run(py, |context| {
        let mut folder = OutputFolder::new(&output, "redraw", &context.overwrite(force))?;
        redraw(&mut folder, &results, &context.options()?)?;
        folder.commit()
    })
}
