//! What the colours of a map's nodes stand for.

use std::cmp::Reverse;
use std::f64::consts::TAU;

use hyperplex::graph::Node;
use hyperplex::groups::Members;
use hyperplex::{Annotation, AnnotationKind};

use crate::draw::Paint;
use crate::draw::colour::{CYCLIC, Colour, GROUPS, PALE, SEQUENTIAL};
use crate::plot::{Axis, ColourScale, Key, Marker, Plot};

/// Smaller clans are grey.
const FEWEST_COLOURED: usize = 3;

/// A colour for each node, and their key.
pub(super) struct Colouring {
    pub colours: Vec<Colour>,
    /// Ends the sentence "A node's colour is …".
    pub meaning: String,
    legend: Vec<(String, Colour)>,
    scale: Option<ColourScale>,
}

pub fn angle_colour(theta: f64) -> Colour {
    ColourScale::even(Axis::default(), CYCLIC, [0.0, TAU]).colour(theta)
}

impl Colouring {
    /// By the last angle that is listed for each of so many nodes.
    pub(super) fn by_angle(nodes: usize, angles: impl Iterator<Item = (Node, f64)>, meaning: String) -> Self {
        let mut colours = vec![PALE; nodes];
        angles.for_each(|(node, theta)| colours[node as usize] = angle_colour(theta));
        Self { colours, meaning, legend: Vec::new(), scale: None }
    }

    pub(super) fn by_members(members: &Members) -> Self {
        let (sizes, kind) = (members.sizes(), members.kind()[0]);
        let colour =
            |clan: usize| if sizes[clan] < FEWEST_COLOURED { PALE } else { GROUPS[clan % GROUPS.len()] };
        let largest = (0..sizes.len().min(GROUPS.len())).filter(|&clan| sizes[clan] >= FEWEST_COLOURED);
        Self {
            colours: members.clans.iter().map(|&clan| colour(clan as usize)).collect(),
            meaning: format!(
                "its {kind}, or grey if that has under {FEWEST_COLOURED} nodes; the colours repeat"
            ),
            legend: largest.map(|clan| (format!("{kind} {}", clan + 1), colour(clan))).collect(),
            scale: None,
        }
    }

    pub(super) fn by_annotation(column: &Annotation, nodes: usize) -> Self {
        let (name, mut colours) = (column.name(), vec![PALE; nodes]);
        if column.kind() == AnnotationKind::Numbers {
            let numbers: Vec<f64> =
                column.values().iter().map(|value| value.parse().unwrap_or(0.0)).collect();
            let scale = ColourScale::even(
                Axis::linear(name),
                SEQUENTIAL,
                usual_range(column).map(|value| numbers[value]),
            );
            column
                .entries()
                .iter()
                .for_each(|&(node, value)| colours[node as usize] = scale.colour(numbers[value as usize]));
            let meaning = format!("its {name}, or grey if that is not known");
            return Self { colours, meaning, legend: Vec::new(), scale: Some(scale) };
        }
        let coloured = commonest(column);
        for own in column.by_node() {
            let first = coloured.iter().position(|&value| own.iter().any(|entry| entry.1 as usize == value));
            colours[own[0].0 as usize] = first.map_or(PALE, |rank| GROUPS[rank]);
        }
        let mut legend: Vec<(usize, Colour)> = coloured.into_iter().zip(GROUPS).collect();
        legend.sort_by_key(|key| key.0);
        let legend =
            legend.into_iter().map(|(value, colour)| (column.values()[value].clone(), colour)).collect();
        Self {
            colours,
            meaning: format!("its commonest {name}, or grey if that is rare or not known"),
            legend,
            scale: None,
        }
    }

    /// Adds the key to a plot.
    pub(super) fn explain(&self, plot: &mut Plot) {
        self.legend
            .iter()
            .for_each(|(name, colour)| plot.key(name, Key::Marker(Marker::Circle, Paint::fill(*colour))));
        self.scale.iter().for_each(|scale| plot.colour_bar(scale));
    }
}

/// The values of a column that get colours, commonest first.
pub(crate) fn commonest(column: &Annotation) -> Vec<usize> {
    let (counts, mut values) = (column.counts(), Vec::from_iter(0..column.values().len()));
    values.sort_by_key(|&value| Reverse(counts[value]));
    values.truncate(GROUPS.len());
    values
}

/// The values at the ends of a column's ramp. The outer 2% on each side lie beyond, lest one outlier take it all.
pub(crate) fn usual_range(column: &Annotation) -> [usize; 2] {
    let mut values: Vec<usize> = column.entries().iter().map(|entry| entry.1 as usize).collect();
    values.sort_unstable();
    let [low, high] = [values.len() / 50, values.len() - 1 - values.len() / 50].map(|rank| values[rank]);
    if low < high { [low, high] } else { [0, column.values().len() - 1] }
}
