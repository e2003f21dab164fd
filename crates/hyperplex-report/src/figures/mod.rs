//! Each kind of result as figures.

pub(crate) mod colouring;
pub mod curves;
mod dismantling;
mod fit;
pub mod maps;
mod movement;
pub mod overview;
mod resemblance;
pub mod rows;
pub(crate) mod sheet;
pub(crate) mod titles;

pub(crate) use curves::{breakdown_figure, curve_figures};
pub(crate) use dismantling::dismantling_figure;
pub use fit::fit_figure;
pub(crate) use fit::fit_figures;
pub(crate) use movement::joint_figures;
pub(crate) use overview::overview_figures;
pub(crate) use resemblance::resemblance_figure;
pub use rows::Rows;
pub use sheet::{map_figure, map_figure_by};

use hyperplex::commands::{Analysis, Studied};
use hyperplex::io::file_name_part;
use hyperplex::{Annotation, Result};
use rayon::prelude::*;

use self::colouring::Colouring;
use self::sheet::Sheet;
use self::titles::{input_title, layer_titles, pair_marks};
use crate::Figure;
use crate::plot::Plot;

/// The annotations of a study that get a figure each.
const MOST_ANNOTATION_FIGURES: usize = 8;

/// Every figure of an analysis: those over all pairs of layers, then those of each study. Each says at its foot what
/// it is of.
///
/// # Errors
/// If a study has no maps.
pub fn analysis_figures(analysis: &Analysis) -> Result<Vec<Figure>> {
    let input = input_title(analysis).map(|files| format!(", from {files}")).unwrap_or_default();
    let of_study = |study: &Studied| {
        let mut figures = study_figures(study)?;
        for figure in &mut figures {
            figure.name = format!("{}/{}", study.folder, figure.name);
            figure.scene.add_footnote(&(layer_titles(study.mapped).join(" and ") + &input));
        }
        Ok(figures)
    };
    let studies: Vec<Vec<Figure>> = analysis.studies().par_iter().map(of_study).collect::<Result<_>>()?;
    let key = |(pair, mark): (&hyperplex::commands::Pair, String)| {
        format!("{mark}: {}", layer_titles(&pair.duplex).join(" and "))
    };
    let keys = Vec::from_iter(analysis.pairs.iter().zip(pair_marks(analysis)).map(key)).join("; ") + &input;
    let mut overview = overview_figures(analysis);
    overview.iter_mut().for_each(|figure| figure.scene.add_footnote(&keys));
    overview.extend(analysis.resemblance.iter().map(resemblance_figure));
    Ok(overview.into_iter().chain(studies.into_iter().flatten()).collect())
}

fn study_figures(study: &Studied) -> Result<Vec<Figure>> {
    let (mapped, sheet) = (study.mapped, Sheet::of(study.mapped)?);
    let mut figures = vec![sheet.figure("maps", &sheet.by_angle())];
    if let Some(members) = &study.about_nodes.members {
        figures.push(sheet.figure("members", &Colouring::by_members(members)));
    }
    let headings = Vec::from_iter(mapped.annotations().iter().map(|column| column.name().to_owned()));
    for column in most_followed(study) {
        let name = format!("maps-{}", file_name_part(column.name(), &headings));
        figures.push(sheet.figure(&name, &Colouring::by_annotation(column, mapped.node_count())));
    }
    if let Some(movement) = study.pair.and_then(|pair| pair.movement.as_ref()) {
        figures.extend(joint_figures(mapped, movement)?);
    }
    if let Some(comparison) = study.pair.and_then(|pair| pair.comparison.as_ref()) {
        figures.push(maps::angles_figure(mapped, &comparison.null_partners)?);
        figures.extend(curve_figures(comparison, mapped.node_count()));
    }
    figures.extend(study.network.and_then(|network| network.attack.as_ref()).map(breakdown_figure));
    figures.extend(study.dismantling.map(dismantling_figure));
    figures.extend(fit_figures(study));
    Ok(figures)
}

/// The annotations that the maps follow best.
fn most_followed<'a>(study: &Studied<'a>) -> Vec<&'a Annotation> {
    let trends = || study.about_nodes.annotations.iter().flat_map(|tests| &tests.trends);
    let agreement = |column: &Annotation| {
        trends().filter(|it| it.column == column.name()).map(|it| it.agreement).sum::<f64>()
    };
    let mut columns: Vec<_> = study
        .mapped
        .annotations()
        .iter()
        .filter(|it| it.is_informative())
        .map(|it| (agreement(it), it))
        .collect();
    columns.sort_by(|a, b| b.0.total_cmp(&a.0));
    columns.into_iter().take(MOST_ANNOTATION_FIGURES).map(|it| it.1).collect()
}

/// Plots under the letters (a), (b), ….
pub fn lettered(plots: impl IntoIterator<Item = Plot>) -> Vec<Plot> {
    plots.into_iter().zip('a'..).map(|(plot, letter)| plot.with_letter(letter)).collect()
}
