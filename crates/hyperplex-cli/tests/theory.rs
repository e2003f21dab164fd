//! `theory` and `reproduce mutual`.

mod common;

use std::collections::HashMap;

use common::{Scratch, shared, tsv_rows};

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn number(row: &HashMap<String, String>, column: &str) -> f64 {
    row[column].parse().unwrap_or(f64::NAN)
}

#[test]
fn exponents_come_with_their_closed_form_and_region() {
    let scratch = Scratch::new();
    let line = "theory --nodes 1e9 --beta 0.8 --kappa equal --exponents --precision 0.1";
    let table = scratch.run(&words(&format!("{line} --threads 1")));
    assert_eq!(table, scratch.run(&words(&format!("{line} --threads 3"))));
    let rows = tsv_rows(&table);
    let row = |quantity: &str| rows.iter().find(|row| row["quantity"] == quantity).unwrap();
    assert!((number(row("mean_degree_exponent"), "value") + 0.25).abs() < 0.05);
    assert!(number(row("clustering_eq12_exponent"), "closed_form").abs() < 1e-9);
    assert_eq!(row("clustering_eq12_exponent")["region"], "IV");
}

#[test]
fn options_out_of_range_are_refused() {
    let scratch = Scratch::new();
    for (line, expected) in [
        ("theory --precision 0", "from 0.001 to 0.2, not 0"),
        ("theory --exponents --sizes 1e6", "two different sizes"),
        ("theory --nodes 1e9 --layers 60 --beta 0.01", "too small to represent"),
        ("reproduce mutual --only fig1 -o out", "--data"),
        ("reproduce mutual --data . -o out", "none of the paper's multiplexes"),
    ] {
        let message = scratch.fail(&words(line));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn the_mutual_graph_is_more_geometric_than_its_layers() {
    let scratch = Scratch::new();
    scratch.run(&words("reproduce mutual --only fig2e --steps 4 -o out"));
    for row in tsv_rows(&scratch.read("out/fig2e.tsv")).iter().filter(|row| number(row, "beta2") > 0.0) {
        let found = number(row, "mutual_beta");
        assert!((found / number(row, "theory_beta") - 1.0).abs() < 0.1, "{row:?}");
        if row["beta1"] == row["beta2"] {
            assert!(found > number(row, "beta1").max(1.0), "{row:?}");
        }
    }
}

#[test]
fn diseases_are_linked_by_shared_genes_and_shared_symptoms() {
    let scratch = Scratch::new();
    // A ring of 120 diseases in both layers, and a symptom that ten of them share.
    let ring = (0..120)
        .flat_map(|link| [link, (link + 1) % 120].map(|end| format!("disease {end};s{link};G{link}, H\n")));
    let common = (0..10).map(|index| format!("disease {};fever;\n", 2 * index));
    let rows: String = ring.chain(common).collect();
    scratch.write(
        "data/diseasome/DSG_network_from_OMIM.csv",
        format!("\u{feff}disorder;symptom;gene_symb\r\n{rows}"),
    );
    scratch.run(&words("reproduce mutual --data data --only fig1 -o out"));
    let row = &tsv_rows(&scratch.read("out/fig1a.tsv"))[0];
    let found = ["nodes", "layer_mean_degree", "mutual_mean_degree"].map(|column| number(row, column));
    assert_eq!((row["data_set"].as_str(), found), ("Diseasome2", [120.0, 2.375, 2.0]));
}

#[test]
fn real_triangles_overlap_more_than_real_edges() {
    let Some(data) = shared("data/multiplex") else { return };
    let scratch = Scratch::new();
    scratch.run(&["reproduce", "mutual", "--data", &data, "--only", "fig1", "-o", "out"]);
    let median_ratio = |file: &str, figure: &str| {
        let rows = tsv_rows(&scratch.read(file));
        let ratio = |row| number(row, &format!("mutual_{figure}")) / number(row, &format!("layer_{figure}"));
        let mut ratios: Vec<f64> = rows.iter().map(ratio).filter(|ratio| ratio.is_finite()).collect();
        ratios.sort_by(f64::total_cmp);
        ratios[ratios.len() / 2]
    };
    assert!(median_ratio("out/fig1b.tsv", "clustering") > 2.0 * median_ratio("out/fig1a.tsv", "mean_degree"));
}
