//! One multiplex in every format, and back from every format that is written.

use proptest::prelude::*;

use super::*;
use crate::Layer;
use crate::io::NetworkFormat;
use crate::testing::{layers, seeded};

const EXPECTED: &str = "rail:Ann-Bé & Cy road:Di-Ann";

#[test]
fn every_text_format_gives_the_same_multiplex() {
    let graphml = r#"<?xml version="1.0"?><graphml><key id="d0" for="node" attr.name="name"/>
        <key id="d1" for="edge" attr.name="Layer"><default>rail</default></key><graph edgedefault="undirected">
        <edge source="n0" target="n1"/><edge source="n0" target="n2"><data key="d1"><![CDATA[road]]></data></edge>
        <node id="n0"><data key="d0">Ann</data></node><node id="n1"><data key="d0">B&#233; &amp; Cy</data></node>
        <node id="n2"><data key="d0">Di</data></node></graph></graphml>"#;
    let graphs = r#"<graphml><graph id="rail"><edge source="Ann" target="Bé &amp; Cy"/></graph>
        <graph id="road"><edge source="Di" target="Ann"/></graph></graphml>"#;
    let gml = r#"Creator "x" graph [ node [ id 0 label "Ann" graphics [ id 9 ] ] node [ id 1 label "B&#233; &#38; Cy" ]
        node [ id 2 label "Di" ] edge [ source 0 target 1 layer "rail" ] edge [ source 2 target 0 layer "road" ] ]"#;
    let vertices = "% note\n*Vertices 3\n1 \"Ann\" 0.1 0.2\n2 \"Bé & Cy\"\n3 Di\n";
    let gexf = r#"<gexf><graph><attributes class="node"><attribute id="0" title="age"/></attributes>
        <attributes class="edge"><attribute id="0" title="layer"><default>rail</default></attribute></attributes><nodes>
        <node id="0" label="Ann"><attvalues><attvalue for="0" value="7"/></attvalues></node><node id="1" label="Bé &amp; Cy"/>
        <node id="2" label="Di"/></nodes><edges><edge source="0" target="1"/><edge source="1" target="2" weight="0"/>
        <edge source="2" target="0"><attvalues><attvalue for="0" value="road"/></attvalues></edge></edges></graph></gexf>"#;
    let kinds = r#"<gexf><graph><edges><edge source="Ann" target="Bé &amp; Cy" kind="rail" type="directed"/>
        <edge source="Di" target="Ann" kind="road"/></edges></graph></gexf>"#;
    let gml_graphs = r#"graph [ name "rail" node [ id 0 label "Ann" ] node [ id 1 label "B&eacute; & Cy" ]
        edge [ source 0 target 1 ] ] graph [ name "road" node [ id 0 label "Di" ] node [ id 1 label "Ann" ]
        edge [ source 0 target 1 ] ]"#;
    let texts = [
        gexf.into(),
        kinds.into(),
        gml_graphs.into(),
        format!(
            "*Partition p\n*Vertices 3\n1\n1\n2\n*Network rail\n{vertices}*Arcs\n1 2 1 [3]\n2 3 0\n*Vector v\n*Vertices 3\n1\n2\n3\n\
             *Network road\n*Vertices 3 1\n1 Di\n2 \"Bé &#38; Cy\"\n3 Ann\n*Matrix\n0\n1\n"
        ),
        format!("{vertices}*edges\n1 2 1.0 layer rail\n3 1 1.0 layer road\n"),
        "Ann,Bé & Cy,{'to': (1, '}'), 'layer': 'rail'}\nDi,Ann,{'layer': 'road', 'weight': np.float64(2.0)}\n".into(),
        "#LAYERS\n-- layer id: 1\nrail,UNDIRECTED\n-- layer id: 2\nroad,UNDIRECTED\n#EDGE ATTRIBUTES\nweight,NUMERIC\n\
         road,km,NUMERIC\n#EDGES\nAnn,Bé & Cy,rail,1\nDi,Ann,road,0,1\nDi,Ann,rail,0\n"
            .into(),
        graphml.into(),
        graphs.into(),
        gml.into(),
        format!("{vertices}*Edges :1 \"rail\"\n1 2 c Red\n*Arcslist :2 \"road\"\n3 1\n"),
        format!("{vertices}*Edges :1 rail\n*Edges :2 road\n*Arcs\n1: 1 2\n*Matrix :2\n0 0 1\n0 0 0\n0 0 0\n"),
        "-- a \"note\n#TYPE multiplex\n#LAYERS\nroad,DIRECTED\n#EDGES\nAnn, Bé & Cy,rail,3\nDi,Ann,road\n"
            .into(),
        "#TYPE\nmultilayer\n#EDGES\nAnn,rail,Bé & Cy,rail\nDi,road,Ann,road\nDi,road,Di,rail\n".into(),
    ];
    let hash = parse("x.csv", "from,to,layer\nAnn,Bé & Cy,rail\nDi,Ann,road").multiplex.hash();
    for text in texts {
        let input = parse("-", &text);
        assert_eq!((links(&input).as_str(), &input.multiplex.hash()), (EXPECTED, &hash), "{text}");
    }
    assert_eq!(links(&parse("x.sif", "Ann\trail\tBé & Cy\nEd\nDi\troad\tAnn\n")), EXPECTED);
    assert_eq!(links(&parse("x.net", "A remark\n*Vertices 2\n*Edges\n1 2\n")), "1:1-2");
    assert_eq!(links(&parse("x.adjlist", "# a note\n1 2 3\n2 3\n3\n")), "x:1-2 x:1-3 x:2-3");
    for links in ["*Intra\n1 1 2 0.5\n2 3 1\n*Inter\n1 1 2 1\n", "*Multilayer\n1 1 1 2\n2 3 2 1 1\n1 1 2 1\n"]
    {
        let input = parse("x.net", format!("{vertices}{links}"));
        assert_eq!((input.multiplex.hash(), input.reading.dropped.between_layers), (hash.clone(), 1));
    }
}

#[test]
fn archives_and_workbooks_give_the_same_multiplex() {
    let (rail, road) = ("Ann,Bé & Cy\n", "Di,Ann\n");
    let layout = "nodeID nodeLabel\n0 Ann\n1 Bé & Cy\n2 Di\n";
    let xml = |lines: &str| sheet(&lines.replace('&', "&amp;"));
    let by_name = [
        zipped(&[
            ("a/b/road.csv", road),
            ("a/b/rail.csv", rail),
            ("a/b/README.txt", "x"),
            ("__MACOSX/c.csv", ""),
        ]),
        zipped(&[
            ("edges.csv", "# source, target, layer\n0,1,1\n2,0,2\n"),
            ("nodes.csv", "# index, name, _pos\n0,Ann,\"array([1, 2])\"\n1,Bé & Cy\n2,Di\n"),
            ("gprops.csv", "layer_key,\"{1: 'rail', 2: 'road'}\"\n"),
        ]),
        workbook(&[
            ("notes", &xml("Made in,2024")),
            ("links", &xml("A title\nLayer,To,From\nrail,Ann,Bé & Cy\nroad,Di,Ann")),
        ]),
        workbook(&[("rail", &xml(rail)), ("road", &xml(road))]),
    ];
    by_name.iter().for_each(|bytes| assert_eq!(links(&parse("x", bytes)), EXPECTED));

    let layers = "layerID layerLabel\n1 rail\n2 road\n";
    let by_label = [
        zipped(&[
            ("x_multiplex.edges", "1 0 1 1\n2 2 0 1\n"),
            ("x_layers.txt", layers),
            ("x_nodes.txt", layout),
        ]),
        zipped(&[
            ("x_config.txt", "d/a.edges;rail;d/n.txt\nd\\b.edges;road;d/n.txt"),
            ("a.edges", "0 1 5"),
            ("b.edges", "2 0 1"),
            ("n.txt", layout),
        ]),
        zipped(&[
            ("config.txt", "x.edges;l.txt;n.txt"),
            ("x.edges", "0 1 1 1 1\n2 2 0 2 1"),
            ("l.txt", layers),
            ("n.txt", layout),
        ]),
    ];
    for bytes in by_label {
        assert_eq!(links(&parse("x", &bytes)), "rail:0-1 road:0-2");
        let options = ReadOptions { node_labels: true, ..ReadOptions::default() };
        assert_eq!(links(&parse_multiplex("x", &bytes, &options, &Silent).unwrap()), EXPECTED);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_is_written_reads_back(
        graphs in (1..5usize).prop_flat_map(|count| layers(count, 8)),
        names in prop_oneof![
            prop::collection::hash_set("[1-9][0-9]?", 12),
            prop::collection::hash_set("[a-c0-2-]{1,3}", 12),
            prop::collection::hash_set("[a-z]{2}", 10).prop_map(|it| it.into_iter().chain(["NA", "Total"].map(String::from)).collect()),
            prop::collection::hash_set("[a7é #%,;|\"'=@<&*{\t-]{1,4}", 12),
        ],
    ) {
        // A lone dash among numbers is refused as a missing value.
        prop_assume!(!names.contains("-"));
        let mut names = Vec::from_iter(names);
        names.sort();
        let mut ids = names.split_off(8);
        names.sort_by(|a, b| Names::order(a, b));
        ids.sort_by(|a, b| network::natural_order(a, b));
        let layers = graphs.iter().zip(&ids).map(|(graph, id)| Layer::new(id, id, graph.edges().collect()));
        let layers: Vec<Layer> = layers.filter(|layer| !layer.edges().is_empty()).collect();
        prop_assume!(!layers.is_empty());
        let whole = Multiplex::of_valid(names.iter().collect(), layers);
        let multiplex = whole.without_isolated_nodes();
        for name in ["x.edges", "x.csv", "x.mpx", "x.graphml"] {
            let mut bytes = Vec::new();
            NetworkFormat::of(name.as_ref()).unwrap().write(&mut bytes, &multiplex).unwrap();
            let read = parse_with(name, &bytes, None).map(|input| input.multiplex).map_err(|error| error.to_string());
            prop_assert_eq!(read.as_ref(), Ok(&multiplex), "{}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn an_mpx_file_has_only_what_multinet_reads() {
    let input = parse("x.csv", "from,to,layer,layer_name\n\"Bé, Cy\",--7,1,by rail\n#b,--7,2,road\n");
    let mut bytes = Vec::new();
    NetworkFormat::Mpx.write(&mut bytes, &input.multiplex).unwrap();
    let text = String::from_utf8(bytes).unwrap();
    let is_fit = |line: &str| line.is_ascii() && !line.contains([' ', '"']) && !line.starts_with("--");
    assert!(text.lines().all(|line| is_fit(line) || line == "#VERTEX ATTRIBUTES"), "{text}");
    assert_eq!(parse("x.mpx", text).multiplex, input.multiplex);
}
