//! `hyperplex sweep`.

mod common;

use std::fs;
use std::process::{Command, Stdio};

use common::{Scratch, tsv_rows};

const SPEC: &str = "seeds = 2
measures = ['mutual_mean_degree', 'mutual_clustering', 'nmi']
[fixed]
nodes = 300
beta1 = 2.5
[grid]
g = [0.2, 1]
beta2 = { from = 0.5, to = 2.5, steps = 3 }
";

fn swept(scratch: &Scratch, folder: &str, more: &[&str]) -> String {
    scratch.run(&[&["sweep", "spec.toml", "-o", folder], more].concat());
    fs::read_to_string(scratch.path(folder).join("sweep.tsv")).unwrap_or_default()
}

#[test]
fn a_cell_is_what_generate_and_mutual_give_with_its_seed() {
    let scratch = Scratch::new();
    scratch.write("spec.toml", SPEC);
    let rows = tsv_rows(&swept(&scratch, "out", &[]));
    assert_eq!(rows.len(), 2 * 3 * 2 * 3);
    let row = &rows[10];
    assert_eq!(
        ["g", "beta2", "seed", "measure"].map(|key| &row[key]),
        ["0.2", "1.5", "1", "mutual_clustering"]
    );

    scratch.run(&["generate", "gmm", "--nodes=300", "--beta=2.5,1.5", "--g=0.2", "--seed=1", "-o", "net"]);
    let measured = scratch.json(&["mutual", "net/multiplex.edges", "--rewirings=0", "--seed=1"]);
    assert_eq!(measured["sets"][0]["mutual"]["clustering"], row["value"].parse::<f64>().unwrap());
}

#[test]
fn shards_and_threads_change_nothing() {
    let scratch = Scratch::new();
    scratch.write("spec.toml", SPEC);
    assert_eq!(swept(&scratch, "shared", &["--shard", "2/3"]), "");
    assert_eq!(swept(&scratch, "shared", &["--shard", "3/3"]), "");
    assert_eq!(swept(&scratch, "shared", &["--shard", "1/3"]), swept(&scratch, "one", &["--threads", "1"]));
}

#[test]
fn a_killed_run_resumes_with_the_cells_that_it_kept() {
    let scratch = Scratch::new();
    scratch.write("spec.toml", SPEC.replace("seeds = 2", "seeds = 30"));
    let kept = || {
        let files =
            fs::read_dir(scratch.path("out/cells")).into_iter().flatten().map(|file| file.unwrap().path());
        files.filter(|path| path.extension().is_some_and(|it| it == "json")).collect::<Vec<_>>()
    };
    let mut command = Command::new(env!("CARGO_BIN_EXE_hyperplex"));
    command.args(["sweep", "spec.toml", "-o", "out"]).current_dir(scratch.path("")).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    while kept().len() < 3 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();

    let finished = kept();
    fs::write(&finished[0], "[0.5,").unwrap();
    let run = scratch.command(&["sweep", "spec.toml", "-o", "out"]).assert().success();
    let notes = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(notes.contains(&format!("Running {} of the 180 cells", 181 - finished.len())), "{notes}");
    assert_eq!(scratch.read("out/sweep.tsv"), swept(&scratch, "whole", &[]));
}

#[test]
fn a_changed_specification_never_takes_the_cells_of_the_old_one() {
    let scratch = Scratch::new();
    scratch.write("spec.toml", SPEC);
    let old = swept(&scratch, "out", &[]);
    scratch.write("spec.toml", SPEC.replace("300", "200"));
    let new = swept(&scratch, "out", &[]);
    assert_ne!(new, old);
    assert_eq!(new, swept(&scratch, "fresh", &[]));
}

#[test]
fn a_fault_is_named_with_its_line_and_nothing_is_written() {
    let scratch = Scratch::new();
    scratch.write("spec.toml", "seeds = 2\nmeasure = ['nmi']\n");
    let message = scratch.fail(&["sweep", "spec.toml", "-o", "out"]);
    assert!(message.contains("spec.toml:2: unknown field `measure`"), "{message}");
    assert!(!scratch.path("out").exists());
}
