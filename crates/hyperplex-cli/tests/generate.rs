//! `generate`, `demo`, and the example that comes from them.

mod common;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use common::{Scratch, tsv_rows};

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn edges(text: &str) -> BTreeSet<[&str; 3]> {
    text.lines().map(words).map(|line| [line[0], line[1], line[2]]).collect()
}

#[test]
fn a_multiplex_is_written_with_a_map_for_each_layer() {
    let scratch = Scratch::new();
    let line =
        "generate gmm --nodes 5e3 --beta 0,1,inf --gamma 3 --mean-degree 8,12,6 --g 0.5 --nu 0.2,0.9 -o out";
    let summary = tsv_rows(&scratch.run(&words(line)));
    let read = scratch.json(&words("info out/multiplex.edges"));
    for (index, (beta, mean_degree)) in [("0", 8.0), ("1", 12.0), ("inf", 6.0)].into_iter().enumerate() {
        assert_eq!(read["layers"][index]["edges"].to_string(), summary[index]["edges"]);
        assert!((summary[index]["mean_degree"].parse::<f64>().unwrap() / mean_degree - 1.0).abs() < 0.03);
        let map = scratch.read(&format!("out/layer{}.inf_coord", index + 1));
        assert_eq!(words(map.lines().nth(8).unwrap()).last(), Some(&beta));
        assert_eq!(map.lines().filter(|line| !line.starts_with('#')).count(), 5000);
    }
    scratch.run(&words("generate s1 -o out --force"));
    assert!(!scratch.path("out/layer2.inf_coord").exists(), "a folder never mixes two runs");
}

#[test]
fn the_seed_alone_decides_the_files() {
    let scratch = Scratch::new();
    let files = |options: &str| {
        scratch.run(&words(&format!("generate mgmm --nodes 10000 --h 0.7 --nu 0.5 -o out {options}")));
        ["multiplex.edges", "layer2.inf_coord"].map(|name| scratch.read(&format!("out/{name}")))
    };
    let first = files("--threads 1");
    assert!(first == files("--threads 3") && first != files("--seed 1"));
}

#[test]
fn maps_at_zero_temperature_give_their_network_back() {
    let scratch = Scratch::new();
    scratch.run(&words("generate gmm --nodes 400 --temperature 0 --g 0.5 -o out"));
    scratch.run(&words("generate map --coords out/layer1.inf_coord out/layer2.inf_coord -o out"));
    assert_eq!(scratch.read("out/sample1.edges"), scratch.read("out/multiplex.edges"));
}

#[test]
fn rewired_copies_differ_and_keep_every_degree() {
    let scratch = Scratch::new();
    scratch.run(&words("generate gmm --nodes 400 -o out"));
    scratch.run(&words("generate rewire out/multiplex.edges --samples 2 -o out"));
    let texts = ["multiplex", "rewired1", "rewired2"].map(|name| scratch.read(&format!("out/{name}.edges")));
    let networks = texts.each_ref().map(|text| edges(text));
    let degrees = networks.each_ref().map(|network| {
        let mut degrees = BTreeMap::new();
        for &[layer, a, b] in network {
            [a, b].into_iter().for_each(|end| *degrees.entry((layer, end)).or_insert(0) += 1);
        }
        degrees
    });
    for copy in 1..3 {
        assert_eq!(degrees[copy], degrees[0]);
        assert!(networks[copy].intersection(&networks[copy - 1]).count() < networks[0].len() / 4);
    }
}

#[test]
fn impossible_parameters_leave_nothing_behind() {
    let scratch = Scratch::new();
    for (options, expected) in [
        ("gmm --g -0.5", "g must be from 0 to 1, not -0.5"),
        ("s1 --gamma 2 --kappa pareto", "gamma must exceed 2"),
        ("s1 --nodes 100 --mean-degree 99", "below N − 1 = 99, not 99"),
        ("s1 --nodes 1e8 --mean-degree 1e4", "must fit in memory"),
        ("map", "--coords"),
    ] {
        let message = scratch.fail(&words(&format!("generate {options} -o out")));
        assert!(message.contains(expected), "{message}");
        assert!(!scratch.path("out").exists());
    }
}

#[test]
fn the_example_comes_from_its_documented_command() {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    let manual = fs::read_to_string(examples.join("README.md")).unwrap();
    let line = manual.lines().find_map(|line| line.trim().strip_prefix("hyperplex generate")).unwrap();
    let scratch = Scratch::new();
    scratch.run(&words(&format!("generate {line}")));
    let example = fs::read_to_string(examples.join("clans.edges")).unwrap();
    assert!(edges(&scratch.read("planted/multiplex.edges")) == edges(&example));
}

#[test]
fn the_demo_finds_the_planted_clans() {
    let scratch = Scratch::new();
    let pair = &scratch.json(&["demo"])["pairs"][0];
    assert!(
        pair["nmi"]["value"].as_f64().unwrap() > 0.5 && pair["m"]["low"].as_f64().unwrap() > 0.3,
        "{pair}"
    );
    assert!(
        ["summary.json", "planted/multiplex.edges"]
            .iter()
            .all(|name| scratch.path("hyperplex-demo").join(name).exists())
    );
    let quick = ["--replicates", "1", "--nulls", "2", "--rewirings", "0", "--force"];
    scratch.run(
        &[&["analyze", "hyperplex-demo/planted/multiplex.edges", "-o", "hyperplex-demo"], &quick[..]]
            .concat(),
    );
    assert!(scratch.path("hyperplex-demo/planted/layer1.inf_coord").exists());
}
