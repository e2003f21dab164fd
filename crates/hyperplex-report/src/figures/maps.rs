//! Disks, dots and edges, and the two layers' angles against each other.

use std::f64::consts::TAU;

use hyperplex::graph::{Edge, Node};
use hyperplex::{Multiplex, Result};

pub use super::colouring::angle_colour;
use super::lettered;
use super::titles::short_titles;
use crate::Figure;
use crate::draw::Paint;
use crate::draw::colour::{Colour, INK, PALE, WHITE};
use crate::plot::{Axis, Grid, Marker, Plot, Xy};
use crate::sample::Sample;

/// More than this would only make a figure slow to open.
pub(super) const MOST_NODES: usize = 10_000;

pub(super) fn angles_figure(duplex: &Multiplex, null_partners: &[Node]) -> Result<Figure> {
    let sample = Sample::of(duplex, MOST_NODES, usize::MAX);
    let [first, second] = [&duplex.map(0)?.theta, &duplex.map(1)?.theta];
    let draw = |title: &str, partner: &dyn Fn(usize) -> usize| {
        let [x, y] = [0, 1].map(|layer| Axis::angle(format!("θ in {}", short_titles(duplex)[layer])));
        let mut plot = Plot::new(title, x, y);
        let angles = sample.nodes.iter().map(|&node| [first[node as usize], second[partner(node as usize)]]);
        draw_dots(&mut plot, &angles.map(|at| (at, angle_colour(at[0]), false)).collect::<Vec<_>>());
        plot
    };
    let plots = [draw("Original", &|node| node), draw("Null", &|node| null_partners[node] as usize)];
    let caption = "Each node's angle in one layer against that in the other, for the original and for one null \
                   counterpart. Clans are the tight clusters.";
    Ok(Grid::square(2, 190.0).figure("angles", sample.statement.clone() + caption, &lettered(plots)))
}

pub fn polar(radius: f64, theta: f64) -> Xy {
    [radius * theta.cos(), radius * theta.sin()]
}

/// An empty unit disk.
pub fn disk(title: impl Into<String>) -> Plot {
    let mut plot = Plot::bare(title);
    let rim = (0..180).map(|step| polar(1.03, TAU * f64::from(step) / 180.0));
    plot.area(rim.collect(), Paint::stroke(PALE, 0.5));
    plot
}

/// The more edges there are, the fainter each is.
pub(super) fn edge_paint(edges: usize) -> Paint {
    Paint::stroke(INK, 0.3).faded((5.0 / (edges as f32).sqrt()).min(0.5))
}

pub fn draw_edges(plot: &mut Plot, places: &[Xy], edges: &[Edge]) {
    let paint = edge_paint(edges.len());
    edges.iter().for_each(|edge| plot.line(edge.map(|end| places[end as usize]).into(), paint));
}

pub fn dot_radius(nodes: usize) -> f32 {
    (9.0 / (nodes as f32).powf(0.28)).min(3.5)
}

/// Draws nodes in their colours, and on top with a bold outline those that are highlighted.
pub fn draw_dots(plot: &mut Plot, dots: &[(Xy, Colour, bool)]) {
    let radius = dot_radius(dots.len());
    for &(at, colour, _) in dots.iter().filter(|dot| !dot.2) {
        plot.marker(
            at,
            Marker::Circle,
            if colour == PALE { 0.6 * radius } else { radius },
            Paint::fill(colour),
        );
    }
    for &(at, colour, _) in dots.iter().filter(|dot| dot.2) {
        let radius = if colour == WHITE { 1.5 * radius } else { 1.3 * radius };
        plot.marker(at, Marker::Circle, radius, Paint::fill(colour).outlined(INK, 0.36 * radius));
    }
}
