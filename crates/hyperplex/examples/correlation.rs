//! Times each measure of correlation on `SHAPE NODES` and prints the seconds as JSON, for benchmarks/correlation.py.

use std::f64::consts::TAU;
use std::time::Instant;

use hyperplex::correlation::{ClanTree, NullModel, Ring, alignment, nmi, spectrum};
use hyperplex::{Result, Seed, Silent};

/// The shortest of as many runs as fit in a second.
fn seconds<T>(job: impl Fn() -> Result<T>) -> Result<f64> {
    let (first, mut shortest) = (Instant::now(), f64::INFINITY);
    while first.elapsed().as_secs() < 1 {
        let start = Instant::now();
        std::hint::black_box(job()?);
        shortest = shortest.min(start.elapsed().as_secs_f64());
    }
    Ok(shortest)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, shape, nodes] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: correlation band|clans|bunched NODES".into());
    };
    let (nodes, seed): (usize, _) = (nodes.parse()?, Seed(0));
    let uniform =
        |stream: usize, index: usize| seed.item(stream).item(index).0 as f64 / u64::MAX as f64 * TAU;
    let angles = |node: usize| {
        let (angle, noise) = (uniform(0, node), uniform(1, node));
        match shape.as_str() {
            "band" => Ok((angle, angle + 0.05 * noise)),
            "clans" => Ok((angle, angle + uniform(2, (angle / TAU * nodes as f64) as usize / 16))),
            "bunched" => Ok((angle.floor() + (-2.0 * noise).exp(), (3.0 * angle).floor() / 3.0)),
            _ => Err("the shape must be band, clans or bunched"),
        }
    };
    let (first, second): (Vec<f64>, Vec<f64>) = (0..nodes).map(angles).collect::<Result<_, _>>()?;
    let sorted = Ring::pair([&first, &second], seed)?;
    let rings = sorted.each_ref();
    let null = NullModel::matched(rings, &Default::default(), seed, &Silent)?;
    let times = serde_json::json!({
        "nmi": seconds(|| nmi(Ring::pair([&first, &second], seed)?.each_ref(), &Default::default()))?,
        "spectrum": seconds(|| spectrum(rings, &Default::default(), seed, &Silent))?,
        "null draw": seconds(|| null.draw(seed))?,
        "clan curves": seconds(|| ClanTree::new(&rings, &Silent)?.curve(&Default::default()))?,
        "alignment": seconds(|| alignment(rings, &Default::default(), seed, &Silent))?,
    });
    println!("{times}");
    Ok(())
}
