//! The angular distances that the model expects, by quadrature.

use std::f64::consts::PI;

use crate::model::S1;

/// The mean of the separations from `least` to `most` under a density, by the midpoint rule on their logarithm.
fn mean_separation(least: f64, most: f64, points: u32, log_density: impl Fn(f64) -> f64) -> f64 {
    let ratio = (most / least).powf(1.0 / f64::from(points));
    let (mut separation, mut mass, mut moment) = (least * ratio.sqrt(), 0.0, 0.0);
    for _ in 0..points {
        // The floor keeps the mean defined where the model makes every separation all but impossible.
        let weight = separation * log_density(separation).max(-600.0).exp();
        (mass, moment) = (mass + weight, moment + weight * separation);
        separation *= ratio;
    }
    moment / mass
}

/// The logarithm of the probability that has these log-odds.
fn log_probability(log_odds: f64) -> f64 {
    log_odds.min(0.0) - (-log_odds.abs()).exp().ln_1p()
}

/// The mean angular length of an edge between nodes whose κ multiply to `kappas`.
pub(super) fn expected_length(model: &S1, kappas: f64) -> f64 {
    let least = 1e-5 / model.circle_radius();
    mean_separation(least, PI, 400, |separation| log_probability(model.log_odds(kappas, separation)))
}

/// The mean angle between two consecutive nodes. Without knowing if they are linked it would be exponential.
pub(super) fn expected_gap(model: &S1, kappas: f64, linked: bool) -> f64 {
    let spacing = 1.0 / model.circle_radius();
    mean_separation(1e-3 * spacing, PI.min(1e3 * spacing), 48, |gap| {
        let log_odds = model.log_odds(kappas, gap);
        log_probability(if linked { log_odds } else { -log_odds }) - gap / spacing
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_geometry_links_say_nothing_about_distance() {
        let model = S1 { nodes: 1000, beta: 0.0, mu: 0.01 };
        assert!((expected_length(&model, 4.0) / (PI / 2.0) - 1.0).abs() < 0.01);
        assert!((expected_gap(&model, 4.0, true) * model.circle_radius() - 1.0).abs() < 0.01);
    }

    #[test]
    fn a_sharp_model_keeps_edges_within_reach_and_others_beyond() {
        let model = S1 { nodes: 1000, beta: 30.0, mu: 0.5 };
        assert!((expected_length(&model, 4.0) * model.circle_radius() - 1.0).abs() < 0.03);
        assert!((expected_gap(&model, 4.0, false) * model.circle_radius() - 3.0).abs() < 0.2);
    }
}
