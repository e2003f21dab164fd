//! Reading real files, `info`, `convert`, and the safety of outputs.

mod common;
mod inputs;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::process::{Command, Stdio};

use common::{Scratch, duplexes, shared};
use serde_json::{Value, json};

const DUPLEX: &str = "source,target,layer\n007,7,rail\n7,\"é, #1\",rail\n007,=1+1,road\n";

fn layer_sizes(info: &Value) -> Vec<[u64; 2]> {
    let size = |layer: &Value| ["nodes", "edges"].map(|key| layer[key].as_u64().unwrap());
    info["layers"].as_array().unwrap().iter().map(size).collect()
}

#[test]
fn info_gives_the_sizes_of_table_s1() {
    let mut infos = BTreeMap::new();
    for row in duplexes() {
        let info =
            infos.entry(row["file"].clone()).or_insert_with(|| Scratch::new().json(&["info", &row["file"]]));
        let number = |key: &str| row[key].parse::<u64>().unwrap();
        let mut layers = [(number("layer_a"), number("edges_a")), (number("layer_b"), number("edges_b"))];
        layers.sort_unstable();
        let (ids, edges) = (layers.map(|layer| layer.0.to_string()), layers.map(|layer| layer.1));
        let expected = json!({"layers": ids, "nodes": number("nodes"), "edges": edges});
        assert!(info["pairs"].as_array().unwrap().contains(&expected), "{}: {expected}", row["id"]);
    }
}

#[test]
fn published_edge_files_give_the_counts_of_a_literal_reading() {
    let Some(root) = shared("data/multiplex") else { return };
    for folder in fs::read_dir(root).unwrap().map(|entry| entry.unwrap().path()) {
        let mut files = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
        let Some(file) =
            files.find(|file| file.to_str().unwrap().trim_end_matches(".txt").ends_with("edges"))
        else {
            continue;
        };
        let mut layers: BTreeMap<u64, BTreeSet<[u64; 2]>> = BTreeMap::new();
        for line in fs::read_to_string(file).unwrap().lines() {
            let ids: Vec<u64> = line.split(' ').take(3).map(|id| id.parse().unwrap()).collect();
            if ids[1] != ids[2] {
                layers.entry(ids[0]).or_default().insert([ids[1].min(ids[2]), ids[1].max(ids[2])]);
            }
        }
        let size = |edges: &BTreeSet<[u64; 2]>| {
            [edges.iter().flatten().collect::<BTreeSet<_>>().len() as u64, edges.len() as u64]
        };
        let info = Scratch::new().json(&["info", folder.to_str().unwrap()]);
        assert_eq!(layer_sizes(&info), layers.values().map(size).collect::<Vec<_>>(), "{}", folder.display());
    }
}

#[test]
fn samples_of_every_format_open_with_no_flag() {
    // Nodes, layers and links, as counted independently in Python.
    for (name, expected) in [
        ("formats/graphml", [15, 2, 35]),
        ("formats/mpx/florentine.mpx", [15, 2, 35]),
        ("formats/mpx/aucs.mpx", [61, 5, 620]),
        ("formats/infomap/multilayer.net", [5, 2, 6]),
        ("formats/infomap/multilayer_intra_inter.net", [5, 2, 6]),
        ("formats/muxviz_extended/general_multilayer.edges", [20, 32, 629]),
        ("formats/muxviz_starwars", [91, 6, 495]),
        ("formats/muxviz_starwars/StarWars_episode4.edges", [21, 1, 60]),
        ("formats/netzschleuder_london", [369, 3, 441]),
        ("multiplex/malaria_var_genes", [307, 9, 35306]),
    ] {
        let Some(path) = shared(&format!("data/{name}")) else { return };
        let info = Scratch::new().json(&["info", &path]);
        let sizes = layer_sizes(&info);
        let links = sizes.iter().map(|size| size[1]).sum();
        assert_eq!([info["nodes"].as_u64().unwrap(), sizes.len() as u64, links], expected, "{name}");
    }
}

#[test]
fn conversion_keeps_names_layers_and_labels() {
    let scratch = Scratch::new();
    scratch.write("in.csv", DUPLEX);
    scratch.write("named.edges", "1 5 6 1\n2 6 7 1\n");
    scratch.write("named_layers.txt", "layerID layerLabel\n1 the tube\n2 bus\n");
    scratch.write("named_nodes.txt", "nodeID nodeLabel\n5 Bank\n6 \"Bow\n7 Oval\n");
    for input in ["in.csv", "named.edges"] {
        let original = scratch.json(&["info", input]);
        for output in ["out.edges", "out.csv", "out.mpx", "out.graphml", "packed.csv.gz"] {
            scratch.run(&["convert", input, "-o", output]);
            let copy = scratch.json(&["info", output]);
            ["hash", "layers", "pairs"]
                .iter()
                .for_each(|key| assert_eq!(copy[key], original[key], "{output}"));
        }
    }
    assert_eq!(
        scratch.run(&["convert", "out.edges", "--node-labels", "--layers", "THE TUBE"]).lines().last(),
        Some("1 Bank \"\"\"Bow\" 1")
    );
    assert!(scratch.fail(&["convert", "in.csv", "-o", "out.edges"]).contains("out_layers.txt"));
    scratch.run(&["convert", "in.csv", "-o", "out.edges", "--force"]);
    assert!(!scratch.path("out_layers.txt").exists(), "it would mislabel the new file");
    assert!(scratch.run(&["convert", "in.csv", "--to", "csv"]).contains("\"'=1+1\""));
}

#[test]
fn one_file_per_layer_a_folder_and_standard_input_agree() {
    let scratch = Scratch::new();
    scratch.write("layers/layer2.txt", "a b 3\nb c 1\n");
    scratch.write("layers/layer10.csv", "from,to\na,c\n");
    let expected = "# layer u v w\n1 a b 3\n1 b c 1\n2 a c 1\n";
    assert_eq!(scratch.run(&["convert", "layers/layer2.txt", "layers/layer10.csv"]), expected);
    assert_eq!(scratch.run(&["convert", "layers"]), expected);
    scratch.command(&["convert", "-"]).write_stdin(expected).assert().success().stdout(expected);
    assert!(scratch.fail(&["info", "layers", "--layers", "3"]).contains("1 (layer2), 2 (layer10)"));
}

#[test]
fn nothing_of_the_users_is_overwritten_unasked() {
    let scratch = Scratch::new();
    scratch.write("in.csv", DUPLEX);
    scratch.write("mine.csv", "my notes");
    scratch.write("bad.csv", "from,to\na,b\nb,c\nd\n");
    assert!(scratch.fail(&["convert", "in.csv", "-o", "./in.csv"]).contains("is an input"));
    assert!(scratch.fail(&["convert", "in.csv", "-o", "mine.csv"]).contains("--force"));
    assert!(scratch.fail(&["convert", "bad.csv", "-o", "mine.csv", "--force"]).contains("bad.csv:4: "));
    assert_eq!([scratch.read("in.csv"), scratch.read("mine.csv")], [DUPLEX, "my notes"]);
    scratch.run(&["convert", "in.csv", "-o", "mine.csv", "--force"]);
    scratch.run(&["convert", "in.csv", "-o", "mine.csv", "--layers", "road"]);
    assert_eq!(scratch.read("mine.csv").lines().count(), 2);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let scratch = Scratch::new();
    scratch.write("in.txt", (0..50_000).map(|node| format!("{node} {}\n", node + 1)).collect::<String>());
    let mut command = Command::new(env!("CARGO_BIN_EXE_hyperplex"));
    command
        .args(["convert", "--quiet"])
        .arg(scratch.path("in.txt"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
