//! What the study of a pair, or of one network, finds about its nodes.

use serde::{Deserialize, Serialize};

use crate::commands::members::{members, members_in_words, members_table};
use crate::graph::Names;
use crate::groups::Members;
use crate::meaning::{AnnotationTests, Trend};
use crate::statistics::mean;
use crate::table::Table;
use crate::{Annotation, Multiplex, Result, Run};

/// The members, and what the annotations say of them. Results of format 1 have none of this.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AboutNodes {
    /// The agreed clans of a pair, or communities of one network.
    pub members: Option<Members>,
    /// The tests of the annotations, if there are any.
    pub annotations: Option<AnnotationTests>,
    /// The nodes of the whole layers, unless all are in the component.
    pub roster: Option<Roster>,
}

/// Every node that some layers link, inside the component that was studied or outside it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roster {
    /// Their names, in [order](Names::order).
    pub names: Vec<String>,
    /// Their labels, if they have any.
    pub labels: Option<Vec<String>>,
    /// Their degrees in each whole layer.
    pub degrees: Vec<Vec<u32>>,
}

fn listed(names: &Names) -> Vec<String> {
    names.iter().map(String::from).collect()
}

impl Roster {
    /// The roster of some layers, unless their component has all their nodes.
    pub(super) fn of(layers: &Multiplex, component: &Multiplex) -> Option<Self> {
        let linked =
            Some(layers.without_isolated_nodes()).filter(|it| it.node_count() > component.node_count())?;
        let degrees = |layer| {
            let graph = linked.graph(layer);
            graph.nodes().map(|node| graph.degree(node) as u32).collect()
        };
        let degrees = (0..linked.layers().len()).map(degrees).collect();
        Some(Self { names: listed(linked.names()), labels: linked.labels().map(listed), degrees })
    }
}

impl AboutNodes {
    /// Finds the members. `mapped` has the component with each of its maps.
    pub(super) fn find_members(&mut self, mapped: &[Multiplex], run: Run) -> Result<()> {
        members(mapped, run).map(|found| self.members = Some(found))
    }

    /// Tests the annotations against the maps and the members, in one of this many studies.
    pub(super) fn test_annotations(&mut self, mapped: &Multiplex, studies: usize, run: Run) -> Result<()> {
        let test = |members| AnnotationTests::of(mapped, members, studies, run.stage("annotations"));
        self.members.as_ref().map(test).transpose().map(|found| self.annotations = found)
    }

    /// How many clans or communities there are and how they were found, as sentences.
    pub fn members_in_words(&self) -> Option<String> {
        self.members.as_ref().map(members_in_words)
    }

    /// Which columns the maps follow, and how many values are enriched, as sentences.
    pub fn annotations_in_words(&self) -> Option<String> {
        const NAMED: usize = 6;
        let (found, members) = (self.annotations.as_ref()?, self.members.as_ref()?);
        let columns: Vec<&[Trend]> = found.trends.chunk_by(|a, b| a.column == b.column).collect();
        let followed = columns.iter().filter(|layers| layers.iter().any(Trend::is_significant));
        let mut names: Vec<String> = followed.map(|layers| format!("“{}”", layers[0].column)).collect();
        let count = names.len();
        names.splice(NAMED.min(count).., (count > NAMED).then(|| "…".into()));
        let trends = match (count, columns.len()) {
            (_, 0) => {
                return Some(
                    "No annotation can be tested: each has too few nodes, or no repeated values.".into(),
                );
            }
            (0, _) => "No annotation is found to follow the map.".into(),
            (_, all) => format!(
                "Nodes that are near on the map are alike in {count} of {all} annotations: {}.",
                names.join(", ")
            ),
        };
        let (kind, clans) = (members.kind()[1], found.enriched.chunk_by(|a, b| a.clan == b.clan).count());
        if clans == 0 {
            return Some(format!("{trends} No value is enriched in any of the {kind}."));
        }
        Some(format!("{trends} Some value is enriched in {clans} of the {} {kind}.", members.count()))
    }

    /// The table of members, if they were found.
    pub(super) fn members_tables(&self, component: &Multiplex) -> Vec<Table> {
        self.members.iter().map(|members| members_table(component, members)).collect()
    }

    /// The tables of trends and of enriched values, if they were tested.
    pub(super) fn annotation_tables(&self) -> Vec<Table> {
        self.annotations.iter().flat_map(AnnotationTests::tables).collect()
    }
}

/// The members in `summary.json`.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredMembers {
    count: usize,
    z: Option<f64>,
    modularity: Option<f64>,
    maps: usize,
    mean_stability: f64,
}

/// The keys about nodes in `summary.json`. They are read back from `detail.json`.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredNodeSummary {
    members: Option<StoredMembers>,
    annotations: Option<Vec<Trend>>,
}

impl StoredNodeSummary {
    pub(super) fn of(about: &AboutNodes) -> Self {
        let stored = |it: &Members| StoredMembers {
            count: it.count(),
            z: it.z,
            modularity: it.modularity,
            maps: it.maps,
            mean_stability: mean(&it.stability),
        };
        Self {
            members: about.members.as_ref().map(stored),
            annotations: about.annotations.as_ref().map(|it| it.trends.clone()),
        }
    }
}

/// The nodes in `detail.json`, beyond their names.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct StoredNodes {
    labels: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sides: Option<Vec<bool>>,
    annotations: Vec<Annotation>,
    found: AboutNodes,
}

impl StoredNodes {
    pub(super) fn of(component: &Multiplex, about: &AboutNodes) -> Self {
        Self {
            labels: component.labels().map(listed),
            sides: component.sides().map(Vec::from),
            annotations: component.annotations().into(),
            found: about.clone(),
        }
    }

    /// The component with its labels, sides and annotations, and the findings; `None` unless all fit it.
    pub(super) fn onto(self, component: Multiplex) -> Option<(Multiplex, AboutNodes)> {
        let (nodes, layers) = (component.node_count(), component.layers().len());
        if self.sides.iter().any(|sides| sides.len() != nodes) {
            return None;
        }
        let component = component.with_sides(self.sides.map(Into::into));
        let members_fit = self.found.members.iter().all(|it| {
            [it.clans.len(), it.stability.len()] == [nodes; 2]
                && it.clans.iter().all(|&clan| (clan as usize) < nodes)
        });
        let roster_fits = self.found.roster.iter().all(|it| {
            let mut lengths = it.degrees.iter().map(Vec::len).chain(it.labels.iter().map(Vec::len));
            it.degrees.len() == layers && lengths.all(|length| length == it.names.len())
        });
        let component = component.annotated(self.labels.map(Names::from_iter), self.annotations).ok()?;
        (members_fit && roster_fits).then_some((component, self.found))
    }
}
