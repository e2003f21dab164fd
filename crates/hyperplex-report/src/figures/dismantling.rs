//! The most harmful attack found, beside the attack by degree.

use hyperplex::commands::Dismantling;

use super::curves::{ATTACK, NULL, ORIGINAL};
use crate::Figure;
use crate::plot::{Axis, Grid, Key, Plot};

pub(crate) fn dismantling_figure(found: &Dismantling) -> Figure {
    let largest = Axis::linear("largest component / N").including([0.0, 1.0]);
    let mut plot = Plot::new("The most harmful attack found", ATTACK.x(), largest);
    for (name, column, paint) in [("found by search", 1, ORIGINAL), ("by degree", 2, NULL)] {
        plot.line(found.curves.iter().map(|point| [point[0], point[column]]).collect(), paint);
        plot.key(name, Key::Line(paint));
    }
    Grid::wide(1).figure(
        "dismantling",
        "The largest component under the most harmful attack that a short search found, and as the node of highest \
         degree is removed each time.",
        &[plot],
    )
}
