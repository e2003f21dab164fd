//! A duplex against its null counterparts: the clans paper's NMI, m and R, and the curves behind them.

use serde::{Deserialize, Serialize};

use super::curves::{AlignmentCurve, Band, ClusterCurves, Contrast, Curves, SpectrumCurve};
use super::effect::Effect;
use super::measurement::{Clusters, Unfolding, kept_steps};
use super::trials::{Method, Trials};
use crate::correlation::{NearTrades, NullDraw, NullModel};
use crate::graph::{Edge, Node};
use crate::statistics::{Estimate, mean};
use crate::{Multiplex, Result, Run};

/// A null whose NMI is farther than this from the original's is reported as unmatched.
const LARGEST_MATCHED_GAP: f64 = 0.01;

/// Every null draw is attacked, for R's test. The curves of the angles are measured on two in five of the first draws,
/// or on this many.
const FEWEST_MAPPED_DRAWS: usize = 19;

/// The statistics and curves that come from setting a duplex beside its null.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// The angular NMI. Its interval covers the replicates, and the estimator's scatter as the null draws show it.
    pub nmi: Estimate,
    /// How well the null matches the original.
    pub null: NullMatch,
    /// m: the most by which the null's spectrum exceeds the original's.
    pub m: Effect,
    /// R: the most by which the null's rescaled count of components under attack exceeds the original's.
    pub robustness: Effect,
    /// R against a null that [keeps the clans](NearTrades): the part that they do not explain. Format 1 lacks it.
    pub robustness_keeping_clans: Option<Estimate>,
    /// The curves of the original and of the null, over all replicates and draws.
    pub curves: Curves,
    /// One null counterpart of the pair's maps: for each node, the node whose place it takes in the second layer.
    pub null_partners: Vec<Node>,
    /// The clans of those maps at every resolution; see [`ClanTree::links`](crate::correlation::ClanTree::links).
    pub clan_links: Vec<(f64, Edge)>,
}

/// How well the null draws match the original.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct NullMatch {
    /// Their mean NMI.
    pub nmi: f64,
    /// That less the original's.
    pub gap: f64,
    /// The mean von Mises concentration of their pairings.
    pub concentration: f64,
}

impl NullMatch {
    /// Whether the gap is at most 0.01.
    pub fn is_matched(&self) -> bool {
        self.gap.abs() <= LARGEST_MATCHED_GAP
    }
}

/// Compares a pair with its null, and says how often that was drawn. `mapped` has the duplex with the maps of each replicate.
pub(super) fn compare(mapped: &[Multiplex], method: Method, run: Run) -> Result<(Comparison, usize)> {
    let (nodes, Method { replicates, nulls, pairs, .. }) = (mapped[0].node_count(), method);
    let mapped_draws = (2 * nulls / 5).max(FEWEST_MAPPED_DRAWS).next_multiple_of(replicates).min(nulls);
    let steps = 5 * replicates + 2 * (nulls + mapped_draws + method.attacks());
    run.progress.begin("Comparing with the null", steps as u64);
    let trials = Trials::new(mapped, method, run)?;
    let (models, mut draws) = trials.draw_nulls()?;

    let spectra = trials.spectra(&draws[..mapped_draws])?;
    let unfold_original = |replicate, seed| {
        let (unfolding, tree) = Unfolding::of(trials.rings(replicate), seed, &trials.muted())?;
        Ok((unfolding, if replicate == 0 { tree.links().collect() } else { Vec::new() }))
    };
    let (unfolded, mut clan_links): (Vec<_>, Vec<_>) =
        trials.each("unfold", 0..replicates, unfold_original)?.into_iter().unzip();
    let null_unfolded = trials.each("null unfold", 0..mapped_draws, |index, seed| {
        let [first, second] = trials.rings(index);
        Ok(Unfolding::of([first, &second.reassigned(&draws[index].partners)], seed, &trials.muted())?.0)
    })?;

    let attacks = trials.attack_original()?;
    let trades =
        trials.each("trades", 0..replicates, |replicate, _| NearTrades::new(trials.rings(replicate)))?;
    let keeping = attacks
        .on_nulls("traded", 0..method.attacks(), |index, seed| trades[index % replicates].draw(seed))?;
    let attacked = attacks.until_settled(&models, &mut draws)?;

    let unfolded = [&unfolded[..], &null_unfolded];
    let curves = Curves {
        spectrum: SpectrumCurve {
            nodes: method.spectrum.level_sizes(nodes),
            nmi: contrast([&spectra[0], &spectra[1]], [replicates; 2], [-1.0, 1.0], |spectrum| spectrum),
        },
        clans: clusters(unfolded, [replicates; 2], |it| &it.clans),
        // The original's attacks do not depend on its maps.
        attack: clusters([&attacks.originals, &attacked], [1, replicates], |it| &it.clusters),
        alignment: AlignmentCurve {
            n: kept_steps(nodes / 2 - 1).map(|step| step + 1).collect(),
            nda: contrast(unfolded, [replicates; 2], [-1.0, 1.0], |it| &it.alignment),
        },
    };
    let (nmi, null_nmi) = (curves.spectrum.nmi.original.mean[0], curves.spectrum.nmi.null.mean[0]);
    let concentration = mean(&models.iter().map(|model| model.concentration).collect::<Vec<_>>());
    let comparison = Comparison {
        nmi: Estimate::around(nmi, &scattered_nmi(&models, &draws), replicates).within([-1.0, 1.0]),
        null: NullMatch { nmi: null_nmi, gap: null_nmi - nmi, concentration },
        m: Effect { p_value: None, p_adjusted: None, ..trials.spectrum_sides(&spectra).effect(pairs) },
        robustness: attacks.sides(&attacked).effect(pairs),
        robustness_keeping_clans: Some(attacks.sides(&keeping).largest_excess().1),
        curves,
        null_partners: draws.swap_remove(0).partners,
        clan_links: clan_links.swap_remove(0),
    };
    Ok((comparison, attacked.len()))
}

/// The R that [`compare`] finds, without its other work.
pub(super) fn robustness(mapped: &[Multiplex], method: Method, run: Run) -> Result<Effect> {
    run.progress
        .begin("Attacking the null", (2 * (method.replicates + method.nulls) + method.attacks()) as u64);
    let trials = Trials::new(mapped, method, run)?;
    let ((models, mut draws), attacks) = (trials.draw_nulls()?, trials.attack_original()?);
    Ok(attacks.sides(&attacks.until_settled(&models, &mut draws)?).effect(method.pairs))
}

/// For each draw, its replicate's NMI with the scatter that the draw had before it was matched.
fn scattered_nmi(models: &[NullModel], draws: &[NullDraw]) -> Vec<f64> {
    let offset = |(replicate, model): (usize, &NullModel)| {
        let own = draws[replicate..].iter().step_by(models.len());
        model.target - mean(&own.map(|draw| draw.unselected_nmi).collect::<Vec<_>>())
    };
    let offsets: Vec<f64> = models.iter().enumerate().map(offset).collect();
    draws.iter().zip(offsets.iter().cycle()).map(|(draw, offset)| draw.unselected_nmi + offset).collect()
}

/// The bands of the original and the null, each with its number of replicates, for a quantity with this range.
fn contrast<T>(
    sides: [&[T]; 2],
    replicates: [usize; 2],
    range: [f64; 2],
    curve: impl Fn(&T) -> &[f64],
) -> Contrast {
    let band =
        |side: usize| Band::of(&sides[side].iter().map(&curve).collect::<Vec<_>>(), replicates[side], range);
    Contrast { original: band(0), null: band(1) }
}

fn clusters<T>(sides: [&[T]; 2], replicates: [usize; 2], of: fn(&T) -> &Clusters) -> ClusterCurves {
    ClusterCurves {
        at: of(&sides[0][0]).at.clone(),
        count: contrast(sides, replicates, [0.0, 1.0], |it| &of(it).count),
        largest: contrast(sides, replicates, [0.0, 1.0], |it| &of(it).largest),
        mean_size: contrast(sides, replicates, [0.0, f64::INFINITY], |it| &of(it).mean_size),
    }
}
