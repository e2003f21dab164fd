//! Disjoint sets with their sizes, in 4 bytes an element.

use super::Node;

/// Disjoint sets, joined by size and searched with path halving.
#[derive(Clone, Debug)]
pub(crate) struct UnionFind {
    /// An element's parent or, for a root, its set's size negated.
    parent: Vec<i32>,
}

impl UnionFind {
    pub(crate) fn new(count: usize) -> Self {
        Self { parent: vec![-1; count] }
    }

    /// The root of an element's set.
    #[inline]
    pub(crate) fn find(&mut self, mut element: Node) -> Node {
        while let Ok(parent) = Node::try_from(self.parent[element as usize]) {
            let Ok(grandparent) = Node::try_from(self.parent[parent as usize]) else { return parent };
            self.parent[element as usize] = grandparent as i32;
            element = grandparent;
        }
        element
    }

    /// The size of the set that has this root.
    #[inline]
    pub(crate) fn size(&self, root: Node) -> usize {
        self.parent[root as usize].unsigned_abs() as usize
    }

    /// Joins two elements' sets. If they were apart, returns the sizes that they had.
    #[inline]
    pub(crate) fn union(&mut self, a: Node, b: Node) -> Option<[usize; 2]> {
        let (a, b) = (self.find(a) as usize, self.find(b) as usize);
        if a == b {
            return None;
        }
        let sizes = [a, b].map(|root| self.size(root as Node));
        let (root, child) = if sizes[0] >= sizes[1] { (a, b) } else { (b, a) };
        self.parent[root] += self.parent[child];
        self.parent[child] = root as i32;
        Some(sizes)
    }
}
