//! The `predict` command.

mod common;

use std::collections::HashSet;

use common::{Scratch, shared, tsv_rows};

const INPUT: &str = "model/multiplex.edges";

fn planted() -> Scratch {
    let scratch = Scratch::new();
    scratch.run(&words("generate gmm --nodes 200 --beta 2.5,2.5 --mean-degree 8 --g 1 --nu 0.9 -o model"));
    scratch
}

fn words(text: &str) -> Vec<&str> {
    text.split(' ').collect()
}

fn predict<'a>(input: &'a str, options: &'a str) -> Vec<&'a str> {
    [vec!["predict", input, "--effort", "fast"], words(options)].concat()
}

#[test]
fn the_listed_links_are_new_distinct_and_best_first() {
    let scratch = planted();
    let table = scratch.run(&predict(INPUT, "--layers 2,1 --top 300"));
    assert!(table.starts_with("source\ttarget\tprobability\n"));
    let (rows, edges) = (tsv_rows(&table), scratch.read(INPUT));
    let edges = edges.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let mut seen: HashSet<_> = edges.filter(|edge| edge[0] == "2").map(|edge| (edge[1], edge[2])).collect();
    for row in &rows {
        let (a, b) = (row["source"].as_str(), row["target"].as_str());
        assert!(seen.insert((a, b)) && !seen.contains(&(b, a)), "{a} {b}");
    }
    let chances: Vec<f64> = rows.iter().map(|row| row["probability"].parse().unwrap()).collect();
    assert_eq!(chances.len(), 300);
    assert!(chances.is_sorted_by(|a, b| a >= b) && chances[0] < 1.0 && chances[299] > 0.0);

    let (a, b) = (&rows[0]["source"], &rows[0]["target"]);
    let chosen =
        tsv_rows(&scratch.run(&predict(INPUT, &format!("--layers 2,1 --top 3 --nodes {a},{b},{a}"))));
    assert_eq!(chosen.iter().map(|row| &row["source"]).collect::<Vec<_>>(), [a, a, a, b, b, b]);
    assert_eq!((&chosen[0], &chosen[3]["target"]), (&rows[0], a));
}

#[test]
fn links_of_other_layers_are_marked_or_left_out() {
    let scratch = planted();
    let known = |options: &str| {
        let found = scratch.json(&predict(INPUT, options));
        let links = found["links"].as_array().unwrap();
        assert_eq!(links.len(), 100);
        links.iter().filter(|link| link["layers"] == serde_json::json!(["2"])).count()
    };
    // The second layer is not chosen to help, and still counts.
    assert!(known("--layers 1") > 10);
    assert_eq!((known("--layers 1 --novel"), known("--layers 1,2 --novel")), (0, 0));
}

#[test]
fn candidates_get_the_probabilities_of_the_list_in_their_own_order() {
    let scratch = planted();
    let (top, edges) = (tsv_rows(&scratch.run(&predict(INPUT, "--top 50"))), scratch.read(INPUT));
    let edge = words(edges.lines().find(|line| line.starts_with("1 ")).unwrap());
    let pair = |row: usize| format!("{},{}\n", top[row]["target"], top[row]["source"]);
    scratch.write(
        "pairs.csv",
        format!("Source,Target\n{}nobody,1\n{},{}\n{}", pair(49), edge[1], edge[2], pair(0)),
    );
    let rows = tsv_rows(&scratch.run(&predict(INPUT, "--candidates pairs.csv")));
    let chance = |row: &std::collections::HashMap<String, String>| {
        row.get("probability").and_then(|it| it.parse::<f64>().ok())
    };
    assert_eq!(Vec::from_iter(rows.iter().map(chance)), [chance(&top[49]), None, Some(1.0), chance(&top[0])]);
    scratch.write("strangers.txt", "a b\n");
    assert!(scratch.fail(&predict(INPUT, "--candidates strangers.txt")).contains("no candidate joins"));
}

#[test]
fn threads_and_the_order_of_lines_change_nothing() {
    let scratch = planted();
    scratch.write("reversed.edges", scratch.read(INPUT).lines().rev().collect::<Vec<_>>().join("\n"));
    for job in ["--layers 1,2 --json", "--layers 1,2 --json --evaluate --splits 2"] {
        let one = scratch.run(&predict(INPUT, &format!("{job} --threads 1")));
        assert_eq!(one, scratch.run(&predict("reversed.edges", &format!("{job} --threads 3"))));
    }
}

#[test]
fn nodes_outside_the_giant_component_are_covered() {
    let scratch = planted();
    scratch.write("more.edges", scratch.read(INPUT) + "1 x y 1\n1 y z 1\n2 x z 1\n2 x w 1\n");
    let rows = tsv_rows(&scratch.run(&predict("more.edges", "--nodes x --top 1")));
    assert_eq!(rows[0]["target"], "z");
    assert!(scratch.fail(&predict("more.edges", "--nodes w")).contains("\"w\" has no edge in layer 1"));
}

#[test]
fn wrong_requests_are_refused() {
    let scratch = planted();
    for (options, reason) in [
        ("--top 0", "--top must be from 1"),
        ("--missing 0.9", "from 0.01 to 0.5, not 0.9"),
        ("--missing NaN", "from 0.01 to 0.5, not NaN"),
        ("--replicates 0", "from 1 to 100, not 0"),
        ("--evaluate --splits 0", "from 1 to 100, not 0"),
        ("--nodes nobody", "no node \"nobody\""),
        ("--layers 7", "7"),
    ] {
        assert!(scratch.fail(&predict(INPUT, options)).contains(reason), "{options}");
    }
    scratch.write("tiny.edges", "a b\nb c\n");
    assert!(scratch.fail(&predict("tiny.edges", "--top 1")).contains("needs at least 20"));
    scratch.write("pairs.edges", (0..30).map(|pair| format!("a{pair} b{pair}\n")).collect::<String>());
    assert!(scratch.fail(&predict("pairs.edges", "--evaluate")).contains("too sparse to evaluate"));
}

#[test]
fn the_connectome_is_predicted_better_than_by_any_rival() {
    let Some(path) = shared("data/multiplex/celegans_connectome/celegans_connectome_multiplex.edges") else {
        return;
    };
    let found = Scratch::new().json(&predict(&path, "--layers 2,3 --evaluate --splits 2"));
    let scores = found["scores"].as_array().unwrap();
    let precisions: Vec<f64> =
        scores.iter().map(|score| score["average_precision"].as_f64().unwrap()).collect();
    assert_eq!((scores.len(), &scores[0]["method"]), (10, &"multiplex".into()));
    assert!(precisions[1..].iter().all(|rival| precisions[0] > 1.5 * rival), "{precisions:?}");
}

#[test]
fn analyze_keeps_routing_predictions_and_uncertainty() {
    let scratch = planted();
    let summary = scratch.json(&["analyze", INPUT, "--replicates", "2", "--nulls", "4", "-o", "out"]);
    let (pair, detail) = (&summary["pairs"][0], scratch.read("out/pair-1-2/detail.json"));
    assert!(pair["routing"]["mutual"]["success"].as_f64().unwrap() > 0.8);
    let detail: serde_json::Value = serde_json::from_str(&detail).unwrap();
    for layer in 0..2 {
        assert_eq!(detail["predictions"][layer].as_array().unwrap().len(), 20);
        assert_eq!(pair["nodes"], detail["uncertainty"][layer].as_array().unwrap().len());
    }
}
