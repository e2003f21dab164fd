//! A pair's curves beside its null's.

use hyperplex::commands::{Breakdown, ClusterCurves, Comparison, Contrast};

use super::lettered;
use crate::Figure;
use crate::draw::Paint;
use crate::draw::colour::{GREY, INK, RED};
use crate::plot::{Axis, GUIDE, Grid, Key, Marker, Plot, points};

pub const ORIGINAL: Paint = Paint::stroke(RED, 1.3);
pub const NULL: Paint = Paint::stroke(INK, 1.0).dashed();

const BANDS: &str = "Bands show the scatter of the original's replicates and of the null's draws.";

/// Clans under a rising resolution, or mutually connected components under attack.
#[derive(Clone, Copy)]
pub struct Process {
    /// The column of the horizontal axis in a tidy table.
    pub column: &'static str,
    pub axis: &'static str,
    pub cluster: &'static str,
    ends_early: bool,
}

pub const UNFOLDING: Process =
    Process { column: "z", axis: "resolution z", cluster: "clan", ends_early: false };
pub const ATTACK: Process =
    Process { column: "f", axis: "fraction of nodes removed f", cluster: "MCC", ends_early: true };

impl Process {
    pub fn x(self) -> Axis {
        Axis::linear(self.axis).tight().until_flat(self.ends_early)
    }

    pub fn count(self) -> Axis {
        Axis::linear(format!("{}s / N", self.cluster)).including([0.0, 1.0])
    }

    pub fn difference(self) -> Axis {
        Axis::linear(format!("null − original, {}s / N", self.cluster))
    }

    pub fn largest(self) -> Axis {
        Axis::linear(format!("largest {} / N", self.cluster)).including([0.0, 1.0])
    }

    pub fn mean_size(self) -> Axis {
        Axis::linear(format!("mean {} size", self.cluster)).including([0.0])
    }

    fn plots(self, curves: &ClusterCurves) -> [Plot; 3] {
        [
            (&format!("Number of {}s", self.cluster)[..], self.count(), &curves.count),
            ("Size of the largest", self.largest(), &curves.largest),
            ("Size of the others", self.mean_size(), &curves.mean_size),
        ]
        .map(|(title, y, contrast)| contrasted(Plot::new(title, self.x(), y), &curves.at, contrast))
    }
}

pub fn spectrum_plot(title: &str) -> Plot {
    Plot::new(title, Axis::whole("zoom level l"), Axis::linear("angular NMI").including([0.0, 1.0]))
}

pub fn alignment_plot(title: &str) -> Plot {
    Plot::new(title, Axis::log("neighbours on each side, n / N"), Axis::linear("NDA").including([0.0]))
}

fn contrasted(mut plot: Plot, x: &[f64], Contrast { original, null }: &Contrast) -> Plot {
    plot.band(x, &null.low, &null.high, GREY);
    plot.band(x, &original.low, &original.high, RED);
    plot.line(points(x, &null.mean), NULL);
    plot.line(points(x, &original.mean), ORIGINAL);
    plot.key("original", Key::Line(ORIGINAL));
    plot.key("null", Key::Line(NULL));
    plot
}

pub(crate) fn curve_figures(pair: &Comparison, nodes: usize) -> [Figure; 4] {
    let curves = &pair.curves;
    let levels: Vec<f64> = (0..curves.spectrum.nodes.len()).map(|level| level as f64).collect();
    let mut spectrum = contrasted(spectrum_plot("Correlation spectrum"), &levels, &curves.spectrum.nmi);
    spectrum.markers(&points(&levels, &curves.spectrum.nmi.original.mean), Marker::Circle, Paint::fill(RED));
    spectrum.vertical(pair.m.step as f64, GUIDE);
    spectrum.key(format!("m = {:.2}", pair.m.value), Key::Line(GUIDE));

    let shares = curves.alignment.shares(nodes);
    let alignment = contrasted(alignment_plot("Displacement alignment"), &shares, &curves.alignment.nda);

    let mut attack = ATTACK.plots(&curves.attack);
    attack[0].vertical(pair.robustness.step as f64 / nodes as f64, GUIDE);
    attack[0].key(format!("R = {:.2}", pair.robustness.value), Key::Line(GUIDE));

    let figure = |name: &str, caption: &str, plots: &[Plot]| {
        Grid::wide(3).figure(name, format!("{caption} {BANDS}"), plots)
    };
    [
        figure(
            "spectrum",
            "The correlation of the two layers' angles as neighbouring nodes are merged. It falls where the maps \
             order their groups differently, as even two maps of one network may; m is the largest gap to the null.",
            &[spectrum],
        ),
        figure(
            "alignment",
            "How alike a node and its n neighbours on each side are displaced from the first layer to the second \
             (normalised displacement alignment).",
            &[alignment],
        ),
        figure(
            "clans",
            "Clans as the resolution rises: their number, the largest, and the size-weighted mean size of the others.",
            &lettered(UNFOLDING.plots(&curves.clans)),
        ),
        figure(
            "attack",
            "Mutually connected components (MCCs) under attack: their number, in which a removed node counts as one, \
             the largest, and the size-weighted mean size of the others. R is the largest gap to the null in (a). \
             Each panel ends where its curves become flat.",
            &lettered(attack),
        ),
    ]
}

/// One network under attack, beside random failures.
pub(crate) fn breakdown_figure(found: &Breakdown) -> Figure {
    let mut plot = Plot::new(
        "Attack and random failures",
        ATTACK.x(),
        Axis::linear("largest component / N").including([0.0, 1.0]),
    );
    for (name, curve, paint) in
        [("attack", &found.largest, ORIGINAL), ("random failures", &found.largest_random, NULL)]
    {
        plot.line(points(&found.f, curve), paint);
        plot.key(name, Key::Line(paint));
    }
    Grid::wide(1).figure(
        "attack",
        "The largest component as nodes are removed by the attack, and at random.",
        &[plot],
    )
}
