//! What the columns of a table of links mean: as the user says, as the header says, or as the values show. Files, data
//! frames and the attributes of a graph's edges all go by these rules.

mod choice;
mod evidence;
mod given;
mod headings;
mod questions;
mod role;

pub(super) use choice::Table;
pub(super) use given::Columns;
pub(super) use headings::{
    ends, is_corner, is_header, is_quantity, names_links, only_counts, other_pair, roles_of_header,
};
pub(super) use role::{Role, columns_of, spelled};

/// What is known of a table beyond its values.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hints {
    /// It is given as one layer of several.
    pub is_one_layer: bool,
    /// Its name or the files beside it are De Domenico's, whose first column is the layer, or muxViz's.
    pub is_de_domenico: bool,
    /// A list of layers stands beside it.
    pub has_layer_list: bool,
    /// Its format is `u v [w]`.
    pub is_weighted_list: bool,
    /// Its rows are the edges of a graph, and its other columns their attributes.
    pub is_graph: bool,
}
