//! `spectrum`, `clans`, `alignment`, `zoom` and `null`, against the oracles and on generated multiplexes.

mod common;

use std::collections::{HashMap, HashSet};
use std::fs;

use common::{Scratch, duplexes, shared, tsv_rows};

const MAPS: [&str; 3] = ["--coords", "model/layer1.inf_coord", "model/layer2.inf_coord"];

fn column(table: &str, name: &str) -> Vec<f64> {
    tsv_rows(table).iter().map(|row| row[name].parse().unwrap()).collect()
}

fn assert_close(found: &[f64], expected: &[f64], tolerance: f64, what: &str) {
    assert_eq!(found.len(), expected.len(), "{what}");
    for (index, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert!((found - expected).abs() <= tolerance, "{what}, row {index}: {found} against {expected}");
    }
}

/// Runs a command on the supplied maps of a row of Table S1.
fn on_supplied_maps(scratch: &Scratch, id: &str, arguments: &[&str]) -> String {
    let [first, second] =
        ["a", "b"].map(|layer| shared(&format!("duplexes/{id}_{layer}.inf_coord")).unwrap());
    scratch.run(&[arguments, &["--coords", &first, &second]].concat())
}

/// A folder with an MGMM duplex of 1,024 nodes in clans of 16, all of them mutually connected.
fn planted() -> Scratch {
    let scratch = Scratch::new();
    scratch.run(&["generate", "mgmm", "--nodes", "1024", "--mean-degree", "40", "-o", "model"]);
    scratch
}

#[test]
fn spectra_of_the_supplied_maps_match_the_oracle() {
    let scratch = Scratch::new();
    for row in duplexes() {
        let found = column(&on_supplied_maps(&scratch, &row["id"], &["spectrum", "--origin", "0"]), "nmi");
        let expected: Vec<f64> = row["spectrum"].split(',').map(|value| value.parse().unwrap()).collect();
        // The maps of A48 have many tied angles, whose order is arbitrary.
        assert_close(&found, &expected, if row["id"] == "A48" { 0.03 } else { 0.01 }, &row["id"]);
    }
}

#[test]
fn clan_and_alignment_curves_match_the_oracle() {
    let (scratch, Some(folder)) = (Scratch::new(), shared("duplexes/expected")) else { return };
    for id in ["A12", "C23", "S13"] {
        let expected = |name: &str| fs::read_to_string(format!("{folder}/{id}.{name}.tsv")).unwrap();
        let clans = on_supplied_maps(&scratch, id, &["clans", "--steps", "20"]);
        for name in ["z", "clans", "largest", "mean_size"] {
            assert_close(&column(&clans, name)[1..20], &column(&expected("clans"), name), 1e-6, id);
        }
        let nda = column(&on_supplied_maps(&scratch, id, &["alignment"]), "nda");
        assert_close(&nda, &column(&expected("nda"), "nda"), 1e-6, id);
    }
}

#[test]
fn the_null_matches_every_row_of_table_s1() {
    let scratch = Scratch::new();
    for row in duplexes() {
        let layers = format!("{},{}", row["layer_a"], row["layer_b"]);
        on_supplied_maps(
            &scratch,
            &row["id"],
            &["null", &row["file"], "--layers", &layers, "-o", "null", "--force"],
        );
        let maps = ["layer_a", "layer_b"].map(|layer| format!("null/layer{}.inf_coord", row[layer]));
        let null =
            column(&scratch.run(&["spectrum", "--origin", "0", "--coords", &maps[0], &maps[1]]), "nmi");
        let original = row["spectrum"].split(',').next().unwrap().parse().unwrap();
        assert_close(&null[..1], &[original], 0.01, &row["id"]);
    }
}

#[test]
fn the_null_keeps_both_layers_and_moves_edges_with_angles() {
    let scratch = planted();
    scratch.run(&[&["null", "model/multiplex.edges", "-o", "null"], &MAPS[..]].concat());
    let linked_angles = |folder: &str| -> HashSet<(String, [String; 2])> {
        let angles = ["1", "2"].map(|layer| {
            let map = scratch.read(&format!("{folder}/layer{layer}.inf_coord"));
            let rows = map
                .lines()
                .filter(|line| !line.starts_with('#'))
                .map(|line| line.split(' ').collect::<Vec<_>>());
            (layer, rows.map(|row| (row[0].to_owned(), row[2].to_owned())).collect::<HashMap<_, _>>())
        });
        let (angles, edges) = (HashMap::from(angles), scratch.read(&format!("{folder}/multiplex.edges")));
        let by_angles = |line: &str| {
            let fields: Vec<&str> = line.split(' ').collect();
            let mut ends = [1, 2].map(|end| angles[fields[0]][fields[end]].clone());
            ends.sort();
            (fields[0].to_owned(), ends)
        };
        edges.lines().filter(|line| !line.starts_with('#')).map(by_angles).collect()
    };
    assert!(linked_angles("null") == linked_angles("model"));
    assert!(scratch.read("null/multiplex.edges") != scratch.read("model/multiplex.edges"));
}

#[test]
fn zoomed_multiplexes_are_read_by_the_other_commands() {
    let scratch = planted();
    let spectrum = scratch.run(&[&["spectrum", "--origin", "0", "--by-standard"], &MAPS[..]].concat());
    for (standard, name) in [("1", "nmi_a"), ("2", "nmi_b")] {
        scratch.run(
            &[&["zoom", "model/multiplex.edges", "--standard", standard, "-o", "zoom"], &MAPS[..]].concat(),
        );
        let [edges, first, second] =
            ["multiplex.edges", "layer1.tsv", "layer2.tsv"].map(|name| format!("zoom/level2/{name}"));
        let coarse =
            scratch.run(&["spectrum", &edges, "--origin", "0", "--by-standard", "--coords", &first, &second]);
        assert_close(&column(&coarse, name), &column(&spectrum, name)[2..], 1e-9, name);
        let members = column(&scratch.read("zoom/members.tsv"), "level2");
        assert_eq!(members.iter().filter(|&&supernode| supernode == 256.0).count(), 4);
    }
}

#[test]
fn planted_clans_are_listed_and_a_third_layer_splits_them() {
    let scratch = planted();
    let members = scratch.run(&[&["clans", "-z", "0.4"], &MAPS[..]].concat());
    assert!(column(&members, "size").iter().filter(|&&size| size == 16.0).count() > 800);
    let clans = column(&members, "clan").into_iter().fold(0.0, f64::max);
    let count = |more: &[&str]| {
        column(&scratch.run(&[&["clans", "--steps", "5"], &MAPS[..], more].concat()), "clans")[2]
    };
    assert_eq!(count(&[]), clans);
    scratch.run(&["generate", "s1", "--nodes", "1024", "--seed", "1", "-o", "other"]);
    assert!(count(&["other/layer1.inf_coord"]) > 10.0 * clans);
}

#[test]
fn options_out_of_range_are_named() {
    let scratch = planted();
    for (arguments, message) in [
        (&["spectrum", "--block", "1"][..], "the block size must be at least 2, not 1"),
        (&["spectrum", "-k", "0"], "the number of neighbours must be at least 1, not 0"),
        (&["spectrum", "-k", "2000"], "needs at least 2002 nodes, but there are 1024"),
        (&["spectrum", "--origin", "nan"], "the origin must be a finite angle"),
        (&["spectrum", "--layers", "1,2"], "--layers needs a network"),
        (&["clans", "-z", "1.5"], "the resolution z must be between 0 and 1, not 1.5"),
        (&["zoom", "model/multiplex.edges", "--block", "500", "-o", "out"], "fewer than 8 supernodes"),
    ] {
        let error = scratch.fail(&[arguments, &MAPS].concat());
        assert!(error.contains(message), "{error}");
    }
    assert!(scratch.fail(&["alignment", MAPS[0], MAPS[1]]).contains("this needs 2 layers, not 1"));
}
