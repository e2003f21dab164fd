//! An analysis as tables, sentences and files.

use super::comparison::Comparison;
use super::controls::Controls;
use super::effect::{Effect, FEWEST_TELLING_NULLS};
use super::network::NetworkStudy;
use super::sections::Pair;
use super::stored::{DETAIL_FILE, RESEMBLANCE_FILE, SUMMARY_FILES, StoredDetail, StoredSummary};
use super::stored_network::StoredNetworkDetail;
use super::study::Analysis;
use super::verdict::{ClanVerdict, Verdicts};
use crate::commands::results::{Results, json, write_tables};
use crate::correlation::Correlation;
use crate::io::{OutputFolder, write_mapped, write_maps};
use crate::statistics::Estimate;
use crate::table::Table;
use crate::{Multiplex, Result};

impl Analysis {
    /// The main statistics, rounded for reading.
    pub fn overview(&self) -> Table {
        if let Some(study) = &self.network {
            return overview_of(study);
        }
        let text = |of: &dyn Fn(&Pair) -> Option<String>| self.pairs.iter().map(of).collect::<Vec<_>>();
        let compared = |of: &dyn Fn(&Comparison) -> String| text(&|pair| pair.comparison.as_ref().map(of));
        let star = |effect: Effect| if effect.is_significant() == Some(true) { "*" } else { "" };
        let rounded = |of: fn(&Pair) -> Option<f64>| text(&|pair| of(pair).map(hundredths));
        Table::new()
            .with("layers", self.pairs.iter().map(|pair| pair.duplex.layer_ids().join(",")))
            .with("nodes", self.pairs.iter().map(|pair| pair.duplex.node_count()))
            .with("angular NMI", compared(&|it| it.nmi.to_string()))
            .with("radial", rounded(|pair| pair.radial_correlation))
            .with("clans", text(&|pair| Some(pair.verdicts?.clans.verdict.to_string())))
            .with("clan structure m", compared(&|it| it.m.estimate().to_string()))
            .with(
                "robustness R",
                compared(&|it| format!("{}{}", it.robustness.estimate(), star(it.robustness))),
            )
            .with("mutual k", rounded(|pair| Some(pair.mutual.as_ref()?.mean_degree)))
            .with("mutual c", rounded(|pair| pair.mutual.as_ref()?.clustering))
    }

    /// What the intervals and p-values mean.
    pub fn note_on_statistics(&self) -> String {
        if !self.provenance.has_verdicts() {
            return "These results are from before the present tests: they have no verdicts, and their intervals cover \
                    less than 95%. Analyse the network again for both."
                .into();
        }
        let (count, mut note) = (self.pairs.len(), String::from("Intervals are 95%."));
        let is_single = |pair: &Pair| pair.comparison.is_some() && pair.replicates == 1;
        if self.pairs.iter().any(is_single) && !self.provenance.maps_given {
            note += " With one replicate, they leave out the scatter between embeddings.";
        }
        note += " Tests are one-sided";
        if count > 1 {
            note += &format!(" and, unlike the intervals, corrected for the {count} pairs");
        }
        note + "."
    }
}

fn overview_of(study: &NetworkStudy) -> Table {
    let (layer, members) = (&study.network.layers()[0], study.about_nodes.members.as_ref());
    Table::new()
        .with("layer", [&layer.id])
        .with("nodes", [study.network.node_count()])
        .with("edges", [layer.edges().len()])
        .with("geometry", [study.geometry.map(|it| if it.found { "yes" } else { "none" })])
        .with("dimension", [study.dimension()])
        .with("map β", [study.map_beta().map(hundredths)])
        .with("clustering", [study.geometry.and_then(|it| it.clustering.map(hundredths))])
        .with("communities", [members.map(|it| it.count())])
        .with("routing success", [study.routing.as_ref().map(|it| hundredths(it.layers[0].success))])
}

/// Two decimals, with no sign on a zero.
fn hundredths(value: f64) -> String {
    format!("{:.2}", (100.0 * value).round() / 100.0 + 0.0)
}

const ONLY_CLUSTERS: &str = " With the verdict none, the clans are only clusters in the maps.";

/// What there is to say of one pair beside its row of the overview.
fn remark_on(pair: &Pair) -> Option<String> {
    let rounded = |value: Option<f64>| value.map_or("unknown".into(), hundredths);
    let controls = pair.controls.map(|Controls { samples, overlap }| {
        let [samples, overlap] = [samples, overlap].map(|it| [it.nmi, it.m, it.robustness].map(rounded).join(", "));
        format!("NMI, m and R are {samples} for two samples of the first layer, and {overlap} for shared edges alone.")
    });
    let is_untested = pair.comparison.is_some() && pair.nulls < FEWEST_TELLING_NULLS;
    let untested =
        is_untested.then(|| format!("R is not tested, which needs {FEWEST_TELLING_NULLS} null draws."));
    let has_clans = pair.verdicts.is_none_or(|it| it.clans.verdict != ClanVerdict::None);
    let caveat = if has_clans || pair.about_nodes.members.is_none() { "" } else { ONLY_CLUSTERS };
    let annotations = pair.about_nodes.annotations_in_words().map(|words| words + caveat);
    let nodes = [pair.about_nodes.members_in_words().filter(|_| has_clans), annotations];
    let sentences = nodes
        .into_iter()
        .flatten()
        .chain(controls)
        .chain(untested)
        .chain(pair.credit_to_clans())
        .chain(pair.cautions());
    let sentences: Vec<String> = sentences.collect();
    (!sentences.is_empty())
        .then(|| format!("Layers {}: {}", pair.duplex.layer_ids().join(","), sentences.join(" ")))
}

impl Results for Analysis {
    /// A row of statistics for each pair, or for the one network.
    fn table(&self) -> Table {
        if let Some(study) = &self.network {
            return study.table();
        }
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
        let table = Effect::columns(table, "robustness", compared().map(|it| Some(it?.robustness)))
            .with("mutual_edges", mutual().map(|it| Some(it?.edges)))
            .with("mutual_mean_degree", mutual().map(|it| Some(it?.mean_degree)))
            .with("mutual_clustering", mutual().map(|it| it?.clustering))
            .with("mutual_beta", mutual().map(|it| it?.beta))
            .with("routing_a", routing().map(|it| Some(it?.layers[0].success)))
            .with("routing_b", routing().map(|it| Some(it?.layers[1].success)))
            .with("routing_mutual", routing().map(|it| Some(it?.mutual?.success)))
            .with("robustness_p_adjusted", compared().map(|it| it?.robustness.p_adjusted));
        let table = Estimate::columns(
            table,
            "robustness_keeping_clans",
            compared().map(|it| it?.robustness_keeping_clans),
        );
        let table = Verdicts::columns(table, pairs().map(|pair| pair.verdicts))
            .with("clans_z", pairs().map(|pair| pair.verdicts?.clans.z))
            .with("clans_count", pairs().map(|pair| pair.verdicts?.clans.count));
        Controls::columns(table, pairs().map(|pair| pair.controls))
    }

    fn more_tables(&self) -> Vec<(String, Table)> {
        let resemblance = self.resemblance.iter().map(|it| ("resemblance".into(), it.table()));
        std::iter::once(("overview".into(), self.overview())).chain(resemblance).collect()
    }

    /// The content of `summary.json`.
    fn details(&self) -> Option<String> {
        json(&StoredSummary::of(self))
    }

    /// What a reader of the [`overview`](Self::overview) should know.
    fn remarks(&self) -> Vec<String> {
        if let Some(study) = &self.network {
            let nodes = [
                study.dimension_in_words(),
                study.about_nodes.members_in_words(),
                study.about_nodes.annotations_in_words(),
            ];
            return nodes.into_iter().chain([study.attack_in_words(), study.caution()]).flatten().collect();
        }
        let star = if self.provenance.has_verdicts() {
            "A * marks R as above its null at p ≤ 0.05; "
        } else {
            "The mutual graph's "
        };
        let mut remarks =
            vec![format!("{} {star}k and c are mean degree and clustering.", self.note_on_statistics())];
        let is_given = |verdict: &ClanVerdict| {
            self.pairs.iter().any(|pair| pair.verdicts.is_some_and(|it| it.clans.verdict == *verdict))
        };
        remarks.extend(
            ClanVerdict::ALL
                .into_iter()
                .filter(is_given)
                .map(|verdict| format!("Clans “{verdict}”: {}", verdict.meaning())),
        );
        remarks.extend(self.provenance.selection.clone());
        remarks.extend(self.m_robustness_correlation().map(|Correlation { rho, p_value, count }| {
            let p = if p_value < 0.001 { "< 0.001".into() } else { format!("= {p_value:.3}") };
            format!("Over the {count} pairs, ρ(m, R) = {rho:.2} (p {p}).")
        }));
        remarks.extend(self.pairs.iter().filter_map(remark_on));
        remarks
    }

    /// Each pair's duplex or the one network, and then any planted network.
    fn networks(&self) -> Vec<&Multiplex> {
        self.pairs
            .iter()
            .map(|pair| &pair.duplex)
            .chain(self.network.iter().map(|it| &it.network))
            .chain(&self.planted)
            .collect()
    }

    fn network_tables(&self, index: usize) -> Vec<(String, Table)> {
        let network = self.network.as_ref().map(NetworkStudy::tables);
        network.or_else(|| self.pairs.get(index).map(Pair::tables)).unwrap_or_default()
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
            self.resemblance.iter().try_for_each(|it| folder.table(RESEMBLANCE_FILE, &it.table()))?;
            for (index, study) in self.studies().into_iter().enumerate() {
                let prefix = study.folder + "/";
                write_tables(folder, &prefix, self.network_tables(index))?;
                if !self.provenance.maps_given {
                    write_maps(folder, &prefix, study.mapped)?;
                }
                let pair = study.pair.map(StoredDetail::of).transpose()?;
                let network = study.network.map(StoredNetworkDetail::of).transpose()?;
                folder.write(&(prefix + DETAIL_FILE), |out| match pair {
                    Some(pair) => Ok(serde_json::to_writer(out, &pair)?),
                    None => Ok(serde_json::to_writer(out, &network)?),
                })?;
            }
            Ok(())
        })
    }
}
