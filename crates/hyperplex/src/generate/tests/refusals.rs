//! Impossible parameters.

use serde_json::{Value, json};

use crate::generate::{Family, GenerateOptions, generate, sample_edges};
use crate::model::{Map, S1};
use crate::{Seed, Silent};

fn refusal(family: Family, options: Value) -> String {
    let options: GenerateOptions = serde_json::from_value(options).unwrap();
    generate(family, &options, Seed(0), &Silent).map(|_| ()).unwrap_err().to_string()
}

#[test]
fn messages_name_the_rule_and_the_value() {
    for (options, expected) in [
        (
            json!({"gamma": [2], "kappa": "pareto"}),
            "gamma must exceed 2, or the mean is infinite, and it is 2",
        ),
        (json!({"gamma": [1]}), "`gamma` must be at least 1.1, not 1"),
        (json!({"gamma": [3], "kappa": "equal"}), "leave gamma out"),
        (json!({"nodes": 11}), "below N − 1 = 10, not 10"),
        (json!({"nodes": 1}), "at least 2, not 1"),
        (json!({"nodes": 2_000_000_000}), "at most 10⁹, not 2000000000"),
        (json!({"layers": 0}), "from 1 to 100,000, not 0"),
        (json!({"g": [1.5]}), "g must be from 0 to 1, not 1.5"),
        (json!({"nu": [-0.1]}), "nu must be from 0 to 1, not -0.1"),
        (json!({"beta": ["NaN"]}), "`beta` must be 0 or more, not NaN"),
        (json!({"beta": [1], "temperature": [1]}), "not both"),
        (json!({"g": [1], "h": [1]}), "only one of"),
        (json!({"beta": [1, 2, 3], "gamma": [3, 3]}), "each layer, of which there are 3; it has 2"),
        (json!({"beta": [1, 2], "g": [1, 1]}), "consecutive layers, of which there are 1; it has 2"),
        (json!({"clan_size": 4}), "only mgmm"),
        (json!({"nodes": 100_000_000, "mean_degree": [1e5]}), "about 1.0e13 edges"),
    ] {
        let message = refusal(Family::Gmm, options);
        assert!(message.contains(expected), "{message}");
    }
    assert!(refusal(Family::S1, json!({"g": [0.5]})).contains("use gmm"));
    assert!(refusal(Family::Mgmm, json!({"g": [0.5]})).contains("give h"));
    assert!(refusal(Family::Mgmm, json!({"clan_size": 0})).contains("1000, not 0"));
}

#[test]
fn a_map_with_too_many_edges_is_refused() {
    let nodes = 300_000;
    let map = Map::new(S1 { nodes, beta: 2.0, mu: 0.01 }, vec![5.0; nodes], vec![1.0; nodes]);
    let message = sample_edges(map.full().unwrap(), Seed(0), &Silent).unwrap_err().to_string();
    assert!(message.contains("about 4.5e10 edges"), "{message}");
}

#[test]
fn infinite_beta_survives_json() {
    let options = GenerateOptions { beta: vec![0.5, f64::INFINITY], ..Default::default() };
    assert_eq!(serde_json::from_value::<GenerateOptions>(json!(options)).unwrap(), options);
}
