//! An analysis as independent jobs, one for each pair of layers, which may run in other processes.

use serde::{Deserialize, Serialize};

use super::options::AnalyzeOptions;
use super::sections::{Pair, Section};
use super::stored::{DETAIL_FILE, FORMAT, SUMMARY_FILES, pair_folder};
use super::study::{Analysis, Provenance};
use super::trials::Method;
use crate::commands::replicates::{given_or_embedded, require_use_of};
use crate::commands::screening::screen_pairs;
use crate::correlation::pearson;
use crate::io::map_files;
use crate::statistics::mean;
use crate::{Labelled, Multiplex, Progress, Result, Run, Seed};

/// What is known of an analysis before its pairs are studied.
#[derive(Clone, Debug)]
pub struct Plan {
    provenance: Provenance,
    /// The pairs to study, largest first.
    pub jobs: Vec<PairJob>,
}

/// All that the study of one pair needs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PairJob {
    duplex: Multiplex,
    options: AnalyzeOptions,
    /// How many pairs are tested together.
    pairs: usize,
    seed: Seed,
}

impl Plan {
    /// Chooses the pairs. The arguments and errors are those of [`analyze`](super::analyze()).
    pub fn new(multiplex: &Multiplex, options: &AnalyzeOptions, Run { seed, progress }: Run) -> Result<Self> {
        require_use_of(&options.embed, multiplex)?;
        let screening = screen_pairs(multiplex, &options.screen, seed, progress)?;
        let components =
            screening.pairs.iter().map(|it| multiplex.layers_at(&it.layers).largest_mutual_component(seed));
        let job =
            |duplex| Ok(PairJob { pairs: screening.pairs.len(), ..PairJob::new(duplex, options, seed)? });
        let jobs = components.map(job).collect::<Result<_>>()?;
        let mut recorded = serde_json::json!(options);
        if options.sections.is_empty() {
            recorded.as_object_mut().and_then(|recorded| recorded.shift_remove("sections"));
        }
        let provenance = Provenance {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            seed,
            options: recorded,
            input_hash: multiplex.whole().hash(),
            maps_given: multiplex.has_maps(),
            selection: screening.note,
            preparation: multiplex.preparation().cloned(),
        };
        Ok(Self { provenance, jobs })
    }

    /// The files that the analysis will write, to [`check`](crate::io::OutputFolder::check) before it starts.
    pub fn files(&self) -> Vec<String> {
        let of_job = |job: &PairJob| {
            let folder = pair_folder(&job.duplex, self.jobs.iter().map(|job| &job.duplex));
            let tables =
                job.sections().into_iter().flat_map(Section::table_names).map(|name| format!("{name}.tsv"));
            let maps = if job.duplex.has_maps() { Vec::new() } else { map_files(&job.duplex.layer_ids()) };
            tables.chain(maps).chain([DETAIL_FILE.into()]).map(move |name| format!("{folder}/{name}"))
        };
        self.jobs.iter().flat_map(of_job).chain(SUMMARY_FILES.map(String::from)).collect()
    }

    /// Studies the pairs, one after another.
    ///
    /// # Errors
    /// If `progress` cancels.
    pub fn run(&self, progress: &dyn Progress) -> Result<Analysis> {
        let count = self.jobs.len();
        let run = |(number, job): (usize, &PairJob)| {
            let label = if count > 1 { format!("Pair {number} of {count}: ") } else { String::new() };
            job.run(&Labelled(label, progress))
        };
        Ok(self.finish((1..).zip(&self.jobs).map(run).collect::<Result<_>>()?))
    }

    /// The analysis, from the results of the jobs in their order.
    pub fn finish(&self, pairs: Vec<Pair>) -> Analysis {
        Analysis { provenance: self.provenance.clone(), pairs, planted: None }
    }
}

impl PairJob {
    /// The study of two layers, on all their nodes.
    ///
    /// # Errors
    /// If there are not two layers, an option is out of range, or a map lacks a node.
    pub fn new(duplex: Multiplex, options: &AnalyzeOptions, seed: Seed) -> Result<Self> {
        duplex.require_layers(2..=2)?;
        options.check(duplex.node_count())?;
        if duplex.has_maps() {
            duplex.maps()?;
        }
        Ok(Self { duplex, options: options.clone(), pairs: 1, seed })
    }

    /// The sections that were chosen and can be done.
    fn sections(&self) -> Vec<Section> {
        let has_one_map = self.duplex.has_maps() || self.options.draws(self.duplex.node_count()).0 == 1;
        let chosen = &self.options.sections;
        let is_done = |section: &Section| {
            (chosen.is_empty() || chosen.contains(section))
                && !(*section == Section::Uncertainty && has_one_map)
        };
        Section::ALL.into_iter().filter(is_done).collect()
    }

    /// Studies the pair.
    ///
    /// # Errors
    /// If `progress` cancels.
    pub fn run(&self, progress: &dyn Progress) -> Result<Pair> {
        let (Self { duplex, options, pairs, seed }, sections) = (self, self.sections());
        let (run, (replicates, nulls)) = (Run { seed: *seed, progress }, options.draws(duplex.node_count()));
        let replicates =
            if sections.iter().any(|section| section.uses_replicates()) { replicates } else { 1 };
        let mapped = given_or_embedded(duplex, &options.embed, replicates, run)?;
        let radial = |duplex: &Multiplex| {
            let maps = duplex.maps().ok()?;
            Some(pearson(&maps[0].radii()?, &maps[1].radii()?)?.rho)
        };
        let mut pair = Pair {
            duplex: mapped[0].clone().with_labels(None),
            replicates,
            nulls: if sections.contains(&Section::Comparison) { nulls } else { 0 },
            radial_correlation: mapped.iter().map(radial).collect::<Option<Vec<_>>>().as_deref().map(mean),
            ..Pair::default()
        };
        let AnalyzeOptions { spectrum, strategy, null_order, .. } = *options;
        let method = Method { replicates, nulls, spectrum, strategy, null_order, pairs: *pairs };
        pair.study(&sections, &mapped, (method, &options.embed, &options.mutual), run)?;
        Ok(pair)
    }
}
