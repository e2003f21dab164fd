//! The maps of a multiplex on paper: hyperbolic disks for circles, and flat pictures of spheres.

use std::f64::consts::{FRAC_PI_2, PI};

use hyperplex::flat::{flattened, hammer, upright};
use hyperplex::graph::{Edge, Node};
use hyperplex::model::angle::wrap;
use hyperplex::{Error, Multiplex, Result, message};

use super::colouring::Colouring;
use super::maps::{MOST_NODES, disk, dot_radius, edge_paint, polar};
use super::titles::short_titles;
use crate::Figure;
use crate::draw::Paint;
use crate::draw::colour::PALE;
use crate::plot::{Grid, Key, Marker, Plot, Xy};
use crate::sample::{Sample, disk_radii, grouped};

/// The best-connected nodes that are named, if the nodes have labels.
const LABELLED: usize = 10;

const MOST_EDGES: usize = 25_000;

/// Of more layers, this many are drawn, evenly spread. Beyond a few, they share the nodes and edges of those few.
const MOST_DISKS: usize = 36;
const FULL_DISKS: usize = 4;

/// A disk for each layer, or a flat picture of its sphere. If a table of annotations was given, nodes are coloured by its first column that tells them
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
        return Sheet::of(multiplex).map(|sheet| sheet.figure("maps", &sheet.by_angle()));
    };
    let known = Vec::from_iter(multiplex.annotations().iter().map(|column| column.name()));
    let column = multiplex.annotations().iter().find(|column| column.name() == heading);
    let column = column
        .ok_or_else(|| Error::Parameter(message!("there is no annotation {heading:?}, only {known:?}")))?;
    Ok(Sheet::of(multiplex)?.figure("maps", &Colouring::by_annotation(column, multiplex.node_count())))
}

/// Where some nodes of one layer's map are drawn.
pub(crate) struct Picture {
    pub dimension: usize,
    /// Those of the nodes that the map places, in order.
    nodes: Vec<Node>,
    /// Their places in the unit disk.
    pub places: Vec<Xy>,
    /// Their directions from its centre, which on the circle are their angles.
    pub angles: Vec<f64>,
    /// On S², their unit vectors as they are projected.
    globe: Vec<[f64; 3]>,
}

impl Picture {
    /// `nodes` must be in order.
    pub(crate) fn of(multiplex: &Multiplex, layer: usize, nodes: &[Node]) -> Result<Self> {
        let (placed, map) = multiplex.any_partial_map(layer)?;
        let with_row = |&node: &Node| Some((node, placed.binary_search(&node).ok()? as Node));
        let (nodes, rows): (Vec<Node>, Vec<Node>) = nodes.iter().filter_map(with_row).unzip();
        let (map, dimension) = (map.pick(&rows), map.dimension());
        let Some(vectors) = &map.sphere else {
            let radii = disk_radii(&multiplex.layers_at(&[layer]).placed_nodes()?, 0)?;
            let places = rows.iter().zip(&map.theta).map(|(&row, &theta)| polar(radii[row as usize], theta));
            return Ok(Self {
                dimension,
                nodes,
                places: places.collect(),
                angles: map.theta,
                globe: Vec::new(),
            });
        };
        let places = flattened(map.positions());
        let angles = places.iter().map(|&[x, y]| wrap(y.atan2(x))).collect();
        let globe = if dimension == 2 { upright(vectors) } else { Vec::new() };
        Ok(Self { dimension, nodes, places, angles, globe })
    }

    fn row(&self, node: Node) -> Option<usize> {
        self.nodes.binary_search(&node).ok()
    }

    fn draw_edges(&self, plot: &mut Plot, edges: &[Edge]) {
        let ends = Vec::from_iter(edges.iter().filter_map(|&[a, b]| Some([self.row(a)?, self.row(b)?])));
        let paint = edge_paint(ends.len());
        for ends in ends {
            if self.globe.is_empty() {
                plot.line(ends.map(|row| self.places[row]).into(), paint);
            } else {
                draw_on_globe(plot, &great_arc(ends.map(|row| self.globe[row])), paint);
            }
        }
    }

    /// How to read it, as a sentence.
    pub(crate) fn explanation(dimension: usize) -> String {
        match dimension {
            1 => "On the circle, hubs lie near the centre, and similar nodes at similar angles.".into(),
            2 => "The sphere is unrolled like a map of the world, with its areas kept: its left and right edges meet."
                .into(),
            _ => format!(
                "The sphere of {dimension} dimensions is flattened so that each node stays near its nearest neighbours; \
                 distances between far nodes mean little."
            ),
        }
    }
}

/// Points along the shortest way between two unit vectors.
fn great_arc([from, to]: [[f64; 3]; 2]) -> Vec<[f64; 3]> {
    let length = |vector: [f64; 3]| vector.iter().map(|part| part * part).sum::<f64>().sqrt();
    let steps = 1 + (16.0 * length([0, 1, 2].map(|axis| to[axis] - from[axis]))) as u32;
    let point = |step: u32| {
        let inside =
            [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * f64::from(step) / f64::from(steps));
        inside.map(|part| part / length(inside).max(f64::MIN_POSITIVE))
    };
    (0..=steps).map(point).collect()
}

/// A line over S², which is broken where it passes behind.
fn draw_on_globe(plot: &mut Plot, points: &[[f64; 3]], paint: Paint) {
    for piece in
        points.chunk_by(|a, b| a[1] * b[1] > 0.0 || a[0] + b[0] > 0.0).filter(|piece| piece.len() > 1)
    {
        plot.line(piece.iter().copied().map(hammer).collect(), paint);
    }
}

/// Meridians and parallels, 45° apart.
fn draw_graticule(plot: &mut Plot) {
    let at = |longitude: f64, latitude: f64| {
        [latitude.cos() * longitude.cos(), latitude.cos() * longitude.sin(), latitude.sin()]
    };
    let (steps, paint) = (|| (-30..=30).map(|step| f64::from(step) / 30.0), Paint::stroke(PALE, 0.3));
    for angle in (-3..=3).map(|line| f64::from(line) * PI / 4.0) {
        plot.line(steps().map(|step| hammer(at(angle, step * FRAC_PI_2))).collect(), paint);
        if angle.abs() < 1.0 {
            plot.line(steps().map(|step| hammer(at(step * PI, angle))).collect(), paint);
        }
    }
}

/// The pictures of a multiplex's layers, ready to be coloured.
pub(super) struct Sheet {
    /// The layers that are drawn, and how many there are in all.
    multiplex: Multiplex,
    all_layers: usize,
    most_nodes_and_edges: [usize; 2],
    sample: Sample,
    pictures: Vec<Picture>,
}

impl Sheet {
    pub(super) fn of(multiplex: &Multiplex) -> Result<Self> {
        let (all_layers, disks) = (multiplex.layers().len(), multiplex.layers().len().min(MOST_DISKS));
        let multiplex =
            multiplex.layers_at(&Vec::from_iter((0..disks).map(|disk| disk * all_layers / disks)));
        let most = [MOST_NODES, MOST_EDGES].map(|most| most * FULL_DISKS / disks.max(FULL_DISKS));
        let sample = Sample::of(&multiplex, most[0], most[1]);
        let pictures = (0..disks).map(|layer| Picture::of(&multiplex, layer, &sample.nodes));
        let pictures = pictures.collect::<Result<_>>()?;
        Ok(Self { multiplex, all_layers, most_nodes_and_edges: most, sample, pictures })
    }

    /// Colours by each node's direction in the first picture that has it.
    pub(super) fn by_angle(&self) -> Colouring {
        let angles =
            self.pictures.iter().rev().flat_map(|it| it.nodes.iter().copied().zip(it.angles.iter().copied()));
        let kind = if self.pictures[0].dimension == 1 { "angle" } else { "direction from the centre" };
        let first = match self.multiplex.any_map(0) {
            Ok(_) => &short_titles(&self.multiplex)[0],
            Err(_) => "the first map that has it",
        };
        Colouring::by_angle(self.multiplex.node_count(), angles, format!("its {kind} in {first}"))
    }

    pub(super) fn figure(&self, name: &str, colouring: &Colouring) -> Figure {
        let (Self { multiplex, sample, pictures, .. }, titles) = (self, short_titles(&self.multiplex));
        let mut plots =
            Vec::from_iter((0..pictures.len()).map(|layer| self.plot(layer, &titles[layer], colouring)));
        plots.last_mut().into_iter().for_each(|last| colouring.explain(last));
        let caption = format!(
            "{}The hyperbolic map of {} nodes. {} size grows with its degree, and its colour is {}.",
            sample.statement,
            grouped(multiplex.node_count()),
            self.places_in_words(),
            colouring.meaning,
        );
        let grid = match pictures.iter().all(|picture| picture.dimension == 2) {
            true => Grid::new((plots.len() / 2).isqrt().max(1), [420.0, 210.0]),
            false => Grid::square(plots.len().isqrt().max(2), 240.0),
        };
        let mut figure = grid.with_one_legend().figure(name, caption, &plots);
        if !sample.statement.is_empty() {
            let [nodes, edges] = self.most_nodes_and_edges.map(grouped);
            figure.scene.add_footnote(&format!("A sample of at most {nodes} nodes and {edges} edges"));
        }
        if plots.len() < self.all_layers {
            let all = grouped(self.all_layers);
            figure.scene.add_footnote(&format!("{} of the {all} layers, evenly spread", plots.len()));
        }
        figure
    }

    /// The part of the caption that says where nodes are, up to the word "size".
    fn places_in_words(&self) -> String {
        let dimensions = std::collections::BTreeSet::from_iter(self.pictures.iter().map(|it| it.dimension));
        let has_radii = |layer| self.multiplex.any_partial_map(layer).is_ok_and(|it| it.1.radii().is_some());
        if dimensions.last() > Some(&1) {
            Vec::from_iter(dimensions.into_iter().map(Picture::explanation)).join(" ") + " A node's"
        } else if (0..self.pictures.len()).all(has_radii) {
            "A node's distance from the centre is its hyperbolic radius, its".into()
        } else {
            "A node's distance from the centre is its hyperbolic radius or, where none was given, falls with the \
             logarithm of its degree, its"
                .into()
        }
    }

    fn plot(&self, layer: usize, title: &str, colouring: &Colouring) -> Plot {
        let (Self { multiplex, sample, .. }, picture) = (self, &self.pictures[layer]);
        let mut plot = match picture.dimension {
            1 => disk(title),
            2 => disk(format!("{title}, on the sphere of dimension 2")),
            dimension => Plot::bare(format!("{title}, flattened from dimension {dimension}")),
        };
        if picture.dimension == 2 {
            draw_graticule(&mut plot);
        }
        picture.draw_edges(&mut plot, &sample.edges[layer]);
        let (degrees, smallest) = (&sample.degrees[layer], dot_radius(sample.nodes.len()));
        let mut nodes = Vec::from_iter(picture.nodes.iter().map(|&node| node as usize).zip(&picture.places));
        nodes.sort_by_key(|&(node, _)| degrees[node]);
        for &(hub, &place) in nodes.iter().rev().take(if multiplex.labels().is_some() { LABELLED } else { 0 })
        {
            plot.label(place, multiplex.label(hub as Node));
        }
        nodes.sort_by_key(|&(node, _)| colouring.colours[node] != PALE);
        for (node, &place) in nodes {
            let radius = smallest * (0.7 + 0.3 * (degrees[node] as f32).powf(0.4)).min(5.0);
            let marker =
                if multiplex.sides().is_some_and(|it| it[node]) { Marker::Square } else { Marker::Circle };
            plot.marker(place, marker, radius, Paint::fill(colouring.colours[node]));
        }
        for (side, marker) in [("side u", Marker::Circle), ("side v", Marker::Square)] {
            if multiplex.sides().is_some() {
                plot.key(side, Key::Marker(marker, Paint::fill(PALE)));
            }
        }
        plot
    }
}
