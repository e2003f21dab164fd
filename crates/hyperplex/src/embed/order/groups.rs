//! A weighted graph of groups of nodes, and its contraction to fewer, larger groups.

use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::Seed;
use crate::graph::{Graph, Partition, UnionFind, common_neighbours, inverse};

/// A group's index in its level.
pub(in crate::embed) type Group = u32;

/// The total weight of the edges to another group.
#[derive(Clone, Copy, Debug)]
pub(in crate::embed) struct Tie {
    pub to: Group,
    pub weight: f32,
}

/// One level of the hierarchy.
#[derive(Clone, Debug)]
pub(in crate::embed) struct Groups {
    /// Each group's number of nodes.
    pub mass: Vec<u32>,
    /// The total weight of each group's edges, those within it included.
    volume: Vec<f32>,
    offsets: Vec<usize>,
    ties: Vec<Tie>,
}

const GROUPS_PER_TASK: usize = 512;

impl Groups {
    /// Each node alone. An edge weighs more the shorter it is likely to be: when its ends have few neighbours and
    /// share many of them. Any `strengths`, one for each edge, multiply the weights.
    pub fn singletons(graph: &Graph, strengths: &[f32]) -> Self {
        let scale: Vec<f32> = graph.nodes().map(|node| (graph.degree(node) as f32).powf(-0.45)).collect();
        let mut offsets = vec![0; graph.node_count() + 1];
        for node in graph.nodes() {
            offsets[node as usize + 1] = offsets[node as usize] + graph.degree(node);
        }
        let mut ties = vec![Tie { to: 0, weight: 0.0 }; 2 * graph.edge_count()];
        let mut volume = vec![0.0; graph.node_count()];
        let mut next = offsets.clone();
        let strengths = strengths.iter().chain(std::iter::repeat(&1.0));
        for (([a, b], shared), strength) in graph.edges().zip(common_neighbours(graph)).zip(strengths) {
            let root = (shared as f32 + 1.0).sqrt();
            let weight = root * root.sqrt() * scale[a as usize] * scale[b as usize] * strength;
            for (from, to) in [(a as usize, b), (b as usize, a)] {
                ties[next[from]] = Tie { to, weight };
                next[from] += 1;
                volume[from] += weight;
            }
        }
        Self { mass: vec![1; graph.node_count()], volume, offsets, ties }
    }

    pub fn len(&self) -> usize {
        self.mass.len()
    }

    pub fn tie_count(&self) -> usize {
        self.ties.len()
    }

    #[inline(always)]
    pub fn ties(&self, group: Group) -> &[Tie] {
        &self.ties[self.offsets[group as usize]..self.offsets[group as usize + 1]]
    }

    /// The same groups, numbered in this order.
    pub fn renumbered(&self, order: &[Group]) -> Self {
        let numbers = inverse(order);
        let (mut offsets, mut ties) = (vec![0], Vec::with_capacity(self.ties.len()));
        for &group in order {
            ties.extend_from_slice(self.ties(group));
            offsets.push(ties.len());
        }
        ties.par_iter_mut().for_each(|tie| tie.to = numbers[tie.to as usize]);
        let (mass, volume) =
            order.iter().map(|&group| (self.mass[group as usize], self.volume[group as usize])).unzip();
        Self { mass, volume, offsets, ties }
    }

    /// Which groups to merge: each joins the one that it is most tied to for their sizes, the closest pairs first.
    /// Hubs wait, for their edges span many small groups.
    pub fn pair_up(&self, seed: Seed) -> Partition {
        let lightness = |group: usize| {
            let size = self.volume[group].powf(0.4) * (self.mass[group] as f32).sqrt().sqrt();
            (1.0 + 0.01 * seed.item(group).fraction()) / size
        };
        let lightness: Vec<f32> =
            (0..self.len()).into_par_iter().with_min_len(4 * GROUPS_PER_TASK).map(lightness).collect();
        let closest = |group: Group| {
            let affinity = |tie: &Tie| ((tie.weight * lightness[tie.to as usize]).to_bits(), tie.to);
            let (affinity, partner) = self.ties(group).iter().map(affinity).max()?;
            Some((!(f32::from_bits(affinity) * lightness[group as usize]).to_bits(), group, partner))
        };
        let groups = (0..self.len() as Group).into_par_iter().with_min_len(GROUPS_PER_TASK);
        let mut wishes: Vec<_> = groups.filter_map(closest).collect();
        wishes.par_sort_unstable();

        let mut sets = UnionFind::new(self.len());
        let mut merged = vec![false; self.len()];
        let mut wanted = (self.len() as f32 * 0.35).ceil() as usize;
        let eligible = wishes.len() * 7 / 10;
        // Pairs keep the groups alike in size. Where they are too few, as around a star, groups join a merged one.
        for (limit, pairs_only) in [(eligible, true), (wishes.len(), false)] {
            for &(_, group, partner) in &wishes[..limit] {
                if wanted == 0 {
                    break;
                }
                if !(merged[group as usize] || pairs_only && merged[partner as usize]) {
                    sets.union(group, partner);
                    (merged[group as usize], merged[partner as usize]) = (true, true);
                    wanted -= 1;
                }
            }
        }
        Partition::from_sets(&mut sets, self.len())
    }

    /// The level whose groups are the parts.
    pub fn contract(&self, parts: &Members) -> Self {
        let count = parts.len();
        let rows_of = |places: &mut Vec<u32>, task: usize| {
            let (mut lengths, mut ties) = (Vec::new(), Vec::<Tie>::new());
            for part in task * GROUPS_PER_TASK..count.min((task + 1) * GROUPS_PER_TASK) {
                let start = ties.len();
                for tie in parts.of(part as Group).iter().flat_map(|&member| self.ties(member)) {
                    let to = parts.labels[tie.to as usize];
                    if let Some(known) = ties.get_mut(places[to as usize] as usize) {
                        known.weight += tie.weight;
                    } else if to as usize != part {
                        places[to as usize] = ties.len() as u32;
                        ties.push(Tie { to, weight: tie.weight });
                    }
                }
                ties[start..].iter().for_each(|tie| places[tie.to as usize] = u32::MAX);
                lengths.push(ties.len() - start);
            }
            (lengths, ties)
        };
        let tasks = (0..count.div_ceil(GROUPS_PER_TASK)).into_par_iter();
        let row_chunks: Vec<_> = tasks.map_init(|| vec![u32::MAX; count], rows_of).collect();
        let mut offsets = vec![0];
        let mut ties = Vec::with_capacity(row_chunks.iter().map(|(_, ties)| ties.len()).sum());
        for (lengths, chunk) in row_chunks {
            lengths.iter().for_each(|length| offsets.push(offsets[offsets.len() - 1] + length));
            ties.extend(chunk);
        }
        let members = |part: usize| parts.of(part as Group).iter().map(|&member| member as usize);
        Self {
            mass: (0..count).map(|part| members(part).map(|member| self.mass[member]).sum()).collect(),
            volume: (0..count).map(|part| members(part).map(|member| self.volume[member]).sum()).collect(),
            offsets,
            ties,
        }
    }
}

/// The groups of one level that make each group of the next.
pub(in crate::embed) struct Members {
    labels: Vec<Group>,
    starts: Vec<u32>,
    members: Vec<Group>,
}

impl Members {
    /// Each part's members come in random order, so that the nodes' names leave no trace in the map.
    pub fn new(partition: Partition, seed: Seed) -> Self {
        let mut starts: Vec<u32> = partition.sizes.iter().chain(&[0]).map(|&size| size as u32).collect();
        (1..starts.len()).for_each(|part| starts[part] += starts[part - 1]);
        let mut members = vec![0; partition.labels.len()];
        for (member, &label) in (0..).zip(&partition.labels) {
            let start = &mut starts[label as usize];
            *start -= 1;
            members[*start as usize] = member;
        }
        let mut rng = seed.rng();
        starts.windows(2).for_each(|part| members[part[0] as usize..part[1] as usize].shuffle(&mut rng));
        Self { labels: partition.labels, starts, members }
    }

    /// The groups of the first level that make each group of the last.
    pub fn through(merges: &[Self], seed: Seed) -> Self {
        let last = |group: Group| merges.iter().fold(group, |group, merge| merge.labels[group as usize]);
        let labels: Vec<Group> = (0..merges[0].labels.len() as Group).into_par_iter().map(last).collect();
        let mut sizes = vec![0; merges[merges.len() - 1].len()];
        labels.iter().for_each(|&label| sizes[label as usize] += 1);
        Self::new(Partition { labels, sizes }, seed)
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn of(&self, part: Group) -> &[Group] {
        &self.members[self.starts[part as usize] as usize..self.starts[part as usize + 1] as usize]
    }
}
