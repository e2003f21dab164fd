use proptest::prelude::*;

use super::*;
use crate::io::parse_multiplex;
use crate::testing::seeded;

fn network(name: &str, content: &str) -> Multiplex {
    parse_multiplex(name, content.as_bytes(), &ReadOptions::default(), &Silent).unwrap().multiplex
}

fn table(content: &str) -> Result<Multiplex> {
    let nodes = network("net.txt", "1 2\n2 3\n3 4\n");
    Ok(parse_annotations(nodes, "notes.csv".as_ref(), content.into(), &ReadOptions::default())?.multiplex)
}

/// Each column as `heading kind node=value …`.
fn spelt(multiplex: &Multiplex) -> String {
    let column = |it: &Annotation| {
        let entry = |&(node, value): &(u32, u32)| {
            format!(" {}={}", multiplex.label(node), it.values()[value as usize])
        };
        format!("{} {:?}{}", it.name(), it.kind(), String::from_iter(it.entries().iter().map(entry)))
    };
    Vec::from_iter(multiplex.annotations().iter().map(column)).join("; ")
}

#[test]
fn a_table_reads_alike_however_it_was_saved() {
    for content in [
        "node,term,age\n1,a;b,7.5\n2,b,NA\n3,,30\n9,c,1\n",
        "My pupils\n\nID;term;age\n3;;30\n1;\"b|a\";7,5\n2;b;\n",
        "pupil\tterm\tage\n1\ta,b\t7.50\n2\tb\t#N/A\n3\t-\t3e1\n",
        ",term,pupil,age\n0,a,1.0,7.5\n1,b,1.0,7.5\n2,b,2.0,\n3,,3.0,30\n".replace("pupil", "node").as_str(),
        "\"term\" \"age\"\n\"1\" \"a; b\" 7.5\n\"2\" \"b\" NA\n\"3\" NA 30\n",
    ] {
        assert_eq!(
            spelt(&table(content).unwrap()),
            "term Categories 1=a 1=b 2=b; age Numbers 1=7.5 3=30",
            "{content}"
        );
    }
    assert_eq!(spelt(&table("1 x\n9 z\n2 y\n").unwrap()), "column 2 Categories 1=x 2=y");
    assert_eq!(
        spelt(&table("id,name,year\n1,Ann,2\n2,Bo,1\n3,,1\n4,,2\n").unwrap()),
        "year Codes Ann=2 Bo=1 3=1 4=2"
    );
}

#[test]
fn classes_percentages_and_numbers_of_rows_are_known_for_what_they_are() {
    for (content, expected) in [
        ("node,label,name\n1,x,A\n2,y,B\n3,x,C\n4,y,D\n", "label Categories A=x B=y C=x D=y"),
        ("node,share\n1,5%\n2,7.5 %\n", "share Numbers 1=5 2=7.5"),
        (",pupil,team\n1,4,a\n2,9,b\n3,1,c\n4,2,d\n", "team Categories 1=c 2=d 4=a"),
        (",floor\n1,1\n2,1\n3,2\n4,2\n", "floor Codes 1=1 2=1 3=2 4=2"),
    ] {
        assert_eq!(spelt(&table(content).unwrap()), expected);
    }
}

#[test]
fn a_table_may_name_the_nodes_by_their_labels() {
    let labelled = table("node,label\n1,Ann\n2,Bo\n").unwrap();
    let input =
        parse_annotations(labelled, "t".as_ref(), "who,zip\nBo,007\nCy,1\n".into(), &ReadOptions::default())
            .unwrap();
    assert_eq!(spelt(&input.multiplex), "zip Categories Bo=007");
    assert!(
        input
            .reading
            .message()
            .to_string()
            .contains(r#"1 of the annotated names, which the network lacks: "Cy""#)
    );
}

#[test]
fn a_table_that_would_be_misread_is_refused_with_its_line() {
    for (content, expected) in [
        ("", "no rows"),
        ("node,kind\n", "no rows"),
        ("node,kind\nx,a\n", "notes.csv:2: no column names the network's nodes"),
        ("node\n1\n2\n", "no value"),
        ("node,kind\n1,a\n2,b,c\n3,a\n", "notes.csv:3: this row has 3 fields"),
        ("node,kind,\n1,a,x\n2,b,y\n", "head every column"),
        ("node,kind,kind\n1,a,b\n", "two columns are headed"),
        ("node\tpay\n1\t950\n2\t1,200\n", "notes.csv:3: \"1,200\" in the column \"pay\" may have a comma"),
        ("node,age\n1,2.5\n1,3\n", "second number"),
        ("node,kind\n1,\"a\n", "never closed"),
    ] {
        let refusal = table(content).unwrap_err().to_string();
        assert!(refusal.contains(expected), "{refusal}");
    }
}

#[test]
fn a_networks_own_attributes_follow_its_nodes() {
    let graphml = r#"<graphml><key id="k" for="node" attr.name="team"/><key id="n" for="node" attr.name="name"/><graph>
        <node id="n0"><data key="n">b</data><data key="k">blue</data></node>
        <node id="n1"><data key="n">a</data><data key="k">red</data></node><edge source="n0" target="n1"/></graph></graphml>"#;
    for (name, content) in [
        ("a.graphml", graphml),
        (
            "a.gml",
            r#"graph [ node [ id 0 label "a" team "red" r 1 ] node [ id 1 label "b" team "blue" ] edge [ source 0 target 1 ] ]"#,
        ),
        ("a.mpx", "#ACTOR ATTRIBUTES\nteam,STRING\n#ACTORS\na,red\nb,blue\nc,red\n#EDGES\na,b,work\n"),
        ("a.paj", "*Vertices 2\n1 b\n2 a\n*Edges\n1 2\n*Partition team\n*Vertices 2\nblue\nred\n"),
    ] {
        assert_eq!(spelt(&network(name, content)), "team Categories a=red b=blue", "{name}");
    }
}

#[test]
fn annotations_follow_the_nodes_into_a_component() {
    let cells = [("a", "x"), ("c", "y"), ("e", "z")].map(|(node, value)| (node.into(), value.into()));
    let whole = annotate(network("net.txt", "a b\nc d\nd e\n"), vec![("kind".into(), cells.into())]).unwrap();
    let component = whole.multiplex.largest_mutual_component(crate::Seed(0));
    assert_eq!(
        (&*spelt(&component), component.annotations()[0].values().len()),
        ("kind Categories c=y e=z", 2)
    );
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn no_table_causes_a_panic(content in "(node|label|[1-4]|1,234|0\\.5|é|[-,;|\t \"#]|\n){0,30}") {
        if let Ok(multiplex) = table(&content) {
            prop_assert!(multiplex.annotations().iter().all(|it| !it.entries().is_empty()));
        }
    }
}
