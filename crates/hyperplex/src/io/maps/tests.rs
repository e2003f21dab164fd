use std::f64::consts::PI;

use super::*;
use crate::Multiplex;
use crate::graph::Names;
use crate::io::write_inf_coord;
use crate::model::{FullMap, Map, Model, S1};

fn parse(text: &str, angle_unit: Option<AngleUnit>) -> Result<Multiplex> {
    Ok(parse_map("map".as_ref(), text.into(), &MapOptions { angle_unit })?.multiplex)
}

#[test]
fn a_written_map_reads_back_exactly_whatever_its_names() {
    for names in [["7", "007", "%41"], ["#a", "a,b", "%41 é"], ["a;b", "c;d", "'=\"x\""]] {
        let names: Names = names.iter().collect();
        let model = S1 { nodes: 5, beta: f64::INFINITY, mu: 1.0 / 30.0 };
        let map = FullMap { model, kappa: &[1e-7, 2.0 / 3.0, 1e9], theta: &[0.0, PI, 6.0] };
        let mut bytes = Vec::new();
        write_inf_coord(&mut bytes, &names, map, &["a note".into()]).unwrap();
        let text = String::from_utf8(bytes).unwrap();
        let lines: Vec<&str> = text.lines().collect();
        assert!(lines[8].starts_with("#   - beta:") && lines[9].starts_with("#   - mu:"));
        assert!(
            lines[15..18].iter().all(|line| !line.starts_with('#') && line.split_whitespace().count() == 4)
        );
        for unit in [None, Some(AngleUnit::Degrees)] {
            let (read, rows) = (parse(&text, unit).unwrap(), names.sorted_nodes());
            let expected = Map::new(model, map.kappa.into(), map.theta.into()).pick(&rows);
            assert!(read.names().iter().eq(rows.iter().map(|&row| names.get(row))));
            assert_eq!(read.map(0).unwrap(), &expected);
        }
    }
}

#[test]
fn a_map_on_a_sphere_reads_back_in_the_layout_of_d_mercator_and_as_a_table() {
    let model = Model { dimension: 2, nodes: 34, beta: 6.0, mu: 0.05 };
    let map = Map::on_sphere(model, vec![2.0, 3.0], vec![0.6, 0.0, -0.8, 1.0, 2.0, 2.0]);
    let (names, mut bytes) = (["a b", "cde"].iter().collect(), Vec::new());
    write_inf_coord(&mut bytes, &names, map.hidden_variables().unwrap(), &[]).unwrap();
    let text = String::from_utf8(bytes).unwrap();
    let row: Vec<f64> = text.lines().nth(15).unwrap().split(' ').skip(1).flat_map(str::parse).collect();
    assert_eq!(row[..3], [2.0, map.radii().unwrap()[0], 0.6 * model.sphere_radius()]);
    for text in [&text, "pos3,name,pos1,pos2\n2,cde,1,2\n-4,a b,3,0\n"] {
        let read = parse(text, None).unwrap();
        let [found, wanted] = [read.any_map(0).unwrap(), &map].map(|map| map.positions().unit_vectors());
        assert!(*read.names() == names && found.iter().zip(&*wanted).all(|(a, b)| (a - b).abs() < 1e-15));
        assert!(read.map(0).unwrap_err().to_string().contains("on a sphere of 2 dimensions"));
    }
    assert_eq!(parse(&text, None).unwrap().any_map(0).unwrap().model, Some(model));
}

#[test]
fn tables_give_the_same_angles_in_either_unit() {
    let radians = format!("node\tr\ttheta\n2\t1\t{}\n1\t1\t{}\n", -PI / 2.0, PI / 2.0);
    for text in [
        &radians,
        "My map\nAngle (°);ID\n270,0;2.0\n90;1.0\n",
        "1 90\n2 270\n",
        "1 12.5 90\n2 14 270\n",
        &format!("2 {} 12.5\n1 {} 14\n", 1.5 * PI, PI / 2.0),
        "# node angle_deg\n2 -90\n1 90\n",
    ] {
        let map = parse(text, None).unwrap();
        assert_eq!(*map.names(), ["1", "2"].iter().collect());
        assert_eq!(map.map(0).unwrap().theta, [PI / 2.0, 1.5 * PI], "{text}");
    }
    assert_eq!(parse("a 9\nb 0", Some(AngleUnit::Degrees)).unwrap().map(0).unwrap().theta, [PI / 20.0, 0.0]);
}

#[test]
fn a_faulty_map_is_refused_with_its_line_and_cause() {
    for (text, expected) in [
        ("a 1\nb 9\n", "map:2: the largest angle is 9"),
        ("node,theta\na,1\nb,\n", "map:3: the angle of node \"b\""),
        ("node,theta\na,1\nb,nan\n", "map:3: the angle of node \"b\""),
        ("a 1\nb 2\na 3\n", "map:3: node \"a\" was already placed in line 1"),
        ("node,radius\na,1\nb,2\n", "map:1: cannot tell which"),
        ("a 1 2\nb 2 1\n", "map:1: cannot tell which"),
        ("a 40 2\nb 2 1\nc 3 5\n", "map:1: cannot tell which"),
        ("# - beta: -1\na 1 1 1\n", "map:1: \"-1\" is not a valid value for beta"),
        (
            "# Vertex Inf.Kappa Inf.Hyp.Rad Inf.Pos.1 Inf.Pos.2 Inf.Pos.3\na 1 1 0.5 0.5\n",
            "map:2: the coordinate of node \"a\" is \"\"",
        ),
        ("node,pos1,pos2,pos3\na,1,0,0\nb,0,0,0\n", "map:3: the coordinates of node \"b\" give no direction"),
    ] {
        let message = parse(text, None).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
    let refusal = parse("a 1\nb 2\n", None).unwrap().full_map(0).unwrap_err().to_string();
    assert!(refusal.starts_with("map: this map has no hidden degrees"), "{refusal}");
}
