//! What a column can hold.

use self::Role::{End, Layer, LayerName, Links, Sign, Skip, Target, Time, Weight};

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::io::read) enum Role {
    End,
    /// The second end, once the ends are told apart. Each of several is a layer of its own.
    Target,
    Layer,
    LayerName,
    Weight,
    /// `+` or `-`, which goes before the weight.
    Sign,
    Time,
    /// The weights of a layer of its own, which its heading names.
    Links,
    Skip,
}

impl Role {
    /// The role where the ends are not told apart.
    pub fn unoriented(self) -> Self {
        if self == Target { End } else { self }
    }
}

/// The value of the option `columns` for these roles.
pub(in crate::io::read) fn spelled(roles: &[Role]) -> String {
    let mut ends = ["u", "v"].into_iter();
    let words = roles.iter().map(|role| match role {
        End => ends.next().unwrap_or("skip"),
        Target => "v",
        Sign => "sign",
        Time => "time",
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
