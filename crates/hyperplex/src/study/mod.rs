//! The pipelines that chain the measures, and their results.

pub mod analysis;
pub mod demo;
pub mod info;
pub mod mutual;
pub mod predict;
pub mod reproduce;
pub mod route;
pub mod selection;
pub mod sweep;
pub mod uncertainty;
