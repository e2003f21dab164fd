//! Node names, packed into one string.

use std::cmp::Ordering;

use rayon::slice::ParallelSliceMut;

use super::Node;

/// The names of a network's nodes, by index. Names are text: `007` and `7` differ.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Names {
    text: String,
    ends: Vec<usize>,
}

impl Names {
    /// The order in which readers number nodes: shorter names first, then by bytes. Numbers sort by value.
    #[inline]
    pub fn order(name: &str, other: &str) -> Ordering {
        (name.len(), name).cmp(&(other.len(), other))
    }

    /// Whether the names are distinct and in [`order`](Self::order).
    pub(crate) fn are_in_order(&self) -> bool {
        self.iter().is_sorted_by(|a, b| Self::order(a, b).is_lt())
    }

    /// Every node, in the [`order`](Self::order) of its name; equal names stay in the order of their nodes.
    pub(crate) fn sorted_nodes(&self) -> Vec<Node> {
        // The length and the first bytes decide most comparisons without a visit to the text.
        let key = |name: &str| {
            let (mut start, length) = ([0; 8], name.len().min(8));
            start[..length].copy_from_slice(&name.as_bytes()[..length]);
            (name.len() as u32, u64::from_be_bytes(start))
        };
        let mut keyed: Vec<_> =
            self.iter().map(key).zip(0..).map(|((length, start), node)| (length, start, node)).collect();
        keyed.par_sort_unstable_by(|a, b| {
            (a.0, a.1).cmp(&(b.0, b.1)).then_with(|| (self.get(a.2), a.2).cmp(&(self.get(b.2), b.2)))
        });
        keyed.into_iter().map(|entry| entry.2).collect()
    }

    /// The node with this name, among names that are in [`order`](Self::order), as readers leave them.
    pub fn find(&self, name: &str) -> Option<Node> {
        let (mut low, mut high) = (0, self.len() as Node);
        while low < high {
            let middle = low.midpoint(high);
            match Self::order(self.get(middle), name) {
                Ordering::Less => low = middle + 1,
                Ordering::Equal => return Some(middle),
                Ordering::Greater => high = middle,
            }
        }
        None
    }

    /// [`find`](Self::find) for each of some names. It is fastest if they are in order and most are here.
    pub fn find_each(&self, wanted: &Self) -> impl Iterator<Item = Option<Node>> {
        let mut next = 0;
        wanted.iter().map(move |name| {
            let is_next = (next as usize) < self.len() && self.get(next) == name;
            if is_next { Some(next) } else { self.find(name) }.inspect(|node| next = node + 1)
        })
    }

    /// These numbers as names.
    pub fn of_integers(numbers: impl IntoIterator<Item = i64>) -> Self {
        let (mut names, mut buffer) = (Self::default(), itoa::Buffer::new());
        numbers.into_iter().for_each(|number| names.push(buffer.format(number)));
        names
    }

    /// The number of names.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there are no names.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// A node's name.
    #[inline]
    pub fn get(&self, node: Node) -> &str {
        let start = node.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.text[start..self.ends[node as usize]]
    }

    /// Every name, in order of index.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len() as Node).map(|node| self.get(node))
    }

    /// Adds the next node's name.
    pub fn push(&mut self, name: &str) {
        self.text.push_str(name);
        self.ends.push(self.text.len());
    }
}

impl<S: AsRef<str>> FromIterator<S> for Names {
    fn from_iter<I: IntoIterator<Item = S>>(names: I) -> Self {
        let mut packed = Self::default();
        names.into_iter().for_each(|name| packed.push(name.as_ref()));
        packed
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]

        #[test]
        fn sorted_nodes_follow_the_order_of_names(list in prop::collection::vec("a{0,8}[abé]{0,3}", 0..40)) {
            let names: Names = list.iter().collect();
            let mut expected: Vec<Node> = (0..names.len() as Node).collect();
            expected.sort_by(|&a, &b| Names::order(names.get(a), names.get(b)));
            prop_assert_eq!(names.sorted_nodes(), expected);
        }
    }
}
