//! Curves as tidy tables: a row for each point, with columns that say which line it is on.

use hyperplex::commands::{Band, ClusterCurves, Contrast, Curves};
use hyperplex::table::Table;

/// How to pick the clans' curves, and the attack's.
pub(super) const CLUSTERS: [fn(&Curves) -> &ClusterCurves; 2] =
    [|curves| &curves.clans, |curves| &curves.attack];

/// One line of a panel.
pub(super) struct Line {
    /// The network or the model.
    pub(super) group: String,
    /// `original`, `null`, or `difference`, which is the null less the original.
    pub(super) side: &'static str,
    pub(super) x: Vec<f64>,
    pub(super) band: Band,
}

/// The original's line and the null's.
pub(super) fn both_sides(group: &str, x: &[f64], contrast: &Contrast) -> [Line; 2] {
    let line = |side, band: &Band| Line { group: group.into(), side, x: x.to_vec(), band: band.clone() };
    [line("original", &contrast.original), line("null", &contrast.null)]
}

/// The spectrum's two lines.
pub(super) fn by_level(group: &str, nmi: &Contrast) -> [Line; 2] {
    both_sides(group, &(0..nmi.original.mean.len()).map(|level| level as f64).collect::<Vec<_>>(), nmi)
}

/// The null's count, with its band, less the original's.
pub(super) fn difference(group: &str, curves: &ClusterCurves) -> Line {
    let Contrast { original, null } = &curves.count;
    let less_original = |null: &Vec<f64>| null.iter().zip(&original.mean).map(|(a, b)| a - b).collect();
    let [mean, low, high] = [&null.mean, &null.low, &null.high].map(less_original);
    Line { group: group.into(), side: "difference", x: curves.at.clone(), band: Band { mean, low, high } }
}

/// The lines under the given headings for the group and the two axes, with `side`, `low` and `high`.
pub(super) fn tidy([group, x, y]: [&str; 3], lines: &[Line]) -> Table {
    let points = || lines.iter().flat_map(|line| (0..line.x.len()).map(move |point| (line, point)));
    Table::new()
        .with(group, points().map(|(line, _)| &line.group))
        .with("side", points().map(|(line, _)| line.side))
        .with(x, points().map(|(line, point)| line.x[point]))
        .with(y, points().map(|(line, point)| line.band.mean[point]))
        .with("low", points().map(|(line, point)| line.band.low[point]))
        .with("high", points().map(|(line, point)| line.band.high[point]))
}

/// The index of the point nearest to a place on the axis.
pub(super) fn nearest(axis: &[f64], place: f64) -> usize {
    (0..axis.len()).min_by(|&a, &b| (axis[a] - place).abs().total_cmp(&(axis[b] - place).abs())).unwrap_or(0)
}

/// A row for each node of the original and then of the null, with its angle in both layers.
pub(super) fn joint_angles(first: &[f64], second: &[f64], null_partners: &[u32]) -> Table {
    let null_second = null_partners.iter().map(|&partner| second[partner as usize]);
    Table::new()
        .with("side", ["original", "null"].into_iter().flat_map(|side| first.iter().map(move |_| side)))
        .with("node", (0..first.len()).chain(0..first.len()))
        .with("theta1", first.iter().chain(first).copied())
        .with("theta2", second.iter().copied().chain(null_second))
}
