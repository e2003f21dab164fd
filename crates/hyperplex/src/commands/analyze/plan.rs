//! An analysis as independent jobs, one for each pair of layers, which may run in other processes.

use serde::{Deserialize, Serialize};

use super::about_nodes::{AboutNodes, Roster};
use super::checkpoints::Checkpoints;
use super::comparison::robustness;
use super::effect::Effect;
use super::movement::Movement;
use super::network::NetworkJob;
use super::options::AnalyzeOptions;
use super::sections::{Pair, Section};
use super::stored::{DETAIL_FILE, FORMAT, RESEMBLANCE_FILE, SUMMARY_FILES, pair_folder};
use super::stored_network::layer_folder;
use super::study::{Analysis, Provenance};
use super::trials::{Method, NullOrder};
use crate::commands::joint::Joint;
use crate::commands::nodes::to_one_mode;
use crate::commands::replicates::require_use_of;
use crate::commands::screening::{PairSize, Screening, screen_pairs};
use crate::correlation::pearson;
use crate::io::map_files;
use crate::resemblance::{Resemblance, resemblance};
use crate::statistics::mean;
use crate::{Labelled, Multiplex, Progress, Result, Run, Seed, Term, message, require};

/// What is known of an analysis before its pairs are studied.
#[derive(Clone, Debug)]
pub struct Plan {
    provenance: Provenance,
    resemblance: Option<Resemblance>,
    /// The pairs to study, largest first.
    pub jobs: Vec<PairJob>,
    /// The study of a lone layer, in their place.
    network: Option<NetworkJob>,
}

/// All that the study of one pair needs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PairJob {
    duplex: Multiplex,
    roster: Option<Roster>,
    options: AnalyzeOptions,
    /// How many pairs are tested together.
    pairs: usize,
    seed: Seed,
}

const PAIR_STUDY: &str = "the study of a pair, with its spectrum, matched null, m and R,";

impl Plan {
    /// Chooses the pairs. The arguments and errors are those of [`analyze`](super::analyze()).
    pub fn new(multiplex: &Multiplex, options: &AnalyzeOptions, Run { seed, progress }: Run) -> Result<Self> {
        require_use_of(&options.embed, multiplex)?;
        multiplex.require_independent_maps()?;
        let is_alone = multiplex.layers().len() == 1;
        require!(
            !(is_alone && options.joint),
            Term::Option("joint"),
            " needs two layers or more; leave it out"
        );
        if !is_alone {
            multiplex.require_circles(PAIR_STUDY).and(options.embed.require_circle(PAIR_STUDY))?;
        }
        let network =
            is_alone.then(|| NetworkJob::new(multiplex, options, Run { seed, progress })).transpose()?;
        let screening = match is_alone {
            true => Screening { pairs: Vec::new(), note: None },
            false => screen_pairs(multiplex, &options.screen, seed, progress)?,
        };
        let job = |pair: &PairSize| {
            let layers = multiplex.layers_at(&pair.layers);
            let job = PairJob::new(layers.largest_mutual_component(seed), options, seed)?;
            Ok(PairJob { pairs: screening.pairs.len(), roster: Roster::of(&layers, &job.duplex), ..job })
        };
        let jobs = screening.pairs.iter().map(job).collect::<Result<_>>()?;
        let mut recorded = serde_json::json!(options);
        if options.sections.is_empty() {
            recorded.as_object_mut().and_then(|recorded| recorded.shift_remove("sections"));
        }
        let provenance = Provenance {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            seed,
            options: recorded,
            input: Some(multiplex.origin().clone()),
            chosen_layers: multiplex.is_selection().then(|| multiplex.layer_ids()),
            input_hash: multiplex.whole().hash(),
            maps_given: multiplex.has_maps(),
            selection: screening.note,
            preparation: multiplex.preparation().cloned(),
        };
        if multiplex.sides().is_some() && !is_alone {
            let is_asked = options.sections.iter().any(|section| section.needs_one_mode());
            require!(
                !is_asked,
                "the sections comparison, verdict and controls need one kind of node; ",
                to_one_mode()
            );
            if options.sections.is_empty() {
                progress.note(message!(
                    "Left out the comparison with the null, the verdict and the controls, which need one kind of node; for those, ",
                    to_one_mode(),
                    "."
                ));
            }
        }
        let is_wanted = options.sections.is_empty() || options.sections.contains(&Section::Resemblance);
        let compared = (is_wanted && multiplex.layers().len() > 2)
            .then(|| resemblance(multiplex, Run { seed, progress }));
        Ok(Self { provenance, resemblance: compared.transpose()?, jobs, network })
    }

    /// The files that the analysis will write, to [`check`](crate::io::OutputFolder::check) before it starts.
    pub fn files(&self) -> Vec<String> {
        let of_job = |job: &PairJob| {
            let folder = pair_folder(&job.duplex, self.jobs.iter().map(|job| &job.duplex));
            let tables =
                job.options.sections_for(&job.duplex).into_iter().flat_map(Section::table_names).copied();
            files_of(&folder, &job.duplex, tables.chain(job.options.joint.then_some(Joint::TABLE)).collect())
        };
        let of_network = |job: &NetworkJob| {
            files_of(&layer_folder(&job.network.layers()[0].id), &job.network, job.table_names())
        };
        self.jobs
            .iter()
            .flat_map(of_job)
            .chain(self.network.iter().flat_map(of_network))
            .chain(self.resemblance.iter().map(|_| RESEMBLANCE_FILE.into()))
            .chain(SUMMARY_FILES.map(String::from))
            .collect()
    }

    /// Studies the pairs, one after another, or the one network.
    ///
    /// # Errors
    /// If `progress` cancels.
    pub fn run(&self, progress: &dyn Progress) -> Result<Analysis> {
        self.run_with(None, progress)
    }

    /// Like [`run`](Self::run), but takes the pairs that a stopped run has finished from the checkpoints, and keeps each
    /// new one there but the last. The results are the same.
    ///
    /// # Errors
    /// If `progress` cancels, or a pair cannot be kept.
    pub fn resume(&self, checkpoints: &Checkpoints, progress: &dyn Progress) -> Result<Analysis> {
        self.run_with(Some(checkpoints), progress)
    }

    fn run_with(&self, checkpoints: Option<&Checkpoints>, progress: &dyn Progress) -> Result<Analysis> {
        let count = self.jobs.len();
        let run = |(number, job): (usize, &PairJob)| {
            let label = if count > 1 { format!("Pair {number} of {count}: ") } else { String::new() };
            let Some(checkpoints) = checkpoints.filter(|_| number < count) else {
                return job.run(&Labelled(label, progress));
            };
            let key = Checkpoints::key(job);
            if let Some(pair) = checkpoints.load(&key) {
                progress.note(message!("{label}kept from a run that was stopped."));
                return Ok(pair);
            }
            let pair = job.run(&Labelled(label, progress))?;
            checkpoints.keep(&key, &pair).map(|()| pair)
        };
        let network = self.network.as_ref().map(|job| job.run(progress)).transpose()?;
        Ok(Analysis { network, ..self.finish((1..).zip(&self.jobs).map(run).collect::<Result<_>>()?) })
    }

    /// The analysis, from the results of the jobs in their order.
    pub fn finish(&self, pairs: Vec<Pair>) -> Analysis {
        Analysis {
            provenance: self.provenance.clone(),
            pairs,
            resemblance: self.resemblance.clone(),
            network: None,
            planted: None,
        }
    }
}

fn files_of(folder: &str, component: &Multiplex, tables: Vec<&str>) -> Vec<String> {
    let maps = if component.has_maps() { Vec::new() } else { map_files(&component.layer_ids()) };
    let tables = tables.into_iter().map(|name| format!("{name}.tsv"));
    tables.chain(maps).chain([DETAIL_FILE.into()]).map(|name| format!("{folder}/{name}")).collect()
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
        Ok(Self { duplex, roster: None, options: options.clone(), pairs: 1, seed })
    }

    /// Studies the pair.
    ///
    /// # Errors
    /// If `progress` cancels.
    pub fn run(&self, progress: &dyn Progress) -> Result<Pair> {
        Ok(self.study(progress)?.0)
    }

    /// Studies the pair, and also finds on the same maps the R that this order of the null gives.
    ///
    /// # Errors
    /// If `progress` cancels.
    pub fn run_with_robustness(
        &self,
        null_order: NullOrder,
        progress: &dyn Progress,
    ) -> Result<(Pair, Effect)> {
        let (pair, mapped, method) = self.study(progress)?;
        Ok((pair, robustness(&mapped, Method { null_order, ..method }, Run { seed: self.seed, progress })?))
    }

    /// The pair, the duplex with the maps of each replicate, and how it was compared with its null.
    fn study(&self, progress: &dyn Progress) -> Result<(Pair, Vec<Multiplex>, Method)> {
        let Self { duplex, roster, options, pairs, seed } = self;
        let (run, sections) = (Run { seed: *seed, progress }, options.sections_for(duplex));
        let (replicates, mut mapped) = options.mapped(duplex, run)?;
        let mut about_nodes = AboutNodes { roster: roster.clone(), ..AboutNodes::default() };
        if sections.contains(&Section::Members) {
            about_nodes.find_members(&mapped, run)?;
        }
        mapped.truncate(replicates);
        let radial = |duplex: &Multiplex| {
            let maps = duplex.maps().ok()?;
            Some(pearson(&maps[0].radii()?, &maps[1].radii()?)?.rho)
        };
        let mut pair = Pair {
            duplex: mapped[0].clone(),
            about_nodes,
            replicates,
            radial_correlation: mapped.iter().map(radial).collect::<Option<Vec<_>>>().as_deref().map(mean),
            movement: options.joint.then(|| Movement::of(duplex, &options.embed, run)).transpose()?,
            ..Pair::default()
        };
        let method = options.method(duplex.node_count(), replicates, *pairs);
        pair.study(&sections, &mapped, (method, &options.embed, &options.mutual), run)?;
        Ok((pair, mapped, method))
    }
}
