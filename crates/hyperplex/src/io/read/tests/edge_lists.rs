//! Edge lists as people save them, and columns with no header.

use rand::RngExt;

use super::*;
use crate::Seed;

#[test]
fn every_way_of_saving_a_table_gives_the_same_links() {
    let clean = "layer,source,target\n1,12,7\n1,7,30\n2,12,30\n";
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        clean.replace(',', ";"),
        clean.replace(',', "\t").replace('\n', "\r\n"),
        clean.replace(',', "  ").replace('\n', "\r"),
        clean.replace(',', " | ").to_uppercase(),
        clean.replace(',', ", ").replace('\n', ",,\n,,,,\n\n"),
        format!("\u{feff}{clean}"),
        format!("Links of the survey, from 2024\n\n{clean}"),
        format!("sep=,\n{clean}{clean}"),
        format!("# a note\n#{clean}"),
        "\"layer\",\"from\",\"to\"\n\"1\",\"12\",\"7\"\n\"1\",\"7\",\"30\"\n\"2\",\"12\",\"30\"".into(),
        ",Target ID,note,Layer,Source ID,Type\n0,7,\"a,\nb\",1,12,Undirected\n1,30,,1,7,Undirected\n2,30,,2,12,Undirected".into(),
        "layerID nodeID nodeID weight\n1 12.0 7 0,5\n1.0 7.0 30 2,5\n2 1.2e+01 30 1,5\n".into(),
        "node1,layer1,node2,layer2\n12,1,7,1\n7,1,30,1\n12,2,30,2\n12,1,12,2\n".into(),
        "gene_a\tgene_b\trelation\n12\t7\t1\n7\t30\t1\n12\t30\t2\n".into(),
        "Survey\n1 12 7 1 # first\n1 7 30\n2 12 30 1\n".into(),
    ];
    for bytes in
        texts.map(String::into_bytes).into_iter().chain([clean.into(), utf16, gzipped(clean.as_bytes())])
    {
        assert_eq!(
            links(&parse("x.edges", &bytes)),
            "1:7-12 1:7-30 2:12-30",
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn a_first_row_of_names_is_a_link_and_one_of_headings_is_not() {
    for (text, expected) in [
        ("a b\nb c\n", "x:a-b x:b-c"),
        ("u v\nv w\n", "x:u-v x:v-w"),
        ("node1,node2\nnode3,node4\n", "x:node1-node2 x:node3-node4"),
        ("node1,node2\nAnn,Bo\n", "x:Bo-Ann"),
        ("Exporter,Importer\n1,2\n2,3\n", "x:1-2 x:2-3"),
        ("# FromNodeId\tToNodeId\n1\t2\n", "x:1-2"),
        ("#from to layer\n1 2 3\n", "3:1-2"),
        ("1 2 {}\n2 3 {'weight': 2, 'x': 1}\n", "x:1-2 x:2-3"),
        ("u,v,L1,L2\nAnn,Bo,1,0\nBo,Cy,0,1\n", "L1:Bo-Ann L2:Bo-Cy"),
        ("index,variable,value\nAnn,Bo,0\nBo,Cy,2\n", "x:Bo-Cy"),
        ("source,target\n\"NA\",ZA\n", "x:NA-ZA"),
        ("source,target\n#a,b\nb,c\n", "x:b-c x:b-#a"),
        ("#a #b\n# a note\nc #a\n", "x:c-#a x:#a-#b"),
        ("007 7\n7 7.0\n", "x:7-007 x:7-7.0"),
    ] {
        assert_eq!(links(&parse("x.txt", text)), expected, "{text}");
    }
    let unknown = "Who,Whom\nAnn,Bo\nBo,Cy\nCy,Ann\n";
    assert_refused("x.csv", unknown, &["x.csv:1", "header or a link", r#"`columns="u,v"`"#]);
    assert_eq!(parse_with("x", unknown, Some("u=who,v=whom")).unwrap().multiplex.node_count(), 3);
    assert_eq!(parse_with("x", unknown, Some("u,v")).unwrap().multiplex.node_count(), 5);
}

/// Two overlapping layers on 300 nodes, as lines that `line` makes of a layer, two nodes and a count.
fn duplex(line: impl Fn(u32, u32, u32, u32) -> Option<String>) -> String {
    let mut rng = Seed(1).rng();
    let pairs = (1..300).flat_map(|u| [1, 7, 31].map(|step| (u, (u + step) % 300)));
    let rows = pairs.flat_map(|(u, v)| [(1, u, v), (2, u, v)]).filter_map(|(layer, u, v)| {
        let count = (1.0 / rng.random::<f64>()) as u32;
        rng.random_bool(0.6).then(|| line(layer, u, v, count))?
    });
    rows.collect::<Vec<_>>().join("\n")
}

#[test]
fn columns_are_read_where_the_values_settle_them() {
    type Line = fn(u32, u32, u32, u32) -> Option<String>;
    let cases: [(&str, Line); 10] = [
        ("layer,u,v", |l, u, v, _| Some(format!("{l} {u} {v}"))),
        ("layer,u,v,w", |l, u, v, w| Some(format!("{l} {u} {v} {w}"))),
        ("u,v,layer", |l, u, v, _| Some(format!("n{u},n{v},tie {l}"))),
        ("u,v,w", |l, u, v, w| (l == 1).then(|| format!("{u} {v} {w}"))),
        ("u,v,w", |l, u, v, w| (l == 1).then(|| format!("{u} {v} 0,{w}"))),
        ("u,v,w", |l, u, v, _| (l == 1).then(|| format!("{u} {v} 1"))),
        ("u,v,layer,w", |l, u, v, w| Some(format!("{u} {v} tie{l} 0.{w}"))),
        ("u,layer,v,layer", |l, u, v, _| Some(format!("{u} {l} {v} {l}"))),
        ("u,layer,v,layer,w", |l, u, v, w| Some(format!("{u} {l} {v} {l} {w}"))),
        ("layer,u,layer,v,w", |l, u, v, w| Some(format!("{l} {u} {l} {v} {w}"))),
    ];
    for ((columns, line), name) in cases.into_iter().flat_map(|case| [(case, "x.txt"), (case, "x.edges")]) {
        let input = parse(name, duplex(line));
        assert!(
            input.reading.message().to_string().contains(&format!("of {columns} (")),
            "{columns}: {}",
            input.reading.message()
        );
        assert_eq!(input, parse_with(name, duplex(line), Some(columns)).unwrap());
    }
}

#[test]
fn headings_that_only_count_the_columns_leave_the_reading_to_the_values() {
    let plain = duplex(|layer, u, v, _| Some(format!("{layer},{u},{v},1")));
    let indexed: String = plain.lines().enumerate().map(|(row, line)| format!("{row},{line}\n")).collect();
    for text in [
        format!("V1,V2,V3,V4\n{plain}"),
        format!("\"\",X1,X2,X3,X4\n{indexed}"),
        format!(",0,1,2,3\n{indexed}"),
    ] {
        assert_eq!(parse("x.csv", text).multiplex, parse("x.csv", &plain).multiplex);
    }
}

#[test]
fn rows_that_would_be_misread_are_refused() {
    let timed =
        duplex(|layer, u, v, count| (layer == 1).then(|| format!("{u} {v} 1 {}", 1_500_000_000 + count)));
    assert_refused("x.edges", timed, &[r#"`columns="u,v,w,time"`"#]);
    for text in ["(1, 2)\n(2, 3)\n(3, 1)\n", "1 2;\n2 3;\n3 1;\n"] {
        assert_refused("x.txt", text, &["x.txt:1", "punctuation"]);
    }
    for nodes in ["Id,Label,age\n1,,10\n2,,11\n", "Id,Label\n1,Ann\n2,Bo\n"] {
        assert_refused("x.csv", nodes, &["x.csv:"]);
    }
    assert_refused("x.csv", "Unnamed: 0,Unnamed: 1,0\n1,1,0\n1,2,3\n2,1,3\n2,2,0\n", &["u,v,w"]);
    assert_refused("x.csv", "0,1\nAnn,Bo\nBo,Cy\nCy,Ann\n", &["header or a link"]);
}

#[test]
fn columns_that_could_be_weights_or_layers_are_not_guessed() {
    let small_counts = duplex(|layer, u, v, _| (layer == 1).then(|| format!("{u} {v} {}", 1 + u % 3)));
    let last = duplex(|layer, u, v, _| Some(format!("{u} {v} {layer}")));
    let contacts = duplex(|layer, u, v, _| Some(format!("{} {u} {v}", 1000 + 20 * (u + layer))));
    assert_refused("x.dat", contacts, &[r#"`columns="time,u,v"`"#, "at the time"]);
    for text in [small_counts.as_str(), &last, "1 2 3\n2 3 1\n3 1 2\n"] {
        assert_refused(
            "x.txt",
            text,
            &[r#"`columns="layer,u,v"`"#, r#"`columns="u,v,w"`"#, r#"`columns="u,v,layer"`"#],
        );
    }
    let message = |columns| parse_with("x", "1 2 3", Some(columns)).unwrap_err().to_string();
    assert!(message("u,layer").contains("2 ends") && message("u,v,colour").contains("\"colour\""));
}

#[test]
fn all_that_is_dropped_is_counted() {
    let text = "u,layer,v,layer,weight\na,1,b,1,2\na,1,b,1,1\nb,1,a,1,1\nf,1,g,1,0\nc,1,c,1,1\na,1,d,2,1\ne,3,e,3,1\n";
    let input = parse("x.csv", text);
    assert_eq!(links(&input), "1:a-b");
    let (repeats, reversed, weights, zero_weights, between_layers, empty_layers) = (1, 1, 1, 1, 1, 1);
    let (directed, self_loops, unlinked_nodes, commented_out) = (0, 2, 3, 0);
    let dropped = Dropped {
        repeats,
        reversed,
        directed,
        self_loops,
        weights,
        zero_weights,
        between_layers,
        unlinked_nodes,
        commented_out,
        empty_layers,
        ..Dropped::default()
    };
    assert_eq!(input.reading.dropped, dropped);
    assert_eq!(parse("x", "1 2\n#2 3\n# a note\n").reading.dropped.commented_out, 1);
}

#[test]
fn names_that_look_alike_stay_apart_and_are_pointed_out() {
    let input = parse("x", "from,to,layer\nRené,Bo,rail\nRene\u{301},Bo,Rail\n");
    assert_eq!(
        (input.multiplex.node_count(), input.multiplex.layers().len(), input.reading.notes.len()),
        (3, 2, 2)
    );
}

#[test]
fn neither_the_order_of_lines_nor_the_number_of_threads_matters() {
    let mut rng = Seed(2).rng();
    let mut name = || match rng.random_range(0..9_000u64) {
        id if id % 3 == 0 => format!("a_name_too_long_for_a_key_{id}"),
        id => (id * id * id).to_string(),
    };
    let mut lines: Vec<String> =
        (0..30_000).map(|line| format!("{} {} {} 1", 1 + line % 11, name(), name())).collect();
    let on = |threads: usize, lines: &[String]| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| parse("x.edges", lines.join("\n")))
    };
    let first = on(1, &lines);
    lines.sort();
    assert_eq!(on(3, &lines), first);
    assert!(first.multiplex.names().iter().is_sorted_by(|a, b| Names::order(a, b).is_lt()));
    assert_eq!(first.multiplex.layers()[9].id, "10");
}
