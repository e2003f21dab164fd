//! What the edges of the layers say of a pair of nodes.

/// The common neighbours of a pair, hubs left out.
#[derive(Clone, Copy, Default)]
pub(super) struct Shared {
    pub(super) count: f32,
    /// The sum of their inverse degrees.
    pub(super) resource: f32,
}

/// What the edges say of a pair.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) own: Shared,
    /// In the union of all layers; nothing if there is only one.
    pub(super) union: Shared,
    /// A bit for each helper layer that links the pair.
    pub(super) links: u32,
    /// Whether some map gives the pair at least the affinity that was asked for.
    pub(super) is_close: bool,
    /// Whether the pair is an edge already, or one node twice.
    pub(super) is_taken: bool,
}

impl Shared {
    #[inline]
    pub(super) fn add(&mut self, resource: f32) {
        self.count += 1.0;
        self.resource += resource;
    }
}
