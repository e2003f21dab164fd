//! Hyperbolic disks, and the two layers' angles against each other.

use std::f64::consts::TAU;

use hyperplex::graph::{Edge, Node};
use hyperplex::{Error, Multiplex, Result, message};

use super::colouring::Colouring;
pub use super::colouring::angle_colour;
use super::lettered;
use super::titles::short_titles;
use crate::Figure;
use crate::draw::Paint;
use crate::draw::colour::{Colour, INK, PALE, WHITE};
use crate::plot::{Axis, Grid, Key, Marker, Plot, Xy};
use crate::sample::{Sample, disk_radii, grouped};

/// The best-connected nodes that are named, if the nodes have labels.
const LABELLED: usize = 10;

/// More than this would only make a figure slow to open.
pub(super) const MOST_NODES: usize = 10_000;
const MOST_EDGES: usize = 25_000;

/// Of more layers, this many are drawn, evenly spread. Beyond a few, they share the nodes and edges of those few.
const MOST_DISKS: usize = 36;
const FULL_DISKS: usize = 4;

/// A disk for each layer. If a table of annotations was given, nodes are coloured by its first column that tells them
/// apart, and otherwise by their angle in the first layer.
///
/// # Errors
/// Unless each layer has a map.
pub fn map_figure(multiplex: &Multiplex) -> Result<Figure> {
    let first = multiplex.annotations().iter().find(|column| column.is_informative());
    let first = first.filter(|_| multiplex.origin().options.contains_key("annotations"));
    map_figure_by(multiplex, first.map(|column| column.name()))
}

/// A disk for each layer, with the nodes coloured by the annotation of this heading or, with none, by angle.
///
/// # Errors
/// If there is no such annotation, or a layer has no map.
pub fn map_figure_by(multiplex: &Multiplex, heading: Option<&str>) -> Result<Figure> {
    let Some(heading) = heading else {
        return coloured_maps("maps", multiplex, &Colouring::by_angle(multiplex)?);
    };
    let known = Vec::from_iter(multiplex.annotations().iter().map(|column| column.name()));
    let column = multiplex.annotations().iter().find(|column| column.name() == heading);
    let column = column
        .ok_or_else(|| Error::Parameter(message!("there is no annotation {heading:?}, only {known:?}")))?;
    coloured_maps("maps", multiplex, &Colouring::by_annotation(column, multiplex.node_count()))
}

pub(super) fn coloured_maps(name: &str, multiplex: &Multiplex, colouring: &Colouring) -> Result<Figure> {
    let (all, disks) = (multiplex.layers().len(), multiplex.layers().len().min(MOST_DISKS));
    let multiplex = &multiplex.layers_at(&Vec::from_iter((0..disks).map(|disk| disk * all / disks)));
    let maps: Vec<_> = (0..disks).map(|layer| multiplex.partial_map(layer)).collect::<Result<_>>()?;
    let [most_nodes, most_edges] =
        [MOST_NODES, MOST_EDGES].map(|most| most * FULL_DISKS / disks.max(FULL_DISKS));
    let (sample, titles) = (Sample::of(multiplex, most_nodes, most_edges), short_titles(multiplex));
    let smallest = dot_radius(sample.nodes.len());
    let draw = |layer: usize| {
        let ((placed, map), degrees, mut plot) = (&maps[layer], &sample.degrees[layer], disk(&titles[layer]));
        let (radii, mut places) =
            (disk_radii(&multiplex.layers_at(&[layer]).placed_nodes()?, 0)?, vec![[0.0; 2]; degrees.len()]);
        for ((&node, radius), &theta) in placed.iter().zip(radii).zip(&map.theta) {
            places[node as usize] = polar(radius, theta);
        }
        let is_placed = |node: &Node| placed.binary_search(node).is_ok();
        let edges = sample.edges[layer].iter().copied().filter(|edge| edge.iter().all(is_placed));
        draw_edges(&mut plot, &places, &Vec::from_iter(edges));
        let mut nodes: Vec<usize> =
            sample.nodes.iter().copied().filter(is_placed).map(|node| node as usize).collect();
        nodes.sort_by_key(|&node| degrees[node]);
        for &hub in nodes.iter().rev().take(if multiplex.labels().is_some() { LABELLED } else { 0 }) {
            plot.label(places[hub], multiplex.label(hub as Node));
        }
        nodes.sort_by_key(|&node| colouring.colours[node] != PALE);
        for node in nodes {
            let radius = smallest * (0.7 + 0.3 * (degrees[node] as f32).powf(0.4)).min(5.0);
            let marker =
                if multiplex.sides().is_some_and(|it| it[node]) { Marker::Square } else { Marker::Circle };
            plot.marker(places[node], marker, radius, Paint::fill(colouring.colours[node]));
        }
        for (side, marker) in [("side u", Marker::Circle), ("side v", Marker::Square)] {
            if multiplex.sides().is_some() {
                plot.key(side, Key::Marker(marker, Paint::fill(PALE)));
            }
        }
        Ok(plot)
    };
    let mut plots: Vec<Plot> = (0..maps.len()).map(draw).collect::<Result<_>>()?;
    plots.last_mut().into_iter().for_each(|last| colouring.explain(last));
    let radius = if maps.iter().all(|(_, map)| map.radii().is_some()) {
        "is its hyperbolic radius"
    } else {
        "is its hyperbolic radius or, where none was given, falls with the logarithm of its degree"
    };
    let caption = format!(
        "{}The hyperbolic map of {} nodes. A node's distance from the centre {radius}, its size grows with its degree, \
         and its colour is {}.",
        sample.statement,
        grouped(multiplex.node_count()),
        colouring.meaning,
    );
    let mut figure =
        Grid::square(plots.len().isqrt().max(2), 240.0).with_one_legend().figure(name, caption, &plots);
    if !sample.statement.is_empty() {
        figure.scene.add_footnote(&format!(
            "A sample of at most {} nodes and {} edges",
            grouped(most_nodes),
            grouped(most_edges)
        ));
    }
    if disks < all {
        figure.scene.add_footnote(&format!("{disks} of the {} layers, evenly spread", grouped(all)));
    }
    Ok(figure)
}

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
pub fn draw_edges(plot: &mut Plot, places: &[Xy], edges: &[Edge]) {
    let paint = Paint::stroke(INK, 0.3).faded((5.0 / (edges.len() as f32).sqrt()).min(0.5));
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
