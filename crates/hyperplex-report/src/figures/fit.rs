//! How well a map explains its layer.

use hyperplex::commands::Studied;
use hyperplex::embed::Fit;

use super::titles::short_titles;
use super::{Rows, lettered};
use crate::Figure;
use crate::draw::Paint;
use crate::draw::colour::{BLUE, RED};
use crate::plot::{Axis, Grid, Key, Marker, Plot};

/// A graph beside its map's model: links against distance, degrees, clustering, neighbour degrees and angles.
pub fn fit_figure(fit: &Fit) -> Figure {
    figure("fit".into(), "the layer", fit)
}

pub(crate) fn fit_figures(study: &Studied) -> Vec<Figure> {
    let names: &[&str] = if study.pair.is_some() { &["fit-a", "fit-b"] } else { &["fit"] };
    let fits = study.fits.iter().zip(short_titles(study.mapped)).zip(names);
    fits.filter_map(|((fit, title), &name)| Some(figure(name.into(), &title, fit.as_ref()?))).collect()
}

fn figure(name: String, layer: &str, fit: &Fit) -> Figure {
    let by_degree = |title: &str, measure: &str, y: Axis| {
        let rows = Rows::of(&fit.by_degree).with("measure", measure);
        compared(Plot::new(title, Axis::log("observed degree k"), y), &rows, "degree")
    };
    let connection = Plot::new(
        format!("Links of {layer}"),
        Axis::log("distance / reach"),
        Axis::log("share of pairs linked"),
    );
    let angle =
        if fit.dimension == 1 { Axis::angle("angle θ") } else { Axis::linear("angle between two nodes") };
    let density = Plot::new("Angles", angle, Axis::linear("relative density").including([0.0]));
    let plots = [
        compared(connection, &Rows::of(&fit.connection).filter("edges", |edges| edges != "0"), "distance"),
        by_degree("Degrees", "degree", Axis::log("mean degree")),
        by_degree("Clustering", "clustering", Axis::linear("mean clustering").including([0.0])),
        by_degree("Neighbours", "neighbour_degree", Axis::log("mean neighbour degree")),
        compared(density, &Rows::of(&fit.density), "angle"),
    ];
    let likelihood = fit.nll.map(|nll| format!(" The negative log-likelihood is {nll:.2} per edge."));
    let caption = format!(
        "The fit of the map of {layer}. Bands show what the model expects; those of (b) to (d) come from \
         {} networks drawn from the map. In (a), a pair's reach is the distance at which it is linked half the time, \
         and distances with no link are left out.{}{}",
        fit.samples,
        if fit.dimension == 1 { "" } else { " Distances are raised to the power of the dimension." },
        likelihood.unwrap_or_default()
    );
    Grid::wide(3).figure(name, caption, &lettered(plots))
}

fn compared(mut plot: Plot, rows: &Rows, x: &str) -> Plot {
    let (model, observed) = (Paint::stroke(BLUE, 1.1), Paint::fill(RED));
    plot.band(&rows.numbers(x), &rows.numbers("low"), &rows.numbers("high"), BLUE);
    plot.line(rows.points(x, "model"), model);
    rows.points(x, "observed").into_iter().for_each(|at| plot.marker(at, Marker::Circle, 1.8, observed));
    plot.key("observed", Key::Marker(Marker::Circle, observed));
    plot.key("model", Key::Line(model));
    plot
}
