use proptest::strategy::{Strategy as _, ValueTree};
use proptest::test_runner::TestRunner;
use proptest::{prop_assert, prop_assert_eq, proptest};
use rand::RngExt;

use super::separator::separator;
use super::*;
use crate::graph::{Cascade, Edge, literal};
use crate::percolation::{AttackSummary, Attacker, Cost, Strategy, attack_curves};
use crate::testing::{layers, seeded};
use crate::{Error, Progress, Seed, Silent};

fn dismantler() -> Attacker<'static> {
    Attacker { strategy: Strategy::Dismantle, ..Default::default() }
}

fn area(graphs: &[Graph], attacker: Attacker) -> f64 {
    let order = attacker.order(graphs, Run::default()).unwrap();
    assert_eq!(order.len() + attacker.protected.len(), graphs[0].node_count());
    assert!(order.iter().all(|node| !attacker.protected.contains(node)));
    let curves = attack_curves(graphs, &order, &Silent).unwrap();
    AttackSummary::new(&curves.largest, &order, &attacker.cost.of_nodes(graphs)).area
}

/// The least area of all orders, by its definition, through every set of removed nodes.
fn least_area(graphs: &[Graph], attacker: Attacker) -> f64 {
    let (nodes, costs) = (graphs[0].node_count(), attacker.cost.of_nodes(graphs));
    let largest = |gone: usize| {
        let stays = |edge: &Edge| edge.iter().all(|end| gone >> end & 1 == 0);
        let edges: Vec<Vec<Edge>> =
            graphs.iter().map(|graph| graph.edges().filter(stays).collect()).collect();
        *literal(nodes, &edges.iter().map(Vec::as_slice).collect::<Vec<_>>()).sizes.iter().max().unwrap()
            as u32
    };
    let largest: Vec<u32> = (0..1 << nodes).map(largest).collect();
    let mut least = vec![0; 1 << nodes];
    for gone in (0..1 << nodes).rev().filter(|&gone| largest[gone] > 1) {
        let left = (0..nodes).filter(|node| gone >> node & 1 == 0);
        let held = left.clone().map(|node| costs[node] * largest[gone]).sum();
        let removing = |node: usize| {
            let next = gone | 1 << node;
            costs[node] * largest[gone] + largest[next] + least[next] - largest[gone]
        };
        least[gone] = left
            .filter(|&node| !attacker.protected.contains(&(node as Node)))
            .map(removing)
            .fold(held, u32::min);
    }
    f64::from(least[0]) / f64::from(largest[0] * costs.iter().sum::<u32>())
}

#[test]
fn small_graphs_come_close_to_the_optimum() {
    let protecting = Attacker { protected: &[0, 1, 2], ..dismantler() };
    for (case, attacker) in
        [dismantler(), Attacker { cost: Cost::Degree, ..dismantler() }, protecting].iter().enumerate()
    {
        for count in 1..=3 {
            let mut runner = TestRunner::new(seeded(1));
            let drawn = std::iter::repeat_with(|| layers(count, 12).new_tree(&mut runner).unwrap().current());
            let is_hard = |graphs: &Vec<Graph>| Cascade::new(graphs.clone()).census.largest >= 7;
            let ratio = |graphs: Vec<Graph>| area(&graphs, *attacker) / least_area(&graphs, *attacker);
            let ratios: Vec<f64> = drawn.filter(is_hard).take(40).map(ratio).collect();
            let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
            println!("case {case}, {count} layers: {mean:.4} of the optimum");
            assert!(ratios.iter().all(|&ratio| ratio >= 1.0) && mean < 1.02, "{case}, {count}: {ratios:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_plan_has_the_area_of_its_curve(graphs in (1usize..4).prop_flat_map(|count| layers(count, 40)), seed: u64) {
        let order = Seed(seed).permutation(graphs[0].node_count());
        let costs: Vec<u32> = order.iter().map(|rank| rank % 5 + 1).collect();
        let is_open = |node: Node| u64::from(node) >= seed % 16;
        let target = Target::new(graphs.clone(), (0..).zip(&costs).map(|(node, &cost)| is_open(node).then_some(cost)).collect());
        let mut plan = target.plan(order);
        plan.order.retain(|&node| is_open(node));
        let largest = attack_curves(&graphs, &plan.order, &Silent).unwrap().largest;
        let (first, floor) = (u64::from(largest[0]), u64::from(largest[plan.strikes]));
        let all = u64::from(costs.iter().sum::<u32>());
        let sum = plan.area + floor + if floor > 1 { floor * all } else { 0 } - first;
        prop_assert_eq!(AttackSummary::new(&largest, &plan.order, &costs).area, sum as f64 / (first * all) as f64);
    }

    #[test]
    fn the_search_never_does_less_harm_than_the_degree_attack(
        graphs in (1usize..4).prop_flat_map(|count| layers(count, 60)),
        protected in 0u32..20,
        is_dear: bool,
    ) {
        let protected: Vec<Node> = graphs[0].nodes().take(protected as usize).collect();
        let cost = if is_dear { Cost::Degree } else { Cost::Unit };
        let attacker = Attacker { effort: Effort::Fast, cost, protected: &protected, ..dismantler() };
        let by_degree = Attacker { strategy: Strategy::Degree, ..attacker };
        prop_assert!(area(&graphs, attacker) <= area(&graphs, by_degree));
    }
}

/// Two random halves of 200 nodes each, which only the nodes 400 to 402 join.
fn dumbbell(seed: Seed) -> Graph {
    let mut rng = seed.rng();
    let mut edges: Vec<Edge> = (0..400).map(|node| [node, node / 200 * 200 + (node + 1) % 200]).collect();
    edges.extend((0..1600).map(|index| [(); 2].map(|()| index % 2 * 200 + rng.random_range(0..200))));
    edges.extend((0..12).map(|index| [400 + index % 3, index % 2 * 200 + index]));
    Graph::from_edges(403, &edges)
}

#[test]
fn a_planted_separator_is_found() {
    let is_found = |&seed: &u64| {
        let mut found = separator(&dumbbell(Seed(seed)), &[Some(1); 403], 0.2, &mut Seed(seed).rng());
        found.sort_unstable();
        found == [400, 401, 402]
    };
    let found = (0..40).filter(is_found).count();
    assert!(found >= 30, "{found} of 40");
}

#[test]
fn annealing_finds_the_harm_of_cascades() {
    let mut rng = Seed(0).rng();
    let mut random = || {
        Graph::from_edges(400, &Vec::from_iter((0..1200).map(|_| [(); 2].map(|()| rng.random_range(0..400)))))
    };
    let graphs = [random(), random()];
    let [annealed, fast] =
        [Effort::Default, Effort::Fast].map(|effort| area(&graphs, Attacker { effort, ..dismantler() }));
    let by_degree = area(&graphs, Attacker { strategy: Strategy::Sum, ..dismantler() });
    assert!(annealed < 0.95 * fast && annealed < 0.85 * by_degree, "{annealed}, {fast}, {by_degree}");
}

#[test]
fn the_order_does_not_depend_on_threads() {
    let graphs = [dumbbell(Seed(1)), dumbbell(Seed(2))];
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| dismantler().order(&graphs, Run::default()).unwrap())
    });
    assert_eq!(one, three);
}

#[test]
fn the_search_can_be_cancelled() {
    struct Cancel;
    impl Progress for Cancel {
        fn begin(&self, _stage: &str, _steps: u64) {}

        fn advance(&self, _steps: u64) -> Result<()> {
            Err(Error::Cancelled)
        }
    }
    let run = Run { progress: &Cancel, ..Default::default() };
    assert!(matches!(dismantler().order(&[dumbbell(Seed(0))], run), Err(Error::Cancelled)));
}
