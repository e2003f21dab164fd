//! Joint maps, and where the nodes that moved are in each.

use hyperplex::commands::Movement;
use hyperplex::{Multiplex, Result};

use super::colouring::angle_colour;
use super::maps::{MOST_NODES, draw_dots};
use super::sheet::Sheet;
use super::titles::short_titles;
use crate::Figure;
use crate::plot::{Axis, Grid, Plot};
use crate::sample::Sample;

/// The nodes that moved which are named in the plot.
const LABELLED: usize = 10;

pub(crate) fn joint_figures(duplex: &Multiplex, movement: &Movement) -> Result<[Figure; 2]> {
    let (mapped, titles) = (movement.mapped(duplex), short_titles(duplex));
    let [first, second] = [&mapped.map(0)?.theta, &mapped.map(1)?.theta];
    let [x, y] = [0, 1].map(|layer| Axis::angle(format!("joint θ in {}", titles[layer])));
    let mut plot = Plot::new("The nodes that moved", x, y);
    let (sample, rows) = (Sample::of(duplex, MOST_NODES, usize::MAX), &movement.joint.displacements);
    let place = |node: u32| [first[node as usize], second[node as usize]];
    let drawn = rows.iter().filter(|row| sample.nodes.binary_search(&row.node).is_ok());
    let dots = drawn.clone().map(|row| (place(row.node), angle_colour(place(row.node)[0]), row.has_moved()));
    draw_dots(&mut plot, &Vec::from_iter(dots));
    for row in drawn.take(LABELLED).filter(|row| row.has_moved()) {
        plot.label(place(row.node), duplex.label(row.node));
    }
    let caption = "Each node's angle in one joint map against that in the other. Those that stayed lie on the \
                   diagonal, and those that probably moved are outlined.";
    Ok([
        Sheet::of(&mapped).map(|sheet| sheet.figure("joint-maps", &sheet.by_angle()))?,
        Grid::square(1, 240.0).figure("moved", sample.statement + caption, &[plot]),
    ])
}
