//! The laws of the hidden variables.

use std::f64::consts::{PI, TAU};

use crate::correlation::{NmiOptions, Ring, nmi};
use crate::generate::ensemble::Ensemble;
use crate::generate::{Family, GenerateOptions, KappaLaw, draw_maps};
use crate::model::Map;
use crate::model::angle::{circular_mean, separation, wrap};
use crate::{Seed, Silent};

const NODES: usize = 20_000;

fn maps(family: Family, options: GenerateOptions) -> Vec<Map> {
    draw_maps(&Ensemble::new(family, &options).unwrap(), Seed(2), &Silent).unwrap()
}

fn kappa_of(map: &Map) -> &[f64] {
    map.kappa.as_ref().unwrap()
}

fn large() -> GenerateOptions {
    GenerateOptions { nodes: NODES, ..Default::default() }
}

/// The Kolmogorov–Smirnov test, at the level 10⁻⁴.
#[track_caller]
fn assert_distribution(mut values: Vec<f64>, cumulative: impl Fn(f64) -> f64) {
    values.sort_by(f64::total_cmp);
    let count = values.len() as f64;
    let gaps =
        values.iter().zip(0..).map(|(&value, rank)| (cumulative(value) - f64::from(rank) / count).abs());
    let statistic = gaps.fold(0.0, f64::max) * count.sqrt();
    assert!(statistic < 2.25, "the statistic is {statistic}");
}

fn kendall_tau(x: &[f64], y: &[f64]) -> f64 {
    let signs = (0..x.len()).flat_map(|a| (0..a).map(move |b| ((x[a] - x[b]) * (y[a] - y[b])).signum()));
    2.0 * signs.sum::<f64>() / (x.len() * (x.len() - 1)) as f64
}

fn displacements(maps: &[Map]) -> Vec<f64> {
    maps[0].theta.iter().zip(&maps[1].theta).map(|(before, after)| wrap(after - before + PI) - PI).collect()
}

#[test]
fn every_layer_has_its_pareto_marginal() {
    let gamma = [2.2, 3.5, 2.6];
    let options =
        GenerateOptions { gamma: gamma.into(), nu: vec![0.3, 0.9], kappa: KappaLaw::Pareto, ..large() };
    for (map, gamma) in maps(Family::Gmm, options).into_iter().zip(gamma) {
        let least = 10.0 * (gamma - 2.0) / (gamma - 1.0);
        assert_distribution(map.kappa.unwrap(), |kappa| 1.0 - (kappa / least).powf(1.0 - gamma));
    }
}

#[test]
fn the_cut_off_law_ends_at_the_natural_cut_off_and_has_the_mean_asked_for() {
    for gamma in [1.8, 2.0, 2.5] {
        let options = GenerateOptions { nodes: 50, layers: Some(1000), gamma: vec![gamma], ..large() };
        let kappa: Vec<f64> =
            maps(Family::S1, options).into_iter().flat_map(|map| map.kappa.unwrap()).collect();
        let least = kappa.iter().copied().fold(f64::INFINITY, f64::min);
        assert!(kappa.iter().all(|&kappa| kappa <= least * 50f64.powf(1.0 / (gamma - 1.0))));
        assert!((kappa.iter().sum::<f64>() / kappa.len() as f64 - 10.0).abs() < 0.35);
        assert_distribution(kappa, |kappa| (1.0 - (kappa / least).powf(1.0 - gamma)) / 0.98);
    }
    let equal = maps(Family::Gmm, GenerateOptions { kappa: KappaLaw::Equal, nu: vec![0.5], ..large() });
    assert!(equal.iter().flat_map(kappa_of).all(|&kappa| kappa == 10.0));
}

#[test]
fn kendalls_tau_is_nu() {
    let nu = [0.0, 0.25, 0.5, 0.9, 0.999, 1.0];
    let options = GenerateOptions { nodes: 4000, nu: nu.into(), ..large() };
    for (pair, nu) in maps(Family::Gmm, options).windows(2).zip(nu) {
        let tau = kendall_tau(kappa_of(&pair[0]), kappa_of(&pair[1]));
        assert!((tau - nu).abs() <= 0.05 * (1.0 - nu), "τ = {tau} for ν = {nu}");
    }
}

#[test]
fn hidden_degrees_are_joined_by_the_gumbel_hougaard_copula() {
    let layers = maps(Family::Gmm, GenerateOptions { nu: vec![0.6], kappa: KappaLaw::Pareto, ..large() });
    let larger = kappa_of(&layers[0]).iter().zip(kappa_of(&layers[1])).map(|(a, b)| a.max(*b)).collect();
    assert_distribution(larger, |kappa| (1.0 - (0.3 * kappa).powf(-1.5)).powf(2f64.powf(0.4)));
}

#[test]
fn each_noise_law_has_its_distribution() {
    let gaussian = |sigma: f64| move |x: f64| (-0.5 * (x / sigma).powi(2)).exp();
    let von_mises = |concentration: f64| move |x: f64| (concentration * (x.cos() - 1.0)).exp();
    let check = |options: GenerateOptions, density: &dyn Fn(f64) -> f64| {
        const STEPS: usize = 200_000;
        let middles = (0..STEPS).map(|step| TAU * (step as f64 + 0.5) / STEPS as f64 - PI);
        let mut sums: Vec<f64> = middles.map(density).collect();
        (1..STEPS).for_each(|step| sums[step] += sums[step - 1]);
        let layers = maps(Family::Gmm, options);
        let cumulative = |x: f64| sums[((x + PI) / TAU * STEPS as f64) as usize] / sums[STEPS - 1];
        assert_distribution(displacements(&layers), cumulative);
        layers.into_iter().for_each(|map| assert_distribution(map.theta, |theta| theta / TAU));
    };
    check(GenerateOptions { g: vec![0.5], ..large() }, &gaussian(100.0 * TAU / NODES as f64));
    check(GenerateOptions { g: vec![0.4], nodes: 1000, ..large() }, &gaussian(0.75));
    for g in [0.2, 0.3, 0.8] {
        check(GenerateOptions { g_radians: vec![g], ..large() }, &gaussian((1.0 - g) / g));
    }
    for h in [0.1, 0.6, 0.999] {
        check(GenerateOptions { h: vec![h], ..large() }, &von_mises(h / (1.0 - h)));
    }
    check(GenerateOptions { g: vec![0.0], ..large() }, &|_| 1.0);
    check(GenerateOptions { g_radians: vec![0.0], ..large() }, &|_| 1.0);
    check(GenerateOptions { h: vec![0.0], ..large() }, &|_| 1.0);
}

#[test]
fn full_correlation_copies_the_hidden_variables() {
    for (family, options) in [
        (Family::Gmm, GenerateOptions { g: vec![1.0], ..large() }),
        (Family::Gmm, GenerateOptions { g_radians: vec![1.0], ..large() }),
        (Family::Gmm, GenerateOptions { h: vec![1.0], ..large() }),
        (Family::Mgmm, GenerateOptions { h: vec![1.0], ..large() }),
    ] {
        let layers = maps(family, GenerateOptions { nu: vec![1.0], ..options });
        assert!(layers[0] == layers[1]);
    }
}

#[test]
fn node_numbers_say_nothing_about_hidden_variables() {
    let numbers: Vec<f64> = (0..3000).map(f64::from).collect();
    for map in maps(Family::Mgmm, GenerateOptions { nodes: 3000, ..large() }) {
        assert!(kendall_tau(&numbers, kappa_of(&map)).abs() < 0.05);
        assert!(kendall_tau(&numbers, &map.theta).abs() < 0.05);
    }
}

/// The centres of the first layer's clans in both layers, once it is checked that each moved rigidly.
fn clan_centres(layers: &[Map], size: usize) -> [Vec<f64>; 2] {
    let mut order: Vec<usize> = (0..layers[0].theta.len()).collect();
    order.sort_by(|&a, &b| layers[0].theta[a].total_cmp(&layers[0].theta[b]));
    let moved = displacements(layers);
    for clan in order.chunks(size) {
        assert!(clan.iter().all(|&node| separation(moved[node], moved[clan[0]]) < 1e-12));
    }
    let centre = |map: &Map, clan: &[usize]| circular_mean(clan.iter().map(|&node| map.theta[node]));
    [0, 1].map(|layer| order.chunks(size).map(|clan| centre(&layers[layer], clan)).collect())
}

#[test]
fn clans_are_rigid_and_trade_centres() {
    for size in [1, 7, 16] {
        let layers = maps(Family::Mgmm, GenerateOptions { clan_size: Some(size), ..large() });
        let [before, mut after] = clan_centres(&layers, size);
        let shifts = before.iter().zip(&after).map(|(before, after)| wrap(after - before)).collect();
        assert_distribution(shifts, |shift| shift / TAU);
        after.sort_by(f64::total_cmp);
        assert!(before.iter().zip(&after).all(|(&before, &after)| separation(before, after) < 1e-9));
    }
}

#[test]
fn clans_move_less_as_h_grows() {
    let alignment = |h: f64| {
        let layers = maps(Family::Mgmm, GenerateOptions { h: vec![h], clan_size: Some(8), ..large() });
        let [before, after] = clan_centres(&layers, 8);
        before.iter().zip(&after).map(|(before, after)| (after - before).cos()).sum::<f64>()
            / before.len() as f64
    };
    // I₁/I₀ at concentrations 1 and 9. The last clans to choose have few centres left, so they move a little more.
    for (h, free_choice) in [(0.5, 0.446), (0.9, 0.943)] {
        assert!((alignment(h) - free_choice).abs() < 0.05, "h = {h}: {}", alignment(h));
    }
}

#[test]
fn clans_alone_give_a_high_nmi() {
    for size in [8, 32, 128, 512] {
        let layers = maps(Family::Mgmm, GenerateOptions { nodes: 4096, clan_size: Some(size), ..large() });
        let rings = Ring::pair([&layers[0].theta, &layers[1].theta], Seed(0)).unwrap();
        let found = nmi(rings.each_ref(), &NmiOptions::default()).unwrap();
        assert!((0.85..=1.0).contains(&found), "Λ = {size}: {found}");
    }
}

#[test]
fn nodes_on_a_sphere_move_by_the_law_of_the_noise() {
    use crate::generate::noise::Noise;
    use crate::model::positions::dot;

    const DRAWS: usize = 4000;
    let gaussian = [0.05, 0.45, 0.8].map(|sigma| Noise::Gaussian { sigma });
    let von_mises = [0.0, 2.0, 5.0, 300.0].map(|concentration| Noise::VonMises { concentration });
    for (noise, dimension) in gaussian.into_iter().chain(von_mises).flat_map(|it| [(it, 2), (it, 9)]) {
        let (start, mut rng) = (vec![((dimension + 1) as f64).sqrt().recip(); dimension + 1], Seed(1).rng());
        let angle = |_| {
            let mut vector = start.clone();
            noise.displace(&mut vector, &mut rng);
            assert!((dot(&vector, &vector) - 1.0).abs() < 1e-12);
            dot(&vector, &start).acos()
        };
        let angles: Vec<f64> = (0..DRAWS).map(angle).collect();
        let mass = |end: f64| {
            let points = (0..1000).map(|point| (f64::from(point) + 0.5) * end / 1000.0);
            points.map(|x| end * noise.shape(x) * x.sin().powi(dimension as i32 - 1)).sum::<f64>()
        };
        for &end in &angles[..20] {
            let share = angles.iter().filter(|&&angle| angle <= end).count() as f64 / DRAWS as f64;
            let expected = mass(end) / mass(std::f64::consts::PI);
            assert!((share - expected).abs() < 0.035, "{noise:?} in {dimension}: {share} for {expected}");
        }
    }
}
