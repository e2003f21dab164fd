//! Times the graph algorithms alone, without reading or writing, for `benchmarks/mutual.py` and `attack.py`.
//!
//! `graph_timings clustering|rewiring|full-rewiring|beta|attack|random-attack FILE…` prints the seconds and a result to check.

use std::time::{Duration, Instant};

use hyperplex::graph::{Clustering, Graph, TRIALS_PER_EDGE, rewire};
use hyperplex::io::{ReadOptions, read_multiplex};
use hyperplex::model::clustering_beta;
use hyperplex::percolation::{Strategy, attack_curves, attack_order};
use hyperplex::{Error, Result, Seed, Silent, message};

/// A quick job is repeated for this long, and its best time counts.
const BUDGET: Duration = Duration::from_millis(700);

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (job, paths) = arguments.split_first().ok_or(Error::Parameter("name a job and files".into()))?;
    let multiplex = read_multiplex(paths, &ReadOptions::default(), &Silent)?.multiplex;
    let multiplex =
        if job.ends_with("attack") { multiplex.largest_mutual_component(Seed(0)) } else { multiplex };
    let layers: Vec<Graph> = (0..multiplex.layers().len()).map(|layer| multiplex.graph(layer)).collect();

    let (first_start, mut best) = (Instant::now(), Duration::MAX);
    loop {
        let start = Instant::now();
        let result = run(job, &layers)?;
        best = best.min(start.elapsed());
        if first_start.elapsed() > BUDGET {
            println!("{} {result}", best.as_secs_f64());
            return Ok(());
        }
    }
}

fn run(job: &str, layers: &[Graph]) -> Result<f64> {
    let graph = &layers[0];
    let collapse = |strategy| {
        let curves = attack_curves(layers, &attack_order(layers, strategy, Seed(0)), &Silent)?;
        let removed = curves.largest.partition_point(|&largest| largest as usize * 100 > curves.nodes);
        Ok(removed as f64 / curves.nodes as f64)
    };
    match job {
        "clustering" => Ok(Clustering::of(graph).mean.unwrap_or(f64::NAN)),
        "rewiring" => Ok(rewire(graph, graph.edge_count(), Seed(0), &Silent)?.mean_degree()),
        "full-rewiring" => {
            Ok(rewire(graph, TRIALS_PER_EDGE * graph.edge_count(), Seed(0), &Silent)?.mean_degree())
        }
        "beta" => Ok(clustering_beta(graph, Seed(0), &Silent)?.usable()),
        "attack" => collapse(Strategy::Degree),
        "random-attack" => collapse(Strategy::Random),
        _ => Err(Error::Parameter(message!("there is no job {job}"))),
    }
}
