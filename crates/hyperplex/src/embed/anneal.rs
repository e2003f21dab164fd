//! The default method.

use super::field::Field;
use super::layout::{CIRCLE, Layout, Site, offset};
use super::order::multilevel_order;
use super::parameters::Step;
use super::sweep::{Anchor, Sweep};
use super::{EmbedOptions, tune};
use crate::graph::{Graph, Node};
use crate::{Progress, Result, Seed};

pub(super) fn anneal(
    graph: &Graph,
    options: &EmbedOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Layout> {
    let order = multilevel_order(graph, seed.stage("order"), progress)?;
    let mut ranks = vec![0; order.len()];
    (0..).zip(&order).for_each(|(rank, &node)| ranks[node as usize] = rank as Node);
    let edges: Vec<_> = graph.edges().map(|edge| edge.map(|end| ranks[end as usize])).collect();
    let graph = &Graph::from_edges(order.len(), &edges);

    let spacing = CIRCLE / order.len() as f64;
    let beta = options.beta.unwrap_or(tune("BETA0", 2.0).into()) as f32;
    let root_mu = (0.3 / graph.mean_degree() as f32).sqrt();
    let site = |node: Node| Site {
        position: (f64::from(node) * spacing) as u32,
        pull: beta.max(1.0) * (graph.degree(node) as f32 * root_mu).log2(),
    };
    let mut layout = Layout { sites: graph.nodes().map(site).collect(), beta, spacing: spacing as f32 };
    let beta_gain = if options.beta.is_some() { 0.0 } else { tune("BGAIN", 1.0) };
    let stiffness = tune("STIFF", 0.0);
    let fit = |layout: &mut Layout, step: Step| {
        let field = Field::new(layout);
        step.take(graph, layout, &field)
    };
    for round in 0..4 {
        fit(
            &mut layout,
            Step { beta_gain: if round > 0 { beta_gain.min(1.0) } else { 0.0 }, kappa_gain: 0.3, stiffness },
        );
    }
    let trace = tune("TRACE", 0.0) > 0.0;
    let tries = tune("TRIES", 3.0) as usize;
    let (burn, keep, cool) =
        (tune("BURN", 20.0) as usize, tune("KEEP", 16.0) as usize, tune("COOL", 10.0) as usize);
    let mut samples: Vec<Vec<u32>> = Vec::new();
    let every = tune("EVERY", 2.0) as usize;
    for index in 0..burn + keep {
        let mut field = Field::new(&layout);
        let temperature = if index < burn { tune("T0", 1.0) } else { tune("TKEEP", 1.0) };
        Sweep { temperature, local_share: tune("SHARE", 0.3), tries, anchors: None, seed: seed.item(index) }
            .run(graph, &mut layout, &mut field);
        if index % every == every - 1 {
            fit(
                &mut layout,
                Step {
                    beta_gain: if temperature == 1.0 { beta_gain } else { 0.0 },
                    kappa_gain: tune("KGAIN", 0.4),
                    stiffness,
                },
            );
            if trace {
                eprint!("{:.2} ", layout.beta);
            }
        }
        if index >= burn {
            samples.push(layout.sites.iter().map(|site| site.position).collect());
        }
    }
    if trace {
        eprintln!();
    }
    let slack = tune("SLACK", 1.0);
    let anchors: Vec<Anchor> = if keep == 0 {
        Vec::new()
    } else {
        (0..order.len())
            .map(|node| {
                let last = samples[keep - 1][node];
                let mut offsets: Vec<f32> =
                    samples.iter().map(|sample| offset(last, sample[node]) as f32).collect();
                offsets.sort_by(f32::total_cmp);
                let half = keep / 2;
                let best = (0..keep - half)
                    .min_by(|&a, &b| {
                        (offsets[a + half] - offsets[a]).total_cmp(&(offsets[b + half] - offsets[b]))
                    })
                    .unwrap();
                let (centre, range) = (
                    (offsets[best] + offsets[best + half]) / 2.0,
                    offsets[best + half] - offsets[best] + 0.2 * layout.spacing,
                );
                let near: Vec<f32> = offsets
                    .iter()
                    .copied()
                    .filter(|x| (x - centre).abs() < tune("CUT", 4.0) * range)
                    .collect();
                let mean = near.iter().sum::<f32>() / near.len() as f32;
                let deviation =
                    (near.iter().map(|x| (x - mean).powi(2)).sum::<f32>() / near.len() as f32).sqrt();
                Anchor {
                    position: last.wrapping_add(mean as i64 as u32),
                    slack: slack * (deviation + 0.2 * layout.spacing),
                }
            })
            .collect()
    };
    layout.sites.iter_mut().zip(&anchors).for_each(|(site, anchor)| site.position = anchor.position);
    let stiffness = tune("STIFF2", 0.0);
    for index in 0..cool {
        let mut field = Field::new(&layout);
        let temperature = (tune("TCOOL", 0.3) * (1.0 - (index + 1) as f32 / cool as f32)).max(0.01);
        Sweep {
            temperature,
            local_share: tune("SHARE2", 0.7),
            tries,
            anchors: (keep > 0).then_some(&anchors),
            seed: seed.item(1000 + index),
        }
        .run(graph, &mut layout, &mut field);
        if index % every == every - 1 {
            fit(&mut layout, Step { beta_gain: 0.0, kappa_gain: tune("KGAIN2", 0.6), stiffness });
        }
    }
    for _ in 0..tune("FINAL", 4.0) as usize {
        fit(&mut layout, Step { beta_gain: 0.0, kappa_gain: 0.7, stiffness });
    }
    Ok(layout.select(&ranks))
}
