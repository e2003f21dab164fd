//! A list of pairs of nodes, in the order and number in which a table has them. Its other columns are passed over.

use std::path::Path;

use super::columns::{ends, is_corner, is_header};
use crate::Result;
use crate::io::text::{Files, Grid, Text, unguard};

/// The pairs of names in the columns that a file's header calls the two ends, or else in its first two.
///
/// # Errors
/// If the file cannot be read, has no pair, or has a row that lacks an end.
pub fn read_pairs(path: &Path) -> Result<Vec<[String; 2]>> {
    pairs_in(&Files::Disk.text(path)?)
}

/// [`read_pairs`] from the content of a file.
///
/// # Errors
/// As [`read_pairs`].
pub fn parse_pairs(path: &Path, content: Vec<u8>) -> Result<Vec<[String; 2]>> {
    pairs_in(&Text::decode(path, content)?)
}

fn pairs_in(text: &Text) -> Result<Vec<[String; 2]>> {
    let grid = Grid::find(text, &is_header)?;
    let has_index = grid.width > 2 && grid.header.as_ref().is_some_and(|header| is_corner(header.get(0)));
    let first = grid.margin().max(usize::from(has_index));
    let columns = grid.header.as_ref().and_then(ends).map_or([first, first + 1], |(columns, _)| columns);
    let mut pairs = Vec::new();
    for row in grid.body {
        let row = row?;
        let pair = columns.map(|column| unguard(row.get(column)).to_owned());
        if pair.iter().any(String::is_empty) {
            return Err(
                text.error_at(row.start, "this row lacks a node; give the two nodes of one pair a line")
            );
        }
        pairs.push(pair);
    }
    if pairs.is_empty() {
        return Err(text.error("lists no pair; give the two nodes of one pair a line"));
    }
    Ok(pairs)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(text: &str) -> Result<Vec<[String; 2]>> {
        parse_pairs("pairs.csv".as_ref(), text.into())
    }

    #[test]
    fn pairs_keep_their_order_however_they_are_saved() {
        for text in [
            "7 3\n1 2\n7 3\n",
            "7,3,0\r\n1,2,1\r\n\r\n7,3,0\r\n",
            "My candidates\nSource;Target;Label\n7;3;0\n1;2;0\n7;3;1\n",
            ",first,second\n0,7,3\n1,1,2\n2,7,3\n",
            "score\tsource\ttarget\n0.5\t7\t3\n0\t1\t2\n1\t7\t3\n",
        ] {
            assert_eq!(parsed(text).unwrap(), [["7", "3"], ["1", "2"], ["7", "3"]], "{text}");
        }
    }

    #[test]
    fn a_row_without_two_nodes_is_refused_with_its_line() {
        let refusal = parsed("a b\nc\nd e\n").unwrap_err().to_string();
        assert!(refusal.contains("pairs.csv:2:") && refusal.contains("lacks a node"), "{refusal}");
        assert!(parsed("source,target\n").unwrap_err().to_string().contains("lists no pair"));
    }
}
