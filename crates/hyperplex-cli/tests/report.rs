//! The page and the figures as files. `tests/browser` has the page's behaviour.

mod common;

use std::fs;

use common::{Scratch, shared};

const QUICK: &str = "--replicates 2 --nulls 5 --rewirings 2";

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn generated() -> Scratch {
    let scratch = Scratch::new();
    scratch.run(&words("generate mgmm --nodes 200 -o model"));
    scratch
}

fn starts_with(scratch: &Scratch, name: &str, signature: &[u8]) -> bool {
    fs::read(scratch.path(name)).unwrap().starts_with(signature)
}

#[test]
fn the_report_is_rebuilt_from_stored_results_alone() {
    let scratch = generated();
    scratch.run(&words(&format!("analyze model/multiplex.edges {QUICK} -o out")));
    let files = ["out/report.html", "out/summary.json", "out/figures/pair-1-2/attack.svg"];
    let first = files.map(|name| scratch.read(name));
    fs::remove_dir_all(scratch.path("model")).unwrap();
    fs::remove_file(scratch.path(files[0])).unwrap();
    fs::remove_dir_all(scratch.path("out/figures")).unwrap();
    scratch.run(&words("report out"));
    assert!(files.map(|name| scratch.read(name)) == first);

    scratch.run(&words("report out --figures pdf"));
    assert!(starts_with(&scratch, "out/figures/pair-1-2/attack.pdf", b"%PDF-"));
    assert!(scratch.read(files[2]) == first[2] && scratch.path("out/pair-1-2/attack.tsv").exists());

    scratch.write(files[0], "my notes");
    assert!(scratch.fail(&words("report out")).contains("--force"));
    assert!(scratch.fail(&words("report nowhere")).contains("nowhere"));
}

#[test]
fn the_stated_command_gives_the_same_page() {
    let scratch = generated();
    let options = "--layers 2,1 --effort fast --strategy sum-fixed --estimator 1 -k 4 --block 3 --origin 0.5 \
                   --min-nodes 50 --beta 2.5 --seed 7";
    scratch.run(&words(&format!("analyze model/multiplex.edges {QUICK} {options} -o out")));
    let page = scratch.read("out/report.html");
    let command = page.split_once(r#"<pre id="command">hyperplex "#).unwrap().1.split_once('<').unwrap().0;
    scratch.run(&words(&command.replace("multiplex.edges", "model/multiplex.edges")));
    assert!(scratch.read("DIR/report.html") == page);
}

#[test]
fn maps_of_angles_alone_are_drawn_without_a_fit() {
    let scratch = generated();
    for layer in 1..=2 {
        let map = scratch.read(&format!("model/layer{layer}.inf_coord"));
        let rows = map.lines().filter(|line| !line.starts_with('#')).map(|line| {
            let fields: Vec<&str> = line.split_whitespace().collect();
            format!("{},{}\n", fields[0], fields[2])
        });
        scratch.write(&format!("{layer}.csv"), format!("node,theta\n{}", rows.collect::<String>()));
    }
    scratch.run(&words(&format!("analyze model/multiplex.edges {QUICK} --coords 1.csv 2.csv -o out")));
    let page = scratch.read("out/report.html");
    assert!(page.contains("A fit needs a map with hidden degrees") && page.contains("were supplied"));
    assert!(!scratch.read("out/figures/pair-1-2/maps.svg").contains("NaN"));
}

#[test]
fn embed_and_fit_draw_their_figures() {
    let scratch = generated();
    let embed = "embed model/multiplex.edges --layers 1 --effort fast -o map.inf_coord --figure";
    assert!(scratch.fail(&words(&format!("{embed} map.jpg"))).contains(".svg, .pdf or .png"));
    assert!(!scratch.path("map.inf_coord").exists());
    scratch.run(&words(&format!("{embed} map.svg")));
    let nodes = scratch.read("map.inf_coord").lines().filter(|line| !line.starts_with('#')).count();
    assert_eq!(scratch.read("map.svg").matches("<circle").count(), nodes);

    scratch.run(&words("fit model/multiplex.edges --layers 1 --coords map.inf_coord --figures png -o fit"));
    assert!(starts_with(&scratch, "fit/figures/fit.png", b"\x89PNG"));
}

#[test]
fn a_papers_figures_are_redrawn_from_its_tables() {
    let scratch = Scratch::new();
    scratch.run(&words("reproduce mutual --only fig2a --steps 4 -o out"));
    scratch.run(&words("report out -o again"));
    assert!(scratch.read("again/figures/fig2a.svg") == scratch.read("out/figures/fig2a.svg"));
    scratch.write("out/fig2a.tsv", "beta1\tbeta2\n");
    assert!(scratch.fail(&words("report out")).contains("summary.json"));
}

#[test]
fn the_internets_report_is_under_one_and_a_half_megabytes() {
    let (scratch, Some(input)) = (Scratch::new(), shared("data/multiplex/internet_ipv4_ipv6/Internet.edges"))
    else {
        return;
    };
    scratch.run(&[&["analyze", &input, "--effort", "fast", "-o", "out"], &words(QUICK)[..]].concat());
    let page = scratch.read("out/report.html");
    assert!(page.len() < 1_500_000 && page.contains(r#""isWhole":true"#));
}
