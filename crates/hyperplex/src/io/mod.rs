//! Files: one module per format. No algorithm uses them.

pub mod results;
