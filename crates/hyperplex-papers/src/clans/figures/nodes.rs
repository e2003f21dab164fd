//! The figures that show single nodes.

use std::collections::HashMap;

use hyperplex::graph::{Edge, Node};
use hyperplex_report::figures::maps::{angle_colour, disk, draw_dots, draw_edges, polar};

use crate::drawing::*;

/// Nodes at these places, coloured by θ₂, and highlighted as the table says.
fn coloured_by_angle(rows: &Rows, places: &[Xy]) -> Vec<(Xy, Colour, bool)> {
    let looks = rows.points("theta2", "highlighted");
    places.iter().zip(looks).map(|(&at, [theta, marked])| (at, angle_colour(theta), marked > 0.0)).collect()
}

fn joint_angles(title: String, rows: &Rows) -> Plot {
    let mut plot = Plot::new(title, Axis::angle("θ₁"), Axis::angle("θ₂"));
    draw_dots(&mut plot, &coloured_by_angle(rows, &rows.points("theta1", "theta2")));
    plot
}

pub(super) fn unfolding(panels: &[Panel]) -> Option<Figure> {
    let (nodes, edges) = (Panel::rows(panels, "fig2b")?, Panel::rows(panels, "fig2b_edges")?);
    let (mut plots, angles) = (Vec::new(), [("theta1", "θ₁"), ("theta2", "θ₂")]);
    for ((_, edges), (column, symbol)) in edges.groups("layer").into_iter().zip(angles) {
        for (side, nodes) in nodes.groups("side") {
            for (level, nodes) in nodes.groups("level") {
                let mut plot = disk(format!("{side}, l = {level}: {symbol}"));
                let places: Vec<Xy> =
                    nodes.numbers(column).into_iter().map(|theta| polar(0.95, theta)).collect();
                let ends = edges.with("side", &side).with("level", &level).points("source", "target");
                let known =
                    ends.into_iter().filter(|ends| ends.iter().all(|&end| (end as usize) < places.len()));
                let ends: Vec<Edge> = known.map(|ends| ends.map(|end| end as Node)).collect();
                draw_edges(&mut plot, &places, &ends);
                draw_dots(&mut plot, &coloured_by_angle(&nodes, &places));
                plots.push(plot);
            }
        }
    }
    let caption = "Fig. 2(b). Multiscale unfolding of an MGMM duplex and of its null counterpart, with the first layer \
                   above the second. Colours are θ₂. The outlined nodes are one planted clan, which is one supernode \
                   at level 2.";
    Some(Grid::square(4, 120.0).figure("fig2b", caption, &plots))
}

pub(super) fn model_angles(panels: &[Panel]) -> Option<Figure> {
    let sides = Panel::rows(panels, "fig2c")?.groups("side");
    let plots: Vec<Plot> = sides.into_iter().map(|(side, rows)| joint_angles(side, &rows)).collect();
    let caption = "Fig. 2(c). The duplex of Fig. 2(b) in (θ₁, θ₂) space. Colours are θ₂, and one planted clan is outlined.";
    Some(Grid::square(2, 160.0).figure("fig2c", caption, &plots))
}

pub(super) fn internet(panels: &[Panel]) -> Option<Figure> {
    let mut plots = Vec::new();
    for side in ["original", "null"] {
        let rows = |name: &str| Some(Panel::rows(panels, name)?.with("side", side));
        plots.push(joint_angles(format!("(a) {side}"), &rows("fig3a")?));
        plots.push(clans(format!("(b) {side}, z = 1/6"), &rows("fig3b")?));
        plots.push(clans(format!("(c) {side}, z = 2/3"), &rows("fig3c")?));
    }
    let caption = "Fig. 3. The Internet (top) and its null counterpart (bottom): (a) in (θ₁, θ₂) space, coloured by θ₂, \
                   and (b, c) their clans on the map of layer 1. Clans of fewer than 3 nodes are small grey dots. The \
                   largest clan is white with a black outline, and that of (b) is also outlined in (a).";
    Some(Grid::square(3, 190.0).figure("fig3", caption, &plots))
}

fn clans(title: String, rows: &Rows) -> Plot {
    let [radii, theta, sizes, in_largest] =
        ["radius1", "theta1", "size", "in_largest"].map(|name| rows.numbers(name));
    let (rim, clans) = (extent(radii.iter().copied())[1], rows.texts("clan"));
    // Colours are handed out around the circle, so that neighbouring clans differ.
    let mut order: Vec<usize> = (0..clans.len()).collect();
    order.sort_by(|&a, &b| theta[a].total_cmp(&theta[b]));
    let mut colours: HashMap<&str, Colour> = HashMap::new();
    let dot = |node: usize| {
        let (is_largest, next) = (in_largest[node] > 0.0, category(colours.len()));
        let colour = match sizes[node] {
            _ if is_largest => WHITE,
            ..3.0 => PALE,
            _ => *colours.entry(&clans[node]).or_insert(next),
        };
        (polar(radii[node] / rim, theta[node]), colour, is_largest)
    };
    let mut plot = disk(title);
    draw_dots(&mut plot, &order.into_iter().map(dot).collect::<Vec<_>>());
    plot
}
