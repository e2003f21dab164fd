//! The figures of Son, Ha and Jeong, *Hidden multiscale organization and robustness of real multiplex networks*, as
//! its captions describe them. An inset is drawn as a panel of its own.

mod lines;
mod nodes;

use hyperplex_report::figures::overview::robustness_plot;
use rayon::prelude::*;

use crate::drawing::*;

/// The figures for whichever of these panels there are.
pub(crate) fn figures(panels: &[Panel]) -> Vec<Figure> {
    let makers = [
        lines::spectra,
        nodes::unfolding,
        nodes::model_angles,
        nodes::internet,
        lines::internet,
        lines::model,
        lines::model_spectra,
        robustness,
        edge_lengths,
        lines::model_alignment,
        lines::model_sizes,
    ];
    let mut figures: Vec<Figure> = makers.par_iter().filter_map(|make| make(panels)).collect();
    figures.extend(lines::every_duplex(panels));
    figures
}

/// Fig. 6, from the published values and from each kind of map.
fn robustness(panels: &[Panel]) -> Option<Figure> {
    let ways = Panel::rows(panels, "fig6")?.groups("maps");
    let colours = ColourScale::even(Axis::linear("R"), SEQUENTIAL, [0.0, 1.0]);
    let draw = |title: &str, rows: &Rows, [m, robustness]: [&str; 2]| {
        let points = rows.points(m, robustness);
        let rho = hyperplex::correlation::pearson(&rows.numbers(m), &rows.numbers(robustness));
        let title = rho.map_or(title.into(), |found| format!("{title}, ρ = {:.2}", found.rho));
        let mut plot = robustness_plot(&title, 1.0);
        plot.line(regression(&points), GUIDE);
        for ((at, nodes), name) in points.into_iter().zip(rows.numbers("nodes")).zip(rows.texts("network")) {
            let paint = Paint::fill(colours.colour(at[1])).outlined(INK, 0.4);
            plot.marker(at, Marker::Square, 0.5 * nodes.ln() as f32, paint);
            plot.label(at, name);
        }
        plot
    };
    let mut plots = vec![draw("Published", &ways.first()?.1, ["paper_m", "paper_robustness"])];
    for (way, rows) in &ways {
        plots.push(draw(&format!("Our values, {way} maps"), rows, ["m", "robustness"]));
    }
    let caption = "Fig. 6. R against m for the real duplexes: the published values of the rows that we have, and ours \
                   from each kind of map. The dotted line is the linear regression. Sizes follow ln N, and colours R.";
    Some(Grid::square(2, 190.0).figure("fig6", caption, &lettered(plots)))
}

/// The ends of the least-squares line over the points' range.
fn regression(points: &[Xy]) -> Vec<Xy> {
    let mean = |of: &dyn Fn(&Xy) -> f64| points.iter().map(of).sum::<f64>() / points.len() as f64;
    let [mean_x, mean_y] = [0, 1].map(|axis| mean(&|point| point[axis]));
    let slope = mean(&|[x, y]| (x - mean_x) * (y - mean_y)) / mean(&|[x, _]| (x - mean_x).powi(2));
    extent(points.iter().map(|point| point[0])).map(|x| [x, mean_y + slope * (x - mean_x)]).into()
}

fn edge_lengths(panels: &[Panel]) -> Option<Figure> {
    let points = Panel::rows(panels, "eq4")?.points("kappa", "mean_length");
    let mut plot = Plot::new("Edge length", Axis::log("hidden degree κ"), Axis::log("mean angular length"));
    plot.line(points.clone(), Paint::stroke(BLUE, 1.0));
    plot.markers(&points, Marker::Circle, Paint::fill(BLUE));
    let caption =
        "Eq. (4). The mean angular length of a node's edges against its hidden degree, in the S1 model.";
    Some(Grid::wide(1).figure("eq4", caption, &[plot]))
}
