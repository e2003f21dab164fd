//! Figs. 1 and 3 and the rewiring comparison, in which each real multiplex has its own marker.

use super::coupling_colours;
use crate::drawing::*;

const GRID: Grid = Grid::square(2, 190.0).with_one_legend();

fn by_data_set(mut plot: Plot, rows: &Rows, points: impl Fn(&Rows) -> Vec<Xy>) -> Plot {
    plot.diagonal(DIAGONAL);
    for (index, (name, rows)) in rows.groups("data_set").into_iter().enumerate() {
        let (marker, paint) = (Marker::category(index), Paint::fill(category(index)).outlined(INK, 0.3));
        plot.markers(&points(&rows), marker, paint);
        plot.key(name, Key::Marker(marker, paint));
    }
    plot
}

pub(super) fn overlaps(panels: &[Panel]) -> Option<Figure> {
    let panel = |name: &str, title: &str, axis: Axis, column: &str| {
        let plot =
            Plot::new(title, axis.clone().labelled("mean of the two layers"), axis.labelled("mutual graph"));
        let [x, y] = ["layer", "mutual"].map(|prefix| format!("{prefix}_{column}"));
        Some(by_data_set(plot, &Panel::rows(panels, name)?, |rows| rows.points(&x, &y)))
    };
    let plots = [
        panel("fig1a", "Mean degree", Axis::log(""), "mean_degree")?,
        panel("fig1b", "Clustering", Axis::linear("").including([0.0, 1.0]), "clustering")?,
    ];
    let caption = "Fig. 1. The mutual graph against its layers, for every pair of layers of the real multiplexes. On the \
                   dashed diagonal the two are equal. A mean degree of 0 lies on the axis.";
    Some(GRID.figure("fig1", caption, &lettered(plots)))
}

/// The larger and the smaller of the layers' β, and the mutual graph's. A lower bound stands in for an estimate.
fn betas(rows: &Rows) -> Vec<[f64; 3]> {
    let [first, second, mutual] = ["beta1", "beta2", "mutual_beta"].map(|name| {
        let values = rows.points(name, &format!("{name}_low")).into_iter();
        values.map(|[value, low]| if value.is_nan() { low } else { value }).collect::<Vec<_>>()
    });
    let known = (0..mutual.len()).filter(|&row| !(first[row] + second[row]).is_nan());
    known.map(|row| [first[row].max(second[row]), first[row].min(second[row]), mutual[row]]).collect()
}

pub(super) fn couplings(panels: &[Panel]) -> Option<Figure> {
    let (rows, colours) = (Panel::rows(panels, "fig3")?, coupling_colours());
    let mut main = Plot::new("", Axis::log("larger β of the layers"), Axis::log("smaller β of the layers"));
    main.diagonal(DIAGONAL);
    main.colour_bar(&colours);
    for (index, (_, rows)) in rows.groups("data_set").into_iter().enumerate() {
        let marker = Marker::category(index);
        for [larger, smaller, mutual] in betas(&rows) {
            let colour = if mutual.is_nan() { GREY } else { colours.colour(mutual) };
            main.marker([larger, smaller], marker, 3.0, Paint::fill(colour).outlined(INK, 0.4));
        }
    }
    let mut inset =
        Plot::new("Inset", Axis::log("smaller β of the layers"), Axis::log("β of the mutual graph"));
    inset.horizontal(1.0, GUIDE);
    let inset =
        by_data_set(inset, &rows, |rows| betas(rows).iter().map(|betas| [betas[1], betas[2]]).collect());
    let caption = "Fig. 3. The β of the mutual graph against those of its layers, for the real multiplexes, told by their shapes. White is the \
                   transition at 1, and grey a mutual graph with no detected geometry. Lower bounds are drawn as values, \
                   and pairs in which a layer has no detected geometry are left out.";
    Some(GRID.figure("fig3", caption, &[main, inset]))
}

pub(super) fn rewiring(panels: &[Panel]) -> Option<Figure> {
    let rows = Panel::rows(panels, "rewiring")?;
    let panel = |title: &str, axis: Axis, column: &str| {
        let plot =
            Plot::new(title, axis.clone().labelled("rewired layers"), axis.labelled("original layers"));
        by_data_set(plot, &rows, |rows| rows.points(&format!("{column}_rewired"), column))
    };
    let plots = [
        panel("Mutual mean degree", Axis::log(""), "mean_degree"),
        panel("Mutual clustering", Axis::linear("").including([0.0, 1.0]), "clustering"),
    ];
    let caption =
        "The mutual graph of each real pair of layers beside that of their degree-preserving rewirings.";
    Some(GRID.figure("rewiring", caption, &lettered(plots)))
}
