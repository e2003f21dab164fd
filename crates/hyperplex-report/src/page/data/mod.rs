//! What the page's script needs of a study, as compact JSON. `assets/study.js` reads it.
//!
//! A pair's nodes are numbered so that every clan, at every resolution, is a run of consecutive numbers. That reduces the
//! clans to one number per node, and since linked nodes are mostly near each other it makes the edges short to write.

mod levels;
mod nodes;
mod order;

use hyperplex::commands::{Analysis, Comparison, Studied};
use hyperplex::correlation::{ClanTree, Ring, ZoomOptions};
use hyperplex::graph::Node;
use hyperplex::model::Map;
use hyperplex::mutual::shared_edges;
use hyperplex::{Multiplex, Result, Silent};
use serde::Serialize;

use self::order::{Z_STEPS, clan_order, packed};
use crate::figures::sheet::Picture;
use crate::figures::titles::{layer_titles, short_titles};
use crate::sample::{Sample, disk_radii};

/// What one page holds, shared among its pairs. This keeps it small enough to mail, and quick to redraw.
const MOST_NODES: usize = 100_000;
const MOST_EDGES_PER_LAYER: usize = 500_000;
const MOST_ANNOTATION_BYTES: usize = 4_000_000;

/// Where the slider starts if no resolution was chosen.
const USUAL_Z: f64 = 0.4;
const STEPS_PER_RADIAN: f64 = 1e6;
const UNCERTAINTY_STEPS_PER_RADIAN: f64 = 1e3;
const RADIAL_STEPS: f64 = 1e4;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data<'a> {
    sample: String,
    /// How to read the disks.
    explanation: String,
    /// Whether every node of the component is there.
    is_whole: bool,
    /// Whether the nodes outside it were recorded, which they were not in format 1.
    knows_outside: bool,
    names: Vec<&'a str>,
    labels: Option<Vec<&'a str>>,
    layers: Vec<Layer>,
    shared_edges: Vec<u32>,
    agreed: Option<nodes::Agreed>,
    annotations: Vec<nodes::Column<'a>>,
    /// How many more there are, for which the page has no room.
    omitted_annotations: usize,
    outside: nodes::Outside<'a>,
    zoom: levels::Levels,
    comparison: Option<Compared<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Layer {
    title: String,
    short_title: String,
    dimension: usize,
    /// The polar coordinates of the places in the disk. On a sphere they are those of its flat picture.
    theta: Vec<u32>,
    radius: Vec<u32>,
    /// The hyperbolic radius at the disk's rim, if it is known.
    rim: Option<f64>,
    degree: Vec<u32>,
    whole_degree: Option<Vec<u32>>,
    uncertainty: Option<Vec<u32>>,
    /// The edges that are not in another layer.
    own_edges: Vec<u32>,
}

/// A pair's clans at every resolution, and its null.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Compared<'a> {
    /// The step of z to start at.
    start: u8,
    /// The step of z from which each node is cut off from the one before it.
    cuts: Vec<u8>,
    /// The same for the null, whose clans are runs of another order.
    null_cuts: Vec<u8>,
    null_order: Vec<Node>,
    /// The angles that the second layer has in the null.
    null_theta: Vec<u32>,
    /// The original's and the null's NMI at each level.
    spectrum: [&'a [f64]; 2],
}

/// Each node's angle and radius in the unit disk. Of a sphere, only the nodes that are `shown` have a place.
fn polar_places(mapped: &Multiplex, layer: usize, shown: &[Node]) -> Result<[Vec<f64>; 2]> {
    if let Ok(theta) = mapped.any_map(layer)?.angles() {
        return Ok([theta.into(), disk_radii(mapped, layer)?]);
    }
    let picture = Picture::of(mapped, layer, shown)?;
    let [mut theta, mut radii] = [(); 2].map(|()| vec![0.0; mapped.node_count()]);
    for ((&node, angle), [x, y]) in shown.iter().zip(picture.angles).zip(picture.places) {
        (theta[node as usize], radii[node as usize]) = (angle, (x * x + y * y).sqrt());
    }
    Ok([theta, radii])
}

/// A `<script>` element with the data.
pub(super) fn data_element(study: &Studied, analysis: &Analysis) -> Result<String> {
    let (mapped, count) = (study.mapped, study.mapped.node_count());
    let total = analysis.pairs.iter().map(|pair| pair.duplex.node_count()).sum::<usize>().max(count);
    let [most_nodes, most_edges, most_bytes] =
        [MOST_NODES, MOST_EDGES_PER_LAYER, MOST_ANNOTATION_BYTES].map(|most| (most * count).div_ceil(total));
    let sample = Sample::of(mapped, most_nodes, most_edges);
    let disks = (0..mapped.layers().len()).map(|layer| polar_places(mapped, layer, &sample.nodes));
    let disks: Vec<[Vec<f64>; 2]> = disks.collect::<Result<_>>()?;
    let dimension = mapped.any_map(0)?.dimension();
    let mut rings = Ring::layers(disks.iter().map(|[theta, _]| &theta[..]), analysis.provenance.seed)?;

    let found = study.pair.and_then(|pair| pair.comparison.as_ref());
    let mut by_angle: Vec<(usize, u8)> = sample.nodes.iter().map(|&node| (node as usize, 0)).collect();
    by_angle.sort_by_key(|&(node, _)| rings[0].ranks()[node]);
    let (order, cuts): (Vec<usize>, Vec<u8>) = found
        .map_or(by_angle, |found| clan_order(count, &found.clan_links, &sample.nodes))
        .into_iter()
        .unzip();
    let mut places = vec![0; count];
    (0..).zip(&order).for_each(|(place, &node)| places[node] = place);
    let in_steps = |steps: f64, values: &[f64]| {
        order.iter().map(|&node| (values[node] * steps).round() as u32).collect()
    };

    let shared =
        if let [first, second] = &sample.edges[..] { shared_edges(&[first, second]) } else { Vec::new() };
    let layer = |(layer, (title, short_title)): (usize, (String, String))| {
        let own = sample.edges[layer].iter().filter(|edge| shared.binary_search(edge).is_err());
        Ok(Layer {
            title,
            short_title,
            dimension,
            theta: in_steps(STEPS_PER_RADIAN, &disks[layer][0]),
            radius: in_steps(RADIAL_STEPS, &disks[layer][1]),
            rim: mapped
                .map(layer)
                .ok()
                .and_then(Map::radii)
                .and_then(|radii| radii.iter().copied().reduce(f64::max)),
            degree: order.iter().map(|&node| sample.degrees[layer][node]).collect(),
            whole_degree: nodes::whole_degrees(study, layer, &order),
            uncertainty: study
                .uncertainty
                .get(layer)
                .map(|errors| in_steps(UNCERTAINTY_STEPS_PER_RADIAN, errors)),
            own_edges: packed(own, &places, order.len()),
        })
    };
    let layers = layer_titles(mapped)
        .into_iter()
        .zip(short_titles(mapped))
        .enumerate()
        .map(layer)
        .collect::<Result<_>>()?;

    rings.extend(found.map(|found| rings[1].reassigned(&found.null_partners)));
    let members = study.about_nodes.members.as_ref();
    let mut comparison = None;
    if let Some(Comparison { curves, .. }) = found {
        let links: Vec<_> = ClanTree::new(&[&rings[0], &rings[2]], &Silent)?.links().collect();
        let (null_order, null_cuts) = clan_order(count, &links, &sample.nodes)
            .into_iter()
            .map(|(node, cut)| (places[node], cut))
            .unzip();
        comparison = Some(Compared {
            start: (members.and_then(|it| it.z).unwrap_or(USUAL_Z) * Z_STEPS).round() as u8,
            cuts,
            null_cuts,
            null_order,
            null_theta: in_steps(
                STEPS_PER_RADIAN,
                &Vec::from_iter((0..count as Node).map(|node| rings[2].angle(node))),
            ),
            spectrum: [&curves.spectrum.nmi.original.mean, &curves.spectrum.nmi.null.mean],
        });
    }

    let annotations = nodes::columns(mapped, &order, most_bytes);
    let spectrum = analysis.provenance.known_options().spectrum;
    let blocks = ZoomOptions { block: spectrum.block, origin: spectrum.origin.unwrap_or(0.0) };
    let data = Data {
        is_whole: order.len() == count,
        knows_outside: analysis.provenance.input.is_some(),
        names: order.iter().map(|&node| mapped.names().get(node as Node)).collect(),
        labels: mapped.labels().map(|labels| order.iter().map(|&node| labels.get(node as Node)).collect()),
        layers,
        shared_edges: packed(shared.iter(), &places, order.len()),
        agreed: members.map(|members| nodes::agreed(members, &order)),
        omitted_annotations: mapped.annotations().len() - annotations.len(),
        annotations,
        outside: nodes::outside(study, most_nodes),
        zoom: if dimension == 1 {
            levels::levels(mapped, &rings, &order, &blocks)?
        } else {
            Default::default()
        },
        comparison,
        sample: sample.statement,
        explanation: Picture::explanation(dimension),
    };
    // With no `<`, nothing in the data can end the element.
    let json = serde_json::to_string(&data).expect("plain data").replace('<', r"\u003c");
    Ok(format!(r#"<script type="application/json">{json}</script>"#))
}
