//! Mutual percolation: orders of attack, and the mutually connected components after every removal.

mod curves;
mod dismantle;
mod order;
mod summary;

pub use curves::{AttackCurves, attack_curves};
pub use order::{Attacker, Strategy, attack_order};
pub use summary::{AttackSummary, Cost};

pub use crate::embed::Effort;
