//! The likelihood's sums over pairs for a block of 16 nodes, one to a lane, from the nodes that it meets.

use std::f32::consts::LN_2;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use super::super::layout::pull_in_slope;
use super::super::parameters::Moments;
use super::cloud::{Cloud, GROUP, Point, WIDTH, unit_ball};
use super::sample::Source;
use crate::graph::{Graph, Node};
use crate::simd::{LANES, exp2, lane_numbers, log2, polynomial, softplus2};

/// The sources that pass through each loop together. One long loop would wait on its own results.
const BATCH: usize = 64;

/// Distances are blurred over a ball that would hold this many nodes at unit density.
const CORE: f32 = 3e-4;

/// θ/(2 sin(θ/2)) as a polynomial in cos(θ/2), to a relative 2·10⁻⁴.
const ARC_OVER_CHORD: [f32; 5] = [0.1047634, -0.387746, 0.7029021, -0.9904333, 1.570603];

/// What the other nodes do to one.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Strain {
    /// The gradient of the log-likelihood along the sphere.
    pub force: Point,
    /// The expected curvature of the log-likelihood along one direction.
    pub stiffness: f32,
}

/// A cloud, as blocks meet it.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    cloud: &'a Cloud,
    sides: Option<&'a [bool]>,
    /// Added to each squared chord, which bounds the force between two nodes.
    softness: f32,
}

/// A block's pairs with some sources, sixteen to each.
struct Batch<S: Simd> {
    /// log₂ of the arc to the power D.
    log_volumes: [f32x16<S>; BATCH],
    /// 1/(θ sin θ), which turns a source's place into the gradient of −ln θ.
    nearness: [f32x16<S>; BATCH],
}

/// The nodes of a block, one to a lane.
struct Block<S: Simd> {
    first: Node,
    coordinates: [f32x16<S>; WIDTH],
    pulls: f32x16<S>,
    /// The lanes that a node of each side may link to.
    partners: [u32; 2],
}

impl<'a> Field<'a> {
    pub fn new(graph: &'a Graph, cloud: &'a Cloud, is_sharp: bool) -> Self {
        let core = (CORE / unit_ball(cloud.dimension)).powf(1.0 / cloud.dimension as f32) / cloud.radius;
        Self { cloud, sides: graph.sides(), softness: if is_sharp { 1e-14 } else { core * core } }
    }

    #[inline(always)]
    fn block<S: Simd>(&self, simd: S, first: Node, size: usize) -> Block<S> {
        let (mut coordinates, mut pulls, mut partners) = ([[0.0; LANES]; WIDTH], [0.0; LANES], [0; 2]);
        for (lane, node) in (first as usize..).take(size.min(LANES)).enumerate() {
            (0..WIDTH).for_each(|axis| coordinates[axis][lane] = self.cloud.points[node][axis]);
            pulls[lane] = self.cloud.pulls[node];
            partners[usize::from(self.sides.is_some_and(|sides| !sides[node]))] |= 1 << lane;
        }
        let mut block = Block {
            first,
            coordinates: [f32x16::splat(simd, 0.0); WIDTH],
            pulls: f32x16::from_slice(simd, &pulls),
            partners,
        };
        for (vector, lanes) in block.coordinates.iter_mut().zip(&coordinates) {
            *vector = f32x16::from_slice(simd, lanes);
        }
        block
    }

    /// The groups of coordinates that are in use.
    #[inline(always)]
    fn groups(&self) -> Range<usize> {
        0..(self.cloud.dimension / GROUP + 1).min(WIDTH / GROUP)
    }

    #[inline(always)]
    fn coordinates(&self, source: &Source, group: usize) -> &[f32; GROUP] {
        &self.cloud.points[source.node as usize].as_slice().as_chunks().0[group]
    }

    /// Fills a batch with the distances to some sources.
    #[inline(always)]
    fn measure<S: Simd>(&self, simd: S, block: &Block<S>, sources: &[Source], batch: &mut Batch<S>) {
        let values = &mut batch.log_volumes[..sources.len()];
        values.fill(f32x16::splat(simd, self.softness));
        for group in self.groups() {
            let own: [_; GROUP] = block.coordinates.as_chunks().0[group];
            for (square, source) in values.iter_mut().zip(sources) {
                for (own, &other) in own.iter().zip(self.coordinates(source, group)) {
                    let apart = *own - other;
                    *square = apart.mul_add_precise(apart, *square);
                }
            }
        }
        let (scale, half) = (self.cloud.radius.powi(2), self.cloud.dimension as f32 / 2.0);
        for (square, nearness) in values.iter_mut().zip(&mut batch.nearness) {
            let half_cosine = square.mul_add_precise(-0.25, 1.0).max(1e-4).sqrt();
            let stretch = polynomial(half_cosine, ARC_OVER_CHORD);
            *nearness = 1.0 / (*square * half_cosine * stretch);
            *square = (*square * scale * stretch) * stretch;
        }
        for square in values {
            *square = log2(*square) * half;
        }
    }

    #[inline(always)]
    fn pulls<S: Simd>(&self, block: &Block<S>, source: &Source) -> f32x16<S> {
        block.pulls + self.cloud.pulls[source.node as usize]
    }

    /// How many pairs each with a source stands for, which is 0 where no link can be, and 1 where there is a link.
    #[inline(always)]
    fn counts_and_links<S: Simd>(&self, simd: S, block: &Block<S>, source: &Source) -> [f32x16<S>; 2] {
        let itself = 1u32.unbounded_shl(source.node.wrapping_sub(block.first));
        let partners =
            block.partners[usize::from(self.sides.is_some_and(|sides| sides[source.node as usize]))];
        [where_set(simd, partners & !itself, source.count), where_set(simd, source.links.into(), 1.0)]
    }

    /// Finds the strain and the moments of the nodes from `first` on.
    #[inline(always)]
    pub fn strain<S: Simd>(
        &self,
        simd: S,
        first: Node,
        sources: &[Source],
        strains: &mut [Strain],
        moments: &mut [Moments],
    ) {
        let (block, zero) = (self.block(simd, first, strains.len()), f32x16::splat(simd, 0.0));
        let (coupling, share, beta) =
            (self.cloud.coupling, pull_in_slope(self.cloud.coupling), self.cloud.beta());
        let (mut degree, mut excess_slope, mut variance, mut stiffness) = (zero, zero, [zero; 3], zero);
        let mut batch = Batch { log_volumes: [zero; BATCH], nearness: [zero; BATCH] };
        let (mut values, mut force) = ([zero; BATCH], [zero; WIDTH]);
        for sources in sources.chunks(BATCH) {
            self.measure(simd, &block, sources, &mut batch);
            for ((probability, slope), source) in values.iter_mut().zip(&mut batch.log_volumes).zip(sources) {
                let (log_volume, pulls) = (*slope, self.pulls(&block, source));
                *probability = 1.0 / (exp2(log_volume.mul_add_precise(coupling, -pulls)) + 1.0);
                *slope = pulls.mul_add_precise(share, -log_volume);
            }
            let pairs = values.iter_mut().zip(&batch.log_volumes).zip(&batch.nearness);
            for (((value, &slope), &nearness), source) in pairs.zip(sources) {
                let ([count, link], probability) = (self.counts_and_links(simd, &block, source), *value);
                let links = count * probability;
                let (excess, spread) = (link - links, links * (1.0 - probability));
                degree += links;
                excess_slope = excess.mul_add_precise(slope, excess_slope);
                variance[0] += spread;
                variance[1] += spread * slope;
                variance[2] = (spread * slope).mul_add_precise(slope, variance[2]);
                stiffness = spread.mul_add_precise(nearness, stiffness);
                *value = excess * nearness;
            }
            for group in self.groups() {
                let mut sums: [_; GROUP] = force.as_chunks().0[group];
                for (value, source) in values.iter().zip(sources) {
                    for (sum, &other) in sums.iter_mut().zip(self.coordinates(source, group)) {
                        *sum = value.mul_add_precise(other, *sum);
                    }
                }
                force.as_chunks_mut().0[group] = sums;
            }
        }
        for (lane, (strain, moments)) in strains.iter_mut().zip(moments).enumerate() {
            let (point, force) =
                (self.cloud.points[first as usize + lane], Point::from_fn(|axis, _| force[axis][lane]));
            strain.force = beta * (force - force.dot(&point) * point);
            strain.stiffness = beta * coupling * stiffness[lane];
            let variance = [variance[0][lane], variance[1][lane], variance[2][lane]];
            *moments = Moments { degree: degree[lane], variance, excess_slope: excess_slope[lane] };
        }
    }

    /// The negative log-likelihood of all pairs of the `size` nodes from `first` on.
    #[inline(always)]
    pub fn surprise<S: Simd>(&self, simd: S, first: Node, size: usize, sources: &[Source]) -> f32 {
        let (block, mut bits) = (self.block(simd, first, size), f32x16::splat(simd, 0.0));
        let mut batch = Batch { log_volumes: [bits; BATCH], nearness: [bits; BATCH] };
        for sources in sources.chunks(BATCH) {
            self.measure(simd, &block, sources, &mut batch);
            for (log_volume, source) in batch.log_volumes.iter().zip(sources) {
                let [count, link] = self.counts_and_links(simd, &block, source);
                let log_odds = log_volume.mul_add_precise(-self.cloud.coupling, self.pulls(&block, source));
                bits += count * softplus2(log_odds * link.mul_add_precise(-2.0, 1.0));
            }
        }
        LN_2 * bits.reduce_sum()
    }
}

/// `value` in the lanes whose bit is set, and 0 in the others.
#[inline(always)]
fn where_set<S: Simd>(simd: S, bits: u32, value: f32) -> f32x16<S> {
    let lanes = u32x16::splat(simd, 1) << lane_numbers(simd).cast_unsigned();
    (lanes & bits).simd_eq(lanes).select(f32x16::splat(simd, value), f32x16::splat(simd, 0.0))
}
