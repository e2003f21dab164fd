//! Degrees, clustering and neighbour degrees of a graph beside those of networks drawn from its map.

use rayon::prelude::*;

use super::squares::square_clustering;
use crate::generate::sample_edges;
use crate::graph::{Graph, node_triangles};
use crate::model::HiddenVariables;
use crate::statistics::mean_and_band;
use crate::table::Table;
use crate::{Muted, Result, Run};

const MEASURES: [&str; 3] = ["degree", "clustering", "neighbour_degree"];

/// Observed degrees fall in classes that are a factor of √2 wide. The class after the last holds all nodes.
const CLASSES: usize = 64;

/// The edges that may be in memory at once, whatever the number of threads.
const EDGES_AT_ONCE: usize = 10_000_000;

/// The mean of each measure in each class, over the nodes where it is defined; NaN if there are none.
type Means = [[f64; CLASSES + 1]; MEASURES.len()];

/// The table over all nodes, and the one by class of observed degree.
pub(super) fn compare(
    graph: &Graph,
    map: HiddenVariables,
    samples: usize,
    run: Run,
) -> Result<(Table, Table)> {
    let Run { seed, progress } = run;
    let classes: Vec<usize> =
        graph.nodes().map(|node| (2.0 * (graph.degree(node) as f64).log2()) as usize).collect();
    progress.begin("Drawing networks from the map", samples as u64);
    let draw = |sample: usize| {
        let mut edges = sample_edges(map, seed.item(sample), &Muted(progress))?;
        edges.retain(|&[a, b]| graph.can_link(a, b));
        progress.advance(1).map(|()| means(&graph.with_edges(&edges), &classes))
    };
    let at_once = EDGES_AT_ONCE.div_ceil(graph.edge_count());
    let mut drawn: Vec<Means> = Vec::new();
    for first in (0..samples).step_by(at_once) {
        let batch = (first..samples.min(first + at_once)).into_par_iter();
        drawn.extend(batch.map(draw).collect::<Result<Vec<_>>>()?);
    }

    let observed = means(graph, &classes);
    let with_values = |table: Table, cells: &[(usize, usize)]| {
        let summary = |&(measure, class): &(usize, usize)| {
            mean_and_band(drawn.iter().map(|means| means[measure][class]))
        };
        let summaries: Vec<[f64; 3]> = cells.iter().map(summary).collect();
        let table = table.with("observed", cells.iter().map(|&(measure, class)| observed[measure][class]));
        let column = |index: usize| summaries.iter().map(move |summary| summary[index]);
        table.with("model", column(0)).with("low", column(1)).with("high", column(2))
    };
    let mut sizes = [0usize; CLASSES];
    classes.iter().for_each(|&class| sizes[class] += 1);
    let cells: Vec<(usize, usize)> = (0..MEASURES.len())
        .flat_map(|measure| (0..CLASSES).map(move |class| (measure, class)))
        .filter(|&(measure, class)| !observed[measure][class].is_nan())
        .collect();
    let by_degree = Table::new()
        .with("measure", cells.iter().map(|cell| MEASURES[cell.0]))
        .with("degree", cells.iter().map(|cell| observed[0][cell.1]))
        .with("nodes", cells.iter().map(|cell| sizes[cell.1]));
    let overall =
        with_values(Table::new().with("measure", MEASURES), &[0, 1, 2].map(|measure| (measure, CLASSES)));
    Ok((overall, with_values(by_degree, &cells)))
}

/// NaN where it is undefined.
fn local_clustering(graph: &Graph) -> Vec<f64> {
    if graph.sides().is_some() {
        return square_clustering(graph);
    }
    let degrees = graph.nodes().map(|node| graph.degree(node) as f64);
    degrees
        .zip(node_triangles(graph))
        .map(|(degree, triangles)| 2.0 * triangles as f64 / (degree * (degree - 1.0)))
        .collect()
}

fn means(graph: &Graph, classes: &[usize]) -> Means {
    let mut sums = [[(0.0, 0.0); CLASSES + 1]; MEASURES.len()];
    for ((node, &class), clustering) in graph.nodes().zip(classes).zip(local_clustering(graph)) {
        let degree = graph.degree(node) as f64;
        let reached: usize = graph.neighbours(node).iter().map(|&other| graph.degree(other)).sum();
        let values = [degree, clustering, reached as f64 / degree];
        for (sums, value) in sums.iter_mut().zip(values).filter(|(_, value)| !value.is_nan()) {
            for class in [class, CLASSES] {
                sums[class] = (sums[class].0 + value, sums[class].1 + 1.0);
            }
        }
    }
    sums.map(|classes| classes.map(|(sum, count)| sum / count))
}
