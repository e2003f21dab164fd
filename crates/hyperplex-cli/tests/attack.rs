//! The `attack` command.

mod common;

use common::{Scratch, duplexes, shared, tsv_rows};

/// A path a b c d e, and a star around c. The node f is linked in the star alone.
const DUPLEX: &str = "1 a b 1\n1 b c 1\n1 c d 1\n1 d e 1\n2 c a 1\n2 c b 1\n2 c d 1\n2 c e 1\n2 c f 1\n";

fn duplex() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("duplex.edges", DUPLEX);
    scratch
}

fn column(table: &str, name: &str) -> Vec<f64> {
    tsv_rows(table).iter().map(|row| row[name].parse().unwrap()).collect()
}

#[test]
fn losing_the_hub_shatters_the_duplex() {
    let table = duplex().run(&["attack", "duplex.edges"]);
    assert!(table.starts_with("removed\tcomponents\tlargest\tmean_size\n"));
    assert_eq!(column(&table, "removed"), [0.0, 1.0, 2.0, 3.0, 4.0, 5.0]);
    assert_eq!(column(&table, "components"), [1.0, 4.0, 3.0, 2.0, 1.0, 0.0]);
    assert_eq!(column(&table, "largest"), [5.0, 1.0, 1.0, 1.0, 1.0, 0.0]);
}

#[test]
fn an_order_may_be_partial_and_name_nodes_outside_the_component() {
    let scratch = duplex();
    scratch.write("order", "f\nb\ne\n");
    let run = scratch.command(&["attack", "duplex.edges", "--order", "order"]).assert().success();
    let [table, notes] =
        [&run.get_output().stdout, &run.get_output().stderr].map(|text| String::from_utf8_lossy(text));
    assert_eq!(column(&table, "largest"), [5.0, 3.0, 2.0]);
    assert!(notes.contains("Skipped 1 of the order's 3 nodes"), "{notes}");
}

#[test]
fn a_wrong_order_is_refused_with_its_line() {
    let scratch = duplex();
    for (order, place) in [("a\nb\na\n", "order:3"), ("a\nz\n", "order:2")] {
        scratch.write("order", order);
        assert!(scratch.fail(&["attack", "duplex.edges", "--order", "order"]).contains(place));
    }
    scratch.write("order", "f\n");
    assert!(
        scratch.fail(&["attack", "duplex.edges", "--order", "order"]).contains("none of the order's nodes")
    );
}

#[test]
fn the_summary_follows_costs_protection_and_the_nodes_attacked() {
    let scratch = duplex();
    scratch.write("duplex.edges", format!("{DUPLEX}1 x y 1\n2 x y 1\n"));
    scratch.write("hub", "node\nc\nf\n");
    scratch.write("core", "b\nc\nd\n");
    let summary = |options: &str| {
        let words = format!("attack duplex.edges --strategy dismantle --save-summary summary.csv {options}");
        scratch.run(&words.split_whitespace().collect::<Vec<_>>());
        scratch.read("summary.csv").lines().nth(1).unwrap().to_owned()
    };
    assert_eq!(summary(""), format!("5,5,{},1,1", 1.0 / 25.0));
    assert_eq!(summary("--all-nodes"), format!("8,5,{},1,1", (2.0 + 1.0) / 40.0));
    assert_eq!(summary("--protect hub"), format!("5,5,{},2,2", (3.0 + 1.0) / 25.0));
    assert_eq!(summary("--protect core"), format!("5,5,{},NA,NA", (4.0 + 4.0 * 3.0) / 25.0));
    // The hub costs 6 of 16. Its neighbours on the path cost 3 each, and the first takes two nodes away.
    assert_eq!(summary("--cost degree"), format!("5,5,{},2,2", (5.0 + 5.0 + 3.0 * 3.0 + 1.0) / 80.0));
    // The nodes of other layers are not under attack.
    scratch.write("duplex.edges", format!("{DUPLEX}1 x y 1\n2 x y 1\n3 x z 1\n"));
    assert_eq!(summary("--all-nodes --layers 1,2"), format!("8,5,{},1,1", (2.0 + 1.0) / 40.0));
}

#[test]
fn protected_nodes_stay_whatever_the_order() {
    let scratch = duplex();
    scratch.write("hub", "c\n");
    scratch.write("order", "c\na\n");
    let attack =
        |more: &[&str]| scratch.run(&[&["attack", "duplex.edges", "--protect", "hub"], more].concat());
    assert_eq!(column(&attack(&[]), "largest"), [5.0, 3.0, 1.0, 1.0, 1.0]);
    let replayed = attack(&["--order", "order", "--cost", "degree"]);
    assert_eq!((column(&replayed, "largest"), column(&replayed, "cost")), (vec![5.0, 4.0], vec![0.0, 0.125]));
}

#[test]
fn options_that_cannot_be_heeded_are_refused() {
    let scratch = duplex();
    scratch.write("typo", "a\nz\n");
    scratch.write("hub", "c\n");
    for (options, cause) in [
        ("--protect typo", "typo:2"),
        ("--effort fast", "--effort applies only to --strategy dismantle"),
        ("--save-order x.tsv --save-summary x.tsv", "name the same file"),
        ("--protect hub --save-order hub", "--force"),
    ] {
        let refusal = scratch.fail(&format!("attack duplex.edges {options}").split(' ').collect::<Vec<_>>());
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn dismantling_beats_the_best_published_attacks() {
    let Some(table) = shared("dismantling/table.tsv") else { return };
    let (scratch, rows) = (Scratch::new(), tsv_rows(&std::fs::read_to_string(table).unwrap()));
    for row in rows.iter().filter(|row| ["aarhus", "celegans", "fly12"].contains(&&*row["id"])) {
        let file = shared(&format!("dismantling/{}", row["file"])).unwrap();
        let options = ["--strategy", "dismantle", "--all-nodes", "--save-summary", "summary.tsv"];
        scratch.run(&[&["attack", &file, "--layers", &row["layers"]], &options[..]].concat());
        let [area, nodes] = ["area", "nodes"].map(|name| column(&scratch.read("summary.tsv"), name)[0]);
        let [best, their_nodes] = ["best_published", "nodes"].map(|name| row[name].parse::<f64>().unwrap());
        assert!(area * nodes < 0.85 * best * their_nodes, "{}: {area}", row["id"]);
    }
}

#[test]
fn every_strategy_on_three_layers_can_be_saved_and_replayed() {
    let scratch = Scratch::new();
    let model = "generate gmm --nodes 300 --beta 2,2,2 --gamma 2.6 --mean-degree 10 -o planted";
    scratch.run(&model.split(' ').collect::<Vec<_>>());
    let attack =
        |arguments: &[&str]| scratch.run(&[&["attack", "planted/multiplex.edges"], arguments].concat());
    let mut tables = Vec::new();
    for strategy in ["degree", "degree-fixed", "sum", "sum-fixed", "random", "dismantle"] {
        let table = attack(&["--strategy", strategy, "--save-order", "order", "--threads", "1"]);
        assert_eq!(table, attack(&["--order", "order"]));
        assert_eq!(table, attack(&["--strategy", strategy, "--threads", "3"]));
        assert!(!tables.contains(&table), "{strategy} repeats another strategy");
        tables.push(table);
    }
}

#[test]
fn real_duplexes_have_the_reference_curves() {
    let scratch = Scratch::new();
    for row in duplexes().iter().filter(|row| ["A12", "C23", "S13"].contains(&&*row["id"])) {
        let expected = |ending| shared(&format!("duplexes/expected/{}.{ending}", row["id"])).unwrap();
        let layers = format!("{},{}", row["layer_a"], row["layer_b"]);
        let table =
            scratch.run(&["attack", &row["file"], "--layers", &layers, "--order", &expected("order")]);
        let reference = std::fs::read_to_string(expected("attack.tsv")).unwrap();
        for name in ["removed", "components", "largest", "mean_size"] {
            let (ours, theirs) = (column(&table, name), column(&reference, name));
            assert_eq!(ours.len(), theirs.len());
            assert!(ours.iter().zip(&theirs).all(|(a, b)| (a - b).abs() < 1e-6), "{} {name}", row["id"]);
        }
    }
}
