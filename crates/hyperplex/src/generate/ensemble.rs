//! The options, checked and spelled out for each layer. The generator and the theory both start from this.

use std::f64::consts::{PI, TAU};

use super::degrees::HiddenDegrees;
use super::noise::Noise;
use super::options::{BETA_PER_DIMENSION, CLAN_SIZE, GAMMA, MEAN_DEGREE, NU};
use super::{Family, GenerateOptions, KappaLaw};
use crate::error::within;
use crate::model::{MOST_DIMENSIONS, Model};
use crate::{Result, Term, require};

const MOST_LAYERS: usize = 100_000;

/// Below this, the cut-off N^(1/(γ−1)) nears the range of floating-point numbers.
const LEAST_GAMMA: f64 = 1.1;

/// A distribution of multiplexes.
#[derive(Clone, Debug)]
pub(crate) struct Ensemble {
    pub nodes: usize,
    pub dimension: usize,
    pub layers: Vec<LayerLaw>,
    /// The nodes on each side of a two-mode network. Those of the first come first.
    pub sides: Option<[usize; 2]>,
}

/// One layer's parameters, and how its hidden variables follow from those before it. The first follows from none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LayerLaw {
    pub beta: f64,
    pub mean_degree: f64,
    pub degrees: HiddenDegrees,
    pub nu: f64,
    pub noise: Noise,
    /// If set, blocks of this many nodes trade places, with partners chosen by the noise law.
    pub clan_size: Option<usize>,
}

impl Ensemble {
    pub fn new(family: Family, options: &GenerateOptions) -> Result<Self> {
        let nodes = options.nodes;
        require!(nodes >= 2, "nodes" = nodes, "the number of nodes must be at least 2");
        let dimension = options.dimension;
        within("dimension", "the dimension", dimension, 1..=MOST_DIMENSIONS)?;
        let count = layer_count(family, options)?;
        check_choices(family, options)?;
        let layers = (0..count).map(|layer| layer_law(family, options, layer)).collect::<Result<Vec<_>>>()?;
        Ok(Self { nodes, dimension, sides: sides(options, &layers)?, layers })
    }
}

fn sides(options: &GenerateOptions, layers: &[LayerLaw]) -> Result<Option<[usize; 2]>> {
    if !options.two_mode {
        require!(options.v_nodes.is_none(), Term::Option("v_nodes"), " needs ", Term::Option("two_mode"));
        return Ok(None);
    }
    let (nodes, most) = (options.nodes, options.nodes - 1);
    let second = options.v_nodes.unwrap_or(nodes / 2);
    require!((1..=most).contains(&second), "v_nodes" = second, "must be from 1 to N − 1 = {most}");
    let complete = 2.0 * second as f64 * (nodes - second) as f64 / nodes as f64;
    for &LayerLaw { mean_degree, .. } in layers {
        require!(
            mean_degree < complete,
            "mean_degree" = mean_degree,
            "with these sides the mean degree must be below {complete}"
        );
    }
    Ok(Some([nodes - second, second]))
}

fn layer_lists(options: &GenerateOptions) -> [(&'static str, &[f64]); 4] {
    let GenerateOptions { beta, temperature, gamma, mean_degree, .. } = options;
    [("beta", beta), ("temperature", temperature), ("gamma", gamma), ("mean-degree", mean_degree)]
}

fn pair_lists(options: &GenerateOptions) -> [(&'static str, &[f64]); 4] {
    [("nu", &options.nu), ("g", &options.g), ("g-radians", &options.g_radians), ("h", &options.h)]
}

fn layer_count(family: Family, options: &GenerateOptions) -> Result<usize> {
    let least = if family == Family::S1 { 1 } else { 2 };
    let by_layer = layer_lists(options).map(|(_, list)| list.len());
    let by_pair = pair_lists(options).map(|(_, list)| list.len() + 1);
    let count = options.layers.unwrap_or_else(|| {
        let implied = by_layer.into_iter().fold(1, usize::max);
        if implied > 1 { implied } else { by_pair.into_iter().fold(least, usize::max) }
    });
    let is_in_range = (1..=MOST_LAYERS).contains(&count);
    require!(is_in_range, "layers" = count, "the number of layers must be from 1 to 100,000");
    let each_pair = (pair_lists(options), count - 1, "pair of consecutive layers");
    for (lists, needed, item) in [(layer_lists(options), count, "layer"), each_pair] {
        for (name, list) in lists {
            let given = list.len();
            require!(
                given <= 1 || given == needed,
                "{name} takes one value, or one for each {item}, of which there are {needed}; it has {given}"
            );
        }
    }
    Ok(count)
}

/// Refuses options that contradict each other or that the family would ignore.
fn check_choices(family: Family, options: &GenerateOptions) -> Result<()> {
    require!(
        options.beta.is_empty() || options.temperature.is_empty(),
        "give beta or temperature, not both: one is the inverse of the other"
    );
    require!(
        options.kappa != KappaLaw::Equal || options.gamma.is_empty(),
        "equal hidden degrees have no exponent: leave gamma out, or choose another kappa law"
    );
    for (name, list) in pair_lists(options) {
        require!(
            family != Family::S1 || list.is_empty(),
            "the layers of s1 are independent, so {name} does not apply: use gmm"
        );
        for value in list {
            require!((0.0..=1.0).contains(value), "{name} must be from 0 to 1, not {value}");
        }
    }
    let laws = [&options.g, &options.g_radians, &options.h].map(|list| usize::from(!list.is_empty()));
    let [g, radians, h] = ["g", "g_radians", "h"].map(Term::Option);
    let given: usize = laws.iter().sum();
    require!(given <= 1, "give only one of ", g, ", ", radians, " and ", h, ": each is a noise law");
    if family == Family::Mgmm {
        require!(
            options.dimension == 1,
            "dimension" = options.dimension,
            "the clans of mgmm are arcs of the circle, so the dimension must be 1"
        );
        require!(laws[0] + laws[1] == 0, "the clans of mgmm move by the von Mises law: give h, not g");
        let (size, nodes) = (options.clan_size.unwrap_or(CLAN_SIZE), options.nodes);
        let fits = (1..=nodes).contains(&size);
        require!(fits, "clan_size" = size, "the clan size must be from 1 to the number of nodes, {nodes}");
    } else {
        require!(options.clan_size.is_none(), "only mgmm has clans: leave the clan size out");
    }
    Ok(())
}

fn value(list: &[f64], index: usize) -> Option<f64> {
    list.get(index).or(list.first()).copied()
}

fn layer_law(family: Family, options: &GenerateOptions, layer: usize) -> Result<LayerLaw> {
    let nodes = options.nodes;
    let beta = if let Some(temperature) = value(&options.temperature, layer) {
        require!(temperature >= 0.0, "temperature" = temperature, "the temperature must be 0 or more");
        temperature.abs().recip()
    } else {
        let beta = value(&options.beta, layer).unwrap_or(BETA_PER_DIMENSION * options.dimension as f64);
        require!(beta >= 0.0, "beta" = beta, "must be 0 or more");
        beta.abs()
    };
    let mean_degree = value(&options.mean_degree, layer).unwrap_or(MEAN_DEGREE);
    let others = nodes - 1;
    require!(
        mean_degree >= 1e-9 && mean_degree < others as f64,
        "mean_degree" = mean_degree,
        "the mean degree must be at least 10⁻⁹ and below N − 1 = {others}"
    );
    let gamma = value(&options.gamma, layer).unwrap_or(GAMMA);
    require!(gamma != f64::INFINITY, "gamma must be finite: for its limit choose the kappa law `equal`");
    require!(
        options.kappa != KappaLaw::Pareto || gamma > 2.0,
        "with no cut-off gamma must exceed 2, or the mean is infinite, and it is {gamma}: choose the kappa law `cutoff`"
    );
    require!(gamma >= LEAST_GAMMA, "gamma" = gamma, "must be at least {LEAST_GAMMA}");

    let degrees = HiddenDegrees::new(options.kappa, gamma, mean_degree, nodes);
    let independent =
        LayerLaw { beta, mean_degree, degrees, nu: 0.0, noise: Noise::UNIFORM, clan_size: None };
    let Some(pair) = layer.checked_sub(1).filter(|_| family != Family::S1) else { return Ok(independent) };
    Ok(LayerLaw {
        nu: value(&options.nu, pair).unwrap_or(NU),
        noise: noise(family, options, pair),
        clan_size: (family == Family::Mgmm).then(|| options.clan_size.unwrap_or(CLAN_SIZE)),
        ..independent
    })
}

fn noise(family: Family, options: &GenerateOptions, pair: usize) -> Noise {
    let spread = |g: f64| g.abs().recip() - 1.0;
    let nodes = options.nodes as f64;
    if let Some(g) = value(&options.g, pair) {
        let sigma = match options.dimension {
            1 => f64::min(100.0, nodes / (4.0 * PI)) * spread(g) * TAU / nodes,
            // The same rule, for the side of a cube of 100 nodes.
            dimension => {
                let radius = Model { dimension, nodes: options.nodes, beta: 0.0, mu: 1.0 }.sphere_radius();
                f64::min(100f64.powf(1.0 / dimension as f64) / radius, 0.5) * spread(g)
            }
        };
        Noise::Gaussian { sigma }
    } else if let Some(g) = value(&options.g_radians, pair) {
        Noise::Gaussian { sigma: spread(g) }
    } else if let Some(h) = value(&options.h, pair) {
        Noise::VonMises { concentration: spread(h).recip() }
    } else if family == Family::Mgmm {
        Noise::UNIFORM
    } else {
        Noise::Gaussian { sigma: 0.0 }
    }
}
