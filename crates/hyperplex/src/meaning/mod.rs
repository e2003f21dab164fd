//! What a map and its clans have to do with the nodes' annotations.
//!
//! Both tests ask whether the values could have been dealt to the annotated nodes at random. Their p-values have
//! Bonferroni's correction, and each kind gets half of the 5%, so chance alone gives any finding in at most one study
//! in twenty.

mod enrichment;
#[cfg(test)]
mod tests;
mod trend;

pub use enrichment::Enriched;
pub use trend::Trend;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::correlation::Ring;
use crate::groups::Members;
use crate::statistics::LEVEL;
use crate::table::{Table, with_fields};
use crate::{Annotation, Multiplex, Result, Run, require};

/// A column with values for fewer nodes is not tested.
const FEWEST_NODES: usize = 10;

/// The two kinds of test share the level.
const KINDS: usize = 2;

/// What the annotations say of a mapped multiplex and its clans.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AnnotationTests {
    /// For each column that can be tested, and each layer, whether the map follows it.
    pub trends: Vec<Trend>,
    /// The values that are enriched in a clan after the correction, by clan and then surest first.
    pub enriched: Vec<Enriched>,
    /// How many pairs of a clan and a value were tested.
    pub enrichment_tests: usize,
}

impl AnnotationTests {
    /// Tests each column, in near-linear time, as part of one of this many `studies` that share the correction.
    ///
    /// # Errors
    /// If a layer has no map, the members are of other nodes, or the run is cancelled.
    pub fn of(mapped: &Multiplex, members: &Members, studies: usize, run: Run) -> Result<Self> {
        require!(members.clans.len() == mapped.node_count(), "the members must be of the multiplex's nodes");
        let is_testable =
            |column: &&Annotation| column.is_informative() && column.by_node().count() >= FEWEST_NODES;
        let columns: Vec<&Annotation> = mapped.annotations().iter().filter(is_testable).collect();
        let maps = mapped.positions()?.into_iter().enumerate();
        let rings: Vec<Ring> =
            maps.map(|(layer, map)| Ring::tour(map, run.seed.item(layer))).collect::<Result<_>>()?;
        let layers: Vec<(String, &Ring)> = mapped.layer_ids().into_iter().zip(&rings).collect();
        let adjusted = |p: f64, tests: usize| (p * (KINDS * studies * tests) as f64).min(1.0);

        run.progress.begin("Testing the annotations", columns.len() as u64);
        let test = |column: &&Annotation| {
            let found = (
                trend::trends(column, &layers, run.seed.stage("deals")),
                enrichment::test(column, &members.clans),
            );
            run.progress.advance(1).map(|()| found)
        };
        let (trends, enrichment): (Vec<_>, Vec<_>) =
            columns.par_iter().map(test).collect::<Result<Vec<_>>>()?.into_iter().unzip();

        let mut trends = trends.concat();
        for trend in &mut trends {
            trend.p_adjusted = adjusted(trend.p_value, columns.len() * layers.len());
        }
        let enrichment_tests = enrichment.iter().map(|found| found.1).sum();
        let mut enriched: Vec<Enriched> = enrichment.into_iter().flat_map(|found| found.0).collect();
        enriched.iter_mut().for_each(|it| it.p_adjusted = adjusted(it.p_value, enrichment_tests));
        enriched.retain(|it| it.p_adjusted <= LEVEL);
        enriched.sort_by(|a, b| a.clan.cmp(&b.clan).then(a.p_value.total_cmp(&b.p_value)));
        Ok(Self { trends, enriched, enrichment_tests })
    }

    /// The tables of the trends and of the enriched values.
    pub fn tables(&self) -> [Table; 2] {
        [
            with_fields!(Table::new(), self.trends; column, layer, nodes, agreement, p_value, p_adjusted),
            with_fields!(Table::new(), self.enriched; clan, column, value, count, annotated, expected, p_value, p_adjusted),
        ]
    }
}
