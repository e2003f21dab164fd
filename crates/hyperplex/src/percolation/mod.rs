//! Mutual percolation: orders of attack, and the mutually connected components after every removal.

mod curves;
mod order;

pub use curves::{AttackCurves, attack_curves};
pub use order::{Strategy, attack_order};
