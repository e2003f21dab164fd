//! Each step against its definition, on rows as a user would give them.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::*;
use crate::Silent;
use crate::io::{NetworkFormat, ReadOptions, parse_multiplex};
use crate::testing::seeded;

/// A layer, two ends, a weight and a time.
type Row = (u8, u8, u8, u8, i8);
/// The weight of each pair of names, by the name of the layer.
type Weights = BTreeMap<(String, [String; 2]), f64>;

fn rows() -> impl Strategy<Value = Vec<Row>> {
    let weight = prop_oneof![1..3u8, 1..200u8];
    // No row can mirror the first, which would make each pair of rows one link.
    prop::collection::vec((0..3u8, 0..9u8, 0..9u8, weight, -9..9i8), 1..80)
        .prop_map(|rows| (0..3).map(|layer| (layer, 0, 1, 1, 9)).chain(rows).collect())
}

fn read(text: &str, prepare: PrepareOptions) -> Result<Multiplex> {
    let options = ReadOptions { prepare, ..Default::default() };
    parse_multiplex("x.csv", text.as_bytes(), &options, &Silent).map(|input| input.multiplex)
}

fn text(rows: &[Row]) -> String {
    let line = |(layer, u, v, weight, time): &Row| format!("L{layer},n{u},n{v},{weight},{time}\n");
    format!("layer,source,target,weight,time\n{}", rows.iter().map(line).collect::<String>())
}

/// What is left of the rows; nothing if they are refused for that.
fn found(rows: &[Row], prepare: PrepareOptions) -> Weights {
    let multiplex = match read(&text(rows), prepare) {
        Err(crate::Error::Unsuitable(_)) => return Weights::new(),
        other => other.unwrap(),
    };
    let mut all = Weights::new();
    for layer in multiplex.layers() {
        let pairs = layer.edges().iter().map(|edge| edge.map(|end| multiplex.names().get(end).to_owned()));
        all.extend(pairs.map(|pair| (layer.name.clone(), pair)).zip(layer.weights()));
    }
    all
}

fn added_up(rows: &[Row], layer: impl Fn(&Row) -> String) -> Weights {
    let mut all = Weights::new();
    for row @ &(_, u, v, weight, _) in rows.iter().filter(|row| row.1 != row.2) {
        *all.entry((layer(row), [u.min(v), u.max(v)].map(|end| format!("n{end}")))).or_default() +=
            f64::from(weight);
    }
    all
}

fn own_layer(row: &Row) -> String {
    format!("L{}", row.0)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn filters_keep_what_their_definitions_do(
        rows in rows(),
        min_weight in prop::option::of((0..60u8).prop_map(f64::from)),
        backbone in prop::option::of(0.01..1.0f64),
    ) {
        let all = added_up(&rows, own_layer);
        let is_significant = |layer: &String, end: &String, weight: f64, level: f64| {
            let at_end: Vec<f64> = all.iter().filter(|((own, pair), _)| own == layer && pair.contains(end)).map(|it| *it.1).collect();
            (1.0 - weight / at_end.iter().sum::<f64>()).powi(at_end.len() as i32 - 1) < level
        };
        let mut expected = all.clone();
        expected.retain(|(layer, pair), &mut weight| {
            min_weight.is_none_or(|least| weight >= least)
                && backbone.is_none_or(|level| pair.iter().any(|end| is_significant(layer, end, weight, level)))
        });
        prop_assert_eq!(found(&rows, PrepareOptions { min_weight, backbone, ..Default::default() }), expected);
    }

    #[test]
    fn a_projection_counts_shared_neighbours(rows in rows(), side in prop::sample::select(vec![Side::U, Side::V])) {
        let neighbours = |layer: u8, node: u8| {
            let links = rows.iter().map(|&(own, u, v, ..)| if side == Side::U { (own, u, v) } else { (own, v, u) });
            links.filter(|link| (link.0, link.1) == (layer, node)).map(|link| link.2).collect::<BTreeSet<_>>()
        };
        let mut expected = Vec::new();
        for (layer, b) in (0..3).flat_map(|layer| (0..9).map(move |b| (layer, b))) {
            expected.extend((0..b).map(|a| (layer, a, b, (&neighbours(layer, a) & &neighbours(layer, b)).len() as u8, 0)));
        }
        expected.retain(|row| row.3 > 0);
        prop_assert_eq!(found(&rows, PrepareOptions { project: Some(side), ..Default::default() }), added_up(&expected, own_layer));
    }

    #[test]
    fn merged_layers_and_windows_hold_their_rows(rows in rows(), span in 1..7i8) {
        let options = PrepareOptions { merge: vec!["both=L0,L2".into()], window: Some(span.to_string()), ..Default::default() };
        let layer = |row: &Row| format!("{} {}", if row.0 == 1 { "L1" } else { "both" }, row.4.div_euclid(span) * span);
        prop_assert_eq!(found(&rows, options), added_up(&rows, layer));
    }

    #[test]
    fn any_times_weights_and_spans_give_layers_or_a_refusal(
        rows in prop::collection::vec((0..4u8, 0..4u8, "[0-9.,é $-]{0,6}|inf|1e308", "-?[0-9]{1,19}(e30)?|[+-]?[0-9]{4,6}[-/][01][0-9](-[0-3][0-9](T23:59:60Z)?)?"), 1..4),
        span in "[0-9]{1,5}(e-?[0-9]{1,2}|ns|h|w|mo|y)?",
        backbone in prop::option::of(Just(0.9)),
    ) {
        let lines: String = rows.iter().map(|(u, v, weight, time)| format!("{u};{v};{weight};{time}\n")).collect();
        let options = PrepareOptions { window: Some(span), backbone, ..Default::default() };
        if let Ok(cut) = read(&format!("from;to;weight;time\n{lines}"), options) {
            prop_assert!(Multiplex::new(cut.names().clone(), cut.layers().into()).is_ok());
        }
    }

    #[test]
    fn weights_direction_and_times_are_written_and_read_back(mut rows in rows(), has_times: bool) {
        let original = |rows: &[Row]| read(&text(rows).replace("time", if has_times { "time" } else { "id" }), Default::default()).unwrap();
        let multiplex = original(&rows);
        rows.reverse();
        prop_assert_eq!(&original(&rows), &multiplex);
        for name in ["x.edges", "x.csv", "x.graphml", "x.mpx"] {
            let (format, mut bytes) = (NetworkFormat::of(name.as_ref()).unwrap(), Vec::new());
            if let Err(refusal) = format.check(&multiplex) {
                prop_assert!(has_times && name == "x.mpx", "{}", refusal);
                continue;
            }
            format.write(&mut bytes, &multiplex).unwrap();
            let read = parse_multiplex(name, &bytes, &Default::default(), &Silent).unwrap().multiplex;
            prop_assert_eq!(&read, &multiplex, "{}", String::from_utf8_lossy(&bytes));
        }
    }
}

fn refusal(text: &str, options: serde_json::Value) -> String {
    read(text, serde_json::from_value(options).unwrap()).unwrap_err().to_string()
}

#[test]
fn windows_follow_the_calendar_and_come_in_order() {
    let dates = "from,to,date\na,b,2024-03-04\na,c,2023-12-31 23:00\nb,c,2024-03-03T10:20\n";
    for (text, span, expected) in [
        (dates, "1y", "2023 2024"),
        (dates, "3mo", "2023-10 2024-01"),
        (dates, "1w", "2023-12-25 2024-02-26 2024-03-04"),
        (dates, "1d", "2023-12-31 2024-03-03 2024-03-04"),
        (dates, "3600", "2023-12-31T23:00:00 2024-03-03T10:00:00 2024-03-04"),
        ("% sym unweighted\n1 2 1 1709251200\n2 3 1 1706745599\n", "1mo", "2024-01 2024-03"),
        ("from,to,t\na,b,0.3\na,c,10\nb,c,-0.05\n", "0.1", "-0.1 0.3 10"),
        ("from,to,t\na,b,90000\na,c,10\n", "1d", "0 86400"),
        ("from,to,ts\na,b,1709251200000\nb,c,1709251199999\n", "1d", "2024-02-29 2024-03-01"),
        ("from,to,ts\na,b,1709251200000000000\n", "1mo", "2024-03"),
        ("from,to,date\na,b,19691231\nb,c,20240301\n", "1d", "1969-12-31 2024-03-01"),
        ("from,to,date\na,b,202403011430\n", "1h", "2024-03-01T14:00:00"),
    ] {
        let cut = read(text, PrepareOptions { window: Some(span.into()), ..Default::default() }).unwrap();
        assert_eq!(Vec::from_iter(cut.layers().iter().map(|it| &*it.name)).join(" "), expected);
    }
}

#[test]
fn a_dense_layer_gets_a_note_only_if_weights_could_thin_it() {
    let has_note = |weight: fn(usize) -> usize| {
        let rows = (0..30).flat_map(|a| (0..a).map(move |b| format!("{a},{b},{}\n", weight(a * b))));
        let multiplex =
            read(&format!("from,to,weight\n{}", String::from_iter(rows)), Default::default()).unwrap();
        multiplex.note_on_dense_layers().is_some_and(|note| note.to_string().contains("`backbone=0.05`"))
    };
    assert!(has_note(|product| 1 + product) && !has_note(|_| 2));
}

#[test]
fn a_sum_of_decimals_reaches_the_least_weight() {
    let options = PrepareOptions { min_weight: Some(0.8), ..Default::default() };
    let kept = read("from,to,weight\na,b,0.7\na,b,0.1\nb,c,0.79\n", options).unwrap();
    assert_eq!(kept.edge_count(), 1);
}

#[test]
fn a_list_of_both_directions_counts_each_link_once() {
    let weights = |text| read(text, Default::default()).unwrap().layers()[0].weights();
    assert_eq!(weights(",a,b,c\na,0,2,0\nb,2,0,5\nc,0,5,0\n"), [2.0, 5.0]);
    assert_eq!(weights("from,to,weight\na,b,2\nb,a,2\nb,c,5\n"), [4.0, 5.0]);
}

#[test]
fn what_cannot_be_done_is_refused_with_its_cause() {
    use serde_json::json;

    let plain = "from,to,layer\na,b,x\nb,c,y\n";
    for (text, options, cause) in [
        (plain, json!({"window": "1d"}), "needs the time of every link"),
        (plain, json!({"window": "1mo1d"}), "a span such as"),
        (plain, json!({"window": 0}), "a span such as"),
        (plain, json!({"backbone": 0.05}), "all weigh 1"),
        (plain, json!({"backbone": 0}), "above 0"),
        (plain, json!({"min_weight": -1}), "from 0"),
        (plain, json!({"merge": ["x,y"]}), "a name and its layers"),
        (plain, json!({"merge": ["x=y"]}), "a name of its own"),
        (plain, json!({"merge": ["both=x,z"]}), "no layer \"z\""),
        ("from,to,year\na,b,2019\nb,c,2020\n", json!({"window": "1y"}), "plain number"),
        ("from,to,date,time\na,b,2024-01-02,10:30\n", json!({"window": "1h"}), "no time of day"),
        ("from,to,sent\na,b,2024-01-02\na,b,2024-01-03\n", json!({"window": "1d"}), "time=sent"),
        ("from,to,date\na,b,01/02/2024\n", json!({"window": "1d"}), "x.csv:2: the time \"01/02/2024\""),
        ("from,to,date\na,b,2024-01-02\nb,c,\n", json!({"window": "1d"}), "x.csv:3: this link has no time"),
        ("from,to,date\na,b,2024-01-02\nb,c,7\n", json!({"window": "1d"}), "write them all alike"),
        ("from;to;weight\na;b;1,200\nb;c;900\n", json!({"min_weight": 1000}), "thousands or decimals"),
        ("from;to;weight\na;b;1.200\nb;c;3,5\n", json!({"min_weight": 3}), "thousands or decimals"),
        (
            "from,to,weight\na,b,#DIV/0!\nb,c,9\nc,d,9\n",
            json!({"min_weight": 3}),
            "1 of the 3 pairs have no weight",
        ),
    ] {
        let message = refusal(text, options);
        assert!(message.contains(cause), "{message}");
    }
    let star: String = (0..20_000).map(|leaf| format!("n{leaf},hub\n")).collect();
    assert!(refusal(&star, json!({"project": "u"})).contains("\"hub\", links all of its 20000 neighbours"));
}
