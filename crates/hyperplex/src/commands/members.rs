//! The members of a component's clans or communities, as `analyze` and `clans` list them.

use super::replicates::given_or_embedded;
use crate::embed::{Effort, EmbedOptions};
use crate::groups::Members;
use crate::table::Table;
use crate::{Labelled, Multiplex, Result, Run};

/// The maps of a small network differ most and cost little, so by default members come from up to this many.
const MOST_MAPS: usize = 15;

/// Maps beyond the replicates are made while they hold no more nodes than this in all.
const MOST_MAPPED_NODES: usize = 50_000;

/// The component with each of the maps that the members get by default beside this many replicates. They only vote, so
/// they are made quickly unless an effort was chosen.
pub(super) fn further_maps(
    component: &Multiplex,
    options: &EmbedOptions,
    replicates: usize,
    run: Run,
) -> Result<Vec<Multiplex>> {
    let count = (MOST_MAPPED_NODES / component.node_count().max(1)).min(MOST_MAPS).saturating_sub(replicates);
    if count == 0 || component.has_maps() {
        return Ok(Vec::new());
    }
    let effort = if options.effort == Effort::Default { Effort::Fast } else { options.effort };
    let run =
        Run { progress: &Labelled("For the members: ".into(), run.progress), ..run.stage("further maps") };
    given_or_embedded(component, &EmbedOptions { effort, ..*options }, count, run)
}

/// The clans of several layers, or the communities of one. `mapped` has the component with each replicate's maps.
pub(super) fn members(mapped: &[Multiplex], run: Run) -> Result<Members> {
    let (seed, first) = (run.seed.stage("members"), &mapped[0]);
    run.progress.begin("Finding the members", 1);
    let replicates: Vec<_> = mapped.iter().map(Multiplex::positions).collect::<Result<_>>()?;
    if first.layers().len() == 1 && first.edge_count() > 0 {
        Members::of_communities(&first.graph(0), &replicates.concat(), seed, run.progress)
    } else {
        Members::of_clans(&replicates, seed, run.progress)
    }
}

/// `node clan stability`, with the clans numbered from 1, and `label` if the nodes have labels.
pub(super) fn members_table(component: &Multiplex, members: &Members) -> Table {
    let table = Table::new()
        .with("node", component.names().iter())
        .with("clan", members.clans.iter().map(|clan| clan + 1))
        .with("stability", members.stability.iter().copied());
    component.labels().into_iter().fold(table, |table, labels| table.with("label", labels.iter()))
}

/// How many groups there are, and how they were found.
pub(super) fn members_in_words(members: &Members) -> String {
    let (count, stability) = (members.count(), crate::statistics::mean(&members.stability));
    let kind = members.kind()[usize::from(count != 1)];
    let z = members.z.map(|z| format!(" at the resolution z = {z:.2}"));
    let modularity = members.modularity.map(|it| format!(", with a modularity of {it:.2}"));
    let each = if members.z.is_some() { " of each layer" } else { "" };
    let source = if members.maps == 1 {
        format!("One map{each} gives")
    } else {
        format!("The {} maps{each} agree on", members.maps)
    };
    let stability = if members.maps > 1 {
        format!(" The nodes' mean stability is {stability:.2}.")
    } else {
        String::new()
    };
    format!(
        "{source} {count} {kind} of two nodes or more{}.{stability}",
        z.or(modularity).unwrap_or_default()
    )
}
