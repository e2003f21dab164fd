//! Joint maps of a pair, and the nodes that are likeliest to have moved.

use hyperplex::commands::Studied;
use hyperplex::embed::Displacement;

use super::html::{figures, node_button, number, table};
use crate::figures::joint_figures;
use crate::sample::grouped;

const SHOWN_NODES: usize = 20;

pub(super) fn movement(study: &Studied) -> Option<String> {
    let movement = study.pair?.movement.as_ref()?;
    let rows = &movement.joint.displacements;
    let moved = || rows.iter().filter(|row| row.has_moved());
    let row =
        |row: &Displacement| vec![node_button(study.mapped, row.node), number(row.moved), number(row.angle)];
    let listed = moved().next().map(|_| {
        let headings = ["Node", "Probability", "Distance, in radians"];
        table("moved", "The likeliest to have moved", &headings, moved().take(SHOWN_NODES).map(row))
    });
    let [count, all] = [moved().count(), rows.len()].map(grouped);
    Some(format!(
        r#"<p>Of the {all} nodes, {count} probably have another place in one layer than in the other.</p>{}<div class="tables">{}</div>
<p class="note">These maps were found together, so that they can be laid over each other. All else on this page comes from maps that were found independently.</p>"#,
        figures(&joint_figures(study.mapped, movement).ok()?),
        listed.unwrap_or_default(),
    ))
}
