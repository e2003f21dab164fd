//! `hyperplex analyze`, and reading its results back.

mod common;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use common::{Scratch, tsv_rows};
use hyperplex::commands::{Results, read_analysis};
use hyperplex::io::{OutputFolder, Overwrite};

const MAPS: [&str; 3] = ["--coords", "model/layer1.inf_coord", "model/layer2.inf_coord"];
const QUICK: [&str; 6] = ["--replicates", "2", "--nulls", "19", "--rewirings", "2"];

fn generated(model: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    scratch.run(&[&["generate"], model, &["--nodes", "400", "-o", "model"]].concat());
    scratch
}

fn analyze(scratch: &Scratch, input: &str, more: &[&str]) -> serde_json::Value {
    scratch.json(&[&["analyze", input], &QUICK[..], more].concat())
}

/// Every file below a folder, by its path within it.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            files.extend(contents(&entry.path()).into_iter().map(|(below, bytes)| (name.join(below), bytes)));
        } else {
            files.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    files
}

#[test]
fn m_and_r_are_the_largest_gaps_between_the_written_curves() {
    for (model, has_clans) in [(&["mgmm"][..], true), (&["gmm", "--g", "0.7"], false)] {
        let scratch = generated(model);
        let summary = analyze(&scratch, "model/multiplex.edges", &[&["-o", "out"], &MAPS[..]].concat());
        let figure = |name: &str, part: &str| summary["pairs"][0][name][part].as_f64().unwrap();
        assert!(if has_clans { figure("m", "value") > 0.7 } else { figure("m", "value") < 0.1 });
        for name in ["nmi", "m", "robustness"] {
            assert!(
                figure(name, "low") <= figure(name, "value") && figure(name, "value") <= figure(name, "high")
            );
        }
        for (name, curve, column) in [("m", "spectrum", "nmi"), ("robustness", "attack", "count")] {
            let rows = tsv_rows(&scratch.read(&format!("out/pair-1-2/{curve}.tsv")));
            let excess = rows.iter().map(|row| {
                row[&format!("null_{column}")].parse::<f64>().unwrap() - row[column].parse::<f64>().unwrap()
            });
            assert!((excess.fold(f64::MIN, f64::max) - figure(name, "value")).abs() < 1e-12);
        }
    }
}

#[test]
fn results_do_not_depend_on_threads_or_the_order_of_lines() {
    let scratch = generated(&["mgmm"]);
    let edges = scratch.read("model/multiplex.edges");
    let mut lines: Vec<&str> = edges.lines().collect();
    lines.sort_by_key(|line| line.chars().rev().collect::<String>());
    fs::create_dir(scratch.path("shuffled")).unwrap();
    scratch.write("shuffled/multiplex.edges", lines.join("\n"));
    let summary = analyze(&scratch, "model/multiplex.edges", &["-o", "one", "--threads", "1"]);
    analyze(&scratch, "shuffled/multiplex.edges", &["-o", "three", "--threads", "3"]);
    assert!(contents(&scratch.path("one")) == contents(&scratch.path("three")));
    assert!(summary["pairs"][0]["m"]["value"].as_f64().unwrap() > 0.5);
    assert!(scratch.path("one/pair-1-2/layer2.inf_coord").is_file());
}

#[test]
fn stored_results_read_back_exactly_and_damage_is_named() {
    let scratch = generated(&["mgmm"]);
    analyze(&scratch, "model/multiplex.edges", &["-o", "out"]);
    let mut copy = OutputFolder::new(scratch.path("copy"), &Overwrite::default()).unwrap();
    read_analysis(scratch.path("out")).unwrap().write(&mut copy).unwrap();
    copy.commit().unwrap();
    let original = contents(&scratch.path("out"));
    for (name, bytes) in
        contents(&scratch.path("copy")).into_iter().filter(|(name, _)| name.extension().is_some())
    {
        assert!(original[&name] == bytes, "{}", name.display());
    }

    let refusal = |name: &str, from: &str, to: &str| {
        scratch.write(name, scratch.read(name).replacen(from, to, 1));
        read_analysis(scratch.path("out")).unwrap_err().to_string()
    };
    assert!(
        refusal("out/pair-1-2/detail.json", "\"edges\":[[[", "\"edges\":[[[9999,1],[")
            .contains("does not fit")
    );
    assert!(refusal("out/summary.json", "\"format\": 2", "\"format\": 7").contains("it has format 7"));
}

#[test]
fn many_layers_give_the_largest_pairs_and_their_correlation() {
    let scratch = generated(&["mgmm", "--layers", "4"]);
    let maps = ["model/layer3.inf_coord", "model/layer4.inf_coord", "--pairs", "4", "-o", "out"];
    let summary = analyze(&scratch, "model/multiplex.edges", &[&MAPS[..], &maps].concat());
    assert_eq!(summary["m_robustness_correlation"]["count"], 4);
    assert!(summary["selection"].as_str().unwrap().contains("the 4 largest of the 6 pairs"));
    assert_eq!(tsv_rows(&scratch.read("out/summary.tsv")).len(), 4);
}

#[test]
fn a_tiny_duplex_with_awkward_layer_ids_is_analysed_when_asked() {
    let scratch = Scratch::new();
    let path = |layer: &'static str, step: usize| {
        (0..10).map(move |node| format!("{layer},{},{}\n", node * step % 11, (node + 1) * step % 11))
    };
    scratch.write(
        "tiny.csv",
        "layer,source,target\n".to_owned() + &path("../a", 1).chain(path("b/c", 3)).collect::<String>(),
    );
    assert!(scratch.fail(&["analyze", "tiny.csv", "-o", "out"]).contains("--min-nodes 11"));
    analyze(&scratch, "tiny.csv", &["--min-nodes", "11", "-o", "out"]);
    assert!(scratch.path("out/pair-..%2Fa-b%2Fc/layerb%2Fc.inf_coord").is_file());
}

#[test]
fn a_refused_run_leaves_earlier_results_as_they_were() {
    let scratch = generated(&["gmm"]);
    analyze(&scratch, "model/multiplex.edges", &[&["-o", "out"], &MAPS[..]].concat());
    let before = contents(&scratch.path("out"));
    scratch.write("short.inf_coord", scratch.read(MAPS[2]).lines().take(100).collect::<Vec<_>>().join("\n"));
    for (arguments, message) in [
        (&["--nulls", "0"][..], "the number of null draws must be from 1"),
        (&["--nulls", "2", "--replicates", "3"], "the number of null draws, 2, not 3"),
        (&["--coords", MAPS[1]], "one map per layer: 2 here, not 1"),
        (&["--coords", MAPS[1], "short.inf_coord"], "short.inf_coord"),
        (&["--method", "mercator", "--coords", MAPS[1], MAPS[2]], "given maps are not embedded again"),
    ] {
        let error = scratch.fail(&[&["analyze", "model/multiplex.edges", "-o", "out"], arguments].concat());
        assert!(error.contains(message), "{error}");
    }
    assert!(contents(&scratch.path("out")) == before);
}

#[test]
fn a_killed_run_resumes_with_the_same_bytes() {
    let scratch = Scratch::new();
    scratch.run(&["generate", "gmm", "--layers", "3", "--nodes", "200", "-o", "model"]);
    let command = |output| {
        [&["analyze", "model/multiplex.edges", "--effort", "fast", "-o", output], &QUICK[..]].concat()
    };
    scratch.run(&command("whole"));

    let kept = || {
        let files = fs::read_dir(scratch.path("out/.hyperplex-pairs")).into_iter().flatten().flatten();
        Vec::from_iter(files.filter(|file| file.file_name().len() == 32).map(|file| file.path()))
    };
    let mut process = std::process::Command::new(env!("CARGO_BIN_EXE_hyperplex"));
    let mut process = process.current_dir(scratch.path("")).args(command("out")).arg("-q").spawn().unwrap();
    while kept().len() < 2 {
        assert!(process.try_wait().unwrap().is_none(), "the run ended before two pairs were kept");
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    process.kill().and_then(|()| process.wait()).unwrap();
    let mut damaged = fs::read(&kept()[0]).unwrap();
    damaged[2000] ^= 1;
    fs::write(&kept()[0], damaged).unwrap();

    let notes = scratch.command(&command("out")).assert().success().get_output().stderr.clone();
    assert_eq!(String::from_utf8(notes).unwrap().matches("kept from a run that was stopped").count(), 1);
    assert!(contents(&scratch.path("out")) == contents(&scratch.path("whole")));
}

#[test]
fn absurd_counts_are_refused_by_name() {
    let scratch = generated(&["gmm"]);
    for option in ["--nulls", "--replicates", "--rewirings", "--origins", "--threads"] {
        let error = scratch.fail(&["analyze", "model/multiplex.edges", "-o", "out", option, "4000000000"]);
        assert!(error.contains(&format!("error: {option}")), "{error}");
    }
}
