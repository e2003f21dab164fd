//! Keeping the strong links of each layer.
//!
//! The disparity filter is that of Serrano, Boguñá and Vespignani, PNAS 106, 6483 (2009). It keeps a link if, at either
//! end, (1 − weight/strength)^(degree − 1) < α: the chance of so large a share, were the strength split at random.

use rayon::prelude::*;

use crate::{Error, Layer, Multiplex, Result, Term, message};

/// The relative error of a sum of decimals, by which 0.7 + 0.1 falls short of 0.8.
const ROUNDING: f64 = 1e-13;

/// The multiplex with the links that pass both filters, each of which judges the whole layer.
pub(super) fn filtered(
    multiplex: &Multiplex,
    least: Option<f64>,
    level: Option<f64>,
) -> Result<(Multiplex, String)> {
    multiplex.require_exact_weights()?;
    let filter = |layer: &Layer| {
        let weights = layer.weights();
        let chances = level.map(|_| disparities(layer, &weights));
        layer.retaining(|edge| {
            least.is_none_or(|least| weights[edge] >= least * (1.0 - ROUNDING))
                && chances.as_ref().zip(level).is_none_or(|(chances, level)| chances[edge] < level)
        })
    };
    let layers = multiplex.layers().par_iter().map(filter).filter(|layer| !layer.edges().is_empty());
    let kept = multiplex.with_layers(layers.collect()).without_isolated_nodes();
    let rules = [
        least.map(|it| format!("weigh at least {it}")),
        level.map(|it| format!("pass the disparity filter at {it}")),
    ];
    let rule = Vec::from_iter(rules.into_iter().flatten()).join(" and ");

    let weights = |multiplex: &Multiplex| Vec::from_iter(multiplex.layers().iter().flat_map(Layer::weights));
    let all = weights(multiplex);
    if kept.layers().is_empty() {
        let (lightest, heaviest) = all.iter().fold((f64::INFINITY, 0.0), |(a, b), it| (it.min(a), it.max(b)));
        let remedy = if lightest == heaviest {
            message!(
                "all weigh {heaviest}. If a column holds the weights, name it, as in ",
                Term::Setting("columns", "w=HEADING".into())
            )
        } else {
            message!("the weights run from {lightest} to {heaviest}, so ask for less")
        };
        return Err(Error::Unsuitable(message!("no links {rule}; ", remedy)));
    }
    let share = 100.0 * weights(&kept).iter().sum::<f64>() / all.iter().sum::<f64>();
    let mut told = format!("Kept the {} of {} links that {rule}", kept.edge_count(), all.len());
    told += &if share.is_finite() { format!(", with {share:.0}% of the weight") } else { String::new() };
    told += &format!(", on {} of {} nodes", kept.node_count(), multiplex.node_count());
    if kept.layers().len() < multiplex.layers().len() {
        told += &format!(" and in {} of {} layers", kept.layers().len(), multiplex.layers().len());
    }
    Ok((kept, told + "."))
}

/// For each edge, the lesser of the chances at its two ends.
fn disparities(layer: &Layer, weights: &[f64]) -> Vec<f64> {
    let nodes = layer.linked_nodes();
    let (edges, mut totals) = (nodes.edges_within(layer.edges()), vec![(0.0, 0.0); nodes.len()]);
    for (edge, weight) in edges.iter().zip(weights) {
        for &end in edge {
            let (strength, degree) = &mut totals[end as usize];
            (*strength, *degree) = (*strength + weight, *degree + 1.0);
        }
    }
    let chance = |end: u32, weight: f64| {
        let (strength, degree) = totals[end as usize];
        // An infinite weight is all of an infinite strength.
        libm::pow(1.0 - (weight / strength).min(1.0), degree - 1.0)
    };
    edges.par_iter().zip(weights).map(|(&[a, b], &weight)| chance(a, weight).min(chance(b, weight))).collect()
}
