//! Who is in the clans, and what the annotations say.

use std::cmp::Reverse;

use hyperplex::commands::{ClanVerdict, Studied};
use hyperplex::graph::Node;
use hyperplex::meaning::{Enriched, Trend};

use super::html::{escape, layer_titles, node_button, number, p_value, table};
use crate::sample::{degrees, grouped};

const SHOWN_CLANS: usize = 100;
const SHOWN_NODES: usize = 6;
const SHOWN_VALUES: usize = 3;
const SHOWN_COLUMNS: usize = 100;

pub(super) fn members(study: &Studied) -> Option<String> {
    let (members, mapped) = (study.about_nodes.members.as_ref()?, study.mapped);
    let ([kind, kinds], tests) = (members.kind(), study.about_nodes.annotations.as_ref());
    let degrees: Vec<Vec<u32>> =
        mapped.layers().iter().map(|layer| degrees(mapped.node_count(), layer.edges())).collect();
    let mut nodes: Vec<usize> = (0..mapped.node_count()).collect();
    nodes.sort_by_key(|&node| {
        (members.clans[node], Reverse(degrees.iter().map(|layer| layer[node]).sum::<u32>()))
    });
    let row = |own: &[usize]| {
        let clan = members.clans[own[0]] + 1;
        let hubs: Vec<String> =
            own.iter().take(SHOWN_NODES).map(|&node| node_button(mapped, node as Node)).collect();
        let stability = own.iter().map(|&node| members.stability[node]).sum::<f64>() / own.len() as f64;
        let enriched = tests.map(|tests| values(tests.enriched.iter().filter(|it| it.clan == clan)));
        let button = format!(r#"<button data-clan="{clan}">{kind} {clan}</button>"#);
        let hubs = hubs.join(", ") + if own.len() > SHOWN_NODES { ", …" } else { "" };
        [button, grouped(own.len()), number(stability), hubs].into_iter().chain(enriched).collect()
    };
    let clans = nodes.chunk_by(|&a, &b| members.clans[a] == members.clans[b]).filter(|own| own.len() > 1);
    let has_none =
        study.pair.and_then(|pair| pair.verdicts).is_some_and(|it| it.clans.verdict == ClanVerdict::None);
    let caution = if has_none {
        " The links give no evidence of clans, so these are only clusters in the maps."
    } else {
        ""
    };
    let headings = ["Group", "Nodes", "Stability", "Best-connected members", "Enriched values"];
    let caption = if members.count() > SHOWN_CLANS {
        format!("The {SHOWN_CLANS} largest {kinds}")
    } else {
        format!("The {kinds}")
    };
    Some(format!(
        r#"<p>{}{caution}</p><div class="scroll">{}</div>
<p class="note">Stability is 1 if every map gives a node the same companions, and falls as they differ. <span class="screen">Choose a {kind} to see it on the map, and to copy or save its members.</span> All are in <code>{}/members.tsv</code>.</p>"#,
        study.about_nodes.members_in_words()?,
        table(
            "members",
            &caption,
            &headings[..4 + usize::from(tests.is_some())],
            clans.take(SHOWN_CLANS).map(row)
        ),
        escape(&study.folder),
    ))
}

/// A clan's surest values.
fn values<'a>(enriched: impl Iterator<Item = &'a Enriched> + Clone) -> String {
    let line = |it: &Enriched| {
        let Enriched { count, annotated, expected, .. } = it;
        format!(
            "{}: {} ({count} of {annotated}; {expected:.1} by chance)",
            escape(&it.column),
            escape(&it.value)
        )
    };
    let more = enriched.clone().count().saturating_sub(SHOWN_VALUES);
    let more = (more > 0).then(|| format!("and {more} more"));
    Vec::from_iter(enriched.take(SHOWN_VALUES).map(line).chain(more)).join("<br>")
}

pub(super) fn annotations(study: &Studied) -> Option<String> {
    let (tests, titles) = (study.about_nodes.annotations.as_ref()?, layer_titles(study.mapped));
    let mut columns: Vec<&[Trend]> = tests.trends.chunk_by(|a, b| a.column == b.column).collect();
    let strength = |layers: &[Trend]| layers.iter().map(|it| it.agreement).sum::<f64>();
    columns.sort_by(|a, b| strength(b).total_cmp(&strength(a)));
    let cell = |it: &Trend| {
        let verdict = if it.is_significant() { "yes" } else { "not detectably" };
        format!("{verdict}: {}, {}", number(it.agreement), p_value(it.p_adjusted))
    };
    let row =
        |layers: &&[Trend]| [escape(&layers[0].column)].into_iter().chain(layers.iter().map(cell)).collect();
    let headings: Vec<&str> = ["Annotation"].into_iter().chain(titles.iter().map(String::as_str)).collect();
    (!columns.is_empty()).then(|| format!(
        r#"<div class="scroll">{}</div>
<p class="note">The figure is 0 if neighbours on the map are no more alike than random nodes, and 1 if they never differ. A value is enriched in a group if more of its nodes have it than chance explains, after a correction for {} such tests. All are in <code>annotations.tsv</code> and <code>enrichment.tsv</code>.</p>"#,
        table("annotations", "Does the map follow it?", &headings, columns.iter().take(SHOWN_COLUMNS).map(row)),
        grouped(tests.enrichment_tests),
    ))
}
