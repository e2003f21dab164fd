//! Making one layer of several. Their weights add up.

use crate::message::shown;
use crate::multiplex::Listing;
use crate::{Layer, Multiplex, Result, require};

/// The name and members of a merged layer. No members stand for all layers.
pub(super) fn parse(group: &str) -> Result<(&str, Vec<&str>)> {
    let (name, members) = group.split_once('=').unwrap_or((group, ""));
    let (name, members) =
        (name.trim(), Vec::from_iter(members.split(',').filter(|it| !it.trim().is_empty())));
    require!(
        group == "all" || !name.is_empty() && !name.contains(char::is_control) && !members.is_empty(),
        "merge" = shown(group),
        "must be the word all, or a name and its layers, as in rail=Tube,DLR"
    );
    Ok((name, members))
}

/// Each merged layer stands where the first of its members stood, and layers that are in no group stay.
pub(super) fn merged(multiplex: &Multiplex, groups: &[String]) -> Result<(Multiplex, String)> {
    let (mut layers, mut told) = (Vec::new(), Vec::new());
    let mut is_left = vec![true; multiplex.layers().len()];
    for group in groups {
        let (name, members) = parse(group)?;
        let mut members: Vec<usize> =
            members.iter().map(|it| multiplex.find_layer(it)).collect::<Result<_>>()?;
        members.extend(0..if members.is_empty() { is_left.len() } else { 0 });
        members.sort_unstable();
        members.dedup();
        let mut listing = Listing::default();
        for &member in &members {
            listing.append(multiplex.layers()[member].listing().into_owned());
            is_left[member] = false;
        }
        listing.tidy();
        let layer = Layer::listed(name, name, listing);
        let (count, edges, nodes) = (members.len(), layer.edges().len(), layer.linked_nodes().len());
        told.push(format!("{count} of the layers into {}, with {edges} links on {nodes} nodes", shown(name)));
        layers.push((members.first().copied().unwrap_or(0), layer));
    }
    layers.extend(multiplex.layers().iter().cloned().enumerate().filter(|&(place, _)| is_left[place]));
    layers.sort_by_key(|&(place, _)| place);
    let mut ids = foldhash::HashSet::default();
    for (_, layer) in &layers {
        require!(ids.insert(&layer.id), "merge" = shown(&layer.id), "must give each layer a name of its own");
    }
    let layers = layers.into_iter().map(|(_, layer)| layer).collect();
    Ok((multiplex.with_layers(layers), format!("Merged {}.", told.join("; and "))))
}
