//! Simulated annealing of the time at which each node falls, with no search for components.
//!
//! Each node has a time and a layer. It falls for free if none of its neighbours in that layer falls later, since it is
//! then cut off. Otherwise it has to be removed, which adds its cost times the nodes still standing to the area. Nodes
//! with the same time are a group, which has one layer and is cut off as a whole. Taking a group apart afterwards is
//! charged by a guess from its size, so the result has to be checked by the exact cascade.
//!
//! A move reads a node's edges twice. The nodes standing and the cost spent at each time come from tables, which are
//! renewed between sweeps.

use std::sync::LazyLock;

use rand::{Rng as _, RngExt};

use super::target::{Fall, Plan, Target};
use crate::graph::{Graph, Node, UnionFind, inverse};
use crate::random::Rng;
use crate::{Result, Run};

/// The cost of a protected node, which no move can afford.
const PROTECTED: f32 = 1e12;
/// The sweeps between renewals of the tables.
const RENEW_EVERY: usize = 2;
/// Random variates come from tables of this many quantiles, since logarithms would take most of a move's time.
const QUANTILES: usize = 1024;
static EXPONENTIAL: LazyLock<[f32; QUANTILES]> =
    LazyLock::new(|| std::array::from_fn(|index| -((index as f32 + 0.5) / QUANTILES as f32).ln()));
/// The least of several energies, each with this noise times the temperature, is a draw from Boltzmann's law.
static GUMBEL: LazyLock<[f32; QUANTILES]> = LazyLock::new(|| EXPONENTIAL.map(f32::ln));

/// An order near the plan's. `heat` is the first temperature, as a share of the area that one removal adds.
pub(super) fn anneal(target: &Target, plan: &Plan, heat: f32, sweeps: usize, run: Run) -> Result<Vec<Node>> {
    let mut schedule = Schedule::new(target, plan, run.seed.rng());
    let spent: f32 = plan.order[..plan.strikes].iter().map(|&node| schedule.costs[node as usize]).sum();
    let [mean_cost, mean_area] = [spent, plan.area as f32].map(|sum| sum / plan.strikes as f32);
    // Halfway, on a scale of logarithms, between a first removal and an average one.
    let hottest = heat * (mean_cost * target.len() as f32 * mean_area).sqrt();
    for sweep in 0..sweeps {
        run.progress.advance(0)?;
        let left = 1.0 - sweep as f32 / sweeps as f32;
        // It cools to a fifth, and freezes in the last tenth of the sweeps.
        schedule.temperature = hottest * (0.2 + 0.8 * left) * (10.0 * left).min(1.0);
        schedule.reach = f64::from(0.6 * schedule.temperature / mean_cost + 0.5);
        schedule.sweep(sweep % RENEW_EVERY == 0);
    }
    schedule.renew();
    let (mut order, ranks) = (plan.order.clone(), inverse(&plan.order));
    order.sort_by_cached_key(|&node| {
        (schedule.groups[node as usize], schedule.fates[node as usize].later == 0, ranks[node as usize])
    });
    Ok(order)
}

#[derive(Clone, Copy)]
struct Fate {
    /// Positive, so that its bits sort as it does.
    time: f64,
    layer: u32,
    /// The neighbours in that layer that fall later.
    later: u32,
}

/// The state of the attack just before a group falls.
#[derive(Clone, Copy)]
struct Moment {
    standing: f32,
    spent: f32,
}

struct Schedule<'a> {
    layers: &'a [Graph],
    costs: Vec<f32>,
    fates: Vec<Fate>,
    /// By node.
    groups: Vec<u32>,
    group_sizes: Vec<u32>,
    /// By time, rounded up.
    moments: Vec<Moment>,
    /// The bits of each node's time at the last renewal, and the node, in order.
    timeline: Vec<(u64, Node)>,
    /// The guess at the area inside a group, over the square of its size.
    inner_area: f32,
    temperature: f32,
    /// How far from a neighbour's time a node usually lands.
    reach: f64,
    /// During a move: the neighbours that fall for free only if the node falls no later, with their times.
    dependents: Vec<(f64, Node)>,
    /// During a move: the time of the node's last neighbour in each layer.
    last: Vec<f64>,
    rng: Rng,
}

impl<'a> Schedule<'a> {
    fn new(target: &'a Target, plan: &Plan, rng: Rng) -> Self {
        let falls = target.falls(&plan.order);
        let fate = |(node, &Fall { step, layer }): (Node, &Fall)| {
            let neighbours = target.layers[layer as usize].neighbours(node).iter();
            let later = neighbours.filter(|&&other| falls[other as usize].step > step).count() as u32;
            Fate { time: f64::from(step) + 1.0, layer, later }
        };
        let mut schedule = Self {
            layers: &target.layers,
            costs: target.costs.iter().map(|cost| cost.map_or(PROTECTED, |cost| cost as f32)).collect(),
            fates: (0..).zip(&falls).map(fate).collect(),
            groups: vec![0; target.len()],
            group_sizes: vec![target.len() as u32],
            moments: Vec::new(),
            timeline: plan.order.iter().map(|&node| (0, node)).collect(),
            inner_area: 0.7 * plan.area as f32 / (target.len() as f32).powi(2),
            temperature: 0.0,
            reach: 0.0,
            dependents: Vec::new(),
            last: vec![0.0; target.layers.len()],
            rng,
        };
        schedule.renew();
        schedule
    }

    fn sweep(&mut self, renews: bool) {
        (0..self.fates.len() as Node).for_each(|node| self.move_node(node));
        if renews {
            self.renew();
            self.move_groups();
        }
    }

    /// Splits the groups into their connected parts, gives these the times 1, 2, 3…, and fills the tables.
    fn renew(&mut self) {
        let mut sets = UnionFind::new(self.fates.len());
        for (node, &Fate { time, layer, .. }) in (0..).zip(&self.fates) {
            if self.group_sizes[self.groups[node as usize] as usize] > 1 {
                let lower =
                    self.layers[layer as usize].neighbours(node).iter().take_while(|&&other| other < node);
                lower
                    .filter(|&&other| self.fates[other as usize].time == time)
                    .for_each(|&other| _ = sets.union(node, other));
            }
        }
        for (time, node) in &mut self.timeline {
            *time = self.fates[*node as usize].time.to_bits();
            self.groups[*node as usize] = sets.find(*node);
        }
        self.timeline.sort_unstable_by_key(|&(time, _)| time);
        for tied in self.timeline.chunk_by_mut(|a, b| a.0 == b.0) {
            tied.sort_unstable_by_key(|&(_, node)| (self.groups[node as usize], node));
        }

        let mut now = Moment { standing: self.fates.len() as f32, spent: 0.0 };
        self.moments.splice(.., [now]);
        self.group_sizes.splice(.., [0]);
        let mut previous = None;
        for &(_, node) in &self.timeline {
            let node = node as usize;
            if previous.replace(self.groups[node]) != Some(self.groups[node]) {
                self.moments.push(now);
                self.group_sizes.push(0);
            }
            let group = self.moments.len() - 1;
            (self.groups[node], self.fates[node].time) = (group as u32, group as f64);
            self.group_sizes[group] += 1;
            now.standing -= 1.0;
            now.spent += if self.fates[node].later > 0 { self.costs[node] } else { 0.0 };
        }
        self.moments.push(Moment { standing: 1.0, ..now });
    }

    /// What nodes that fall at a time add to the area, if removing some of them has this cost.
    #[inline]
    fn area(&self, time: f64, nodes: f32, cost: f32) -> f32 {
        let moment = self.moments[((time + 0.999_999) as u32 as usize).min(self.moments.len() - 1)];
        nodes * moment.spent + cost * moment.standing
    }

    /// Gives a node a time and a layer, and keeps the counts of later neighbours right.
    #[inline]
    fn place(&mut self, node: Node, time: f64, layer: u32) {
        let before = self.fates[node as usize].time;
        for (index, graph) in (0..).zip(self.layers) {
            let mut later = 0;
            for &other in graph.neighbours(node) {
                let fate = &mut self.fates[other as usize];
                let [is_later, was_later] = [time, before].map(|it| (fate.layer == index) & (it > fate.time));
                // Two neighbours that draw the very same time would leave a count one short.
                fate.later = (fate.later + u32::from(is_later)).saturating_sub(was_later.into());
                later += u32::from(fate.time > time);
            }
            if index == layer {
                self.fates[node as usize] = Fate { time, layer, later };
            }
        }
    }

    /// Fills `last` and the start of `dependents`, and returns the number of those.
    #[inline]
    fn survey(&mut self, node: Node) -> usize {
        let (now, mut count) = (self.fates[node as usize].time, 0);
        for (index, graph) in (0..).zip(self.layers) {
            let neighbours = graph.neighbours(node);
            self.dependents.resize(self.dependents.len().max(count + neighbours.len()), (0.0, 0));
            let mut last = 0;
            // No branch here could be predicted.
            for &other in neighbours {
                let fate = self.fates[other as usize];
                last = fate.time.to_bits().max(last);
                self.dependents[count] = (fate.time, other);
                count += usize::from((fate.layer == index) & (fate.later == u32::from(now > fate.time)));
            }
            self.last[index as usize] = f64::from_bits(last);
        }
        self.dependents[..count].sort_unstable_by_key(|&(time, other)| (time.to_bits(), other));
        count
    }

    /// Draws a node's time anew: in the group of a dependent neighbour, or alone between two of them.
    fn move_node(&mut self, node: Node) {
        let count = self.survey(node);
        let (now, cost) = (self.fates[node as usize].time, self.costs[node as usize]);
        let layers = (0..).zip(self.last.iter().copied());
        let (free_layer, free_from) = layers.min_by_key(|(_, last)| last.to_bits()).expect("a layer");
        self.group_sizes[self.groups[node as usize] as usize] -= 1;

        let (gumbel, exponential) = (&*GUMBEL, &*EXPONENTIAL);
        let mut dependents = self.dependents[..count].iter().peekable();
        let (mut least, mut choice) = (f32::INFINITY, (now, None));
        // The area that the dependents before `from` add once the node falls after them.
        let (mut from, mut passed) = (0.0, 0.0);
        // No noise makes up for more than seven temperatures.
        while passed < least + 7.0 * self.temperature {
            let bits = self.rng.next_u64();
            let [step, alone, together] = [0, 10, 20].map(|shift| (bits >> shift) as usize % QUANTILES);
            let uniform = (f64::from((bits >> 32) as u32) + 0.5) / 4_294_967_296.0;
            let next = dependents.peek().copied();
            let to = next.map_or((self.moments.len() as f64).max(free_from.max(from) + 1.0), |next| next.0);

            // A free fall is best early, and a removal late. The jitter keeps two nodes from landing together.
            let start = if free_from < to { free_from.max(from) } else { from };
            let step = f64::from(exponential[step]) * self.reach * (1.0 + 1e-3 * uniform);
            let step = if step < to - start { step } else { uniform * (to - start) };
            let (time, paid) = if free_from < to { (start + step, 0.0) } else { (to - step, cost) };
            let energy = passed + self.area(time, 1.0, paid) + self.temperature * gumbel[alone];
            if energy < least && start < time && time < to {
                (least, choice) = (energy, (time, None));
            }

            let Some(&(_, other)) = next else { break };
            let paid = if self.last[self.fates[other as usize].layer as usize] > to { cost } else { 0.0 };
            let size = self.group_sizes[self.groups[other as usize] as usize] as f32;
            let growth = self.inner_area * (2.0 * size + 1.0);
            let energy = passed + self.area(to, 1.0, paid) + growth + self.temperature * gumbel[together];
            if energy < least {
                (least, choice) = (energy, (to, Some(other as usize)));
            }
            while let Some(&(_, other)) = dependents.next_if(|next| next.0 == to) {
                passed += self.area(to, 0.0, self.costs[other as usize]);
            }
            from = to;
        }

        let (time, companion) = choice;
        let (group, layer) = if let Some(other) = companion {
            (self.groups[other], self.fates[other].layer)
        } else {
            self.group_sizes.push(0);
            let any = self.rng.random_range(0..self.layers.len() as u32);
            let is_lost = time > free_from && self.last[any as usize] > time;
            (self.group_sizes.len() as u32 - 1, if is_lost { free_layer } else { any })
        };
        self.groups[node as usize] = group;
        self.group_sizes[group as usize] += 1;
        if time != now {
            self.place(node, time, layer);
        }
    }

    /// Offers each group another time at which every free fall stays free. It must follow a renewal.
    fn move_groups(&mut self) {
        let timeline = std::mem::take(&mut self.timeline);
        let mut rest = &timeline[..];
        while let Some(&(_, first)) = rest.first() {
            let members;
            (members, rest) = rest.split_at(self.group_sizes[self.groups[first as usize] as usize] as usize);
            if members.len() == 1 {
                continue;
            }
            let Fate { time: now, layer, .. } = self.fates[first as usize];
            let (mut from, mut to, mut cost) = (0.0f64, self.moments.len() as f64, 0.0);
            for &(_, node) in members {
                let is_free = self.fates[node as usize].later == 0;
                cost += if is_free { 0.0 } else { self.costs[node as usize] };
                for (index, graph) in (0..).zip(self.layers) {
                    for fate in graph.neighbours(node).iter().map(|&other| self.fates[other as usize]) {
                        let precedes = is_free & (index == layer) & (fate.time < now);
                        let depends = (fate.layer == index) & (fate.later == 0) & (fate.time > now);
                        from = if precedes & (fate.time > from) { fate.time } else { from };
                        to = if depends & (fate.time < to) { fate.time } else { to };
                    }
                }
            }
            let time = from + (to - from) * self.rng.random::<f64>();
            let [after, before] = [time, now].map(|time| self.area(time, members.len() as f32, cost));
            let allowance = self.temperature * EXPONENTIAL[self.rng.random_range(0..QUANTILES)];
            if from < time && time < to && after - before < allowance {
                members.iter().for_each(|&(_, node)| self.place(node, time, layer));
            }
        }
        self.timeline = timeline;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Seed;
    use crate::graph::{Edge, literal};
    use crate::testing::{layers, seeded};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn removing_the_nodes_that_do_not_fall_for_free_parts_the_groups(
            graphs in (1usize..4).prop_flat_map(|count| layers(count, 40)),
            seed: u64,
        ) {
            let order = Seed(seed).permutation(graphs[0].node_count());
            let whole = Target::new(graphs, order.iter().map(|&rank| (rank % 7 > 0).then_some(rank % 3 + 1)).collect());
            for piece in whole.pieces(&order, order.len()) {
                let target = &piece.target;
                let mut schedule = Schedule::new(target, &target.plan(target.layers[0].nodes().collect()), Seed(seed).rng());
                (schedule.temperature, schedule.reach) = (3.0, 2.0);
                (0..10).for_each(|sweep| schedule.sweep(sweep % 2 == 0));
                schedule.renew();
                for (node, fate) in (0..).zip(&schedule.fates) {
                    let neighbours = target.layers[fate.layer as usize].neighbours(node).iter();
                    let later = neighbours.filter(|&&other| schedule.fates[other as usize].time > fate.time);
                    prop_assert_eq!(fate.later as usize, later.count());
                    prop_assert!(fate.later == 0 || target.costs[node as usize].is_some());
                }
                let stays = |edge: &Edge| edge.iter().all(|&end| schedule.fates[end as usize].later == 0);
                let left: Vec<Vec<Edge>> = target.layers.iter().map(|it| it.edges().filter(stays).collect()).collect();
                let parts = literal(target.len(), &left.iter().map(Vec::as_slice).collect::<Vec<_>>()).labels;
                for [a, b] in left[0].iter().map(|edge| edge.map(|end| end as usize)) {
                    prop_assert!(parts[a] != parts[b] || schedule.groups[a] == schedule.groups[b]);
                }
            }
        }
    }
}
