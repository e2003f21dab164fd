//! The limits on input. Each is far above real data, and input beyond one is refused at once.

/// The most nodes in a multiplex or a map.
pub const NODES: usize = 500_000_000;
/// The most layers in a multiplex.
pub const LAYERS: usize = crate::multiplex::MOST_LAYERS;
/// The most bytes in a line of a line-based format, and in any name.
pub const LINE_BYTES: usize = 1 << 20;
/// The deepest nesting of GraphML elements and GML lists.
pub const NESTING: usize = 100;
/// The most bytes in a file, once it is unpacked.
pub const FILE_BYTES: u64 = 16 << 30;
/// How many times larger than a gzip, zip or xlsx file its content may be.
pub const UNPACKING_RATIO: u64 = 100;
/// The bytes that any packed file may hold, whatever the ratio.
pub const UNPACKED_BYTES: u64 = 64 << 20;
