//! An analysis as tables, sentences and files.

use super::comparison::Comparison;
use super::effect::Effect;
use super::sections::Pair;
use super::stored::{DETAIL_FILE, SUMMARY_FILES, StoredDetail, StoredSummary, pair_folder};
use super::study::Analysis;
use crate::commands::results::{Results, json, write_tables};
use crate::correlation::Correlation;
use crate::io::{OutputFolder, write_mapped, write_maps};
use crate::statistics::Estimate;
use crate::table::Table;
use crate::{Multiplex, Result};

impl Analysis {
    /// The main statistics, rounded for reading.
    pub fn overview(&self) -> Table {
        let text = |of: &dyn Fn(&Pair) -> Option<String>| self.pairs.iter().map(of).collect::<Vec<_>>();
        let compared = |of: &dyn Fn(&Comparison) -> String| text(&|pair| pair.comparison.as_ref().map(of));
        let effect = |effect: Effect| {
            format!("{}{}", effect.estimate(), if effect.is_significant() { "*" } else { "" })
        };
        let rounded =
            |of: fn(&Pair) -> Option<f64>| text(&|pair| of(pair).map(|value| format!("{value:.2}")));
        Table::new()
            .with("layers", self.pairs.iter().map(|pair| pair.duplex.layer_ids().join(",")))
            .with("nodes", self.pairs.iter().map(|pair| pair.duplex.node_count()))
            .with("angular NMI", compared(&|it| it.nmi.to_string()))
            .with("radial", rounded(|pair| pair.radial_correlation))
            .with("clan structure m", compared(&|it| effect(it.m)))
            .with("robustness R", compared(&|it| effect(it.robustness)))
            .with("mutual k", rounded(|pair| Some(pair.mutual.as_ref()?.mean_degree)))
            .with("mutual c", rounded(|pair| pair.mutual.as_ref()?.clustering))
    }
}

impl Results for Analysis {
    /// A row of statistics for each pair.
    fn table(&self) -> Table {
        let pairs = || self.pairs.iter();
        let layer = |index: usize| pairs().map(move |pair| &pair.duplex.layers()[index]);
        let compared = || pairs().map(|pair| pair.comparison.as_ref());
        let mutual = || pairs().map(|pair| pair.mutual.as_ref());
        let routing = || pairs().map(|pair| pair.routing.as_ref());
        let table = Table::new()
            .with("layer_a", layer(0).map(|layer| &layer.id))
            .with("layer_b", layer(1).map(|layer| &layer.id))
            .with("name_a", layer(0).map(|layer| &layer.name))
            .with("name_b", layer(1).map(|layer| &layer.name))
            .with("nodes", pairs().map(|pair| pair.duplex.node_count()))
            .with("edges_a", layer(0).map(|layer| layer.edges().len()))
            .with("edges_b", layer(1).map(|layer| layer.edges().len()))
            .with("map_beta_a", pairs().map(|pair| pair.map_beta()[0]))
            .with("map_beta_b", pairs().map(|pair| pair.map_beta()[1]));
        let table = Estimate::columns(table, "nmi", compared().map(|it| Some(it?.nmi)))
            .with("null_nmi", compared().map(|it| Some(it?.null.nmi)))
            .with("radial_correlation", pairs().map(|pair| pair.radial_correlation));
        let table = Effect::columns(table, "m", compared().map(|it| Some(it?.m)));
        Effect::columns(table, "robustness", compared().map(|it| Some(it?.robustness)))
            .with("mutual_edges", mutual().map(|it| Some(it?.edges)))
            .with("mutual_mean_degree", mutual().map(|it| Some(it?.mean_degree)))
            .with("mutual_clustering", mutual().map(|it| it?.clustering))
            .with("mutual_beta", mutual().map(|it| it?.beta))
            .with("routing_a", routing().map(|it| Some(it?.layers[0].success)))
            .with("routing_b", routing().map(|it| Some(it?.layers[1].success)))
            .with("routing_mutual", routing().map(|it| Some(it?.mutual?.success)))
    }

    fn more_tables(&self) -> Vec<(String, Table)> {
        vec![("overview".into(), self.overview())]
    }

    /// The content of `summary.json`.
    fn details(&self) -> Option<String> {
        json(&StoredSummary::of(self))
    }

    /// What a reader of the [`overview`](Self::overview) should know.
    fn remarks(&self) -> Vec<String> {
        let mut remarks = vec![
            "In brackets, 95% intervals; * is above the null at p ≤ 0.05; k and c are mean degree and clustering.".into(),
        ];
        if self.provenance.maps_given {
            remarks.push(
                "The given maps are taken as exact; an embedder's errors alone can give m near 0.1.".into(),
            );
        }
        remarks.extend(self.provenance.selection.clone());
        remarks.extend(self.m_robustness_correlation().map(|Correlation { rho, p_value, count }| {
            let p = if p_value < 0.001 { "< 0.001".into() } else { format!("= {p_value:.3}") };
            format!("Over the {count} pairs, ρ(m, R) = {rho:.2} (p {p}).")
        }));
        remarks.extend(self.pairs.iter().filter_map(|pair| {
            let found = pair.comparison.as_ref().filter(|found| !found.null.is_matched())?;
            let (layers, null, original) = (pair.duplex.layer_ids().join(","), found.null.nmi, found.nmi.value);
            Some(format!(
                "No null matches the NMI of layers {layers:?}, {original:.3}; the nearest, {null:.3}, was used."
            ))
        }));
        remarks
    }

    /// Each pair's duplex, and then any planted network.
    fn networks(&self) -> Vec<&Multiplex> {
        self.pairs.iter().map(|pair| &pair.duplex).chain(&self.planted).collect()
    }

    fn network_tables(&self, index: usize) -> Vec<(String, Table)> {
        self.pairs.get(index).map(Pair::tables).unwrap_or_default()
    }

    /// Maps that were given are stored, but not written again as files of their own.
    fn write(&self, folder: &mut OutputFolder) -> Result<()> {
        // The demo's network is a job of its own, which a later analysis leaves in place.
        if let Some(planted) = &self.planted {
            folder.as_job("demo", |folder| write_mapped(folder, "planted/", planted))?;
        }
        folder.as_job("analyze", |folder| {
            folder.json(SUMMARY_FILES[0], &StoredSummary::of(self))?;
            folder.table(SUMMARY_FILES[1], &self.table())?;
            self.pairs.iter().try_for_each(|pair| {
                let prefix = pair_folder(&pair.duplex, self.pairs.iter().map(|pair| &pair.duplex)) + "/";
                write_tables(folder, &prefix, pair.tables())?;
                if !self.provenance.maps_given {
                    write_maps(folder, &prefix, &pair.duplex)?;
                }
                let detail = StoredDetail::of(pair)?;
                folder.write(&(prefix + DETAIL_FILE), |out| Ok(serde_json::to_writer(out, &detail)?))
            })
        })
    }
}
