//! `hyperplex reproduce clans`.

mod common;

use common::{Scratch, shared, tsv_rows};

const QUICK: [&str; 8] = ["reproduce", "clans", "--replicates", "1", "--nulls", "5", "-o", "out"];

/// Our values of the quantities whose description holds these words.
fn findings(scratch: &Scratch, words: &str) -> Vec<f64> {
    let rows = tsv_rows(&scratch.read("out/published.tsv"));
    rows.iter()
        .filter(|row| row["quantity"].contains(words))
        .map(|row| row["ours"].parse().unwrap())
        .collect()
}

#[test]
fn planted_clans_empty_the_spectrum_and_make_a_plateau() {
    let scratch = Scratch::new();
    scratch.run(&QUICK);
    // The last model has only 8 clans, too few for these bounds.
    assert!(findings(&scratch, "NMI at level log₂ Λ")[..3].iter().all(|nmi| nmi.abs() < 0.1));
    assert!(findings(&scratch, "the null's NMI there")[..3].iter().all(|&nmi| nmi > 0.9));
    assert!(findings(&scratch, "times the clan count")[..3].iter().all(|ratio| (ratio - 1.0).abs() < 0.15));
    assert!(scratch.path("out/fig5a.tsv").is_file() && !scratch.path("out/table_s1.tsv").exists());
    assert!(scratch.fail(&[&QUICK[..], &["--ways", "anneal"]].concat()).contains("give --data"));
    assert!(
        scratch.fail(&[&QUICK[..], &["--data", "out"]].concat()).contains("holds none of the multiplexes")
    );
}

#[test]
fn the_supplied_maps_give_table_s1() {
    let (scratch, Some(data)) = (Scratch::new(), shared("data")) else { return };
    scratch.run(&[&QUICK[..], &["--data", &data, "--ways", "supplied"]].concat());
    let rows = tsv_rows(&scratch.read("out/table_s1.tsv"));
    assert_eq!(rows.len(), 21);
    assert!(
        rows.iter().all(|row| row["nodes"] == row["paper_nodes"] && row["edges_b"] == row["paper_edges_b"])
    );
    assert!(findings(&scratch, "mean error of m")[0] <= 0.08);
    assert!(findings(&scratch, "mean error of R")[0] <= 0.10);
    assert!(findings(&scratch, "in the original's order")[0] <= 0.10);
    assert_eq!(findings(&scratch, "rows with the verdict").iter().sum::<f64>(), 21.0);
    assert!(findings(&scratch, "mean m of shared edges alone")[0] >= 0.3);
    assert!(findings(&scratch, "ρ(m, R)")[0] >= 0.5);
    assert!(findings(&scratch, "largest gap")[0] <= 0.01);
}
