//! The Rust side of `benchmarks/binding.py`. `binding NODES` generates a duplex. It then makes each call that a line of
//! standard input names, from plain arrays of edges and angles as Python does, and answers with a line when it is done.

use std::hint::black_box;

use hyperplex::commands::{self, gather};
use hyperplex::embed::{Effort, EmbedOptions};
use hyperplex::generate::{Family, GenerateOptions};
use hyperplex::graph::Names;
use hyperplex::io::{LayerLinks, multiplex_of_links};
use hyperplex::model::Map;
use hyperplex::{Error, Multiplex, Result, Run, message};

struct Arrays {
    options: GenerateOptions,
    edges: Vec<Vec<[i64; 2]>>,
    angles: Vec<Vec<f64>>,
}

fn main() -> Result<()> {
    let nodes = std::env::args().nth(1).and_then(|nodes| nodes.parse().ok());
    let nodes = nodes.ok_or(Error::Parameter("give the number of nodes".into()))?;
    let options = GenerateOptions { nodes, ..Default::default() };
    let planted = commands::generate(Family::Gmm, &options, Run::default())?;
    let layers = planted.layers().iter();
    let edges = layers.map(|layer| layer.edges().iter().map(|edge| edge.map(i64::from)).collect()).collect();
    let angles = planted.maps()?.into_iter().map(|map| map.theta.clone()).collect();
    let arrays = Arrays { options, edges, angles };
    drop(planted);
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
        let layer = |index: usize| LayerLinks {
            id: index.to_string(),
            links: &self.edges[index],
            ..Default::default()
        };
        Ok(multiplex_of_links(
            &Vec::from_iter((0..layers).map(layer)),
            None,
            Default::default(),
            &Default::default(),
            &hyperplex::Silent,
        )?
        .multiplex)
    }

    fn maps(&self) -> Result<Vec<Multiplex>> {
        let map = |theta: &Vec<f64>| {
            Multiplex::of_map(Names::of_integers(0..theta.len() as i64), Map::of_angles(theta.clone()))
        };
        self.angles.iter().map(map).collect()
    }

    fn call(&self, name: &str) -> Result<()> {
        let run = Run::default();
        let network = |layers| gather(Some(&self.multiplex(layers)?), &[], &[]);
        let maps = || gather(None, &[], &self.maps()?);
        let mapped = || gather(Some(&self.multiplex(2)?), &[], &self.maps()?);
        match name {
            "ready" => Ok(()),
            "generate" => used(commands::generate(Family::Gmm, &self.options, run)),
            "info" => used(commands::info(&network(2)?, &Default::default(), run)),
            "attack" => used(commands::attack(&network(2)?, &Default::default(), run)),
            "mutual" => used(commands::mutual(&network(2)?, &Default::default(), run)),
            "spectrum" => used(commands::spectrum(&maps()?, &Default::default(), run)),
            "alignment" => used(commands::alignment(&maps()?, &Default::default(), run)),
            "clans" => used(commands::clans(&maps()?, &Default::default(), run)),
            "zoom" => used(commands::zoom(&mapped()?, &Default::default(), run)),
            "null" => used(commands::null(&mapped()?, &Default::default(), run)),
            "embed" => {
                let embed = EmbedOptions { effort: Effort::Fast, ..Default::default() };
                let options = commands::MappingOptions { embed, ..Default::default() };
                used(commands::embed(&network(1)?, &options, run))
            }
            _ => Err(Error::Parameter(message!("there is no call {name}"))),
        }
    }
}
