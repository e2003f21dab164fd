//! The `mutual` command and the clustering β.

mod common;

use common::{Scratch, duplexes, shared, tsv_rows};
use serde_json::{Value, json};

/// Three layers on a to e. All have the triangle a b c; f is linked in the first alone.
const SMALL: &str = "1 a b 1\n1 b c 1\n1 a c 1\n1 c d 1\n1 d e 1\n1 c e 1\n1 e f 1\n\
                     2 a b 1\n2 b c 1\n2 a c 1\n2 c d 1\n2 a e 1\n\
                     3 a b 1\n3 b c 1\n3 a c 1\n3 b d 1\n3 a e 1\n";

fn small() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("small.edges", SMALL);
    scratch
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

#[test]
fn a_pair_has_the_figures_worked_out_by_hand() {
    let study = small().json(&["mutual", "small.edges", "--layers", "1,2"]);
    let (set, mutual) = (&study["sets"][0], &study["sets"][0]["mutual"]);
    assert_eq!((&set["layers"], &set["nodes"]), (&json!(["1", "2"]), &json!(5)));
    let expected = [
        ("edges", 4.0),
        ("mean_degree", 1.6),
        ("clustering", 7.0 / 9.0),
        ("clustering_all", 7.0 / 15.0),
        ("edge_overlap", 4.0 / 7.0),
        ("triangle_overlap", 0.5),
        ("giant_nodes", 4.0),
    ];
    for (figure, value) in expected {
        assert!((number(&mutual[figure]) - value).abs() < 1e-12, "{figure}: {}", mutual[figure]);
    }
    assert_eq!(mutual["clustering_beta"]["verdict"], "no_geometry");
    assert!(study["note"].as_str().unwrap().contains("only 5 nodes"));
}

#[test]
fn named_layers_are_one_set_unless_pairs_are_asked_for() {
    let scratch = small();
    let mutual_edges = |arguments: &[&str]| -> Vec<String> {
        let table = scratch.run(&[&["mutual", "small.edges", "--min-nodes", "5"], arguments].concat());
        let rows = tsv_rows(&table).into_iter().filter(|row| row["graph"] == "mutual");
        rows.map(|row| format!("{}: {}", row["layers"], row["edges"])).collect()
    };
    assert_eq!(mutual_edges(&["--layers", "1,2,3"]), ["1+2+3: 3"]);
    assert_eq!(mutual_edges(&[]), ["1+2: 4", "1+3: 3", "2+3: 4"]);
    assert_eq!(mutual_edges(&["--layers", "1,2,3", "--each-pair"]), mutual_edges(&[]));
}

#[test]
fn the_mutual_graph_is_written_out() {
    let scratch = small();
    scratch.run(&["mutual", "small.edges", "--layers", "2,3", "--graph", "mutual.edges"]);
    assert_eq!(scratch.read("mutual.edges"), "# layer u v w\n1 a b 1\n1 a c 1\n1 a e 1\n1 b c 1\n");
}

#[test]
fn what_cannot_be_done_is_refused_with_a_reason() {
    let scratch = small();
    let refusal = |arguments: &[&str]| scratch.fail(&[&["mutual", "small.edges"], arguments].concat());
    assert!(refusal(&[]).contains("--min-nodes 5"));
    assert!(refusal(&["--layers", "1"]).contains("at least 2 layers"));
    assert!(refusal(&["--rewirings", "1000000000"]).contains("at most 100000"));
    assert!(refusal(&["--layers", "1,2", "--graph", "out", "-o", "./out"]).contains("the same file"));
    refusal(&["--layers", "1,2", "--graph", "small.edges"]);
    assert_eq!(scratch.read("small.edges"), SMALL);
    scratch.write("apart.edges", "1 a b 1\n2 c d 1\n");
    assert!(scratch.fail(&["mutual", "apart.edges", "--layers", "1,2"]).contains("no two nodes"));
}

#[test]
fn correlated_layers_amplify_geometry_on_any_number_of_threads() {
    let scratch = Scratch::new();
    let model = "generate gmm --nodes 600 --beta 0.8 --mean-degree 40 --kappa equal --g 1 --nu 1 -o planted";
    scratch.run(&model.split(' ').collect::<Vec<_>>());
    let study = |threads| {
        scratch.json(&["mutual", "planted/multiplex.edges", "--rewirings", "5", "--threads", threads])
    };
    let on_one = study("1");
    assert_eq!(on_one, study("3"));
    let mutual = &on_one["sets"][0]["mutual"];
    assert!((number(&mutual["layers"][0]["beta"]) - 0.8).abs() < 0.06, "{mutual}");
    assert!(number(&mutual["clustering_beta"]["low"]) > 1.0, "{mutual}");
    // Two independent random graphs of mean degree k share k²/N links a node.
    let rewired = &mutual["rewired"]["mean_degree"];
    assert!((number(&rewired["mean"]) / (1600.0 / 600.0) - 1.0).abs() < 0.1, "{rewired}");
    assert!(number(&rewired["z"]) > 10.0);
}

#[test]
fn real_duplexes_have_the_figures_of_the_table() {
    let scratch = Scratch::new();
    for row in duplexes() {
        let layers = format!("{},{}", row["layer_a"], row["layer_b"]);
        let study = scratch.json(&["mutual", &row["file"], "--layers", &layers, "--rewirings", "0"]);
        let mutual = &study["sets"][0]["mutual"];
        let found = [
            ("nodes", &study["sets"][0]["nodes"]),
            ("mutual_edges", &mutual["edges"]),
            ("mutual_mean_degree", &mutual["mean_degree"]),
            ("mutual_clustering", &mutual["clustering"]),
            ("clustering_a", &mutual["layers"][0]["clustering"]),
            ("clustering_b", &mutual["layers"][1]["clustering"]),
        ];
        for (column, value) in found {
            let expected: f64 = row[column].parse().unwrap();
            assert!((number(value) - expected).abs() < 1e-6, "{} {column}: {value}", row["id"]);
        }
    }
}

#[test]
fn the_clustering_beta_is_mercators_where_that_is_below_four() {
    let Some(baselines) = shared("embedding/baselines.tsv") else { return };
    let scratch = Scratch::new();
    let rows = tsv_rows(&std::fs::read_to_string(baselines).unwrap());
    for row in rows.iter().filter(|row| row["tool"] == "mercator") {
        let theirs: f64 = row["beta"].parse().unwrap();
        if theirs < 4.0 {
            // The mutual graph of a network and its copy is that network.
            let original = shared(&format!("embedding/{}.edge", row["network"])).unwrap();
            scratch.write("copy.edge", std::fs::read(&original).unwrap());
            let study = scratch.json(&["mutual", &original, "copy.edge", "--rewirings", "0"]);
            let ours = number(&study["sets"][0]["mutual"]["beta"]);
            assert!((ours / theirs - 1.0).abs() < 0.1, "{}: {ours} for {theirs}", row["network"]);
        }
    }
}
