//! The sentences about a pair or a network that the terminal, Python and the report share.

use super::network::NetworkStudy;
use super::sections::Pair;
use super::verdict::ClanVerdict;
use crate::commands::dimension::scores_in_words;
use crate::groups::FEWEST_UNSHARED;
use crate::statistics::mean;

/// Replicates whose angles differ by this many radians on average do not agree on the order around the circle.
const ARBITRARY: f64 = 1.0;

/// A smaller part of R rounds to nothing.
const LEAST_CREDIT: f64 = 0.005;

impl Pair {
    /// How much of a significant R the clans explain, if that is known.
    pub fn credit_to_clans(&self) -> Option<String> {
        let found =
            self.comparison.as_ref().filter(|found| found.robustness.is_significant() == Some(true))?;
        let (all, rest) = (found.robustness.value, found.robustness_keeping_clans?.value);
        // The parts must add up as they are printed.
        let part = ((100.0 * all).round() - (100.0 * rest).round()) / 100.0;
        Some(match self.verdicts?.clans.verdict {
            ClanVerdict::None => format!(
                "No clans were found, so none of R is credited to them; against the null that would keep them it is {rest:.2}."
            ),
            _ if part < LEAST_CREDIT => {
                format!("The clans explain none of R: against a null that keeps them it is still {rest:.2}.")
            }
            _ => format!(
                "The clans explain {part:.2} of R = {all:.2}: against a null that keeps them it is {rest:.2}."
            ),
        })
    }

    /// What limits the meaning of the pair's maps and verdict.
    pub fn cautions(&self) -> Vec<String> {
        let of_layer = |layer: usize| {
            let name = &self.duplex.layers()[layer].name;
            if self.verdicts.is_some_and(|found| !found.geometry[layer]) {
                return Some(format!(
                    "Layer {name} shows no geometry, so its map means little, and so do NMI and m."
                ));
            }
            arbitrary_order(&format!("layer {name}"), &self.uncertainty.as_ref()?[layer])
        };
        let alike = self.verdicts.and_then(|found| {
            let [first, second] = found.clans.unshared_edges;
            let untested = if first.max(second) < FEWEST_UNSHARED { "clans" } else { "rearrangement" };
            (first.min(second) < FEWEST_UNSHARED).then(|| {
                format!("The layers have only {first} and {second} edges of their own, too few to test for {untested}.")
            })
        });
        let unmatched = self.comparison.as_ref().filter(|found| !found.null.is_matched()).map(|found| {
            format!(
                "No null matches the NMI, {:.3}; the nearest, {:.3}, was used.",
                found.nmi.value, found.null.nmi
            )
        });
        [of_layer(0), of_layer(1), alike, unmatched].into_iter().flatten().collect()
    }
}

/// A caution if a layer's embeddings do not agree on its order.
fn arbitrary_order(layer: &str, uncertainty: &[f64]) -> Option<String> {
    let radians = mean(uncertainty);
    (radians >= ARBITRARY).then(|| {
        format!(
            "Embeddings of {layer} differ by {radians:.1} radians on average, so its map shows which nodes are near, \
             but the order of its groups means little."
        )
    })
}

impl NetworkStudy {
    /// What limits the meaning of its map.
    pub fn caution(&self) -> Option<String> {
        if self.geometry.is_some_and(|it| !it.found) {
            return Some("The network shows no geometry, so its map and its communities mean little.".into());
        }
        arbitrary_order("the network", self.uncertainty.as_ref()?)
    }

    /// The score of each dimension, and which one the map has.
    pub fn dimension_in_words(&self) -> Option<String> {
        let (choice, own) = (self.best_dimension.as_ref()?, self.map_dimension());
        let map = if self.dimension().is_some_and(|best| best != own) {
            format!(" The map of this study has dimension {own}.")
        } else {
            String::new()
        };
        Some(scores_in_words(&choice.scores) + &map)
    }

    /// How soon it falls apart.
    pub fn attack_in_words(&self) -> Option<String> {
        let [attack, failures] = self.attack.as_ref()?.thresholds().map(|share| 100.0 * share);
        Some(format!(
            "The largest component is down to a tenth of the nodes once the attack has removed {attack:.0}% of them. \
             Random failures must remove {failures:.0}%."
        ))
    }
}
