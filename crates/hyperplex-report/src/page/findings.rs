//! The results in plain words.

use std::cmp::Ordering;

use hyperplex::commands::{Analysis, Comparison, Contrast, Effect, Pair};
use hyperplex::model::{ClusteringBeta, Verdict};
use hyperplex::mutual::MutualStatistics;
use hyperplex::statistics::Estimate;

use super::html::{interval, layer_titles, number, pair_title, percent};
use super::methods::map_source;

/// With fewer null draws no p-value reaches 0.05.
const FEWEST_TELLING_NULLS: usize = 19;

/// A verdict, and the numbers behind it, as HTML.
struct Finding(String, String);

/// The findings of the sections that were done, and which maps they rest on.
fn cards(findings: [Option<Finding>; 4], analysis: &Analysis) -> String {
    let topics = ["Correlation", "Clans", "Robustness", "Mutual graph"];
    let card = |(topic, Finding(verdict, detail))| {
        format!(r#"<li><span class="topic">{topic}</span><strong>{verdict}</strong><p>{detail}</p></li>"#)
    };
    format!(
        r#"<ul class="findings">{}</ul><p class="note">Intervals are 95%. NMI, m and R depend on the maps, which {}. The mutual graph's figures do not.</p>"#,
        topics
            .into_iter()
            .zip(findings)
            .filter_map(|(topic, finding)| Some(card((topic, finding?))))
            .collect::<String>(),
        map_source(analysis)
    )
}

pub(super) fn of_pair(pair: &Pair, analysis: &Analysis) -> String {
    let [correlation, clans, robustness] =
        [correlation, clans, robustness].map(|finding| Some(finding(pair, pair.comparison.as_ref()?)));
    cards([correlation, clans, robustness, pair.mutual.as_ref().map(|found| mutual(pair, found))], analysis)
}

fn stated(name: &str, estimate: Estimate) -> String {
    format!("{name}&nbsp;=&nbsp;{} ({})", number(estimate.value), interval(estimate))
}

fn p_value(p: f64) -> String {
    if p < 0.001 { format!("{p:.1e}") } else { ((p * 1000.0).round() / 1000.0).to_string() }
}

fn tested(name: &str, effect: Effect) -> String {
    format!("{}, p&nbsp;=&nbsp;{}", stated(name, effect.estimate()), p_value(effect.p_value))
}

/// How strongly the angles are correlated, if they detectably are.
fn strength(nmi: Estimate) -> Option<&'static str> {
    (nmi.low > 0.0).then_some(match nmi.value {
        ..0.2 => "weakly",
        ..0.6 => "moderately",
        _ => "strongly",
    })
}

fn correlation(pair: &Pair, found: &Comparison) -> Finding {
    let radial = pair
        .radial_correlation
        .map(|rho| format!(" The radii, which follow the degrees, have ρ&nbsp;=&nbsp;{}.", number(rho)));
    Finding(
        format!("The layers are {} correlated.", strength(found.nmi).unwrap_or("not detectably")),
        format!(
            "The nodes' angles in the two maps have {}, where 0 is independent and 1 identical.{}",
            stated("NMI", found.nmi),
            radial.unwrap_or_default()
        ),
    )
}

fn clans(pair: &Pair, found: &Comparison) -> Finding {
    let (verdict, meaning) = if found.m.is_significant() {
        (
            "Clans are significant.",
            "Groups of nodes keep their arrangement from one layer to the other, beyond what the overall correlation explains",
        )
    } else if pair.nulls < FEWEST_TELLING_NULLS {
        ("Too few null draws to test for clans.", "A test at the 5% level needs at least 19")
    } else {
        (
            "No significant clans.",
            "A null with the same overall correlation explains the correlation at every scale",
        )
    };
    let unmatched = (!found.null.is_matched())
        .then(|| format!(" No null matches this NMI; the nearest, {}, was used.", number(found.null.nmi)));
    Finding(verdict.into(), format!("{meaning}: {}.{}", tested("m", found.m), unmatched.unwrap_or_default()))
}

fn robustness(pair: &Pair, found: &Comparison) -> Finding {
    let (effect, Contrast { original, null }) = (found.robustness, &found.curves.attack.count);
    if !effect.is_significant() {
        let verdict = if pair.nulls < FEWEST_TELLING_NULLS {
            "Too few null draws to test robustness."
        } else {
            "No significant gain in robustness."
        };
        return Finding(
            verdict.into(),
            format!(
                "Under attack the null does not break into significantly more pieces: {}.",
                tested("R", effect)
            ),
        );
    }
    let verdict = if found.m.is_significant() {
        "With its clans, the network shatters less than its null."
    } else {
        "The network shatters less than its null."
    };
    // The points before the null's count first rises clearly above the original's.
    let early = (0..original.mean.len()).take_while(|&point| null.low[point] <= original.high[point]);
    let clearly_more = early.filter(|&point| original.low[point] > null.high[point]);
    let fragility = clearly_more.map(|point| original.mean[point] - null.mean[point]).fold(0.0, f64::max);
    let earlier = (fragility >= 0.01).then(|| {
        format!(
            " Earlier in the attack it is the more fragile, by up to {} pieces per node.",
            number(fragility)
        )
    });
    Finding(
        verdict.into(),
        format!(
            "With {} of the nodes removed, it is in fewer pieces than its null, by {} per node, p&nbsp;=&nbsp;{}.{}",
            percent(effect.step as f64 / pair.duplex.node_count() as f64),
            stated("R", effect.estimate()),
            p_value(effect.p_value),
            earlier.unwrap_or_default()
        ),
    )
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
    let layers = mutual.layers.iter().zip(layer_titles(pair));
    let layers: Vec<String> =
        layers.map(|(layer, title)| format!("{} in {title}", layer.clustering_beta)).collect();
    let rewired = mutual.rewired.and_then(|rewired| rewired.clustering.mean);
    let rewired = rewired.map(|mean| format!(", and {} once the layers are rewired", number(mean)));
    let clustering = mutual
        .clustering
        .map(|value| format!(" Its clustering is {}{}.", number(value), rewired.unwrap_or_default()));
    Finding(
        verdict.into(),
        format!(
            "The coupling β of the graph of shared edges: {}, against {}.{}",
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
        let holding: usize = pairs.iter().map(|pair| holds(pair).map(usize::from)).sum::<Option<_>>()?;
        Some(format!("{holding} of {} pairs", pairs.len()))
    };
    let compared = |holds: fn(&Comparison) -> bool| count(&|pair| pair.comparison.as_ref().map(holds));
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
            " Over the pairs, R and m have ρ&nbsp;=&nbsp;{}, p&nbsp;=&nbsp;{}.",
            number(found.rho),
            p_value(found.p_value)
        )
    });
    let mutual = || {
        Some(Finding(
            format!(
                "It is clearly more geometric than both layers in {}.",
                of_mutual(|it| layers_where(it, Ordering::Greater) == 2)?
            ),
            format!(
                "The graph of shared edges is more clustered than both layers in {}. Its β counts as higher only if its \
                 interval lies above both of theirs; it lies below both in {}.",
                of_mutual(|it| it.layers.iter().all(|layer| it.clustering > layer.clustering))?,
                of_mutual(|it| layers_where(it, Ordering::Less) == 2)?
            ),
        ))
    };
    let findings = [
        compared(|it| strength(it.nmi).is_some()).map(|count| {
            Finding(format!("The layers are correlated in {count}."), range("NMI", |it| it.nmi))
        }),
        compared(|it| it.m.is_significant()).map(|count| {
            let detail =
                range("m", |it| it.m.estimate()) + " Each pair is tested on its own, at the 5% level.";
            Finding(format!("Clans are significant in {count}."), detail)
        }),
        compared(|it| it.robustness.is_significant()).map(|count| {
            let detail = range("R", |it| it.robustness.estimate()) + &rho.unwrap_or_default();
            Finding(format!("Under attack, {count} shatter less than their nulls."), detail)
        }),
        mutual(),
    ];
    cards(findings, analysis)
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
        assert_eq!(
            [0.5, 0.05, 0.0526, 0.002, 1e-9].map(p_value),
            ["0.5", "0.05", "0.053", "0.002", "1.0e-9"]
        );
    }
}
