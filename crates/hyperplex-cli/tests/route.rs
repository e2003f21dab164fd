//! The `route` and `uncertainty` commands.

mod common;

use common::{Scratch, tsv_rows};

fn words(text: &str) -> Vec<&str> {
    text.split(' ').collect()
}

/// Five nodes in order on a rim. In layer 1 the neighbour of a that is nearest to c is the dead end b.
fn rim() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("rim.edges", "1 a b 1\n1 a e 1\n1 e d 1\n1 d c 1\n2 a e 1\n2 e d 1\n2 d b 1\n2 b c 1\n");
    scratch.write("rim.csv", "node,theta,radius\na,0.1,5\nb,1.2,5\nc,2.4,5\nd,3.7,5\ne,5.0,5\n");
    scratch
}

fn planted() -> Scratch {
    let scratch = Scratch::new();
    scratch.run(&words("generate gmm --nodes 300 --beta 2.5,2.5 --mean-degree 8 --g 1 -o model"));
    scratch
}

#[test]
fn a_message_that_is_lost_in_one_layer_arrives_by_both() {
    let found = rim().json(&words("route rim.edges --coords rim.csv rim.csv --from a --to c"));
    let expected = serde_json::json!([
        {"routing": "1", "arrives": false, "nodes": ["a", "b"], "layers": ["1"], "shortest": 3},
        {"routing": "2", "arrives": true, "nodes": ["a", "e", "d", "b", "c"], "layers": ["2", "2", "2", "2"], "shortest": 4},
        {"routing": "mutual", "arrives": true, "nodes": ["a", "b", "c"], "layers": ["1", "2"], "shortest": 2},
    ]);
    assert_eq!(found["paths"], expected);
}

#[test]
fn mutual_routing_beats_the_correlated_layers_for_any_threads() {
    let scratch = planted();
    let table = scratch.run(&words("route model/multiplex.edges --pairs 5000 --threads 1"));
    assert_eq!(table, scratch.run(&words("route model/multiplex.edges --pairs 5000 --threads 3")));
    let rows = tsv_rows(&table);
    assert_eq!(rows.iter().map(|row| &row["routing"]).collect::<Vec<_>>(), ["1", "2", "mutual"]);
    let success: Vec<f64> = rows.iter().map(|row| row["success"].parse().unwrap()).collect();
    assert!(success[0].min(success[1]) > 0.7 && success[2] > success[0].midpoint(success[1]), "{success:?}");
}

#[test]
fn wrong_requests_are_refused() {
    let scratch = rim();
    for (command, reason) in [
        ("route rim.edges --pairs 0", "number of pairs must be from 1"),
        ("route rim.edges --from a --to z", "no node \"z\""),
        ("route rim.edges --coords rim.csv", "one map per layer"),
        ("route rim.edges --coords rim.csv rim.csv --beta 2", "not embedded again"),
        ("uncertainty rim.edges --replicates 0", "from 1 to 1000, not 0"),
    ] {
        assert!(scratch.fail(&words(command)).contains(reason), "{command}");
    }
}

#[test]
fn a_misplaced_node_of_a_given_map_is_uncertain() {
    let scratch = planted();
    let uncertainty = |more: &str| {
        let command = format!("uncertainty model/multiplex.edges --layers 1 --replicates 3 {more}");
        tsv_rows(&scratch.run(&words(&command)))
    };
    let mut rows = uncertainty("--quiet");
    let number = |cell: &String| cell.parse::<f64>().unwrap();
    let surest = (0..rows.len()).min_by_key(|&row| (1e6 * number(&rows[row]["uncertainty"])) as u64).unwrap();
    let opposite = (number(&rows[surest]["theta"]) + std::f64::consts::PI) % std::f64::consts::TAU;
    rows[surest].insert("theta".into(), opposite.to_string());
    let lines: String = rows.iter().map(|row| format!("{},{}\n", row["node"], row["theta"])).collect();
    scratch.write("moved.csv", format!("node,theta\n{lines}"));
    let judged = uncertainty("--coords moved.csv");
    assert!(number(&rows[surest]["uncertainty"]) < 0.1 && number(&judged[surest]["uncertainty"]) > 2.5);
}
