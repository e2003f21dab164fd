//! `embed` and `fit`, as users run them.

mod common;

use common::{Scratch, shared, tsv_rows};

/// A scratch folder with a planted duplex in `planted/`.
fn with_duplex() -> Scratch {
    let scratch = Scratch::new();
    scratch.run(&["generate", "gmm", "--nodes", "300", "-o", "planted"]);
    scratch
}

#[test]
fn the_map_does_not_depend_on_threads_or_on_the_order_of_lines() {
    let scratch = with_duplex();
    let reversed: Vec<String> =
        scratch.read("planted/multiplex.edges").lines().rev().map(String::from).collect();
    scratch.write("reversed.edges", reversed.join("\n"));
    assert_eq!(
        scratch.run(&["embed", "planted/multiplex.edges", "--layers", "1", "--threads", "1"]),
        scratch.run(&["embed", "reversed.edges", "--layers", "1", "--threads", "2"]),
    );
}

#[test]
fn the_version_names_the_instruction_set_that_is_asked_for() {
    let scratch = Scratch::new();
    let path = |wanted: &str| {
        let output = scratch.command(&["--version"]).env("HYPERPLEX_SIMD", wanted).output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        let heading = concat!("hyperplex ", env!("CARGO_PKG_VERSION"), "\ninstruction set: ");
        text.strip_prefix(heading).expect(&text).trim_end().to_owned()
    };
    let fastest = path("");
    assert_eq!(path("abacus"), fastest);
    assert_eq!(path("sse2"), if cfg!(target_arch = "x86_64") { "sse2" } else { &fastest });
}

#[test]
fn two_layers_get_the_maps_of_analyze() {
    let scratch = with_duplex();
    scratch.run(&["embed", "planted/multiplex.edges", "-o", "maps"]);
    scratch.run(&["analyze", "planted/multiplex.edges", "--replicates", "1", "--nulls", "2", "-o", "out"]);
    assert_eq!(scratch.read("maps/layer2.inf_coord"), scratch.read("out/pair-1-2/layer2.inf_coord"));
    let refusal = scratch.fail(&["embed", "planted/multiplex.edges", "-o", "map.inf_coord"]);
    assert!(refusal.contains("choose one layer with --layers"), "{refusal}");
}

#[test]
fn snapshots_with_no_node_in_all_get_joint_maps() {
    let scratch = Scratch::new();
    let ring = |time: usize| {
        (0..60).map(move |node| format!("t{time} {} {}\n", 20 * time + node, 20 * time + node + 1))
    };
    scratch.write("log.txt", format!("layer u v\ntiny 1 2\n{}", (0..7).flat_map(ring).collect::<String>()));
    assert!(scratch.fail(&["embed", "log.txt", "-o", "maps"]).contains("--joint"));
    scratch.run(&["embed", "log.txt", "--temporal", "-o", "maps", "--figure", "maps.svg"]);
    // A repeated run may replace its own files.
    scratch.run(&["embed", "log.txt", "--temporal", "-o", "maps", "--figure", "maps.svg"]);
    assert!(scratch.read("maps/displacement.tsv").starts_with("node\tfrom\tto\tdisplacement\tmoved\n"));
    assert_eq!(tsv_rows(&scratch.read("maps/displacement.tsv")).len(), 6 * 41);
    assert_eq!(
        scratch.read("maps/layert6.inf_coord").lines().filter(|line| !line.starts_with('#')).count(),
        61
    );
    let refusal = scratch.fail(&["embed", "log.txt", "--joint", "--method", "mercator", "-o", "other"]);
    assert!(refusal.contains("--joint needs the default method"), "{refusal}");
}

#[test]
fn joint_maps_are_refused_where_their_correlation_would_be_measured() {
    let (scratch, network) = (with_duplex(), "planted/multiplex.edges");
    let [joint, refined] =
        ["joint", "refined"].map(|folder| [1, 2].map(|layer| format!("{folder}/layer{layer}.inf_coord")));
    scratch.run(&["embed", network, "--joint", "--effort", "fast", "-o", "joint"]);
    scratch.run(&["embed", network, "--refine", &joint[0], &joint[1], "--effort", "fast", "-o", "refined"]);
    for [first, second] in [&joint, &refined] {
        for command in ["analyze", "spectrum", "alignment", "null", "clans"] {
            let refusal = scratch.fail(&[command, network, "--coords", first, second, "-o", "out"]);
            assert!(refusal.contains("layer1.inf_coord: this is a joint map"), "{command}: {refusal}");
        }
    }
    scratch.run(&["fit", network, "--layers", "1", "--coords", &joint[0]]);

    scratch.run(&["zoom", network, "--coords", &joint[0], &joint[1], "-o", "zoom"]);
    for extension in ["inf_coord", "tsv"] {
        let [first, second] = [1, 2].map(|layer| format!("zoom/level1/layer{layer}.{extension}"));
        let refusal = scratch.fail(&["spectrum", "zoom/level1/multiplex.edges", "--coords", &first, &second]);
        assert!(refusal.contains("this is a joint map"), "{refusal}");
    }
}

#[test]
fn a_map_of_part_of_a_layer_is_fitted_and_completed() {
    let scratch = with_duplex();
    let whole = scratch.read("planted/layer1.inf_coord");
    let rows = whole.lines().enumerate().filter(|(index, line)| line.starts_with('#') || index % 5 > 0);
    scratch.write("part.inf_coord", rows.map(|(_, line)| format!("{line}\n")).collect::<String>());
    let layer = |words: &[&'static str]| [words, &["planted/multiplex.edges", "--layers", "1"]].concat();
    let fitted =
        scratch.command(&layer(&["fit", "--coords", "part.inf_coord", "-o", "fit"])).output().unwrap();
    assert!(
        fitted.status.success() && String::from_utf8_lossy(&fitted.stderr).contains("links are left out")
    );
    let completed = scratch.json(&layer(&["embed", "--refine", "part.inf_coord", "--hold", "-o", "map"]));
    assert!(completed[0]["nodes"].as_u64() > Some(280));
    assert!(scratch.fail(&layer(&["embed", "--hold"])).contains("give one with --refine"));
}

#[test]
fn fit_repeats_the_likelihood_of_a_refined_map() {
    let scratch = with_duplex();
    let layer =
        |command: &[&str]| scratch.json(&[command, &["planted/multiplex.edges", "--layers", "1"]].concat());
    let refined = layer(&["embed", "--refine", "planted/layer1.inf_coord", "--beta", "2.5", "-o", "map"]);
    let [ours, truth] = ["map", "planted/layer1.inf_coord"]
        .map(|map| layer(&["fit", "--coords", map, "-o", "fit"])["nll"].as_f64().unwrap());
    assert_eq!(refined[0]["beta"], 2.5);
    assert!((refined[0]["nll"].as_f64().unwrap() - ours).abs() < 1e-3 && ours < truth);
    assert_eq!(tsv_rows(&scratch.read("fit/overall.tsv")).len(), 3);
}

#[test]
fn only_the_largest_component_is_embedded_and_the_rest_is_counted() {
    let scratch = Scratch::new();
    scratch.write("two.edge", "a b\nb c\nc a\nc d\nx y\n");
    let output = scratch.command(&["embed", "two.edge"]).output().unwrap();
    assert_eq!(
        String::from_utf8_lossy(&output.stdout).lines().filter(|line| !line.starts_with('#')).count(),
        4
    );
    assert!(String::from_utf8_lossy(&output.stderr).contains("left out 2"));
}

#[test]
fn real_and_planted_networks_are_likelier_than_in_mercators_maps() {
    let Some(table) = shared("embedding/baselines.tsv") else { return };
    let scratch = Scratch::new();
    let rows = tsv_rows(&std::fs::read_to_string(table).unwrap());
    for row in rows.iter().filter(|row| row["tool"] == "mercator" && !row["network"].ends_with(".train")) {
        let network = shared(&format!("embedding/{}.edge", row["network"])).unwrap();
        let ours = scratch.json(&["embed", &network, "-o", "map"])[0]["nll"].as_f64().unwrap();
        assert!(ours < 0.98 * row["nll"].parse::<f64>().unwrap(), "{ours} on {network}");
    }
}

#[test]
fn a_map_by_d_mercator_explains_its_network() {
    let Some(map) = shared("data/formats/inf_coord/karate_d2.inf_coord") else { return };
    let scratch = Scratch::new();
    scratch.run(&["generate", "map", "--coords", &map, "-o", "drawn"]);
    let fit = scratch.json(&["fit", "drawn/sample1.edges", "--coords", &map]);
    assert_eq!(fit["dimension"], 2);
    // D-Mercator fits κ so that the map expects the club's 78 edges.
    assert!((60..100).contains(&fit["edges"].as_u64().unwrap()), "{}", fit["edges"]);
}

#[test]
fn what_needs_a_circle_refuses_a_sphere_and_says_so() {
    let scratch = Scratch::new();
    scratch.run(&["generate", "gmm", "--nodes", "200", "--dimension", "2", "-o", "planted"]);
    let mapped = "planted/multiplex.edges --coords planted/layer1.inf_coord planted/layer2.inf_coord";
    let asked = "planted/multiplex.edges --dimension 2";
    for (command, input, reason) in [
        ("spectrum", mapped, "the spectrum"),
        ("alignment", mapped, "on a circle"),
        ("null -o out", mapped, "the null counterpart"),
        ("zoom -o out", mapped, "zooming out"),
        ("uncertainty", mapped, "on a circle"),
        ("uncertainty", asked, "on a circle"),
        ("analyze -o out", mapped, "m and R"),
        ("analyze -o out", asked, "m and R"),
        ("embed -o out --joint", asked, "a joint map"),
        ("embed -o out --method mercator", asked, "needs the default method"),
        ("route --dimension 3", mapped, "not embedded again"),
        ("generate mgmm -o out", "--dimension 2", "arcs of the circle"),
        ("generate s1 -o out", "--dimension 11", "from 1 to 10"),
        ("theory", "--dimension 2", "of the circle"),
    ] {
        let refusal = scratch.fail(&Vec::from_iter(command.split(' ').chain(input.split(' '))));
        assert!(refusal.contains(reason) && !scratch.path("out").exists(), "{command}: {refusal}");
    }
}
