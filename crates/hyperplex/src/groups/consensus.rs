//! The groups on which several partitions of the same nodes agree.
//!
//! This is the median partition: two nodes gain by being together if more than half of the partitions put them so, and
//! lose otherwise. From every node alone, nodes and then whole groups move while that gains. Each tries only the groups
//! that lead its own parts, so a round takes O(N) time and memory for each partition.

use std::cmp::Reverse;

use foldhash::HashMap;

use crate::graph::{Node, Partition};
use crate::{Progress, Result, Seed};

const MOST_ROUNDS: usize = 20;

/// The partition that agrees best with these, of which there must be one or more.
pub(super) fn consensus(partitions: &[Partition], progress: &dyn Progress) -> Result<Partition> {
    let mut state = Consensus::new(partitions);
    let mut nodes: Vec<Node> = (0..state.groups.len() as Node).collect();
    for _ in 0..MOST_ROUNDS {
        progress.advance(0)?;
        let has_moved = state.move_each(nodes.chunks(1));
        let groups = state.groups.clone();
        nodes.sort_by_key(|&node| groups[node as usize]);
        let has_merged = state.move_each(nodes.chunk_by(|&a, &b| groups[a as usize] == groups[b as usize]));
        if !has_moved && !has_merged {
            break;
        }
    }
    Ok(Partition::from_keys(state.groups.iter().map(|&group| group as usize), state.sizes.len()))
}

/// For each node, the mean over the partitions of the Jaccard index of its part there and its part in `agreed`.
pub(super) fn stability(agreed: &Partition, partitions: &[Partition]) -> Vec<f64> {
    let mut sums = vec![0.0; agreed.labels.len()];
    for partition in partitions {
        let keys = || agreed.labels.iter().zip(&partition.labels).map(|(&a, &b)| (a as usize, b as usize));
        let mut common: HashMap<(usize, usize), usize> = HashMap::default();
        keys().for_each(|key| *common.entry(key).or_default() += 1);
        for (sum, key) in sums.iter_mut().zip(keys()) {
            *sum +=
                common[&key] as f64 / (agreed.sizes[key.0] + partition.sizes[key.1] - common[&key]) as f64;
        }
    }
    sums.into_iter().map(|sum| sum / partitions.len() as f64).collect()
}

/// The agreed groups so far. A part is one of a given partition's.
struct Consensus<'a> {
    partitions: &'a [Partition],
    groups: Vec<u32>,
    sizes: Vec<i64>,
    /// For each partition, the number of nodes that a part and a group have in common.
    common: Vec<HashMap<[u32; 2], i64>>,
}

impl<'a> Consensus<'a> {
    fn new(partitions: &'a [Partition]) -> Self {
        let nodes = partitions[0].labels.len();
        let alone =
            |it: &Partition| it.labels.iter().zip(0..).map(|(&part, group)| ([part, group], 1)).collect();
        let (groups, common) = ((0..nodes as u32).collect(), partitions.iter().map(alone).collect());
        Self { partitions, groups, sizes: vec![1; nodes], common }
    }

    /// For each part of each partition, the group that has most of it. Each partition breaks ties in its own way, lest
    /// the same stray nodes lead everywhere.
    fn leaders(&self) -> Vec<Vec<u32>> {
        let of_partition = |index: usize| {
            let mut best = vec![(0, 0, 0); self.partitions[index].sizes.len()];
            for (&[part, group], &count) in &self.common[index] {
                let lot = Seed(index as u64).item(group as usize).0;
                best[part as usize] = best[part as usize].max((count, lot, group));
            }
            best.into_iter().map(|(.., group)| group).collect()
        };
        (0..self.partitions.len()).map(of_partition).collect()
    }

    /// Moves each set of nodes, all of one group, to where it gains most. Returns whether any moved.
    fn move_each<'b>(&mut self, sets: impl Iterator<Item = &'b [Node]>) -> bool {
        let (leaders, mut has_moved) = (self.leaders(), false);
        for nodes in sets {
            let from = self.groups[nodes[0] as usize];
            let parts = |node: Node| self.partitions.iter().map(move |it| it.labels[node as usize] as usize);
            let leading = |&node: &Node| parts(node).zip(&leaders).map(|(part, leaders)| leaders[part]);
            let mut others: Vec<u32> = nodes.iter().flat_map(leading).filter(|&it| it != from).collect();
            others.sort_unstable();
            others.dedup();

            self.count(nodes, from, -1);
            let staying = self.gain(nodes, from);
            let gains = others.into_iter().map(|group| (self.gain(nodes, group), Reverse(group)));
            let to = match gains.max() {
                Some((gain, Reverse(group))) if gain > staying.max(0) => group,
                _ if staying >= 0 => from,
                _ => {
                    self.sizes.push(0);
                    self.sizes.len() as u32 - 1
                }
            };
            self.count(nodes, to, 1);
            nodes.iter().for_each(|&node| self.groups[node as usize] = to);
            has_moved |= to != from;
        }
        has_moved
    }

    fn count(&mut self, nodes: &[Node], group: u32, step: i64) {
        self.sizes[group as usize] += step * nodes.len() as i64;
        for (partition, common) in self.partitions.iter().zip(&mut self.common) {
            for &node in nodes {
                *common.entry([partition.labels[node as usize], group]).or_default() += step;
            }
        }
    }

    /// The votes for, less those against, over the pairs of one of these nodes and one of the group's.
    fn gain(&self, nodes: &[Node], group: u32) -> i64 {
        let votes = |(partition, common): (&Partition, &HashMap<[u32; 2], i64>)| {
            nodes
                .iter()
                .filter_map(|&node| common.get(&[partition.labels[node as usize], group]))
                .sum::<i64>()
        };
        let all = (self.partitions.len() * nodes.len()) as i64 * self.sizes[group as usize];
        2 * self.partitions.iter().zip(&self.common).map(votes).sum::<i64>() - all
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Silent;
    use crate::testing::seeded;

    fn partition(keys: impl Iterator<Item = usize>) -> Partition {
        Partition::from_keys(keys, 64)
    }

    #[test]
    fn groups_are_recovered_from_copies_in_which_a_fifth_of_the_nodes_stray() {
        let copy = |index| {
            let stray = move |node| Seed(index).item(node).0 as usize % 100;
            partition((0..400).map(|node| if stray(node) < 20 { stray(node) } else { node / 20 }))
        };
        let copies: Vec<Partition> = (0..21).map(copy).collect();
        let labels = consensus(&copies, &Silent).unwrap().labels;
        // By chance a few nodes stray so often that they are left alone.
        let mates = |node: usize| Vec::from_iter((0..400).filter(|&other| labels[other] == labels[node]));
        assert!((0..400).all(|node| mates(node).iter().all(|other| other / 20 == node / 20)));
        assert!((0..400).filter(|&node| mates(node).len() >= 17).count() >= 388);
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn of_three_nested_partitions_the_middle_one_is_agreed(keys in prop::collection::vec(0..64usize, 1..80)) {
            let nested = [0, 2, 4].map(|shift| partition(keys.iter().map(|key| key >> shift)));
            prop_assert_eq!(&consensus(&nested, &Silent).unwrap(), &nested[1]);
        }

        #[test]
        fn agreement_and_stability_meet_their_definitions(keys in prop::collection::vec([0..4usize, 0..4, 0..4], 1..40)) {
            let given = [0, 1, 2].map(|index| partition(keys.iter().map(|key| key[index])));
            let agreed = consensus(&given, &Silent).unwrap();
            for (node, found) in stability(&agreed, &given).into_iter().enumerate() {
                let mates = |it: &Partition| Vec::from_iter((0..keys.len()).filter(|&other| it.labels[other] == it.labels[node]));
                let own = mates(&agreed);
                let common = |it: &Partition| mates(it).iter().filter(|other| own.contains(other)).count();
                let jaccard = |it: &Partition| common(it) as f64 / (own.len() + mates(it).len() - common(it)) as f64;
                prop_assert!((found - given.iter().map(jaccard).sum::<f64>() / 3.0).abs() < 1e-12);
                prop_assert!(2 * given.iter().map(|it| common(it) - 1).sum::<usize>() >= 3 * (own.len() - 1));
            }
        }
    }
}
