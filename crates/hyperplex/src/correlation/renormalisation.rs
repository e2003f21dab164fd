//! Geometric renormalisation (García-Pérez, Boguñá and Serrano, Nature Physics 14, 583, 2018): the map under which the
//! links between supernodes follow the model again, and replicas that have the original's mean degree.
//!
//! With m = max(1, β), a block of r nodes has κ' = (Σ κ^m)^(1/m), and μ' = μ / r^min(1, β). β stays. The block's angle
//! is the circular mean with weights κ^m.

use super::zoom::ZoomLevel;
use crate::generate::sample_edges;
use crate::graph::{Edge, Node};
use crate::model::angle::wrap;
use crate::model::{FullMap, Map, S1};
use crate::{Layer, Multiplex, Result, Seed, Silent, Term, require};

/// A steeper law is a step for every purpose, and would leave no order among the links.
const STEEPEST: f64 = 100.0;

impl ZoomLevel {
    /// This level of `original` with the renormalised map of each layer whose map is [full](Map::full). Blocks mix the
    /// sides of a two-mode network, so that keeps its plain angles.
    ///
    /// # Errors
    /// If a layer has no map.
    pub fn renormalised(&self, original: &Multiplex) -> Result<Multiplex> {
        let of_layer = |(fine, coarse): (&Map, &Map)| {
            fine.full()
                .ok()
                .filter(|_| original.sides().is_none())
                .map_or_else(|| coarse.clone(), |fine| merged(fine, &self.supernodes, coarse.theta.len()))
        };
        Ok(self.multiplex.placed_by(original.maps()?.into_iter().zip(self.multiplex.maps()?).map(of_layer)))
    }

    /// This level with μ changed, and its links to match, until each layer has the mean degree that it has in
    /// `original`, over the nodes that have links. Supernodes that lose all their links are left out.
    ///
    /// # Errors
    /// Unless each layer has a full map, and the network has one mode.
    pub fn replica(&self, original: &Multiplex, seed: Seed) -> Result<Multiplex> {
        require!(
            original.sides().is_none(),
            "a two-mode network has no replica; keep one side with ",
            Term::Option("project")
        );
        let coarse = self.renormalised(original)?;
        let of_layer = |(index, layer): (usize, &Layer)| {
            original.full_map(index)?;
            let (fine, map) = (&original.layers()[index], coarse.full_map(index)?);
            let degree = 2.0 * fine.edges().len() as f64 / fine.linked_nodes().len() as f64;
            let (edges, mu) = at_degree(layer.edges(), map, degree, seed.item(index))?;
            Ok(layer.with_edges(edges).with_map(Map::new(
                S1 { mu, ..map.model },
                map.kappa.into(),
                map.theta.into(),
            )))
        };
        let layers = coarse.layers().iter().enumerate().map(of_layer).collect::<Result<_>>()?;
        Ok(coarse.with_layers(layers).without_isolated_nodes())
    }
}

fn merged(map: FullMap, supernodes: &[Node], count: usize) -> Map {
    let S1 { nodes, beta, mu } = map.model;
    let (power, mut largest) = (beta.max(1.0), vec![0.0; count]);
    for (&block, &kappa) in supernodes.iter().zip(map.kappa) {
        largest[block as usize] = kappa.max(largest[block as usize]);
    }
    // Weights are relative to the block's largest, since κ^m overflows.
    let mut sums = vec![[0.0; 3]; count];
    for ((&block, kappa), theta) in supernodes.iter().zip(map.kappa).zip(map.theta) {
        let (weight, (sine, cosine)) = ((kappa / largest[block as usize]).powf(power), theta.sin_cos());
        let sum = &mut sums[block as usize];
        *sum = [sum[0] + weight, sum[1] + weight * sine, sum[2] + weight * cosine];
    }
    let kappa = sums.iter().zip(largest).map(|(sum, largest)| largest * sum[0].powf(1.0 / power)).collect();
    let theta = sums.iter().map(|sum| wrap(sum[1].atan2(sum[2]))).collect();
    let mu = mu * (count as f64 / nodes as f64).powf(beta.min(1.0));
    Map::new(S1 { nodes: count, beta, mu }, kappa, theta)
}

/// The links at this mean degree, and the μ there. As μ falls, a link is kept with the ratio of its new probability to its
/// old; as it rises, the same holds for the lack of a link. One draw for each pair says at which μ it changes, so the
/// degree is met exactly.
fn at_degree(edges: &[Edge], map: FullMap, degree: f64, seed: Seed) -> Result<(Vec<Edge>, f64)> {
    let model = S1 { beta: map.model.beta.min(STEEPEST), ..map.model };
    let log_odds = |[a, b]: Edge| FullMap { model, ..map }.log_odds(a, b).min(1e6);
    let draw = |[a, b]: Edge| f64::from(seed.item(a as usize).item(b as usize).fraction()).max(1e-9);
    // Each pair comes with the change in the log-odds above which it is linked.
    let kept_above = |&link: &Edge| {
        let log_miss = -log_odds(link).max(0.0) - (-log_odds(link).abs()).exp().ln_1p();
        (draw(link).ln() + log_miss - (draw(link) * log_miss.exp_m1()).ln_1p(), link)
    };
    let mut links: Vec<(f64, Edge)> = edges.iter().map(kept_above).collect();
    let shortfall = degree * map.theta.len() as f64 / (2 * edges.len()).max(1) as f64;
    if shortfall > 1.0 {
        // Only the pairs that a much higher μ would link can be reached.
        let denser = FullMap { model: S1 { mu: 3.0 * shortfall * model.mu, ..model }, ..map };
        let drawn =
            sample_edges(denser, seed.stage("more"), &Silent)?.into_iter().map(|[a, b]| [a.min(b), a.max(b)]);
        links.extend(drawn.filter(|pair| edges.binary_search(pair).is_err()).map(|pair| {
            let chance = draw(pair) * denser.probability(pair[0], pair[1]);
            ((chance * (-log_odds(pair)).exp()).ln_1p() - (-chance).ln_1p(), pair)
        }));
    }
    links.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut is_linked, mut linked, mut kept) = (vec![false; map.theta.len()], 0, 0);
    for (count, (_, ends)) in (1..).zip(&links) {
        linked += ends.iter().filter(|&&end| !std::mem::replace(&mut is_linked[end as usize], true)).count();
        if 2.0 * count as f64 <= degree * linked as f64 + 1.0 {
            kept = count;
        }
    }
    let change = links.get(kept).map_or(0.0, |first_lost| first_lost.0);
    Ok((links[..kept].iter().map(|link| link.1).collect(), model.mu * (change / model.beta.max(1.0)).exp()))
}

#[cfg(test)]
mod tests {
    use crate::correlation::{Ring, ZoomOptions, zoom};
    use crate::generate::{Family, GenerateOptions, generate, sample_edges};
    use crate::graph::Clustering;
    use crate::{Multiplex, Seed, Silent};

    #[test]
    fn the_maps_of_three_levels_and_of_their_replicas_explain_their_links() {
        for beta in [0.5, 2.5, f64::INFINITY] {
            let options =
                GenerateOptions { nodes: 4000, beta: vec![beta], gamma: vec![3.5], ..Default::default() };
            let planted =
                generate(Family::S1, &options, Seed(0), &Silent).unwrap().largest_mutual_component(Seed(0));
            let ring = Ring::new(&planted.map(0).unwrap().theta, Seed(0)).unwrap();
            let clustering = |it: &Multiplex| Clustering::of(&it.graph(0)).mean.unwrap();
            for level in &zoom(&planted, &[&ring], 0, &ZoomOptions::default()).unwrap()[..3] {
                let replica = level.replica(&planted, Seed(0)).unwrap();
                for network in [&level.renormalised(&planted).unwrap(), &replica] {
                    let drawn = sample_edges(network.full_map(0).unwrap(), Seed(1), &Silent).unwrap();
                    let ratio = drawn.len() as f64 / network.edge_count() as f64;
                    assert!((0.85..1.15).contains(&ratio), "β {beta}: {ratio} times the links");
                }
                assert!(
                    (replica.graph(0).mean_degree() / planted.graph(0).mean_degree() - 1.0).abs() < 0.001
                );
                assert!(beta < 1.0 || (clustering(&replica) / clustering(&planted) - 1.0).abs() < 0.1);
            }
        }
    }
}
