//! Groups side by side on the circle, each as wide as its mass, and the cost of that arrangement.
//!
//! With evenly spaced nodes the likelihood's sum over all pairs is constant. What is left is Σ w log₂(d² + ε²) over
//! the ties, where ε stands for the widths of the two groups.

use rayon::prelude::*;

use super::super::layout::{CIRCLE, offset};
use super::groups::{Group, Groups};

/// Where a group is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub centre: u32,
    pub half_width: u32,
    pub rank: u32,
    /// The group's share of ε², in square ticks.
    pub blur: f32,
}

/// An arrangement of one level's groups.
pub(super) struct Ring<'a> {
    pub groups: &'a Groups,
    pub order: Vec<Group>,
    pub places: Vec<Place>,
}

impl<'a> Ring<'a> {
    pub fn new(groups: &'a Groups, order: Vec<Group>) -> Self {
        let half_node = CIRCLE / 2.0 / groups.mass.iter().map(|&mass| f64::from(mass)).sum::<f64>();
        let place = |&mass: &u32| {
            let half_width = f64::from(mass) * half_node;
            let blur = (half_width as f32 / 2.0).powi(2);
            Place { half_width: half_width as u32, blur, ..Place::default() }
        };
        let mut ring = Self { groups, order, places: groups.mass.iter().map(place).collect() };
        ring.space_out();
        ring
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    #[inline(always)]
    pub fn place(&self, group: Group) -> Place {
        self.places[group as usize]
    }

    /// Brings the places up to date with the order.
    pub fn space_out(&mut self) {
        self.space_out_from(0, self.len(), 0);
    }

    /// Brings the places of `count` groups up to date, the first of which has this rank and starts at this edge.
    pub fn space_out_from(&mut self, first: usize, count: usize, mut edge: u32) {
        for step in 0..count {
            let rank = self.rank_after(first, step);
            let place = &mut self.places[self.order[rank] as usize];
            (place.rank, place.centre) = (rank as u32, edge.wrapping_add(place.half_width));
            edge = place.centre.wrapping_add(place.half_width);
        }
    }

    /// The rank that lies less than a full turn after another.
    #[inline(always)]
    pub fn rank_after(&self, rank: usize, steps: usize) -> usize {
        if rank + steps < self.len() { rank + steps } else { rank + steps - self.len() }
    }

    pub fn cost(&self) -> f64 {
        let cost_of = |group: usize| {
            let own = self.places[group];
            let tie_costs = self.groups.ties(group as Group).iter().map(|tie| {
                let other = self.place(tie.to);
                let distance = offset(own.centre, other.centre) as f32;
                f64::from(tie.weight * (distance * distance + own.blur + other.blur).log2())
            });
            tie_costs.sum::<f64>()
        };
        (0..self.len()).into_par_iter().with_min_len(256).map(cost_of).collect::<Vec<_>>().iter().sum::<f64>()
            / 2.0
    }
}
