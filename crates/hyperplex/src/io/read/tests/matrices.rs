//! Adjacency matrices, as programs save them.

use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

/// The lines that `line` makes of each row's number and its cells, joined by `separator`.
fn lines(matrix: &[Vec<u8>], separator: &str, line: impl Fn(usize, String) -> String) -> String {
    let cells = |row: &Vec<u8>| row.iter().map(u8::to_string).collect::<Vec<_>>().join(separator);
    matrix.iter().enumerate().map(|(index, row)| line(index, cells(row)) + "\n").collect()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_way_of_saving_a_matrix_gives_its_links(
        mut matrix in (3..14usize).prop_flat_map(|side| {
            prop::collection::vec(prop::collection::vec(prop_oneof![Just(0u8), 0..4u8], side), side)
        }),
    ) {
        let side = matrix.len();
        matrix[1][0] = 1;
        (0..side).for_each(|node| matrix[node][node] = 0);
        let entries = || (0..side).flat_map(|column| (0..side).map(move |row| (row, column)));
        let listed = |name: &dyn Fn(usize) -> String| {
            let rows = entries().map(|(u, v)| format!("{},{},{}\n", name(u), name(v), matrix[u][v]));
            links(&parse("x", format!("from,to,weight\n{}", rows.collect::<String>())))
        };
        let header = |start: &str, first: usize, separator: &str| {
            (first..first + side).map(|node| format!("{start}{node}")).collect::<Vec<_>>().join(separator) + "\n"
        };
        let bare = lines(&matrix, ",", |_, cells| cells);
        let named = lines(&matrix, ",", |node, cells| format!("g{node},{cells}"));
        let from_1 = lines(&matrix, ",", |node, cells| format!("\"{}\",{cells}", node + 1));
        let array: String = entries().map(|(u, v)| format!("{}\n", matrix[u][v])).collect();
        let sparse: String = entries().map(|(u, v)| format!("{} {} {}\n", u + 1, v + 1, matrix[u][v])).collect();
        let by_name = [
            format!(",{}{named}", header("g", 0, ",")),
            format!("Contacts\n\ngene,{}{named}", header("g", 0, ",")),
            format!("{}{bare}", header("g", 0, ",")),
            format!("{}{named}", header("g", 0, ",")).replace(',', " "),
            format!(",{}{named}", header("g", 0, ",")).replace(",0", ","),
        ];
        let by_0 = [
            bare.replace(',', " "),
            format!("{}{bare}", header("", 0, ",")),
            format!(",{}{}", header("", 0, ","), lines(&matrix, ",", |node, cells| format!("{node},{cells}"))),
        ];
        let by_1 = [
            format!("\"\",{}{from_1}", header("V", 1, ",")),
            format!("%%MatrixMarket matrix array real general\n{side} {side}\n{array}"),
            format!("%MatrixMarket matrix coordinate real general\n{side} {side} {}\n{sparse}", side * side),
        ];
        let names: [&dyn Fn(usize) -> String; 3] = [&|it| format!("g{it}"), &|it| it.to_string(), &|it| (it + 1).to_string()];
        for (texts, name) in [&by_name[..], &by_0, &by_1].into_iter().zip(names) {
            for text in texts {
                let read = parse_with("x", text, None).map(|input| links(&input)).map_err(|it| it.to_string());
                prop_assert_eq!(read, Ok(listed(name)), "{}", text);
            }
        }
    }
}

#[test]
fn triangles_and_matrices_between_two_kinds_of_node() {
    for (text, expected) in [
        ("%%MatrixMarket matrix array real symmetric\n3 3\n0\n1\n0\n0\n2\n0\n", "x:1-2 x:2-3"),
        ("%%MatrixMarket matrix array real skew-symmetric\n3 3\n0\n1\n2\n", "x:1-3 x:2-3"),
        ("%%MatrixMarket matrix coordinate pattern general\n1 2 2\n1 1\n1 2\n", "x:u1-v1 x:u1-v2"),
        (",a,b,c\na\nb,1\nc,NA,1\n", "x:a-b x:b-c"),
        (",,,a,b,c\n,,a,0,1,0\n,,b,1,0,0\n,,c,0,2,0\n", "x:a-b x:b-c"),
        (";a;b;c\na;;0,5;\nb;0,5;;\nc;;1,5;\n", "x:a-b x:b-c"),
        (",b,a\na,TRUE,FALSE\nb,FALSE,FALSE\n", "x:a-b"),
        (",bee,fly\nash,2,0\nelm,0,0\noak,0,7\n", "x:ash-bee x:fly-oak"),
        ("tree,site1,site2\nash,1,0\noak,0,1\n", "x:ash-site1 x:oak-site2"),
    ] {
        assert_eq!(links(&parse("x", text)), expected, "{text}");
    }
    assert_refused("x", ",1,2\n1,0,1\n2,1,0\n3,1,1\n", &[r#"`columns="matrix"`"#]);
    assert_refused("x", ",A,B,C\nA,0,1,1\nB,1,0,some\nC,1,1,0\n", &["x:3: ", "\"some\" is not a number"]);
    let counts = "tree,site1,site2,site3\nash,3,0,0\noak,0,5,0\n";
    assert_refused("x", counts, &[r#"`columns="matrix"`"#]);
    assert_eq!(links(&parse_with("x", counts, Some("matrix")).unwrap()), "x:ash-site1 x:oak-site2");
    assert_eq!(links(&parse_with("x", "0 1 0\n2 0 0\n", Some("matrix")).unwrap()), "x:u0-v1 x:u1-v0");
    assert_refused("x", ",a,b,Total\na,0,1,1\nb,1,0,1\nTotal,1,1,2\n", &["x:2: ", "a total"]);
    let book = workbook(&[("rail", &sheet(",a,b\na,0,1\nb,1,0")), ("notes", &sheet("Made in,2024"))]);
    assert_eq!(links(&parse("x.xlsx", book)), "1:a-b");
}
