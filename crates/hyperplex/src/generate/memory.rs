//! Refusing, before any work is done, a network that cannot be held.

use crate::{Result, require};

/// The bytes that an edge takes while its layer is being sampled and sorted. Afterwards it takes half as many.
pub(super) const SAMPLED_EDGE: f64 = 16.0;

/// Some systems grant any reservation, so there is a fixed limit too.
const MOST_EDGES: f64 = 2e10;

/// Asks the system for `bytes` of memory, without touching them, and gives them back.
pub(super) fn require_room(edges: f64, bytes: f64) -> Result<()> {
    let mut probe = Vec::<u8>::new();
    let granted = edges <= MOST_EDGES && probe.try_reserve_exact(bytes as usize).is_ok();
    // Otherwise the compiler may drop the unused allocation and assume that it succeeded.
    std::hint::black_box(&probe);
    let gigabytes = bytes / 1e9;
    require!(
        granted,
        "the network must fit in memory, but its nodes and about {edges:.1e} edges need {gigabytes:.0} GB: \
         ask for fewer nodes or a lower mean degree"
    );
    Ok(())
}
