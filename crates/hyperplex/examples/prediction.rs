//! Times link prediction and routing on a planted duplex and its true maps, for `benchmarks/prediction.py`.
//!
//!     cargo run --release --example prediction -- NODES CORRELATION

use std::time::Instant;

use hyperplex::generate::{Family, GenerateOptions, generate};
use hyperplex::predict::Predictor;
use hyperplex::route::{Disk, routing};
use hyperplex::{Seed, Silent};

fn timed<T>(name: &str, job: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = job();
    println!("{name} {}", start.elapsed().as_secs_f64());
    result
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, nodes, correlation] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give the number of nodes and the correlation of the layers".into());
    };
    let (g, nu) = (vec![correlation.parse()?], vec![correlation.parse()?]);
    let options = GenerateOptions { nodes: nodes.parse()?, g, nu, ..Default::default() };
    let planted = generate(Family::Gmm, &options, Seed(1), &Silent)?;

    let maps = planted.maps()?.into_iter().map(|map| vec![map.clone()]).collect();
    let predictor = timed("learn", || Predictor::from_maps(&planted, maps, Seed(0), &Silent))?;
    for _ in 0..3 {
        timed("search", || predictor.top(1000, &Silent))?;
    }
    let graphs = [0, 1].map(|layer| planted.graph(layer));
    let disks = [planted.full_map(0)?, planted.full_map(1)?].map(Disk::from);
    timed("route", || routing(&graphs.iter().zip(&disks).collect::<Vec<_>>(), 4000, Seed(0), &Silent))?;
    Ok(())
}
