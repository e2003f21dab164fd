//! Figs. 2(b) to 2(d), and the theory beside generated networks.

use crate::drawing::*;

const EXPONENT: &str = "exponent σ of the clustering";

/// Markers with bars of one standard error, which is in the column `y` with `_error` added.
fn measured(plot: &mut Plot, rows: &Rows, [x, y]: [&str; 2], index: usize, name: String) {
    let (points, colour) = (rows.points(x, y), category(index));
    for (&[x, y], error) in points.iter().zip(rows.numbers(&format!("{y}_error"))) {
        plot.line(vec![[x, y - error], [x, y + error]], Paint::stroke(colour, 0.7));
    }
    plot.markers(&points, Marker::category(index), Paint::fill(colour));
    plot.key(name, Key::Marker(Marker::category(index), Paint::fill(colour)));
}

pub(super) fn heterogeneity(panels: &[Panel]) -> Option<Figure> {
    let mut main = Plot::new("(b)", Axis::linear("β = β₁ = β₂"), Axis::linear(EXPONENT));
    main.vertical(0.5, GUIDE);
    for (index, (gamma, rows)) in Panel::rows(panels, "fig2b")?.groups("gamma").iter().enumerate() {
        main.line(rows.points("beta", "sigma_c"), Paint::stroke(category(index), 0.9));
        measured(&mut main, rows, ["beta", "sigma_c"], index, format!("γ = {gamma}"));
    }
    let rows = Panel::rows(panels, "fig2b_inset")?;
    let mut inset = Plot::new("Inset: β = 0", Axis::linear("degree exponent γ"), Axis::linear(EXPONENT));
    inset.line(rows.points("gamma", "sigma_c_closed_form"), Paint::stroke(INK, 1.0));
    inset.key("analytic", Key::Line(Paint::stroke(INK, 1.0)));
    measured(&mut inset, &rows, ["gamma", "sigma_c"], 0, "integrated".into());
    let caption = "Fig. 2(b). The exponent σ with which the mutual clustering scales with N, for Pareto hidden degrees, \
                   by numerical integration from 10⁶ to 10⁹ nodes. The dotted line is β = 1/2.";
    Some(Grid::wide(2).figure("fig2b", caption, &[main, inset]))
}

/// The mutual clustering against the column `x`, for each value of a correlation.
fn clustering(title: &str, axis: &str, rows: &Rows, [x, correlation, symbol]: [&str; 3]) -> Plot {
    let mut plot = Plot::new(title, Axis::linear(axis), Axis::linear("mutual clustering"));
    for (index, (value, rows)) in rows.groups(correlation).iter().enumerate() {
        plot.line(rows.points(x, "theory_clustering"), Paint::stroke(category(index), 0.9));
        measured(&mut plot, rows, [x, "clustering"], index, format!("{symbol} = {value}"));
    }
    plot
}

const POINTS_AND_LINES: &str =
    "Points are generated networks, with standard errors, and lines are the theory.";

pub(super) fn angular_correlation(panels: &[Panel]) -> Option<Figure> {
    let plot = clustering("(c)", "β = β₁ = β₂", &Panel::rows(panels, "fig2c")?, ["beta", "g", "g"]);
    let caption = format!(
        "Fig. 2(c). The mutual clustering for several angular correlations g. {POINTS_AND_LINES} At g = 0 hardly \
         any node has two mutual neighbours, so those points rest on very few nodes."
    );
    Some(Grid::wide(1).figure("fig2c", caption, &[plot]))
}

pub(super) fn degree_correlation(panels: &[Panel]) -> Option<Figure> {
    let plot = clustering("(d)", "γ = γ₁ = γ₂", &Panel::rows(panels, "fig2d")?, ["gamma", "nu", "ν"]);
    let caption = format!(
        "Fig. 2(d). The mutual clustering at β = 0 for several degree correlations ν. {POINTS_AND_LINES}"
    );
    Some(Grid::wide(1).figure("fig2d", caption, &[plot]))
}

pub(super) fn agreement(panels: &[Panel]) -> Option<Figure> {
    let laws = Panel::rows(panels, "agreement")?.groups("kappa");
    let plot = |title: &str, column: &str| {
        let mut plot = Plot::new(title, Axis::log("theory"), Axis::log("generated networks"));
        plot.diagonal(DIAGONAL);
        for (index, (law, rows)) in laws.iter().enumerate() {
            measured(&mut plot, rows, [&format!("theory_{column}"), column], index, format!("{law} κ"));
        }
        plot
    };
    let plots = [plot("Mutual mean degree", "mean_degree"), plot("Mutual clustering", "clustering")];
    let caption = "The theory's integrals beside generated networks of two and three layers, for each law of the hidden \
                   degrees κ. This is not a figure of the paper.";
    Some(Grid::square(2, 170.0).figure("agreement", caption, &lettered(plots)))
}
