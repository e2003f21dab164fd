//! The layers, maps and nodes that a command works on.

use crate::correlation::Ring;
use crate::{Error, Message, Multiplex, Result, Run, Seed, Term, message, require};

/// A component of fewer nodes says little.
const FEW_NODES: usize = 100;

/// A command's input from its parts, as a front end has them: any network, the ids or names of the layers to use, and
/// any maps, one for each of those layers.
///
/// # Errors
/// If a layer is unknown, or the maps do not go with the layers.
pub fn gather(network: Option<&Multiplex>, layers: &[String], maps: &[Multiplex]) -> Result<Multiplex> {
    let Some(network) = network else {
        require!(layers.is_empty(), Term::Option("layers"), " needs a network to choose from");
        return Multiplex::of_maps(maps);
    };
    let chosen = network.select(layers)?.without_maps();
    if maps.is_empty() { Ok(chosen) } else { chosen.with_maps(maps) }
}

/// The multiplex on its largest mutually connected component. Notes say which nodes are left out.
pub(super) fn component(multiplex: &Multiplex, run: Run) -> Result<Multiplex> {
    require!(multiplex.edge_count() > 0, "no network is given; name a multiplex file, or one file per layer");
    let component = multiplex.largest_mutual_component(run.seed);
    let (kept, all, layers) = (component.node_count(), multiplex.node_count(), multiplex.layers().len());
    if kept < 2 {
        return Err(Error::Unsuitable(message!(
            "no two nodes are connected in all {layers} layers; choose fewer with ",
            Term::Option("layers"),
            " or ",
            merging(),
            ", and check that the layers name their nodes alike. To map each layer on its own nodes, use ",
            Term::Command("embed"),
            " with ",
            Term::Option("joint")
        )));
    } else if kept < all {
        let (kind, left) = (if layers == 1 { "connected" } else { "mutually connected" }, all - kept);
        let remedy =
            (layers > 1 && 2 * kept < all).then(|| message!(" To study the layers as one, ", merging(), "."));
        run.progress.note(message!(
            "Kept the {kept} nodes of the largest {kind} component, and left out {left}.",
            remedy.filter(|_| kept < FEW_NODES).unwrap_or_default()
        ));
    }
    component.notes_on_unused_nodes().for_each(|note| run.progress.note(note));
    Ok(component)
}

/// The remedy for layers that have too few nodes in common.
pub(super) fn merging() -> Message {
    let [all, some] = ["all", "NAME=A,B"].map(|value| Term::Setting("merge", value.into()));
    message!("merge them with ", all, " or ", some)
}

/// The remedy for two modes, where a null would put nodes of one side in the places of the other.
pub(super) fn to_one_mode() -> Message {
    message!(
        "add ",
        Term::Option("project"),
        " to keep one side, or ",
        Term::Option("one_mode"),
        " to ignore the sides"
    )
}

/// The [`component`] or, if there are only maps, the nodes that all of them place.
pub(super) fn component_or_placed(multiplex: &Multiplex, run: Run) -> Result<Multiplex> {
    if multiplex.edge_count() > 0 {
        return component(multiplex, run);
    }
    let placed = multiplex.placed_nodes()?;
    if placed.node_count() == 0 {
        return Err(Error::Unsuitable(
            "the maps have no node in common; they must name the nodes alike".into(),
        ));
    }
    placed.notes_on_unused_nodes().for_each(|note| run.progress.note(note));
    Ok(placed)
}

/// The angles of each layer's map.
pub(super) fn rings(multiplex: &Multiplex, seed: Seed) -> Result<Vec<Ring>> {
    Ring::layers(multiplex.maps()?.into_iter().map(|map| &map.theta[..]), seed)
}
