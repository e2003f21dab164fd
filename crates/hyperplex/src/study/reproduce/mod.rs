//! The data behind the figures and tables of the two papers.

pub mod clans;
pub mod mutual;
