//! Small files of kinds that are easily misread, in this folder: each gives its network, or asks with remedies that work.

use crate::common::Scratch;

fn input(name: &str) -> String {
    format!("{}/tests/inputs/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// The number of nodes, and each layer's name and number of edges.
fn sizes(name: &str, options: &[&str]) -> String {
    let info = Scratch::new().json(&[&["info", &input(name)], options].concat());
    let layers = info["layers"].as_array().unwrap();
    let named = |layer: &serde_json::Value| {
        let name = if layers.len() > 1 { layer["name"].as_str().unwrap() } else { "edges" };
        format!(", {name} {}", layer["edges"])
    };
    format!("nodes {}{}", info["nodes"], layers.iter().map(named).collect::<String>())
}

#[test]
fn these_read_with_no_option() {
    for (name, expected) in [
        ("r_table_freq.csv", "nodes 12, edges 12"),
        ("matrix_letters.csv", "nodes 5, edges 5"),
        ("adj_gene.csv", "nodes 20, edges 51"),
        ("layer_per_column.csv", "nodes 4, L1 3, L2 3"),
        ("out.two_mode", "nodes 6, edges 6"),
        ("two_networks.paj", "nodes 4, rivers 3, roads 3"),
        ("layers_as_keys.gml", "nodes 3, rail 2, road 2"),
        ("nx_keys.graphml", "nodes 3, home 2, work 2"),
        ("multinet_e_type.graphml", "nodes 2, home 1, work 1"),
        ("twographs.graphml", "nodes 3, A 2, B 2"),
        ("gephi_type_fr.csv", "nodes 4, edges 4"),
        ("neglist.net", "nodes 4, edges 4"),
        ("with_partition.paj", "nodes 3, rail 2, road 1"),
        ("partition_first.paj", "nodes 3, edges 2"),
        ("description.net", "nodes 3, edges 2"),
        ("two_mode_matrix.net", "nodes 5, edges 4"),
        ("bipartite.net", "nodes 4, edges 3"),
        ("optional_weight.net", "nodes 5, edges 5"),
        ("tri.mtx", "nodes 4, edges 4"),
        ("tri.gexf", "nodes 2, edges 1"),
        ("many_targets.sif", "nodes 4, pd 1, pp 3"),
        ("ids.sif", "nodes 5, REF:90 1, REF:91 1, REF:92 1, REF:93 1, REF:94 1, REF:95 1"),
        ("attr_dict.edgelist", "nodes 4, rail 2, road 2"),
        ("single/one_config.txt", "nodes 6, edges 11"),
        ("listed", "nodes 3, rail 2, road 2"),
        ("newline_in_id.graphml", "nodes 2, edges 1"),
        ("named_layers_to_mpx.csv", "nodes 3, work 1, home 1"),
    ] {
        assert_eq!(sizes(name, &[]), expected, "{name}");
    }
    for (name, expected) in [
        ("entities.gml", "Boguñá,\"A & B é\",1"),
        ("declared_latin1.graphml", "hêtre,elm,1"),
        ("multiindex.xlsx", "a,b,x,1\na,c,x,2\na,c,y,3\nc,d,y,4"),
    ] {
        let links = Scratch::new().run(&["convert", &input(name), "--to", "csv"]);
        assert!(links.contains(expected), "{links}");
    }
}

#[test]
fn these_ask_and_the_remedy_reads_them() {
    let other_ids = "u=BioGRID ID Interactor A,v=BioGRID ID Interactor B";
    for (name, cause, [option, value], expected) in [
        ("w_few_rep.txt", "ambiguous", ["--columns", "u,v,w"], "nodes 120, edges 350"),
        ("ratings.csv", "ambiguous", ["--columns", "u,v,w"], "nodes 142, edges 425"),
        ("count_line.txt", "put # before it", ["--columns", "u,v"], "nodes 7, edges 7"),
        ("totals2.csv", "a total", ["--placeholders", "drop"], "nodes 120, edges 350"),
        ("na_text.csv", "missing value", ["--placeholders", "drop"], "nodes 120, friend 315, work 315"),
        ("div0_layer.tsv", "error value", ["--placeholders", "drop"], "nodes 12, 1 24, 2 23"),
        ("signed.txt", "negative", ["--negative", "drop"], "nodes 119, edges 245"),
        ("cp1252.csv", "not UTF-8", ["--encoding", "windows-1252"], "nodes 120, friend 351, work 350"),
        ("contacts.dat", "at the time", ["--columns", "time,u,v"], "nodes 6, edges 7"),
        ("contacts_tij.dat", "at the time", ["--columns", "time,u,v"], "nodes 6, edges 7"),
        ("interactions.tab3.txt", "other ids", ["--columns", other_ids], "nodes 30, edges 29"),
    ] {
        let message = Scratch::new().fail(&["info", &input(name)]).replace('\'', "");
        assert!(message.contains(cause) && message.contains(&format!("{option} {value}")), "{message}");
        assert_eq!(sizes(name, &[option, value]), expected, "{name}");
    }
}

#[test]
fn these_are_refused_with_their_cause() {
    for (name, options, cause) in [
        ("big.xlsx", &[][..], "rounded"),
        ("multiline.adjlist", &[], "multiline adjacency list"),
        ("full.dl", &[], "UCINET"),
        ("metis.graph", &[], "METIS"),
        ("dimacs.txt", &[], "DIMACS"),
        ("only_between.txt", &["--columns", "u,layer,v,layer,w"], "all its links run between layers"),
    ] {
        let message = Scratch::new().fail(&[&["info", &input(name)], options].concat());
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_published_map_needs_no_header() {
    let scratch = Scratch::new();
    let rows =
        (0..6).map(|node| format!("n{node},{},{}\n", 7.5 + 0.5 * f64::from(node), 0.1 + f64::from(node)));
    scratch.write("headed.csv", format!("node,r,theta\n{}", rows.collect::<String>()));
    let route = |map: &str| scratch.run(&["route", &input("ring.edge"), "--coords", map]);
    assert_eq!(route(&input("ring.coord")), route("headed.csv"));
}
