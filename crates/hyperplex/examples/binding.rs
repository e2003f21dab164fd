//! The Rust side of `benchmarks/binding.py`. `binding NODES` generates a duplex. It then makes each call that a line of
//! standard input names, from plain arrays of edges and angles as Python does, and answers with a line when it is done.

use std::hint::black_box;

use hyperplex::correlation::{ClanTree, Ring, alignment, spectrum, zoom};
use hyperplex::embed::{Effort, EmbedOptions};
use hyperplex::generate::{Family, GenerateOptions, generate};
use hyperplex::graph::{Multiplex, Names};
use hyperplex::io::{LayerLinks, multiplex_of_links};
use hyperplex::percolation::attack;
use hyperplex::study::analysis::{Placement, counterpart, embed_layers};
use hyperplex::study::{info::info, mutual::mutual_study};
use hyperplex::{Error, Result, Seed, Silent, message};

const SEED: Seed = Seed(0);

struct Arrays {
    options: GenerateOptions,
    edges: Vec<Vec<[i64; 2]>>,
    angles: Vec<Vec<f64>>,
}

fn main() -> Result<()> {
    let nodes = std::env::args().nth(1).and_then(|nodes| nodes.parse().ok());
    let nodes = nodes.ok_or(Error::Parameter("give the number of nodes".into()))?;
    let options = GenerateOptions { nodes, ..Default::default() };
    let planted = generate(Family::Gmm, &options, SEED, &Silent)?;
    let layers = planted.multiplex.layers.iter();
    let edges = layers.map(|layer| layer.edges().iter().map(|edge| edge.map(i64::from)).collect()).collect();
    let arrays = Arrays { options, edges, angles: planted.maps.into_iter().map(|map| map.theta).collect() };
    for name in std::io::stdin().lines().map_while(std::io::Result::ok) {
        arrays.call(&name)?;
        println!("done");
    }
    Ok(())
}

fn used<T>(result: Result<T>) -> Result<()> {
    black_box(result).map(drop)
}

impl Arrays {
    fn multiplex(&self, layers: usize) -> Result<Multiplex> {
        let layer =
            |index: usize| LayerLinks { id: index.to_string(), name: None, links: &self.edges[index] };
        Ok(multiplex_of_links(&Vec::from_iter((0..layers).map(layer)), None, true)?.multiplex)
    }

    fn component(&self, layers: usize) -> Result<Multiplex> {
        Ok(self.multiplex(layers)?.largest_mutual_component(&Vec::from_iter(0..layers), SEED))
    }

    fn angles_of(&self, names: &Names) -> [Vec<f64>; 2] {
        let nodes: Vec<usize> = names.iter().filter_map(|name| name.parse().ok()).collect();
        [0, 1].map(|layer| nodes.iter().map(|&node| self.angles[layer][node]).collect())
    }

    fn call(&self, name: &str) -> Result<()> {
        let rings = || Ring::pair([&self.angles[0], &self.angles[1]], SEED);
        match name {
            "ready" => Ok(()),
            "generate" => used(generate(Family::Gmm, &self.options, SEED, &Silent)),
            "info" => used(info(&self.multiplex(2)?, &[0, 1], &Default::default(), SEED, &Silent)),
            "attack" => used(attack(&self.component(2)?, None, &Default::default(), SEED, &Silent)),
            "mutual" => used(mutual_study(&self.multiplex(2)?, &[""; 0], &Default::default(), SEED, &Silent)),
            "spectrum" => used(spectrum(rings()?.each_ref(), &Default::default(), SEED, &Silent)),
            "alignment" => used(alignment(rings()?.each_ref(), &Default::default(), SEED, &Silent)),
            "clans" => used(ClanTree::new(&rings()?.each_ref(), &Silent)?.curve(&Default::default())),
            "zoom" => {
                let duplex = self.component(2)?;
                let [first, second] = self.angles_of(&duplex.names);
                used(zoom(&duplex, &Ring::pair([&first, &second], SEED)?.each_ref(), 0, &Default::default()))
            }
            "null" => {
                let duplex = self.component(2)?;
                let maps = self.angles_of(&duplex.names).map(Placement::from);
                used(counterpart(&duplex, maps, &Default::default(), SEED, &Silent))
            }
            "embed" => {
                let options = EmbedOptions { effort: Effort::Fast, ..Default::default() };
                used(embed_layers(&self.component(1)?, &options, SEED, &Silent))
            }
            _ => Err(Error::Parameter(message!("there is no call {name}"))),
        }
    }
}
