//! The figures that are made of curves.

use hyperplex_report::figures::curves::*;

use crate::drawing::*;

/// The columns of a curve's two axes.
type Columns<'a> = [&'a str; 2];

const SPECTRUM: Columns = ["level", "nmi"];
const ALIGNMENT: Columns = ["n_over_nodes", "nda"];

fn curve(plot: &mut Plot, rows: &Rows, [x, y]: Columns, paint: Paint, band: Colour) {
    plot.band(&rows.numbers(x), &rows.numbers("low"), &rows.numbers("high"), band);
    plot.line(rows.points(x, y), paint);
}

/// One duplex in red beside its null in black, or their difference beside zero.
fn duplex(mut plot: Plot, rows: &Rows, columns: Columns) -> Plot {
    for (side, rows) in rows.groups("side") {
        let (paint, band) = if side == "null" { (NULL, GREY) } else { (ORIGINAL, RED) };
        curve(&mut plot, &rows, columns, paint, band);
        if side == "difference" {
            plot.horizontal(0.0, NULL);
        } else {
            plot.key(side, Key::Line(paint));
        }
    }
    plot
}

/// The MGMM in a colour for each clan size, with a dotted line at `guide(Λ)`, and the null in black.
fn models(mut plot: Plot, rows: &Rows, columns: Columns, guide: fn(f64) -> f64) -> Plot {
    let sizes = rows.filter("side", |side| side != "null").groups("clan_size");
    for (index, (size, rows)) in sizes.iter().enumerate() {
        let paint = Paint::stroke(category(index), 1.2);
        plot.horizontal(size.parse().map_or(f64::NAN, guide), Paint::stroke(category(index), 0.7).dotted());
        curve(&mut plot, rows, columns, paint, category(index));
        plot.key(format!("Λ = {size}"), Key::Line(paint));
    }
    curve(&mut plot, &rows.with("side", "null"), columns, NULL, GREY);
    plot.key("null", Key::Line(NULL));
    plot
}

const NO_GUIDE: fn(f64) -> f64 = |_| f64::NAN;

pub(super) fn spectra(panels: &[Panel]) -> Option<Figure> {
    let mut plot = spectrum_plot("");
    for (network, rows) in Panel::rows(panels, "fig2a")?.groups("network") {
        let (name, colour) = match network.as_str() {
            "A48" => ("arXiv", ORANGE),
            "I12" => ("Internet", BLUE),
            other => (other, GREY),
        };
        let [original, null] =
            ["original", "null"].map(|side| rows.with("side", side).points("level", "nmi"));
        let lighter = Paint::stroke(colour, 0.9).faded(0.6);
        plot.line(null.clone(), lighter.dashed());
        plot.markers(&null, Marker::Cross, lighter);
        plot.line(original.clone(), Paint::stroke(colour, 1.2));
        plot.markers(&original, Marker::Circle, Paint::fill(colour));
        plot.key(name, Key::Marker(Marker::Circle, Paint::fill(colour)));
    }
    plot.key("their nulls", Key::Marker(Marker::Cross, Paint::stroke(GREY, 0.9)));
    let caption = "Fig. 2(a). Correlation spectra (circles) beside those of the null counterparts (crosses).";
    Some(Grid::wide(1).figure("fig2a", caption, &[plot]))
}

pub(super) fn internet(panels: &[Panel]) -> Option<Figure> {
    let counts = |title: &str, process: Process, name: &str| {
        let plot = Plot::new(title, process.x(), process.count());
        Some(duplex(plot, &Panel::rows(panels, name)?, [process.column, "count"]))
    };
    let mut clans = counts("Clan unfolding", UNFOLDING, "fig4a")?;
    [1.0 / 6.0, 2.0 / 3.0].into_iter().for_each(|z| clans.vertical(z, GUIDE));
    let caption = "Fig. 4. The rescaled number of clans and of mutually connected components in the Internet and in \
                   its null counterpart. The dotted lines are the resolutions of Fig. 3.";
    let plots = lettered([clans, counts("Mutual percolation", ATTACK, "fig4b")?]);
    Some(Grid::wide(2).figure("fig4", caption, &plots))
}

pub(super) fn model(panels: &[Panel]) -> Option<Figure> {
    let counts = |name: &str, title: &str, process: Process, y: Axis, guide| {
        let plot = Plot::new(title, process.x(), y);
        Some(models(plot, &Panel::rows(panels, name)?, [process.column, "count"], guide))
    };
    let mut plots = [
        counts("fig5a", "(a) Clan unfolding", UNFOLDING, UNFOLDING.difference(), NO_GUIDE)?,
        counts("fig5b", "(b) Mutual percolation", ATTACK, ATTACK.difference(), NO_GUIDE)?,
        counts("fig5a_inset", "Inset of (a)", UNFOLDING, Axis::log("clans / N"), f64::recip)?,
        counts("fig5b_inset", "Inset of (b)", ATTACK, ATTACK.count(), NO_GUIDE)?,
    ];
    plots[..2].iter_mut().for_each(|plot| plot.horizontal(0.0, NULL));
    let caption = "Fig. 5. The MGMM with planted clans of Λ nodes: the null's rescaled count less the original's, and \
                   below them the counts themselves. The dotted lines are 1/Λ.";
    Some(Grid::wide(2).with_one_legend().figure("fig5", caption, &plots))
}

pub(super) fn model_spectra(panels: &[Panel]) -> Option<Figure> {
    let plot = models(spectrum_plot(""), &Panel::rows(panels, "fig5_spectra")?, SPECTRUM, NO_GUIDE);
    Some(Grid::wide(1).figure("fig5_spectra", "The correlation spectra of the models of Fig. 5.", &[plot]))
}

pub(super) fn model_alignment(panels: &[Panel]) -> Option<Figure> {
    let plot = models(alignment_plot(""), &Panel::rows(panels, "figs02")?, ALIGNMENT, NO_GUIDE);
    let caption = "Fig. S2. The normalised displacement alignment of the MGMM and of its null.";
    Some(Grid::wide(1).figure("figs02", caption, &[plot]))
}

pub(super) fn model_sizes(panels: &[Panel]) -> Option<Figure> {
    const NODES: f64 = 4096.0;
    let panel = |name: &str, process: Process, y: Axis, column: &str, guide| {
        let plot = Plot::new("", process.x(), y.logarithmic());
        Some(models(plot, &Panel::rows(panels, name)?, [process.column, column], guide))
    };
    let mean = |name, process: Process| panel(name, process, process.mean_size(), "mean_size", |it| it - 1.0);
    let largest =
        |name, process: Process| panel(name, process, process.largest(), "largest", |it| it / NODES);
    let means = [mean("figs11a", UNFOLDING)?, mean("figs11b", ATTACK)?];
    let plots = means.into_iter().chain([largest("figs11c", UNFOLDING)?, largest("figs11d", ATTACK)?]);
    let caption = "Fig. S11. The mean and the largest size of clans and of mutually connected components in the MGMM. \
                   The dotted lines are Λ − 1 above and Λ/N below.";
    Some(Grid::wide(2).with_one_legend().figure("figs11", caption, &lettered(plots)))
}

/// Figs. S1 and S3 to S10, with a small panel for each real duplex.
pub(super) fn every_duplex(panels: &[Panel]) -> Vec<Figure> {
    let figure = |number: usize, subject: &str, empty: &dyn Fn(&str) -> Plot, columns: Columns| {
        let name = format!("figs{number:02}");
        let networks = Panel::rows(panels, &name)?.groups("network");
        let draw = |(network, rows): &(String, Rows)| duplex(empty(network), rows, columns);
        let plots: Vec<Plot> = networks.iter().map(draw).collect();
        let caption = format!("Fig. S{number}. {subject}, for each real duplex, with 95% bands.");
        Some(Grid::new(4, [126.0, 96.0]).with_one_legend().figure(name, caption, &plots))
    };
    let mut figures =
        Vec::from_iter(figure(1, "The normalised displacement alignment", &alignment_plot, ALIGNMENT));
    for (first, process) in [(3, UNFOLDING), (7, ATTACK)] {
        let cluster = process.cluster;
        let quantities = [
            (format!("The number of {cluster}s"), process.count(), "count"),
            (format!("The null's number of {cluster}s less the original's"), process.difference(), "count"),
            (format!("The size of the largest {cluster}"), process.largest(), "largest"),
            (format!("The mean size of the other {cluster}s"), process.mean_size(), "mean_size"),
        ];
        for (number, (subject, y, column)) in (first..).zip(quantities) {
            let empty = |title: &str| Plot::new(title, process.x(), y.clone());
            figures.extend(figure(number, &subject, &empty, [process.column, column]));
        }
    }
    figures
}
