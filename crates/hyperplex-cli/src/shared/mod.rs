//! The groups of options that several commands take, and how they print results.
