//! Formats that list their nodes apart from their links, and may hold several graphs, as Pajek's and GraphML do.

use foldhash::{HashMap, HashSet};

use super::network::{Network, natural_order};
use crate::graph::Names;
use crate::io::text::shown;

/// A graph's nodes, whose ids may be mere positions.
#[derive(Clone, Default, PartialEq)]
pub(super) struct NodeList {
    pub ids: Names,
    /// What the file calls each node; empty where it does not.
    pub names: Names,
    /// How many nodes the file says there are, if it does.
    pub declared: usize,
}

impl NodeList {
    pub fn push(&mut self, id: &str, name: &str) {
        self.ids.push(id);
        self.names.push(name);
    }

    fn by_id(&self) -> Result<HashMap<&str, &str>, String> {
        let mut by_id = HashMap::default();
        for (id, name) in self.ids.iter().zip(self.names.iter()) {
            if by_id.insert(id, name).is_some_and(|earlier| earlier != name) {
                return Err(format!("node {} is listed twice, under two names", shown(id)));
            }
        }
        Ok(by_id)
    }

    /// Names the network's nodes as the list does, if that tells all apart. Otherwise they keep their ids.
    pub fn apply(self, network: &mut Network) -> Result<(), String> {
        if self.names.iter().all(str::is_empty) || self.names == self.ids {
            network.mention(self.ids);
            return Ok(());
        }
        let by_id = self.by_id()?;
        let mentioned = if self.ids.len() >= self.declared && tells_apart(&by_id) {
            let unlisted = |id: String| format!("node {} has a link but is not listed", shown(&id));
            network.rename(|id| by_id.get(id).copied()).map_err(unlisted)?;
            network.read_as += ", with nodes named by their labels";
            &self.names
        } else {
            let labelled = by_id.iter().filter(|(_, name)| !name.is_empty());
            network.labels.extend(labelled.map(|(&id, &name)| (id.into(), name.into())));
            network.read_as += ", with nodes named by their ids since some labels repeat or are missing";
            network.has_local_ids = true;
            &self.ids
        };
        network.mention(mentioned.clone());
        Ok(())
    }
}

fn tells_apart(by_id: &HashMap<&str, &str>) -> bool {
    let mut seen = HashSet::default();
    by_id.values().all(|&name| !name.is_empty() && seen.insert(name))
}

/// One of a file's graphs.
#[derive(Default)]
pub(super) struct ListedGraph {
    pub name: String,
    pub network: Network,
    pub nodes: NodeList,
}

/// Makes one network of a file's graphs, whose nodes are matched by name. If `are_layers`, several keep their links
/// apart, whatever they call their own layers.
pub(super) fn join(
    mut graphs: Vec<ListedGraph>,
    are_layers: bool,
    read_as: String,
) -> Result<Network, String> {
    let mut joined = Network { is_graph: true, ..Network::new(Vec::new(), read_as) };
    if are_layers && graphs.len() > 1 {
        graphs.iter_mut().fold(0, number_layers);
        joined.read_as += ", with layers for each of its graphs";
    }
    let common = common_nodes(&graphs);
    for ListedGraph { name, mut network, nodes } in graphs {
        if common.is_none() {
            nodes.apply(&mut network)?;
        }
        if network.has_local_ids {
            return Err(format!(
                "the graphs here are matched by their nodes' labels, but some in {} repeat or are missing; save each \
                 graph in a file of its own",
                shown(&name)
            ));
        }
        joined.append(network);
    }
    match common {
        Some(nodes) => nodes.apply(&mut joined)?,
        None => joined.read_as += ", with nodes matched by their labels",
    }
    Ok(joined)
}

/// The one list of nodes that serves all the graphs, if they number their nodes alike.
fn common_nodes(graphs: &[ListedGraph]) -> Option<NodeList> {
    let first = &graphs.first()?.nodes;
    if graphs[1..].iter().all(|graph| graph.nodes == *first) {
        return Some(first.clone());
    }
    let all = || graphs.iter().map(|graph| &graph.nodes);
    let ids = all().flat_map(|nodes| nodes.ids.iter()).collect();
    let names = all().flat_map(|nodes| nodes.names.iter()).collect();
    let common = NodeList { ids, names, declared: first.declared };
    let is_one_to_one = common.by_id().is_ok_and(|by_id| tells_apart(&by_id));
    (is_one_to_one && all().all(|nodes| nodes.declared == first.declared)).then_some(common)
}

/// Gives a graph's layers the numbers after `last` and the graph's name, and returns the last of those numbers.
fn number_layers(last: usize, ListedGraph { name, network, .. }: &mut ListedGraph) -> usize {
    let mut ids: Vec<String> = network.layer_ids().into_iter().map(String::from).collect();
    ids.sort_by(|a, b| natural_order(a, b));
    let numbers: HashMap<&String, String> = ids.iter().zip((last + 1..).map(|it| it.to_string())).collect();
    let own_names = std::mem::take(&mut network.layer_names);
    for (id, _) in network.parts.iter_mut().flat_map(|part| &mut part.layers) {
        let number = numbers[id].clone();
        let title = if name.is_empty() { &number } else { &*name };
        let own = own_names.get(id).unwrap_or(id);
        network
            .layer_names
            .insert(number.clone(), if ids.len() > 1 { format!("{title}: {own}") } else { title.clone() });
        *id = number;
    }
    last + ids.len()
}
