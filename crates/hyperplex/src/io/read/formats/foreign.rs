//! Formats that are not read, and would otherwise pass for broken edge lists.

use std::path::Path;

use crate::io::text::{Text, extension, file_error};
use crate::{Result, Term, message};

const GEPHI: &str = "open it in Gephi and export GEXF";
const DL: (&str, &str) =
    ("UCINET's DL format", "export it from UCINET as Pajek, or open it in Gephi and export GEXF");
const DOT: (&str, &str) = ("Graphviz's DOT format", "convert it with Graphviz's gv2gml");
const JSON: (&str, &str) = ("JSON", "save the network as an edge list or as GraphML");

/// Extensions, the format that they name, and what to do.
const BY_EXTENSION: &[(&[&str], (&str, &str))] = &[
    (&["json"], JSON),
    (&["dot", "gv"], DOT),
    (&["gdf", "vna", "tlp", "tgf", "gephi"], ("this format of Gephi's", GEPHI)),
    (&["lgl"], ("the LGL format", "load it with igraph's Read_Lgl and write GraphML")),
    (&["g6", "s6", "leda", "gw"], ("graph6, sparse6 or LEDA", "load it with NetworkX and write GraphML")),
    (&["xls", "xlsb", "ods", "numbers"], ("this kind of workbook", "save it as .xlsx or CSV")),
    (&["bz2", "xz", "zst", "7z", "rar", "tar", "tgz"], ("this kind of archive", "unpack it first")),
    (&["rds", "rda", "rdata", "mat"], ("the data of R or MATLAB", "save the table or matrix as CSV")),
    (
        &["npy", "npz", "pkl", "pickle", "parquet", "feather"],
        ("this binary format", "load it in Python, and save it as CSV or pass what it holds to hyperplex"),
    ),
];

fn refuse(path: &Path, (format, remedy): (&str, &str)) -> Result<()> {
    Err(file_error(path, format!("{format} is not read; {remedy}")))
}

/// Refuses a file by its name.
pub(in crate::io::read) fn check_extension(path: &Path) -> Result<()> {
    let extension = extension(path);
    if extension == "inf_coord" {
        return Err(file_error(
            path,
            message!("this is a map, not a network; give it with ", Term::Option("coords")),
        ));
    }
    let known = BY_EXTENSION.iter().find(|(extensions, _)| extensions.contains(&extension.as_str()));
    known.map_or(Ok(()), |&(_, format)| refuse(path, format))
}

/// Refuses a text by its first line, and its first two that are no comments.
pub(super) fn check_content(text: &Text, first: &str, statements: &[&str]) -> Result<()> {
    let [top, next] = [0, 1].map(|index| statements.get(index).copied().unwrap_or_default());
    let words: Vec<&str> = top.split_whitespace().take(5).collect();
    let count = |index: usize| words.get(index).and_then(|word| word.parse::<usize>().ok());
    let opens = |word: &str| words.first().is_some_and(|first| first.eq_ignore_ascii_case(word));
    // Its first line counts the nodes and edges, and each node has a line.
    let is_metis = || {
        let lines = text.content.lines().filter(|line| !line.starts_with('%') && !line.trim().is_empty());
        ["graph", "metis"].contains(&extension(&text.path).as_str())
            && count(0) >= Some(lines.count().saturating_sub(1))
    };
    // Its comments start with "c", and the next line names the problem and counts the nodes and edges.
    let is_dimacs = || {
        let mut lines = text.content.lines().map(|line| line.split_whitespace().take(5).collect::<Vec<_>>());
        let problem = lines.find(|words| words.first().is_some_and(|&word| word != "c"));
        matches!(problem.as_deref(), Some(["p", "edge" | "edges" | "col" | "sp" | "max" | "min", _, _]))
    };
    let format = if first.starts_with("version https://git-lfs") {
        return Err(text.error("this is a Git LFS pointer, not the data; fetch the file with `git lfs pull`"));
    } else if ["{\"", "[{", "[["].iter().any(|start| top.starts_with(start)) || ["{", "["].contains(&first) {
        JSON
    } else if opens("dl") && (words.len() == 1 || top.contains('=')) {
        DL
    } else if ["graph", "digraph", "strict"].into_iter().any(opens) && top.ends_with('{') {
        DOT
    } else if count(1).is_some() && is_metis() {
        ("the METIS format", "load it with NetworKit's readGraph and write GML or an edge list")
    } else if is_dimacs() {
        ("the DIMACS format", "keep only its lines of edges, and take off their first letter")
    } else if words.len() == 2
        && count(1).is_some()
        && next.split_whitespace().nth(1).is_some_and(|it| it.starts_with('{'))
    {
        ("NetworkX's multiline adjacency list", "load it with read_multiline_adjlist and write GraphML")
    } else {
        return Ok(());
    };
    refuse(&text.path, format)
}
