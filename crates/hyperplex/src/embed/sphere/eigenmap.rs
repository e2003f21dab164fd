//! First places on the sphere: a multilevel Laplacian eigenmap that is held to the sphere.
//!
//! Each group moves towards the mean of its neighbours, and then all are spread equally along every axis and put back
//! on the sphere. The last step stops a few remote nodes from taking a whole axis, as they do in plain eigenmaps of real
//! networks. Coarse levels settle the slow, global modes, so that the cost is a few dozen passes over the edges.

use nalgebra::{DMatrix, SMatrix};
use rayon::prelude::*;

use super::super::order::groups::{Group, Groups, Members};
use super::cloud::{Point, WIDTH, noise};
use crate::graph::Graph;
use crate::{Result, Run};

/// Up to this many groups start from random places.
const COARSEST: usize = 200;

/// Each level has at most one in this many of the groups of the level below.
const COARSENING: usize = 5;

const GROUPS_PER_TASK: usize = 1024;

/// A place for each node of a connected graph.
pub(super) fn eigenmap(graph: &Graph, dimension: usize, run: Run) -> Result<Vec<Point>> {
    place(&Groups::singletons(graph, &[]), dimension, 8, run)
}

fn place(groups: &Groups, dimension: usize, rounds: usize, run: Run) -> Result<Vec<Point>> {
    let mut points: Vec<Point> =
        (0..groups.len()).map(|group| noise(dimension, run.seed.item(group))).collect();
    let mut rounds = rounds.min(40);
    if groups.len() > COARSEST {
        let mut merges = Vec::new();
        let mut coarse: Option<Groups> = None;
        while coarse.as_ref().is_none_or(|coarse| coarse.len() > COARSEST.max(groups.len() / COARSENING)) {
            let (finer, seed) =
                (coarse.as_ref().unwrap_or(groups), run.seed.stage("merge").item(merges.len()));
            let merge = Members::new(finer.pair_up(seed), seed);
            coarse = Some(finer.contract(&merge));
            merges.push(merge);
            run.progress.advance(0)?;
        }
        let places = place(&coarse.expect("one merge or more"), dimension, 2 * rounds, run.stage("coarser"))?;
        let parts = Members::through(&merges, run.seed);
        for (part, place) in (0..).zip(places) {
            for &group in parts.of(part) {
                points[group as usize] = place + 1e-4 * points[group as usize];
            }
        }
    } else {
        rounds = 60;
    }
    for _ in 0..rounds {
        points = smooth(groups, &smooth(groups, &points));
        spread(&mut points, &groups.mass, dimension);
        run.progress.advance(0)?;
    }
    Ok(points)
}

fn smooth(groups: &Groups, points: &[Point]) -> Vec<Point> {
    let pulled = |(group, point): (usize, &Point)| {
        let (mut sum, mut strength) = (Point::zeros(), f32::MIN_POSITIVE);
        for tie in groups.ties(group as Group) {
            sum += tie.weight * points[tie.to as usize];
            strength += tie.weight;
        }
        0.3 * point + (0.7 / strength) * sum
    };
    points.par_iter().enumerate().with_min_len(GROUPS_PER_TASK).map(pulled).collect()
}

/// Centres the points, gives them the same variance along every axis, and scales each to length 1.
fn spread(points: &mut [Point], masses: &[u32], dimension: usize) {
    type Square = SMatrix<f32, WIDTH, WIDTH>;
    let moments = |(points, masses): (&[Point], &[u32])| {
        let mut sums = (0.0, Point::zeros(), Square::zeros());
        for (point, &mass) in points.iter().zip(masses) {
            let weighted = point * mass as f32;
            sums.0 += mass as f32;
            sums.1 += weighted;
            (0..=dimension).for_each(|axis| sums.2.column_mut(axis).axpy(weighted[axis], point, 1.0));
        }
        sums
    };
    let chunks = points.par_chunks(GROUPS_PER_TASK).zip(masses.par_chunks(GROUPS_PER_TASK));
    let sums: Vec<_> = chunks.map(moments).collect();
    let (mass, sum, squares) =
        sums.into_iter().reduce(|a, b| (a.0 + b.0, a.1 + b.1, a.2 + b.2)).expect("a group or more");
    let mean = sum / mass;
    let covariance = DMatrix::from_fn(dimension + 1, dimension + 1, |a, b| {
        f64::from(squares[(a, b)] / mass - mean[a] * mean[b])
    });
    // The ridge serves graphs with fewer nodes than axes.
    let eigen = covariance.symmetric_eigen();
    let scales = eigen.eigenvalues.map(|variance| 1.0 / (variance.max(0.0) + 1e-5).sqrt());
    let entry = |a: usize, b: usize| {
        (0..=dimension)
            .map(|k| eigen.eigenvectors[(a, k)] * scales[k] * eigen.eigenvectors[(b, k)])
            .sum::<f64>()
    };
    let columns: Vec<Point> = (0..=dimension)
        .map(|b| Point::from_fn(|a, _| if a <= dimension { entry(a, b) as f32 } else { 0.0 }))
        .collect();
    points.par_iter_mut().with_min_len(GROUPS_PER_TASK).for_each(|point| {
        let centred = *point - mean;
        let whitened: Point = columns.iter().zip(&centred).map(|(column, &part)| column * part).sum();
        *point = whitened.try_normalize(1e-12).unwrap_or_else(|| Point::ith(0, 1.0));
    });
}
