//! The angles of the first two non-trivial Laplacian eigenmaps of the nodes of degree 2 or more.
//!
//! They are the leading eigenvectors of the random walk on the weighted graph, found by subspace iteration with a
//! Chebyshev filter (Zhou and Saad, 2007). Harmonics of the multilevel order start it, which matters on graphs so
//! large and ring-like that the iteration stops before it has converged.

use std::f64::consts::TAU;

use nalgebra::{SMatrix, SVector, SymmetricEigen};
use rayon::prelude::*;

use super::super::order::multilevel_order;
use super::expectations::expected_length;
use crate::graph::{Graph, Node};
use crate::model::FullMap;
use crate::model::angle::wrap;
use crate::{Progress, Result, Run};

/// The vectors that are iterated together; the spare ones speed up the first two.
const BLOCK: usize = 8;
const FILTER_DEGREE: usize = 20;
const MOST_ROUNDS: u64 = 50;

/// One node's entries in all vectors.
type Row = SVector<f64, BLOCK>;
type Square = SMatrix<f64, BLOCK, BLOCK>;

/// An angle for each node of degree 2 or more.
pub(super) fn eigenmap_angles(graph: &Graph, map: FullMap, run: Run) -> Result<Vec<f64>> {
    let mut core = multilevel_order(graph, 0.5, run)?;
    core.retain(|&node| graph.degree(node) > 1);
    let mut theta = vec![0.0; graph.node_count()];
    (0..)
        .zip(&core)
        .for_each(|(rank, &node)| theta[node as usize] = TAU * f64::from(rank) / core.len() as f64);
    if core.len() <= 3 {
        return Ok(theta);
    }
    let start = |&node: &Node| {
        Row::from_fn(|vector, _| {
            let wave = ((vector / 2 + 1) as f64 * theta[node as usize] + vector as f64 * TAU / 4.0).cos();
            wave + 0.01 * f64::from(run.seed.item(vector).item(node as usize).fraction())
        })
    };
    let walk = Walk::new(graph, map, &core);
    let vectors = walk.leading_vectors(core.iter().map(start).collect(), run.progress)?;
    core.iter().zip(vectors).for_each(|(&node, row)| theta[node as usize] = wrap(row[1].atan2(row[0])));
    Ok(theta)
}

/// The random walk on a connected weighted graph.
struct Walk {
    /// Each node's neighbours, with the probability of stepping to them.
    steps: Vec<Vec<(Node, f64)>>,
    /// The stationary distribution.
    stay: Vec<f64>,
}

impl Walk {
    /// An edge weighs exp(−x²/t), where x is the chord of its expected length and t is the mean of x².
    fn new(graph: &Graph, map: FullMap, core: &[Node]) -> Self {
        let mut index = vec![None; graph.node_count()];
        (0..).zip(core).for_each(|(rank, &node)| index[node as usize] = Some(rank));
        let chords = SquareChords::new(map);
        let row = |&node: &Node| {
            let kappas = |other: Node| map.kappa[node as usize] * map.kappa[other as usize];
            let edge = |&other: &Node| Some((index[other as usize]?, chords.at(kappas(other))));
            graph.neighbours(node).iter().filter_map(edge).collect()
        };
        let mut steps: Vec<Vec<(Node, f64)>> = core.par_iter().map(row).collect();
        let mean =
            steps.iter().flatten().map(|step| step.1).sum::<f64>() / steps.iter().flatten().count() as f64;
        let to_probabilities = |row: &mut Vec<(Node, f64)>| {
            row.iter_mut().for_each(|step| step.1 = (-step.1 / mean).max(-200.0).exp());
            let strength: f64 = row.iter().map(|step| step.1).sum();
            row.iter_mut().for_each(|step| step.1 /= strength);
            strength
        };
        let strengths: Vec<f64> = steps.par_iter_mut().map(to_probabilities).collect();
        let total: f64 = strengths.iter().sum();
        Self { steps, stay: strengths.iter().map(|strength| strength / total).collect() }
    }

    /// Sets each row of `out` from its index, its old value, and the mean of `vectors` one step on.
    fn step(&self, vectors: &[Row], out: &mut [Row], combine: impl Fn(usize, Row, Row) -> Row + Sync) {
        out.par_iter_mut().zip(&self.steps).enumerate().with_min_len(512).for_each(|(node, (out, steps))| {
            *out = combine(node, *out, steps.iter().map(|&(to, chance)| vectors[to as usize] * chance).sum());
        });
    }

    fn inner_products(&self, a: &[Row], b: &[Row]) -> Square {
        a.iter().zip(b).zip(&self.stay).map(|((a, b), &stay)| a * stay * b.transpose()).sum()
    }

    fn leading_vectors(&self, mut vectors: Vec<Row>, progress: &dyn Progress) -> Result<Vec<Row>> {
        progress.begin("Finding the eigenmap", MOST_ROUNDS);
        let mut other = vectors.clone();
        for _ in 0..MOST_ROUNDS {
            progress.advance(1)?;
            let (values, residual) = self.rayleigh_ritz(&mut vectors, &mut other);
            if residual < 1e-4 * (values[1] - values[BLOCK - 1]) {
                return Ok(vectors);
            }
            // The filter damps the eigenvalues from −1 to the cut. It stops before any vector can swamp the others.
            let cut = values[BLOCK - 1].clamp(0.0, 1.0);
            let (centre, radius) = ((cut - 1.0) / 2.0, (cut + 1.0) / 2.0);
            let growth = ((1.0 - centre) / radius).acosh();
            for degree in 0..((10.0 / growth) as usize).min(FILTER_DEGREE) {
                let (scale, back) = if degree == 0 { (1.0 / radius, 0.0) } else { (2.0 / radius, 1.0) };
                self.step(&vectors, &mut other, |node, old, mean| {
                    (mean - vectors[node] * centre) * scale - old * back
                });
                std::mem::swap(&mut vectors, &mut other);
            }
        }
        self.rayleigh_ritz(&mut vectors, &mut other);
        Ok(vectors)
    }

    /// Turns the vectors into the best eigenvectors in their span, apart from the constant one. Returns the
    /// eigenvalues, highest first, and the residual of the first two.
    fn rayleigh_ritz(&self, vectors: &mut [Row], stepped: &mut [Row]) -> (Row, f64) {
        let mean: Row = vectors.iter().zip(&self.stay).map(|(row, &stay)| row * stay).sum();
        vectors.iter_mut().for_each(|row| *row -= mean);
        // Directions that the vectors do not span, as in a graph of few nodes, are dropped and ranked last.
        let gram = SymmetricEigen::new(self.inner_products(vectors, vectors));
        let scales = gram
            .eigenvalues
            .map(|value| if value > 1e-13 * gram.eigenvalues.max() { value.powf(-0.5) } else { 0.0 });
        let whiten = Square::from_diagonal(&scales) * gram.eigenvectors.transpose();
        vectors.iter_mut().for_each(|row| *row = whiten * *row);
        self.step(vectors, stepped, |_, _, mean| mean);
        let dropped = Square::from_diagonal(&scales.map(|scale| f64::from(scale == 0.0)));
        let ritz = SymmetricEigen::new(self.inner_products(vectors, stepped) - dropped);
        let mut ranked: [usize; BLOCK] = std::array::from_fn(|vector| vector);
        ranked.sort_by(|&a, &b| ritz.eigenvalues[b].total_cmp(&ritz.eigenvalues[a]));
        let values = Row::from_fn(|vector, _| ritz.eigenvalues[ranked[vector]]);
        let rotation = Square::from_fn(|vector, entry| ritz.eigenvectors[(entry, ranked[vector])]);
        let mut residual = 0.0;
        for ((row, stepped), stay) in vectors.iter_mut().zip(stepped).zip(&self.stay) {
            *row = rotation * *row;
            residual += stay * (rotation * *stepped - row.component_mul(&values)).xy().norm_squared();
        }
        (values, residual.sqrt())
    }
}

/// The squared chord of an edge's expected length, tabulated over the logarithm of κκ′.
struct SquareChords {
    least: f64,
    logarithms: Vec<f64>,
}

impl SquareChords {
    const STEP: f64 = 0.1;

    fn new(map: FullMap) -> Self {
        let least = 2.0 * map.kappa_min().ln();
        let span = 2.0 * map.kappa.iter().copied().fold(0.0, f64::max).ln() - least;
        let entry = |index: usize| {
            let length = expected_length(&map.model, (least + index as f64 * Self::STEP).exp());
            2.0 * (2.0 * (length / 2.0).sin()).ln()
        };
        Self { least, logarithms: (0..(span / Self::STEP) as usize + 3).into_par_iter().map(entry).collect() }
    }

    fn at(&self, kappas: f64) -> f64 {
        let place = (kappas.ln() - self.least).max(0.0) / Self::STEP;
        let (below, above) = (self.logarithms[place as usize], self.logarithms[place as usize + 1]);
        (below + place.fract() * (above - below)).exp()
    }
}

#[cfg(test)]
mod tests {
    use nalgebra::DMatrix;

    use super::*;
    use crate::embed::tests::planted;
    use crate::{Seed, Silent};

    #[test]
    fn the_iteration_finds_the_eigenvectors_of_a_dense_solver() {
        let (graph, map) = planted(120, 2.0, 0);
        let core: Vec<Node> = graph.nodes().filter(|&node| graph.degree(node) > 1).collect();
        let walk = Walk::new(&graph, map.full().unwrap(), &core);
        let mut symmetric = DMatrix::zeros(core.len(), core.len());
        for (from, steps) in walk.steps.iter().enumerate() {
            for &(to, chance) in steps {
                symmetric[(from, to as usize)] = chance * (walk.stay[from] / walk.stay[to as usize]).sqrt();
            }
        }
        let dense = SymmetricEigen::new(symmetric);
        let mut ranked: Vec<usize> = (0..core.len()).collect();
        ranked.sort_by(|&a, &b| dense.eigenvalues[b].total_cmp(&dense.eigenvalues[a]));

        let noise = |node| Row::from_fn(|vector, _| Seed(1).item(node).item(vector).fraction().into());
        let found = walk.leading_vectors((0..core.len()).map(noise).collect(), &Silent).unwrap();
        for vector in 0..2 {
            let expected = dense.eigenvectors.column(ranked[vector + 1]);
            let term = |node: usize| found[node][vector] * walk.stay[node].sqrt() * expected[node];
            let overlap: f64 = (0..core.len()).map(term).sum();
            assert!(overlap.abs() > 0.9999, "vector {vector} overlaps by {overlap}");
        }
    }
}
