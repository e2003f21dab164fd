//! The models: Figs. 2, 5, S2 and S11, and Eq. (4).
//!
//! The paper does not give their parameters. Ours are γ = 2.6, T = 0.4, mean degree 6 and ν = 1. The models are
//! measured on all their nodes, with their true coordinates and with blocks cut where the planted clans are.

use std::collections::BTreeMap;

use super::Paper;
use super::panels::{CLUSTERS, Line, both_sides, by_level, difference, joint_angles, nearest, tidy};
use hyperplex::commands::{Comparison, Counterpart, Curves};
use hyperplex::correlation::{Ring, ZoomLevel, ZoomOptions, zoom};
use hyperplex::generate::{Family, GenerateOptions, generate};
use hyperplex::model::angle::separation;
use hyperplex::table::Table;
use hyperplex::{Multiplex, Muted, Result, Run};

pub(super) const SMALL_NODES: usize = 1 << 7;
const SMALL_CLAN_LEVEL: usize = 2;
const LARGE_NODES: usize = 1 << 12;
const LARGE_CLAN_LEVELS: [usize; 4] = [3, 5, 7, 9];

/// A resolution whose window, 1.5 θ_c, is wider than the gaps within planted clans.
const PLATEAU: f64 = 0.4;

fn model(paper: &Paper, family: Family, nodes: usize, clan_size: Option<usize>) -> Result<Multiplex> {
    let options = GenerateOptions {
        nodes,
        clan_size,
        gamma: vec![2.6],
        temperature: vec![0.4],
        mean_degree: vec![6.0],
        ..GenerateOptions::default()
    };
    generate(family, &options, paper.seed.stage("model").item(nodes), &Muted(paper.progress))
}

fn compare_model(paper: &Paper, planted: &Multiplex, clan_size: usize) -> Result<Comparison> {
    let mut options = paper.options.clone();
    options.spectrum.origin = Some(0.0);
    Ok(paper.compare(&format!("MGMM, Λ = {clan_size}: "), planted.clone(), &options)?.1)
}

/// Adds Figs. 2(b) and 2(c), and returns the model's lines for Fig. 2(a).
pub(super) fn small_model(paper: &mut Paper) -> Result<[Line; 2]> {
    let clan_size = 1 << SMALL_CLAN_LEVEL;
    let planted = model(paper, Family::Mgmm, SMALL_NODES, Some(clan_size))?;
    let nmi = compare_model(paper, &planted, clan_size)?.curves.spectrum.nmi;
    paper.find("Fig. 2", "MGMM's NMI at level 2", "about 0", nmi.original.mean[SMALL_CLAN_LEVEL]);
    paper.find(
        "Fig. 2",
        "its null's rise from level 0 to 2",
        "above 0",
        nmi.null.mean[SMALL_CLAN_LEVEL] - nmi.null.mean[0],
    );

    let run = Run { seed: paper.seed, progress: &Muted(paper.progress) };
    let (maps, null) = (planted.maps()?, Counterpart::of(&planted, &paper.options.spectrum.nmi, run)?);
    let mut views = Vec::new();
    for (side, multiplex) in [("original", &planted), ("null", &null.multiplex)] {
        views.extend(two_levels(paper, multiplex)?.map(|(level, view)| (side, level, view)));
    }
    // Both sides have the same first layer, and so the same blocks. The first block is the clan that is shown.
    let blocks = &views[1].2.supernodes;
    let is_shown = |level: usize, node: usize| if level == 0 { blocks[node] == 0 } else { node == 0 };
    let nodes =
        || views.iter().flat_map(|view| (0..view.2.multiplex.node_count()).map(move |node| (view, node)));
    let table = Table::new()
        .with("side", nodes().map(|(view, _)| view.0))
        .with("level", nodes().map(|(view, _)| view.1))
        .with("node", nodes().map(|(_, node)| node))
        .with("theta1", nodes().map(|(view, node)| Some(view.2.multiplex.map(0).ok()?.theta[node])))
        .with("theta2", nodes().map(|(view, node)| Some(view.2.multiplex.map(1).ok()?.theta[node])))
        .with("highlighted", nodes().map(|(view, node)| is_shown(view.1, node)));
    paper.add("fig2b", table);

    let layers =
        || views.iter().flat_map(|view| view.2.multiplex.layers().iter().map(move |layer| (view, layer)));
    let edges =
        || layers().flat_map(|(view, layer)| layer.edges().iter().map(move |edge| (view, layer, edge)));
    let table = Table::new()
        .with("side", edges().map(|(view, ..)| view.0))
        .with("level", edges().map(|(view, ..)| view.1))
        .with("layer", edges().map(|(_, layer, _)| &layer.id))
        .with("source", edges().map(|(.., edge)| edge[0]))
        .with("target", edges().map(|(.., edge)| edge[1]));
    paper.add("fig2b_edges", table);

    let highlighted = (0..2 * SMALL_NODES).map(|row| is_shown(0, row % SMALL_NODES));
    paper.add(
        "fig2c",
        joint_angles(&maps[0].theta, &maps[1].theta, &null.partners).with("highlighted", highlighted),
    );
    Ok(by_level("MGMM", &nmi))
}

/// A duplex at level 0, and at the level where each planted clan is one supernode.
fn two_levels(paper: &Paper, multiplex: &Multiplex) -> Result<[(usize, ZoomLevel); 2]> {
    let maps = multiplex.maps()?;
    let rings = Ring::pair([&maps[0].theta, &maps[1].theta], paper.seed)?;
    let coarse =
        zoom(multiplex, &rings.each_ref(), 0, &ZoomOptions::default())?.swap_remove(SMALL_CLAN_LEVEL - 1);
    let supernodes = (0..multiplex.node_count() as u32).collect();
    Ok([(0, ZoomLevel { multiplex: multiplex.clone(), supernodes }), (SMALL_CLAN_LEVEL, coarse)])
}

/// Figs. 5, S2 and S11, and the spectra of the same models. As in the paper, one null serves every clan size.
pub(super) fn large_models(paper: &mut Paper) -> Result<()> {
    let mut models: Vec<(String, Curves)> = Vec::new();
    for level in LARGE_CLAN_LEVELS {
        let size = 1 << level;
        let planted = model(paper, Family::Mgmm, LARGE_NODES, Some(size))?;
        let mut curves = compare_model(paper, &planted, size)?.curves;
        if let Some((_, first)) = models.first() {
            take_null_of(&mut curves, first);
        }
        let (nmi, clans) = (&curves.spectrum.nmi, &curves.clans);
        let plateau = clans.count.original.mean[nearest(&clans.at, PLATEAU)];
        let robustness = difference("", &curves.attack).band.mean.into_iter().fold(0.0, f64::max);
        for (quantity, published, ours) in [
            ("NMI", "about 0.9", nmi.original.mean[0]),
            ("NMI at level log₂ Λ", "about 0", nmi.original.mean[level]),
            ("the null's NMI there", "high", nmi.null.mean[level]),
            ("Λ times the clan count at z = 0.4", "1", plateau * size as f64),
            ("R", "grows with Λ", robustness),
        ] {
            paper.find("Fig. 5", format!("Λ = {size}: {quantity}"), published, ours);
        }
        models.push((size.to_string(), curves));
    }

    let mut panel = |name: &str, [x, y]: [&str; 2], lines: &dyn Fn(&str, &Curves) -> Vec<Line>| {
        let mut lines: Vec<Line> = models.iter().flat_map(|(size, curves)| lines(size, curves)).collect();
        lines.retain(|line| line.side != "null" || line.group == models[0].0);
        lines.iter_mut().filter(|line| line.side == "null").for_each(|line| line.group = "all".into());
        paper.add(name, tidy(["clan_size", x, y], &lines));
    };
    panel("fig5_spectra", ["level", "nmi"], &|size, curves| by_level(size, &curves.spectrum.nmi).into());
    panel("figs02", ["n_over_nodes", "nda"], &|size, Curves { alignment, .. }| {
        both_sides(size, &alignment.shares(LARGE_NODES), &alignment.nda).into()
    });
    for (axis, pick, [main, mean_size, largest]) in [
        ("z", CLUSTERS[0], ["fig5a", "figs11a", "figs11c"]),
        ("f", CLUSTERS[1], ["fig5b", "figs11b", "figs11d"]),
    ] {
        panel(main, [axis, "count"], &|size, curves| vec![difference(size, pick(curves))]);
        let inset = format!("{main}_inset");
        panel(&inset, [axis, "count"], &|size, curves| {
            both_sides(size, &pick(curves).at, &pick(curves).count).into()
        });
        panel(mean_size, [axis, "mean_size"], &|size, curves| {
            both_sides(size, &pick(curves).at, &pick(curves).mean_size).into()
        });
        panel(largest, [axis, "largest"], &|size, curves| {
            both_sides(size, &pick(curves).at, &pick(curves).largest).into()
        });
    }
    Ok(())
}

fn take_null_of(own: &mut Curves, other: &Curves) {
    own.spectrum.nmi.null.clone_from(&other.spectrum.nmi.null);
    own.alignment.nda.null.clone_from(&other.alignment.nda.null);
    for (own, other) in [(&mut own.clans, &other.clans), (&mut own.attack, &other.attack)] {
        own.count.null.clone_from(&other.count.null);
        own.largest.null.clone_from(&other.largest.null);
        own.mean_size.null.clone_from(&other.mean_size.null);
    }
}

/// Eq. (4): the angular length of the edges at a node against its hidden degree, in half octaves of κ.
pub(super) fn edge_lengths(paper: &mut Paper) -> Result<()> {
    let planted = model(paper, Family::S1, 1 << 18, None)?;
    let map = planted.full_map(0)?;
    let mut bins: BTreeMap<i32, [f64; 4]> = BTreeMap::new();
    for edge in planted.layers()[0].edges() {
        let ends = edge.map(|end| end as usize);
        let length = separation(map.theta[ends[0]], map.theta[ends[1]]);
        for kappa in ends.map(|end| map.kappa[end]) {
            let sums = bins.entry((2.0 * kappa.log2()).floor() as i32).or_default();
            sums.iter_mut().zip([1.0, kappa.ln(), length, length.ln()]).for_each(|(sum, term)| *sum += term);
        }
    }
    let column = |of: &dyn Fn(&[f64; 4]) -> f64| bins.values().map(of).collect::<Vec<_>>();
    let [log_kappa, length, log_length] = [1, 2, 3].map(|term| column(&|sums| sums[term] / sums[0]));
    let slope = |y: &[f64]| (y[y.len() - 1] - y[0]) / (log_kappa[y.len() - 1] - log_kappa[0]);
    let exponent = slope(&length.iter().map(|length| length.ln()).collect::<Vec<_>>());
    paper.find("Eq. (4)", "exponent of the mean edge length against κ", "0, a logarithm", exponent);
    paper.find("Eq. (4)", "slope of the mean log length against ln κ", "not given", slope(&log_length));
    let table = Table::new()
        .with("kappa", log_kappa.iter().map(|log_kappa| log_kappa.exp()))
        .with("edge_ends", bins.values().map(|sums| sums[0] as u64))
        .with("mean_length", length)
        .with("mean_log_length", log_length);
    paper.add("eq4", table);
    Ok(())
}
