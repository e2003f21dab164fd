//! Weights, placeholders and the columns that no heading explains.

use super::*;

fn parse_handling(name: &str, text: &str, handling: Handling) -> String {
    let options =
        ReadOptions { negative: Some(handling), placeholders: Some(handling), ..ReadOptions::default() };
    links(&parse_multiplex(name, text.as_bytes(), &options, &Silent).unwrap())
}

#[test]
fn in_every_format_0_is_no_link_and_a_negative_weight_asks() {
    for form in [
        "from,to,weight\n1,2,1\n2,3,W\n",
        "Var1,Var2,Freq\n1,2,1\n2,3,W\n",
        "source,target,year,tonnes\n1,2,0,1\n2,3,1,W\n",
        "% sym signed\n1 2 1 100\n2 3 W 200\n",
        "1 2 {}\n2 3 {'weight': W}\n",
        ",1,2,3\n1,0,1,0\n2,0,0,W\n3,0,0,0\n",
        "%%MatrixMarket matrix coordinate real general\n3 3 2\n1 2 1\n2 3 W\n",
        "*Vertices 3\n*Arcs\n1 2\n2 3 W\n",
        "#TYPE\nmultiplex\n#EDGE ATTRIBUTES\nweight,NUMERIC\n#EDGES\n1,2,1,1\n2,3,1,W\n",
        "graph [ edge [ source 1 target 2 value 1 ] edge [ source 2 target 3 value W ] ]",
        "<graphml><graph><edge source='1' target='2'/><edge source='2' target='3'><data key='weight'>W</data></edge></graph></graphml>",
        "<gexf><graph><edge source='1' target='2'/><edge source='2' target='3' weight='W'/></graph></gexf>",
    ] {
        let [zero, negative] = ["0.0", "-2"].map(|weight| form.replace('W', weight));
        assert_eq!(links(&parse("-", &zero)), "1:1-2", "{form}");
        assert_refused("-", &negative, &["negative", r#"`negative="drop"`"#, r#"`negative="keep"`"#]);
        assert_eq!(parse_handling("-", &negative, Handling::Drop), "1:1-2", "{form}");
        assert_eq!(parse_handling("-", &negative, Handling::Keep), "1:1-2 1:2-3", "{form}");
    }
    assert_eq!(links(&parse("-", "from;to;value\n1;2;$1,200\n2;3;0%\n3;4;FALSE\n")), "1:1-2");
    assert_refused("-", "from;to;value\n1;2;(5)\n", &["negative"]);
}

#[test]
fn a_column_of_signs_makes_weights_negative_and_one_of_distances_is_no_weight() {
    for text in [
        "from,to,sign\n1,2,+\n2,3,-\n",
        "from,to,weight,sign\n1,2,4,+\n2,3,5,-\n",
        "graph [ edge [ source 1 target 2 sign \"+\" ] edge [ source 2 target 3 sign \"-\" ] ]",
    ] {
        assert_refused("-", text, &["negative"]);
        assert_eq!(parse_handling("-", text, Handling::Drop), "1:1-2", "{text}");
    }
    for heading in ["distance", "p_value"] {
        assert_eq!(links(&parse("-", format!("from,to,{heading}\n1,2,0\n2,3,0.5\n"))), "1:1-2 1:2-3");
    }
}

#[test]
fn several_columns_of_numbers_are_layers_if_they_are_marks_and_otherwise_ask() {
    for (text, expected) in [
        ("from,to,p,q\na,b,1,0\nb,c,1,1\n", "p:a-b p:b-c q:b-c"),
        ("from,to,2019,2020\na,b,TRUE,\nb,c,,TRUE\n", "2019:a-b 2020:b-c"),
        ("from,to,home,work\na,b,x,\nb,c,,X\nc,d,✓,x\n", "home:a-b home:c-d work:b-c work:c-d"),
        ("a x\nb x\nc x\n", "x:a-x x:b-x x:c-x"),
        ("from,to,layer1,layer2\na,b,1,0\nb,c,1,1\n", "layer1:a-b layer1:b-c layer2:b-c"),
        ("from,to,layer1,layer2\na,b,1,0\nb,c,1,1\nc,d,0,0\n", "0:c-d 1:b-c"),
        ("from,to,layer,dir\na,b,p,0\nb,c,q,1\n", "p:a-b q:b-c"),
        ("\"from\" \"to\" \"n\"\n\"1\" \"a\" \"b\" 2\n\"2\" \"b\" \"c\" 0\n", "x:a-b"),
        ("from\tto\tp\tq\na\tb\t1\t\nb\tc\t\t1\nc\td\t1\t\n", "p:a-b p:c-d q:b-c"),
        ("from\tto\tn\n1\ta\tb\t2\n2\tb\tc\t0\n", "x:a-b"),
        ("from,to,km,minutes\na,b,3,4\nb,c,5,6\n", "x:a-b x:b-c"),
        ("from,to,from_x,to_x\na,b,0,1\nb,c,1,0\n", "x:a-b x:b-c"),
    ] {
        assert_eq!(links(&parse("x", text)), expected, "{text}");
    }
    for text in [
        "from,to,p,q\na,b,3,0\nb,c,2,5\n",
        "from,to,p,q\na,b,3,\nb,c,2,5\n",
        "from,to,mutual\na,b,true\nb,c,false\n",
        "id1,id2,sex1,sex2\na,b,1,0\nb,c,1,1\n",
        "Seller,Buyer,Year1,Year2\na,b,3,0\nb,c,2,5\n",
    ] {
        assert!(parse_with("x", text, None).is_err(), "{text}");
    }
    let counts = "from,to,p,q\na,b,3,0\nb,c,2,5\n";
    assert_refused("x", counts, &["links=p,links=q", "w=q", "skip=p,skip=q"]);
    assert_eq!(links(&parse_with("x", counts, Some("links=p,links=q")).unwrap()), "p:a-b p:b-c q:b-c");
    for modes in ["from,to,mode\na,b,bus\nb,c,rail\na,b,rail\n", "from,to,mode\na,b,0\nb,c,1\na,b,1\n"] {
        assert_refused("x", modes, &[r#"`columns="layer=mode"`"#, r#"`columns="skip=mode"`"#]);
        assert_eq!(links(&parse_with("x", modes, Some("skip=mode")).unwrap()), "x:a-b x:b-c");
    }
}

#[test]
fn a_placeholder_asks_and_both_answers_work() {
    for name in ["NA", "NULL", "#REF!", "Total"] {
        for (row, kept) in
            [(format!("{name},b,x"), format!("x:b-{name}")), (format!("b,c,{name}"), format!("{name}:b-c"))]
        {
            let text = format!("from,to,layer\na,b,x\n{row}\n");
            assert_refused("-", &text, &[":3: ", r#"`placeholders="drop"`"#, r#"`placeholders="keep"`"#]);
            assert_eq!(parse_handling("-", &text, Handling::Drop), "x:a-b");
            assert!(parse_handling("-", &text, Handling::Keep).contains(&kept));
        }
    }
    assert_eq!(parse_handling("-", "from,to\na,b\n,c\nd,\n", Handling::Drop), "1:a-b");
}

#[test]
fn missing_weights_ask_only_where_they_may_be_the_gaps_of_a_matrix() {
    let rows = "from,to,value\na,b,2\na,c,NA\na,d,1\nb,c,3\nb,d,\n";
    assert_eq!(parse("-", rows).multiplex.node_count(), 4);
    let melted = format!("{rows}c,d,NA\n");
    assert_refused("-", &melted, &["3 of the 6 pairs have no weight"]);
    assert_refused("-", "from,to,value\na,x,2\na,y,\nb,x,\nb,y,\n", &["3 of the 4"]);
    assert_eq!(parse_handling("-", &melted, Handling::Drop), "1:a-b 1:a-d 1:b-c");
}
