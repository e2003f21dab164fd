use super::design::Design;
use super::*;
use crate::table::{Cell as Entry, Values};
use crate::{Error, Seed, Silent, message};

fn sweep(text: &str) -> Result<Design> {
    Design::new(text.parse().map_err(|cause| Error::Parameter(message!("{cause}")))?, Seed(0))
}

#[test]
fn cells_follow_the_axes_in_the_order_given() {
    let text = "seeds = [4, 7]\n[fixed]\nbeta1 = inf\n[grid]\nnodes = [1e2, 200]\nbeta2 = {from = 0, to = 0.9, steps = 4}";
    let sweep = sweep(text).unwrap();
    let cell = sweep.cell(11);
    assert_eq!((sweep.cell_count(), cell.seed, cell.model.nodes), (16, Seed(7), 200));
    assert_eq!(cell.model.beta, [f64::INFINITY, 0.3]);

    let values: Vec<_> = (0..16).map(|cell| vec![Some(cell.into()), None]).collect();
    let table = sweep.table(&Vec::from_iter(&values));
    let row = [Entry::Integer(200), Entry::Float(0.3), Entry::Integer(7), Entry::Text("mutual_mean_degree")];
    assert!(table.row(22).eq(row.into_iter().chain([Entry::Float(11.0)])));
}

#[test]
fn lists_and_words_make_text_columns() {
    let sweep = sweep("measures = ['nmi']\n[grid]\nbeta = [[2, 0.5], inf]").unwrap();
    let table = sweep.table(&[&vec![None], &vec![None]]);
    assert_eq!(table.column("beta"), Some(&Values::Text(vec![Some("2,0.5".into()), Some("inf".into())])));
}

#[test]
fn a_network_that_falls_apart_gives_missing_values() {
    let text = "measures = ['component_nodes', 'mutual_clustering', 'mutual_beta', 'nmi', 'm']\n\
                [fixed]\nnodes = 50\nmean_degree = 0.01\ng = 0";
    assert_eq!(sweep(text).unwrap().cell(0).run(&Silent).unwrap(), [Some(1.0), None, None, None, None]);
}

#[test]
fn a_faulty_specification_is_refused_before_any_work() {
    for (text, words) in [
        ("[grid]\ng = [0.5, 2]", "at g = 2: "),
        ("[grid]\nbeta = 2", "belongs in [fixed]"),
        ("[grid]\nbeta = []", "beta has no values"),
        ("[grid]\nbeta2 = [1]", "set each of beta1, beta2"),
        ("[fixed]\nbeta = 1\n[grid]\nbeta = [2]", "beta is set twice"),
        ("[fixed]\nbetta = 1", "there is no option \"betta\""),
        ("measures = ['clustring']", "mutual_clustering"),
        ("model = 's1'", "needs at least 2 layers"),
        ("seeds = 0", "at least one seed"),
        ("seeds = 1000\n[grid]\ng = {from = 0, to = 1, steps = 2000}", "at most 1000000 cells"),
    ] {
        let message = sweep(text).unwrap_err().to_string();
        assert!(message.contains(words), "{text}: {message}");
    }
}

#[test]
fn shards_numbered_from_zero_or_one_cover_each_cell_once() {
    for first in [0, 1] {
        let shards: Vec<Shard> =
            (first..first + 3).map(|index| format!("{index}/3").parse().unwrap()).collect();
        assert!((0..10).all(|cell| shards.iter().filter(|shard| shard.has(cell)).count() == 1));
    }
    assert!(["4/3", "0/0", "1", "-1/2"].iter().all(|text| text.parse::<Shard>().is_err()));
}
