//! All pairs of layers in one plot.

use hyperplex::commands::{Analysis, ClanVerdict, Pair};
use hyperplex::model::ClusteringBeta;
use hyperplex::mutual::MutualStatistics;

use super::lettered;
use super::titles::pair_marks;
use crate::Figure;
use crate::draw::Paint;
use crate::draw::colour::{BLUE, GREY, INK, PALE, RED, WHITE};
use crate::plot::{Axis, GUIDE, Grid, Key, Marker, Plot};

pub const DIAGONAL: Paint = Paint::stroke(INK, 0.8).dashed();
const FULL: Paint = Paint::fill(BLUE);
const OPEN: Paint = Paint::fill(WHITE).outlined(BLUE, 0.9);
const BY_VERDICT: [Paint; 3] = [OPEN, FULL, Paint::fill(RED)];
const UNJUDGED: Paint = Paint::fill(GREY);

pub(crate) fn overview_figures(analysis: &Analysis) -> Vec<Figure> {
    let has = |section: fn(&Pair) -> bool| analysis.pairs.iter().any(section);
    let robustness = has(|pair| pair.comparison.is_some()).then(|| robustness_figure(analysis));
    robustness.into_iter().chain(has(|pair| pair.mutual.is_some()).then(|| mutual_figure(analysis))).collect()
}

/// The side of a plot that has room for a label for each pair.
fn side(analysis: &Analysis) -> f32 {
    (35.0 * (analysis.pairs.len() as f32).sqrt()).max(140.0)
}

/// Empty axes that run at least from 0 to `reach`.
pub fn robustness_plot(title: &str, reach: f64) -> Plot {
    let [x, y] =
        ["clan structure m", "robustness R"].map(|label| Axis::linear(label).including([0.0, reach]));
    let mut plot = Plot::new(title, x, y);
    plot.horizontal(0.0, DIAGONAL);
    plot
}

fn robustness_figure(analysis: &Analysis) -> Figure {
    let mut plot = robustness_plot("Clans and robustness", 0.5);
    let marks = pair_marks(analysis);
    let compared = || {
        analysis
            .pairs
            .iter()
            .zip(&marks)
            .filter_map(|(pair, mark)| Some((pair, mark, pair.comparison.as_ref()?)))
    };
    for (.., found) in compared() {
        let (m, r, bar) = (found.m, found.robustness, Paint::stroke(PALE, 0.7));
        plot.line(vec![[m.low, r.value], [m.high, r.value]], bar);
        plot.line(vec![[m.value, r.low], [m.value, r.high]], bar);
    }
    for (pair, mark, found) in compared() {
        let at = [found.m.value, found.robustness.value];
        plot.markers(
            &[at],
            Marker::Circle,
            pair.verdicts.map_or(UNJUDGED, |it| BY_VERDICT[it.clans.verdict as usize]),
        );
        plot.label(at, mark);
    }
    if compared().any(|(pair, ..)| pair.verdicts.is_some()) {
        for (verdict, paint) in ClanVerdict::ALL.into_iter().zip(BY_VERDICT) {
            plot.key(format!("clans: {verdict}"), Key::Marker(Marker::Circle, paint));
        }
    }
    let correlation =
        analysis.m_robustness_correlation().map(|found| format!(" Pearson's ρ is {:.2}.", found.rho));
    let caption = format!(
        "R against m for each pair of layers, with their intervals, labelled as in the table of pairs.{}",
        correlation.unwrap_or_default()
    );
    Grid::square(1, side(analysis)).figure("robustness", caption, &[plot])
}

/// A value, and whether it is only a lower bound.
type Bounded = Option<(f64, bool)>;

fn bounded(beta: &ClusteringBeta) -> Bounded {
    beta.value.or(beta.low).map(|value| (value, beta.value.is_none()))
}

fn mutual_figure(analysis: &Analysis) -> Figure {
    // `values` gives the two layers' values and the mutual graph's.
    let compare = |title: &str, axis: Axis, values: fn(&MutualStatistics) -> Option<[Bounded; 3]>| {
        let mut plot =
            Plot::new(title, axis.clone().labelled("mean of the two layers"), axis.labelled("mutual graph"));
        plot.diagonal(DIAGONAL);
        for (pair, mark) in analysis.pairs.iter().zip(pair_marks(analysis)) {
            let Some([Some(first), Some(second), Some(mutual)]) = pair.mutual.as_ref().and_then(values)
            else {
                continue;
            };
            let at = [first.0.midpoint(second.0), mutual.0];
            plot.markers(&[at], Marker::Circle, if first.1 || second.1 || mutual.1 { OPEN } else { FULL });
            plot.label(at, mark);
        }
        plot
    };
    let degree = compare("Mean degree", Axis::linear("").including([0.0]), |mutual| {
        let values =
            [mutual.layers.first()?.mean_degree, mutual.layers.get(1)?.mean_degree, mutual.mean_degree];
        Some(values.map(|value| Some((value, false))))
    });
    let clustering = compare("Clustering", Axis::linear("").including([0.0, 1.0]), |mutual| {
        let values = [mutual.layers.first()?.clustering, mutual.layers.get(1)?.clustering, mutual.clustering];
        Some(values.map(|value| Some((value?, false))))
    });
    let mut beta = compare("Clustering β", Axis::log("").including([0.8, 5.0]), |mutual| {
        Some(
            [
                &mutual.layers.first()?.clustering_beta,
                &mutual.layers.get(1)?.clustering_beta,
                &mutual.clustering_beta,
            ]
            .map(bounded),
        )
    });
    beta.horizontal(1.0, GUIDE);
    beta.key("estimates", Key::Marker(Marker::Circle, FULL));
    beta.key("lower bounds", Key::Marker(Marker::Circle, OPEN));
    let caption = "The mutual graph against its layers. Above the dashed diagonal it exceeds their mean. Open points in \
                   (c) rest on a lower bound, and the dotted line is the transition at β = 1. A pair is left out where \
                   a figure is undefined or the degrees explain the triangles.";
    Grid::square(3, side(analysis)).figure("mutual", caption, &lettered([degree, clustering, beta]))
}
