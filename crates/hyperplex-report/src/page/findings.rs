//! The results in plain words.

use std::cmp::Ordering;

use hyperplex::commands::{
    Analysis, ClanVerdict, Comparison, Contrast, Control, FEWEST_TELLING_NULLS, Pair, Verdicts,
};
use hyperplex::model::{ClusteringBeta, Verdict};
use hyperplex::mutual::MutualStatistics;
use hyperplex::statistics::{Estimate, Tested};

use super::cards::{Finding, annotations, cards};
use super::html::{interval, layer_titles, number, p_value, pair_title, percent};
use super::methods::map_source;

/// What the findings' terms and intervals mean, and which maps they rest on.
pub(super) fn explanation(analysis: &Analysis) -> String {
    format!(
        r#"{}<p class="note">{} NMI, m and R depend on the maps, which {}. The tests of the clans and the mutual graph's figures do not.</p>"#,
        include_str!("assets/terms.html"),
        analysis.note_on_statistics(),
        map_source(analysis)
    )
}

pub(super) fn of_pair(pair: &Pair, analysis: &Analysis) -> String {
    let found = pair.comparison.as_ref();
    let findings = [
        ("Correlation", found.map(|found| correlation(pair, found, analysis.pairs.len()))),
        ("Clans", clans(pair)),
        ("Annotations", annotations(&pair.about_nodes)),
        ("Robustness", found.map(|found| robustness(pair, found, analysis))),
        ("Mutual graph", pair.mutual.as_ref().map(|found| mutual(pair, found))),
    ];
    cards(findings, &pair.cautions())
}

fn stated(name: &str, estimate: Estimate) -> String {
    format!("{name}&nbsp;=&nbsp;{} ({})", number(estimate.value), interval(estimate))
}

fn tested(name: &str, test: Tested) -> String {
    format!("{}, {}", stated(name, test.estimate()), p_value(test.p_adjusted))
}

/// What the two controls give for a figure.
fn controls(pair: &Pair, figure: fn(Control) -> Option<f64>) -> String {
    let Some(controls) = pair.controls else { return String::new() };
    let samples = format!("two samples of {}", layer_titles(&pair.duplex)[0]);
    let given = [(&samples[..], controls.samples), ("shared edges alone", controls.overlap)];
    let given = given
        .into_iter()
        .filter_map(|(name, control)| Some(format!("{name} give {}", number(figure(control)?))));
    let given = given.collect::<Vec<_>>().join(", and ");
    if given.is_empty() { given } else { format!(" For scale, {given}.") }
}

/// How strongly the angles of one of this many pairs are correlated, if they detectably are.
fn strength(nmi: Estimate, pairs: usize) -> Option<&'static str> {
    nmi.is_above_zero(pairs).then_some(match nmi.value {
        ..0.195 => "weakly",
        ..0.595 => "moderately",
        _ => "strongly",
    })
}

fn correlation(pair: &Pair, found: &Comparison, pairs: usize) -> Finding {
    let radial = pair
        .radial_correlation
        .map(|rho| format!(" The radii, which follow the degrees, have ρ&nbsp;=&nbsp;{}.", number(rho)));
    Finding(
        format!("The maps are {} correlated.", strength(found.nmi, pairs).unwrap_or("not detectably")),
        format!(
            "The nodes' angles in the two maps have a normalised mutual information of {}, where independent maps give 0 and equal ones 1.{}{}",
            stated("NMI", found.nmi),
            controls(pair, |control| control.nmi),
            radial.unwrap_or_default()
        ),
    )
}

fn headline(verdict: ClanVerdict) -> &'static str {
    match verdict {
        ClanVerdict::None => "No clans are found.",
        ClanVerdict::Shared => "The layers share their clans.",
        ClanVerdict::Rearranged => "The clans are rearranged.",
    }
}

fn clans(pair: &Pair) -> Option<Finding> {
    let m = pair.comparison.as_ref().map(|found| {
        let m = stated("m", found.m.estimate());
        let has_none = pair.verdicts.is_some_and(|it| it.clans.verdict == ClanVerdict::None);
        let drawn = if has_none { " The clans drawn below are only clusters in the maps." } else { "" };
        format!(
            " The maps give {m}, which alone is no evidence.{}{drawn}",
            controls(pair, |control| control.m)
        )
    });
    let Some(Verdicts { clans, rearrangement, .. }) = pair.verdicts else {
        return Some(Finding(NO_VERDICT.into(), format!("The links were not tested.{}", m?)));
    };
    let more =
        (clans.verdict != ClanVerdict::None).then(|| format!("; {}", tested("rearrangement", rearrangement)));
    let members =
        pair.about_nodes.members_in_words().filter(|_| more.is_some()).map(|words| format!(" {words}"));
    let (meaning, cohesion) = (clans.verdict.meaning(), tested("Cohesion", clans.cohesion));
    let detail = format!(
        "{meaning} {cohesion}{}.{}{}",
        more.unwrap_or_default(),
        members.unwrap_or_default(),
        m.unwrap_or_default()
    );
    Some(Finding(headline(clans.verdict).into(), detail))
}

const NO_VERDICT: &str = "No verdict on clans was computed.";

/// Why R has no test.
fn untested(analysis: &Analysis) -> String {
    if analysis.provenance.has_verdicts() {
        format!("Too few null draws to test robustness, which needs {FEWEST_TELLING_NULLS}.")
    } else {
        "No verdict on robustness was computed.".into()
    }
}

fn robustness(pair: &Pair, found: &Comparison, analysis: &Analysis) -> Finding {
    let (effect, Contrast { original, null }) = (found.robustness, &found.curves.attack.count);
    let is_apart = |point: usize| null.low[point] > original.high[point];
    let verdict = match effect.is_significant() {
        None => untested(analysis),
        Some(true) => "The network shatters less than if its layers were paired anew.".into(),
        Some(false) => "No significant gain in robustness.".into(),
    };
    let removed = percent(effect.step as f64 / pair.duplex.node_count() as f64);
    let excess = stated("R", effect.estimate());
    let p = effect.p_adjusted.map(|p| format!(", {}", p_value(p))).unwrap_or_default();
    let mut detail = if effect.value < 0.005 {
        format!(
            "Under attack the null, whose layers are paired anew, has hardly more pieces than the network at any point: {excess}{p}."
        )
    } else {
        format!(
            "Under attack the null, whose layers are paired anew, breaks into more pieces than the network. The gap is widest with {removed} of the nodes removed: {excess} pieces per node{p}."
        )
    };
    if effect.is_significant() == Some(false) && (effect.low > 0.0 || (0..null.mean.len()).any(is_apart)) {
        let pairs = if analysis.pairs.len() > 1 { " and of pairs" } else { "" };
        detail += &format!(
            " The curves part in places, but no more than chance allows for the number of steps{pairs}."
        );
    }
    if effect.is_significant() == Some(true) && effect.low <= 0.0 {
        detail += " Single draws of the null vary widely at that point; the test takes the whole curve.";
    }
    detail.extend(pair.credit_to_clans().map(|credit| format!(" {credit}")));
    // The points before the null's count first rises clearly above the original's.
    let early = (0..original.mean.len()).take_while(|&point| !is_apart(point));
    let clearly_more = early.filter(|&point| original.low[point] > null.high[point]);
    let fragility = clearly_more.map(|point| original.mean[point] - null.mean[point]).fold(0.0, f64::max);
    if fragility >= 0.01 {
        detail +=
            &format!(" At another stage the network is the more fragile, by up to {}.", number(fragility));
    }
    Finding(verdict, detail + &controls(pair, |control| control.robustness))
}

/// Whether one β is above or below another with no overlap of their intervals; `Equal` if that is open.
fn compare(beta: &ClusteringBeta, other: &ClusteringBeta) -> Ordering {
    let range = |beta: &ClusteringBeta| match beta.verdict {
        Verdict::NoGeometry => [0.0; 2],
        _ => [beta.low.unwrap_or(0.0), beta.high.unwrap_or(f64::INFINITY)],
    };
    match [beta, other].map(range) {
        [[low, _], [_, high]] if low > high => Ordering::Greater,
        [[_, high], [low, _]] if high < low => Ordering::Less,
        _ => Ordering::Equal,
    }
}

/// In how many layers the mutual graph's β stands in this order to the layer's.
fn layers_where(mutual: &MutualStatistics, order: Ordering) -> usize {
    mutual
        .layers
        .iter()
        .filter(|layer| compare(&mutual.clustering_beta, &layer.clustering_beta) == order)
        .count()
}

fn mutual(pair: &Pair, mutual: &MutualStatistics) -> Finding {
    if mutual.clustering_beta.verdict == Verdict::Undefined {
        let detail = format!(
            "The edges that are in both layers, {} in all, give no node two neighbours.",
            mutual.edges
        );
        return Finding("The mutual graph is too sparse to judge.".into(), detail);
    }
    let verdict = match [Ordering::Greater, Ordering::Less].map(|order| layers_where(mutual, order)) {
        [2, _] => "It is more geometric than both layers.",
        [_, 2] => "It is less geometric than both layers.",
        [1, 1] => "It is between its layers in geometry.",
        [1, _] => "It is more geometric than one of its layers.",
        [_, 1] => "It is less geometric than one of its layers.",
        _ => "It is not detectably more geometric than its layers.",
    };
    let layers = mutual.layers.iter().zip(layer_titles(&pair.duplex));
    let layers: Vec<String> =
        layers.map(|(layer, title)| format!("{} in {title}", layer.clustering_beta)).collect();
    let rewired = mutual.rewired.and_then(|rewired| rewired.clustering.mean);
    let clustering = mutual.clustering.map(|value| {
        let against_chance = |chance: f64| match value > chance {
            true => format!(", above the {} that layers rewired at random would give", number(chance)),
            false => format!(
                ", which is no sign of geometry: layers rewired at random would give {}",
                number(chance)
            ),
        };
        format!(" Its clustering is {}{}.", number(value), rewired.map(against_chance).unwrap_or_default())
    });
    Finding(
        verdict.into(),
        format!(
            "The coupling β says how strictly links join near nodes. For the graph of shared edges: {}, against {}.{}",
            mutual.clustering_beta,
            layers.join(" and "),
            clustering.unwrap_or_default()
        ),
    )
}

/// The findings over several pairs.
pub(super) fn of_all(analysis: &Analysis) -> String {
    let pairs = &analysis.pairs;
    let count = |holds: &dyn Fn(&Pair) -> Option<bool>| {
        pairs.iter().map(|pair| holds(pair).map(usize::from)).sum::<Option<usize>>()
    };
    let share = |count: usize| {
        if count == 0 { "no pair".into() } else { format!("{count} of {} pairs", pairs.len()) }
    };
    // A claim that holds nowhere is not made, but denied.
    let claim = |count: usize, claim: &str, denial: &str| {
        if count == 0 { denial.into() } else { format!("{claim} in {}.", share(count)) }
    };
    let of_mutual = |holds: fn(&MutualStatistics) -> bool| count(&|pair| pair.mutual.as_ref().map(holds));
    let range = |name: &str, of: fn(&Comparison) -> Estimate| {
        let estimates = || pairs.iter().filter_map(|pair| Some((pair, of(pair.comparison.as_ref()?))));
        let order = |a: &(&Pair, Estimate), b: &(&Pair, Estimate)| a.1.value.total_cmp(&b.1.value);
        let ends = [("highest", estimates().max_by(order)), ("lowest", estimates().min_by(order))];
        let end = |(end, found): (&str, Option<(&Pair, Estimate)>)| {
            Some(format!("The {end} is {}, for {}.", stated(name, found?.1), pair_title(found?.0)))
        };
        ends.into_iter().filter_map(end).collect::<Vec<_>>().join(" ")
    };
    let rho = analysis.m_robustness_correlation().map(|found| {
        format!(
            " Over the pairs, R and m have ρ&nbsp;=&nbsp;{}, {}.",
            number(found.rho),
            p_value(found.p_value)
        )
    });
    let mutual = || {
        Some(Finding(
            claim(
                of_mutual(|it| layers_where(it, Ordering::Greater) == 2)?,
                "It is more geometric than both layers",
                "In no pair is it detectably more geometric than both layers.",
            ),
            format!(
                "The graph of shared edges is more clustered than both layers in {}. Its coupling β counts as higher only \
                 if its interval lies above both of theirs; it lies below both in {}.",
                share(of_mutual(|it| it.layers.iter().all(|layer| it.clustering > layer.clustering))?),
                share(of_mutual(|it| layers_where(it, Ordering::Less) == 2)?)
            ),
        ))
    };
    let is_compared = pairs.iter().all(|pair| pair.comparison.is_some());
    let correlated = count(&|pair| Some(strength(pair.comparison.as_ref()?.nmi, pairs.len()).is_some()));
    let [_, shared, rearranged] =
        ClanVerdict::ALL.map(|verdict| count(&|pair| Some(pair.verdicts?.clans.verdict == verdict)));
    let m = range("m", |it| it.m.estimate());
    let clans = match (shared, rearranged) {
        (Some(shared), Some(rearranged)) => Some(Finding(
            claim(shared + rearranged, "Clans are found", "No pair is found to have clans."),
            format!(
                "They are rearranged in {}, and shared in {}. The verdicts come from the links, not from m. {m}",
                share(rearranged),
                share(shared)
            ),
        )),
        _ => is_compared.then(|| Finding(NO_VERDICT.into(), m)),
    };
    let robust = count(&|pair| pair.comparison.as_ref()?.robustness.is_significant()).map_or_else(
        || untested(analysis),
        |count| {
            claim(
                count,
                "The network shatters less than if its layers were paired anew",
                "No pair gains significantly in robustness.",
            )
        },
    );
    let correlated = correlated
        .map(|count| claim(count, "The maps are correlated", "No pair's maps are detectably correlated."));
    let findings = [
        ("Correlation", correlated.map(|verdict| Finding(verdict, range("NMI", |it| it.nmi)))),
        ("Clans", clans),
        (
            "Robustness",
            is_compared.then(|| {
                Finding(robust, range("R", |it| it.robustness.estimate()) + &rho.unwrap_or_default())
            }),
        ),
        ("Mutual graph", mutual()),
    ];
    cards(findings, &[])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn betas_are_ordered_only_where_their_intervals_part() {
        let beta = |verdict, low, high| ClusteringBeta { verdict, value: None, low, high };
        let [weak, strong] = [1.0, 3.0].map(|low| beta(Verdict::Estimated, Some(low), Some(low + 1.0)));
        let (bound, none) =
            (beta(Verdict::LowerBound, Some(3.5), None), beta(Verdict::NoGeometry, None, None));
        assert_eq!([&weak, &strong, &bound, &none].map(|other| compare(&strong, other) as i8), [1, 0, 0, 1]);
        assert_eq!([&weak, &bound].map(|other| compare(&bound, other) as i8), [1, 0]);
        assert_eq!([&weak, &none].map(|other| compare(&none, other) as i8), [-1, 0]);
    }

    #[test]
    fn a_p_value_keeps_the_digits_that_decide() {
        let written = [0.5, 0.05, 0.0502, 0.002, 1e-9].map(|p| p_value(p).replace("&nbsp;", ""));
        assert_eq!(written, ["p=0.5", "p=0.05", "p=0.051", "p=0.002", "p&lt;0.001"]);
    }
}
