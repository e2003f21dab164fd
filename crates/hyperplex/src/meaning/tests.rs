use super::*;
use crate::commands::demo_network;
use crate::io::annotate;
use crate::{Seed, Silent};

/// The demo's duplex with its true maps and their clans.
fn planted() -> (Multiplex, Members) {
    let duplex = demo_network(Run::default()).unwrap();
    let members = Members::of_clans(&[duplex.positions().unwrap()], Seed(0), &Silent).unwrap();
    (duplex, members)
}

/// Tests a category, sets of terms and a number, in which node i has the values of node `source[i]`.
fn tested(duplex: &Multiplex, members: &Members, source: &[u32]) -> AnnotationTests {
    let theta = &duplex.map(0).unwrap().theta;
    let column = |heading: &str, value: &dyn Fn(usize) -> String| {
        let cells =
            duplex.names().iter().zip(source).map(|(name, &from)| (name.into(), value(from as usize)));
        (heading.to_owned(), cells.step_by(3).collect())
    };
    let columns = vec![
        column("clan", &|node| format!("c{}", members.clans[node])),
        column("terms", &|node| format!("c{};t{}", members.clans[node] % 4, node % 50)),
        column("height", &|node| theta[node].sin().to_string()),
    ];
    AnnotationTests::of(&annotate(duplex.clone(), columns).unwrap().multiplex, members, 1, Run::default())
        .unwrap()
}

#[test]
fn planted_values_are_found_with_their_exact_chance() {
    let (duplex, members) = planted();
    let found = tested(&duplex, &members, &Vec::from_iter(0..1024));
    assert!(found.trends.len() == 6 && found.trends.iter().all(Trend::is_significant));
    assert!(found.trends[4].agreement > 0.99 && found.trends[5].agreement < 0.9);
    assert!(found.enriched.iter().any(|it| it.value.ends_with("or more")));
    assert!(found.enriched.iter().all(|it| !it.value.starts_with('t')));
    let own = found.enriched.iter().filter(|it| it.column == "clan");
    assert!(own.clone().count() > 20);
    for it in own {
        // Of all ways to deal the value to 342 nodes, one puts it on exactly this clan.
        let chance: f64 =
            (0..it.count).map(|drawn| (it.count - drawn) as f64 / (342 - drawn) as f64).product();
        assert!(
            it.value == format!("c{}", it.clan - 1) && (it.p_value / chance - 1.0).abs() < 1e-6,
            "{it:?}"
        );
    }
}

#[test]
fn shuffled_values_are_seldom_found() {
    let (duplex, members) = planted();
    let runs: Vec<_> =
        (0..100).into_par_iter().map(|run| tested(&duplex, &members, &Seed(run).permutation(1024))).collect();
    let false_alarms =
        runs.iter().filter(|it| !it.enriched.is_empty() || it.trends.iter().any(Trend::is_significant));
    assert!(false_alarms.count() <= 8);
    let below_half = runs.iter().flat_map(|it| &it.trends).filter(|it| it.p_value < 0.5).count();
    assert!((250..350).contains(&below_half), "{below_half} of 600");
}
