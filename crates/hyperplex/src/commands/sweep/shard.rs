//! A share of a sweep's cells, for one job of a cluster's job array.

use std::str::FromStr;

use crate::{Error, message};

/// Every `count`-th cell. Shard N is shard 0, so that an array's jobs may be numbered from 0 or from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    /// Whether the cell at this index belongs to the shard.
    pub fn has(self, cell: usize) -> bool {
        cell % self.count == self.index
    }
}

impl FromStr for Shard {
    type Err = Error;

    /// Reads `I/N`.
    fn from_str(text: &str) -> Result<Self, Error> {
        let number = |text: &str| text.trim().parse::<usize>().ok();
        match text.split_once('/').and_then(|(index, count)| number(index).zip(number(count))) {
            Some((index, count @ 1..)) if index <= count => Ok(Self { index: index % count, count }),
            _ => Err(Error::Parameter(message!(
                "a shard is I/N, such as 3/10, with I from 0 to N − 1 or from 1 to N, not {text:?}"
            ))),
        }
    }
}
