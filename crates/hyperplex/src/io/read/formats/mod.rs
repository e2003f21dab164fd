//! One module per format of networks, and telling them apart by content.

pub(super) mod edge_table;
pub(super) mod muxviz;
#[cfg(feature = "archives")]
pub(super) mod xlsx;
#[cfg(not(feature = "archives"))]
pub(super) use crate::io::text::no_archives as xlsx;

mod attributes;
mod gml;
mod graphml;
mod mpx;
mod pajek;

use super::columns::{Columns, Hints};
use super::network::Network;
use crate::io::text::{Text, extension};
use crate::{Progress, Result, Term, message};

/// What holds for every file of an input.
pub(super) struct Settings<'a> {
    pub columns: Option<Columns>,
    pub progress: &'a dyn Progress,
}

/// The formats of text files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    EdgeList,
    Mpx,
    Pajek,
    GraphMl,
    Gml,
}

impl Format {
    pub fn of(text: &Text) -> Result<Self> {
        let top =
            &text.content[..(0..=1 << 16).rev().find(|&end| text.content.is_char_boundary(end)).unwrap_or(0)];
        let lines = top.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("--"));
        let first = lines.clone().next().unwrap_or_default();
        let statement =
            lines.clone().find(|line| !line.starts_with(['#', '%'])).unwrap_or_default().to_lowercase();
        let starts_with = |starts: &[&str]| starts.iter().any(|start| statement.starts_with(start));
        let opens_gml = top
            .split_once('[')
            .is_some_and(|(before, _)| before.split_whitespace().next_back() == Some("graph"));
        let extension = extension(&text.path);

        let refusal = if extension == "inf_coord" {
            message!("this is a map, not a network; give it with ", Term::Option("coords"))
        } else if first.starts_with("%%MatrixMarket") {
            message!(
                "Matrix Market files are not read; remove the lines down to the matrix's size and add ",
                Term::Setting("columns", "u,v".into())
            )
        } else if first.starts_with("version https://git-lfs") {
            "this is a Git LFS pointer, not the data; fetch the file with `git lfs pull`".into()
        } else if extension == "json" || starts_with(&["{\"", "[{", "[["]) || ["{", "["].contains(&first) {
            "JSON is not read; save the network as an edge list or as GraphML".into()
        } else if starts_with(&["<?xml", "<graphml", "<!", "<gexf", "<html"]) || extension == "graphml" {
            return Ok(Self::GraphMl);
        } else if pajek::is_heading(&statement) {
            return Ok(Self::Pajek);
        } else if extension == "mpx" || mpx::starts_file(first) {
            return Ok(Self::Mpx);
        } else if extension == "gml" || opens_gml && starts_with(&["graph", "creator", "version"]) {
            return Ok(Self::Gml);
        } else {
            return Ok(Self::EdgeList);
        };
        Err(text.error(refusal))
    }

    pub fn read(self, text: &Text, hints: Hints, settings: &Settings) -> Result<Network> {
        match self {
            Self::EdgeList => edge_table::read(text, hints, settings),
            Self::Mpx => mpx::read(text, settings),
            Self::Pajek => pajek::read(text, settings),
            Self::GraphMl => graphml::read(text, hints, settings),
            Self::Gml => gml::read(text, hints, settings),
        }
    }
}
