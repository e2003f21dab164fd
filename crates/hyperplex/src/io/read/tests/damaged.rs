//! Files that went wrong, and files beyond the limits.

use super::*;

#[test]
fn a_damaged_table_is_refused_with_its_line_and_cause() {
    let top = "source,target,weight\n1,2,1\n2,3,1\n3,4,1\n";
    for (row, cause) in [
        ("5", "expected 2 fields"),
        ("5,6,1,1", "expected 3 fields"),
        (",6,1", "no node at one end"),
        ("5,6,heavy", "\"heavy\" is not a number"),
        ("5,\"6,1\n7,8,1", "never closed"),
        ("5,\"6,1\n7,8\",1", "spans lines"),
        ("5,NA,1", "missing value"),
        ("Total,4,3", "a total"),
        ("5,1.234567890123457e+18,1", "rounded"),
        ("5,6,-2", "negative"),
        ("#REF!,5,1", "error value"),
        ("5,1.23457E+11,1", "rounded"),
        ("5,6\0", "binary"),
    ] {
        assert_refused("x.csv", format!("{top}{row}\n"), &["x.csv:5: ", cause]);
    }
    assert_refused("x.csv", b"a,b\nb,Ren\xe9\n", &["x.csv:2: ", "UTF-8"]);
    for empty in ["", "# nothing\n", "source,target\n", "1 1\n"] {
        assert_refused("x.csv", empty, &["no link"]);
    }
}

#[test]
fn other_damaged_formats_are_refused_with_their_line_and_cause() {
    for (text, words) in [
        ("#TYPE\nmultiplex\n#EDGES\na,b\n", [":4: ", "actor,actor,layer"]),
        ("#TYPE\nmultiplex\n#EGDES\na,b,c\n", [":3: ", "not a section"]),
        ("*Vertices 2\n*Intra\n1 2\n", [":3: ", "layer node node"]),
        ("*Vertices 1\n1 a\n*Edges\n1 2\n", ["\"2\"", "not listed"]),
        ("*Vertices 2\n*States\n", [":2: ", "*States"]),
        ("graph [\nedge [ source 1 target 2 ]\n", [":3: ", "cut short"]),
        (
            "graph [\nedge [ source 1 target 2 ]\nedge [ source 1 target 2 layer 1 ] ]",
            [":2: ", "no \"layer\""],
        ),
        ("<graphml><graph>\n<edge source='a' target='b'/>", [":2: ", "cut short"]),
        ("<graphml><graph>\n<edge source='a'/></graph></graphml>", [":2: ", "no node"]),
        ("<!DOCTYPE g [<!ENTITY e 'x'>]>\n<graphml><graph><node id='&e;'/>", [":2: ", "malformed"]),
        ("<?xml version='1.0'?>\n<svg/>", [":2: ", "not GraphML"]),
        ("*Vertices 2\n*Matrix\n0 1\n1\n", [":2: ", "has 3 numbers"]),
        ("%%MatrixMarket matrix coordinate real general\n2 2 2\n1 2 1\n", ["2 entries", "cut short"]),
        ("%%MatrixMarket matrix coordinate real general\n2 2 1\n1 3 1\n", [":3: ", "from 1 to 2"]),
        ("digraph g {\na -> b\n}", ["DOT", "gv2gml"]),
        ("dl n=3\nformat = edgelist1\ndata:\n1 2", ["UCINET", "Pajek"]),
        ("a.edges;A;layout.txt\n", [":1: ", "cannot find"]),
    ] {
        assert_refused("x", text, &words);
    }
    assert_refused("x.sif", "a pp b\nb\u{a0}pp\u{a0}c\n", &[":2: ", "no-break"]);
    assert_refused("x.gz", &gzipped(b"1 2\n2 3\n")[..15], &["cannot unpack"]);
    assert_refused("x.zip", &zipped(&[("a.txt", "1 2")])[..40], &["cannot unpack"]);
    assert_refused(
        "x.zip",
        zipped(&[("a.edges", "1 2 3 1\n2 2 3 1"), ("b.txt", "1 2")]),
        &["a.edges", "2 layers"],
    );
    assert_refused("x.xlsx", workbook(&[("s", &sheet("from,to\n1,2\n3"))]), &["x.xlsx[s]:3: ", "expected 2"]);
}

#[test]
fn input_beyond_a_limit_is_refused() {
    let layers: String = (0..=limits::LAYERS).map(|layer| format!("a,b,{layer}\n")).collect();
    assert_refused("x", format!("from,to,layer\n{layers}"), &["more layers than the limit"]);
    assert_refused(
        "x",
        format!("1 2\n3 {}", "é".repeat(limits::LINE_BYTES)),
        &[":2: ", "longer than the limit"],
    );
    assert_refused("x", "*Vertices 1000000000000\n", &["more nodes than the limit"]);
    assert_refused("x", "graph [ a [".repeat(limits::NESTING), &["deeper than the limit"]);
    assert_refused("x", format!("<graphml>{}", "<a>".repeat(limits::NESTING)), &["deeper than the limit"]);
    assert_refused("x", gzipped(&[b'\n'; 1 << 20]).repeat(70), &["larger than the limit"]);
    let far_cell = sheet("1,2") + r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>"#;
    assert_refused("x", workbook(&[("s", &far_cell)]), &["x[s]:"]);
}
