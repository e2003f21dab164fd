//! Which inputs have two modes.

use super::*;

fn second_side(input: &Input) -> Option<String> {
    let names = input.multiplex.names().iter().zip(input.multiplex.sides()?);
    Some(Vec::from_iter(names.filter(|it| *it.1).map(|it| it.0)).join(" "))
}

fn asking(text: &str, options: serde_json::Value) -> Result<Input> {
    let options = crate::options::from_named(options.as_object().unwrap())?;
    parse_multiplex("-", text.as_bytes(), &options, &Silent)
}

#[test]
fn files_that_declare_two_sides_have_them() {
    for (text, expected) in [
        ("% bip unweighted\n1 1\n2 1\n", "v1"),
        ("*Vertices 3 2\n*Edges\n1 3\n3 2\n", "3"),
        ("*Vertices 3\n*Bipartite 3\n1 3\n2 3\n", "3"),
        ("%%MatrixMarket matrix coordinate pattern general\n2 1 2\n1 1\n2 1\n", "v1"),
        (",bee,fly\noak,1,0\nelm,1,1\n", "bee fly"),
        ("graph [ node [ id 1 bipartite 1 ] node [ id 2 bipartite 0 ] edge [ source 1 target 2 ] ]", "1"),
    ] {
        let input = parse("-", text);
        assert_eq!(second_side(&input).as_deref(), Some(expected), "{text}");
        for format in [crate::io::NetworkFormat::Graphml, crate::io::NetworkFormat::Edges] {
            let mut bytes = Vec::new();
            format.write(&mut bytes, &input.multiplex).unwrap();
            assert_eq!(second_side(&parse("-", bytes)), second_side(&input));
        }
    }
    assert_eq!(second_side(&parse("-", "*Vertices 3 2\n*Edges\n1 3\n1 2\n")), None);
}

#[test]
fn a_list_has_two_modes_only_if_names_recur_at_both_ends() {
    let list =
        |links: &[(usize, usize)]| links.iter().map(|(u, v)| format!("p{u} q{v}\n")).collect::<String>();
    let complete = |side: usize| list(&Vec::from_iter((0..side * side).map(|it| (it / side, it % side))));
    assert_eq!(second_side(&parse("-", complete(4))).unwrap(), "q0 q1 q2 q3");
    assert_eq!(second_side(&asking(&complete(4), serde_json::json!({"one_mode": true})).unwrap()), None);
    assert_eq!(parse("-", complete(3)).reading.notes, []);
    let stars = parse("-", list(&Vec::from_iter((0..90).map(|leaf| (leaf % 3, leaf)))));
    assert!(second_side(&stars).is_none() && stars.reading.message().to_string().contains("`two_mode`"));
}

#[test]
fn a_name_at_both_ends_is_two_nodes_if_the_user_says_so() {
    let two_mode = |text| asking(text, serde_json::json!({"two_mode": true}));
    assert_eq!(links(&two_mode("1 1\n1 2\n").unwrap()), "1:u1-v1 1:u1-v2");
    assert_eq!(second_side(&two_mode("to,from\nflu,cold\ncough,flu\n").unwrap()).unwrap(), "cough flu (v)");
    let graph = two_mode("graph [ edge [ source 1 target 2 ] edge [ source 2 target 3 ] ]");
    assert!(graph.unwrap_err().to_string().contains("\"bipartite\""));
}

#[test]
fn each_of_several_second_ends_is_a_layer() {
    let table = "gene,disease,sign\nG,flu,cough\nG,cold,\nH,pox,cough\n";
    let options = serde_json::json!({"columns": "u=disease,v=gene,v=sign", "project": "u"});
    assert_eq!(links(&asking(table, options).unwrap()), "gene:flu-cold sign:flu-pox");
}
