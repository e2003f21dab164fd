//! What a column can hold.

use self::Role::{End, Layer, LayerName, Links, Skip, Weight};

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::io::read) enum Role {
    End,
    Layer,
    LayerName,
    Weight,
    /// The weights of a layer of its own, which its heading names.
    Links,
    Skip,
}

/// The value of the option `columns` for these roles.
pub(in crate::io::read) fn spelled(roles: &[Role]) -> String {
    let mut ends = ["u", "v"].into_iter();
    let words = roles.iter().map(|role| match role {
        End => ends.next().unwrap_or("skip"),
        Layer => "layer",
        Weight => "w",
        Links => "links",
        LayerName | Skip => "skip",
    });
    words.collect::<Vec<_>>().join(",")
}

/// The columns with this role.
pub(in crate::io::read) fn columns_of(roles: &[Role], role: Role) -> Vec<usize> {
    (0..roles.len()).filter(|&column| roles[column] == role).collect()
}
