//! One module per format of networks, and telling them apart by name and content.

pub(super) mod edge_table;
pub(super) mod foreign;
pub(super) mod matrix;
pub(super) mod muxviz;
#[cfg(feature = "archives")]
pub(super) mod xlsx;
#[cfg(not(feature = "archives"))]
pub(super) use crate::io::text::no_archives as xlsx;

mod attributes;
mod damage;
mod dictionaries;
mod gml;
mod matrix_market;
mod mpx;
mod neighbours;
mod pajek;
mod xml;

use super::columns::Hints;
use super::network::Network;
use super::options::Settings;
use crate::Result;
use crate::io::text::{Text, extension};

/// The formats of text files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    /// Any table: a list of links, or a matrix.
    EdgeList,
    AdjacencyList,
    Sif,
    MatrixMarket,
    Mpx,
    Pajek,
    /// GraphML or GEXF.
    Xml,
    Gml,
}

impl Format {
    pub fn of(text: &Text) -> Result<Self> {
        let top =
            &text.content[..(0..=1 << 16).rev().find(|&end| text.content.is_char_boundary(end)).unwrap_or(0)];
        let lines = top.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("--"));
        let first = lines.clone().next().unwrap_or_default();
        let statements: Vec<&str> = lines.filter(|line| !line.starts_with(['#', '%'])).take(2).collect();
        foreign::check_content(text, first, &statements)?;
        let statement = statements.first().unwrap_or(&"").to_lowercase();
        let starts_with = |starts: &[&str]| starts.iter().any(|start| statement.starts_with(start));
        let opens_gml = top
            .split_once('[')
            .is_some_and(|(before, _)| before.split_whitespace().next_back() == Some("graph"));
        Ok(match extension(&text.path).as_str() {
            _ if matrix_market::is_banner(first) => Self::MatrixMarket,
            _ if starts_with(&["<?xml", "<graphml", "<!", "<gexf", "<html"]) => Self::Xml,
            _ if pajek::is_heading(&statement) => Self::Pajek,
            _ if mpx::starts_file(first) => Self::Mpx,
            "graphml" | "gexf" => Self::Xml,
            "paj" => Self::Pajek,
            "net" if top.lines().any(pajek::is_heading) => Self::Pajek,
            "mtx" => Self::MatrixMarket,
            "mpx" => Self::Mpx,
            "gml" => Self::Gml,
            "sif" => Self::Sif,
            "adjlist" => Self::AdjacencyList,
            _ if opens_gml && starts_with(&["graph", "creator", "version"]) => Self::Gml,
            _ => Self::EdgeList,
        })
    }

    pub fn read(self, text: &Text, hints: Hints, settings: &Settings) -> Result<Network> {
        match self {
            Self::EdgeList => edge_table::read(text, hints, settings),
            Self::AdjacencyList => neighbours::read_adjacency_list(text, settings),
            Self::Sif => neighbours::read_sif(text, hints, settings),
            Self::MatrixMarket => matrix_market::read(text, settings),
            Self::Mpx => mpx::read(text, settings),
            Self::Pajek => pajek::read(text, settings),
            Self::Xml => xml::read(text, hints, settings),
            Self::Gml => gml::read(text, hints, settings),
        }
    }
}
