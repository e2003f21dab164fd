//! A map in the form that prediction needs: the affinity of any pair, and a node's partners above any affinity.
//!
//! The affinity is κκ'/(⟨κ⟩(d + 1)), with the arc d in mean spacings. It falls with the hyperbolic distance, and does
//! not involve β or μ, so what is learnt on one map carries over to another. Memory is 20 bytes a node.

use std::f64::consts::TAU;

use super::sphere_affinity::SphereAffinities;
use crate::graph::Node;
use crate::model::{HiddenVariables, Positions};

/// A whole turn, in the units of positions.
const TURN: f64 = 4_294_967_296.0;

/// Covers the rounding of affinities, so that a search misses nothing.
const SLACK: f32 = 0.999;

#[derive(Clone, Copy, Default)]
struct Site {
    position: u32,
    /// Zero for a node that the map does not place.
    weight: f32,
}

/// Nodes whose weights are within a factor of four, in order of position.
struct Band {
    heaviest: f32,
    members: Vec<(Site, Node)>,
}

pub(super) enum AffinityIndex {
    Circle(CircleAffinities),
    Sphere(SphereAffinities),
}

pub(super) struct CircleAffinities {
    sites: Vec<Site>,
    spacing: f32,
    bands: Vec<Band>,
}

impl AffinityIndex {
    /// The affinities of `nodes` nodes, of which the map has those in `placed`.
    pub(super) fn new(nodes: usize, placed: &[Node], map: HiddenVariables) -> Self {
        match map.positions {
            Positions::Circle(theta) => Self::Circle(CircleAffinities::new(nodes, placed, map.kappa, theta)),
            Positions::Sphere(vectors) => {
                Self::Sphere(SphereAffinities::new(nodes, placed, map.kappa, vectors))
            }
        }
    }

    #[inline]
    pub(super) fn places(&self, node: Node) -> bool {
        match self {
            Self::Circle(index) => index.sites[node as usize].weight > 0.0,
            Self::Sphere(index) => index.places(node),
        }
    }

    /// Zero unless both nodes are placed.
    #[inline]
    pub(super) fn affinity(&self, [a, b]: [Node; 2]) -> f32 {
        match self {
            Self::Circle(index) => index.between(index.sites[a as usize], index.sites[b as usize]),
            Self::Sphere(index) => index.affinity([a, b]),
        }
    }

    /// Visits every node from `first` on whose affinity to `source` is at least `least`, which is positive.
    #[inline]
    pub(super) fn for_each_close(&self, source: Node, first: Node, least: f32, mut visit: impl FnMut(Node)) {
        match self {
            Self::Circle(index) => index.for_each_close(source, first, least * SLACK, visit),
            Self::Sphere(index) => index.for_each_close(source, first, least * SLACK, &mut visit),
        }
    }
}

impl CircleAffinities {
    fn new(nodes: usize, placed: &[Node], kappa: &[f64], theta: &[f64]) -> Self {
        let spacing = TURN / placed.len() as f64;
        let scale = (TURN / kappa.iter().sum::<f64>()).sqrt();
        let mut sites = vec![Site::default(); nodes];
        let mut members = Vec::with_capacity(placed.len());
        for ((&node, theta), kappa) in placed.iter().zip(theta).zip(kappa) {
            let site = Site { position: (theta / TAU * TURN) as u32, weight: (kappa * scale) as f32 };
            sites[node as usize] = site;
            members.push((site, node));
        }
        let band_of = |site: &Site| site.weight.to_bits() >> 24;
        members.sort_unstable_by_key(|(site, node)| (band_of(site), site.position, *node));
        let band = |members: &[(Site, Node)]| Band {
            heaviest: members.iter().map(|(site, _)| site.weight).fold(0.0, f32::max),
            members: members.to_vec(),
        };
        let bands = members.chunk_by(|a, b| band_of(&a.0) == band_of(&b.0)).map(band).collect();
        Self { sites, spacing: spacing as f32, bands }
    }

    #[inline]
    fn between(&self, a: Site, b: Site) -> f32 {
        let gap = (a.position.wrapping_sub(b.position) as i32).unsigned_abs();
        a.weight * b.weight / (gap as f32 + self.spacing)
    }

    #[inline]
    fn for_each_close(&self, source: Node, first: Node, least: f32, mut visit: impl FnMut(Node)) {
        let here = self.sites[source as usize];
        for Band { heaviest, members } in &self.bands {
            let reach = here.weight * heaviest / least - self.spacing;
            if reach < 0.0 {
                continue;
            }
            let reach = (reach as u32).min(1 << 31);
            let (start, width) = (here.position.wrapping_sub(reach), reach.saturating_mul(2));
            let (before, after) =
                members.split_at(members.partition_point(|(site, _)| site.position < start));
            for &(site, node) in after.iter().chain(before) {
                if site.position.wrapping_sub(start) > width {
                    break;
                }
                if node >= first && self.between(here, site) >= least {
                    visit(node);
                }
            }
        }
    }
}
