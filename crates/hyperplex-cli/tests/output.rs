//! Without `--force`, a run never destroys a result that it does not make again.

mod common;

use std::fs::File;

use common::Scratch;

const ANALYZE: [&str; 7] =
    ["analyze", "three/multiplex.edges", "--effort=fast", "--nulls=1", "-o", "out", "-q"];

fn with_three_layers() -> Scratch {
    let scratch = Scratch::new();
    scratch.run(&["generate", "gmm", "--nodes=150", "--layers=3", "--mean-degree=12", "-o", "three"]);
    scratch
}

#[test]
fn other_pairs_and_other_formats_of_figures_stay() {
    let scratch = with_three_layers();
    scratch.run(&ANALYZE);
    let summary = scratch.read("out/summary.json");
    scratch.run(&["report", "out", "--figures", "pdf"]);
    assert!(["svg", "pdf"].iter().all(|end| scratch.path(&format!("out/figures/mutual.{end}")).exists()));

    let one_pair = [&ANALYZE[..], &["--layers", "1,2"]].concat();
    assert!(scratch.fail(&one_pair).contains("pair-1-3"));
    assert_eq!(scratch.read("out/summary.json"), summary);
    scratch.run(&[&ANALYZE[..], &["--seed", "1"]].concat());
    scratch.run(&[&one_pair[..], &["--force"]].concat());
    assert!(!scratch.path("out/pair-1-3").exists() && !scratch.path("out/figures/pair-1-3").exists());
}

#[test]
fn the_map_of_another_layer_stays() {
    let scratch = with_three_layers();
    let embed =
        |layers| ["embed", "three/multiplex.edges", "--effort=fast", "--layers", layers, "-o", "maps"];
    scratch.run(&embed("1,2"));
    assert!(scratch.fail(&embed("1,3")).contains("layer2.inf_coord"));
    assert!(scratch.path("maps/layer2.inf_coord").exists());
}

#[test]
fn a_converted_network_is_replaced_neither_by_a_table_nor_by_itself() {
    let scratch = with_three_layers();
    scratch.run(&["convert", "three/multiplex.edges", "-o", "own.edges"]);
    let network = scratch.read("own.edges");
    assert!(scratch.fail(&["attack", "three/multiplex.edges", "-o", "own.edges"]).contains("--force"));
    let piped = std::process::Command::new(env!("CARGO_BIN_EXE_hyperplex"))
        .args(["convert", "-", "--layers", "1", "-o"])
        .arg(scratch.path("own.edges"))
        .stdin(File::open(scratch.path("own.edges")).unwrap())
        .output();
    assert!(String::from_utf8(piped.unwrap().stderr).unwrap().contains("is an input"));
    assert_eq!(scratch.read("own.edges"), network);
}

#[test]
fn a_shard_of_an_edited_sweep_takes_away_the_old_table() {
    let scratch = Scratch::new();
    scratch.write("spec.toml", "seeds = 2\n[fixed]\nnodes = 100");
    scratch.run(&["sweep", "spec.toml", "-o", "out"]);
    scratch.write("spec.toml", "seeds = 2\n[fixed]\nnodes = 120");
    scratch.run(&["sweep", "spec.toml", "-o", "out", "--shard", "0/2"]);
    assert!(!scratch.path("out/sweep.tsv").exists());
    scratch.run(&["sweep", "spec.toml", "-o", "out", "--shard", "1/2"]);
    assert!(scratch.path("out/sweep.tsv").exists());
}
