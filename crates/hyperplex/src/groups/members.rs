//! Who is in each clan of several layers, or in each community of one, as independent maps agree.

use std::cmp::Reverse;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::arcs::{communities, modularity, settled};
use super::consensus::{consensus, stability};
use super::regions::regions;
use crate::correlation::{ClanTree, Ring, clan_resolution};
use crate::graph::{Graph, Partition, inverse};
use crate::model::Positions;
use crate::{Muted, Progress, Result, Seed, require};

/// Clans are also taken this far to each side of the resolution, so that one narrow gap does not decide a clan.
const Z_MARGIN: f64 = 0.07;

/// The agreed group of each node.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Members {
    /// Each node's group. They are numbered from 0, largest first, and a node that is alone has its own.
    pub clans: Vec<u32>,
    /// For each node, the mean Jaccard index of its agreed group and its group in a single map: 1 if they never differ.
    pub stability: Vec<f64>,
    /// The number of maps of each layer.
    pub maps: usize,
    /// For clans, their [resolution](clan_resolution).
    pub z: Option<f64>,
    /// For communities, their modularity.
    pub modularity: Option<f64>,
}

impl Members {
    /// The [clans](ClanTree) on which some replicates agree. Each has the positions of every layer.
    ///
    /// # Errors
    /// If there is no replicate, the maps differ in size or have under two nodes, or `progress` cancels.
    pub fn of_clans(replicates: &[Vec<Positions>], seed: Seed, progress: &dyn Progress) -> Result<Self> {
        check(replicates.iter().flatten(), None)?;
        let tree = |(index, maps): (usize, &Vec<Positions>)| {
            ClanTree::of_positions(maps, seed.item(index), &Muted(progress))
        };
        let trees: Vec<ClanTree> = replicates.par_iter().enumerate().map(tree).collect::<Result<_>>()?;
        let z = clan_resolution(&trees);
        let cut = |tree: &ClanTree| [z - Z_MARGIN, z, (z + Z_MARGIN).min(1.0)].map(|z| tree.clans(z));
        let partitions: Vec<Partition> = trees.iter().flat_map(cut).collect::<Result<_>>()?;
        Ok(Self { z: Some(z), ..Self::new(&consensus(&partitions, progress)?, &partitions, trees.len()) })
    }

    /// The angular communities of a graph on which its maps agree. In each map they are the arcs of the highest
    /// modularity, after which a node moves if its links are mostly elsewhere. On a sphere they grow from each node's
    /// shortest link, while that adds modularity.
    ///
    /// # Errors
    /// If there is no map, one is not of the graph's nodes, or `progress` cancels.
    pub fn of_communities(
        graph: &Graph,
        maps: &[Positions],
        seed: Seed,
        progress: &dyn Progress,
    ) -> Result<Self> {
        check(maps.iter(), Some(graph.node_count()))?;
        let order = seed.permutation(graph.node_count());
        let in_map = |(index, &map): (usize, &Positions)| match map {
            Positions::Circle(theta) => Ok(communities(graph, &Ring::new(theta, seed.item(index).item(0))?)),
            Positions::Sphere(_) => Ok(regions(graph, map, &order)),
        };
        let partitions: Vec<Partition> = maps.par_iter().enumerate().map(in_map).collect::<Result<_>>()?;
        let agreed = settled(graph, consensus(&partitions, progress)?, &order);
        Ok(Self {
            modularity: Some(modularity(graph, &agreed)),
            ..Self::new(&agreed, &partitions, maps.len())
        })
    }

    fn new(agreed: &Partition, partitions: &[Partition], maps: usize) -> Self {
        let stability = stability(agreed, partitions);
        Self { clans: largest_first(agreed), stability, maps, z: None, modularity: None }
    }

    /// What one group is called, and what several are.
    pub fn kind(&self) -> [&'static str; 2] {
        if self.z.is_some() { ["clan", "clans"] } else { ["community", "communities"] }
    }

    /// The size of each group.
    pub fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.clans.iter().max().map_or(0, |&last| last as usize + 1)];
        self.clans.iter().for_each(|&clan| sizes[clan as usize] += 1);
        sizes
    }

    /// The number of groups of two nodes or more.
    pub fn count(&self) -> usize {
        self.sizes().into_iter().filter(|&size| size > 1).count()
    }
}

/// Each node's part, with the parts numbered from 0 by falling size.
pub(crate) fn largest_first(partition: &Partition) -> Vec<u32> {
    let mut by_size: Vec<u32> = (0..partition.sizes.len() as u32).collect();
    by_size.sort_by_key(|&part| Reverse(partition.sizes[part as usize]));
    let places = inverse(&by_size);
    partition.labels.iter().map(|&part| places[part as usize]).collect()
}

fn check<'a>(maps: impl Iterator<Item = &'a Positions<'a>>, nodes: Option<usize>) -> Result<()> {
    let counts: Vec<usize> = maps.map(|map| map.node_count()).collect();
    let nodes = nodes.or(counts.first().copied()).unwrap_or(0);
    let is_usable = nodes >= 2 && !counts.is_empty() && counts.iter().all(|&count| count == nodes);
    require!(is_usable, "members need one map or more, each of the same two nodes or more");
    Ok(())
}
