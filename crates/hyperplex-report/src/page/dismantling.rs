//! The most harmful attack found: its curve, its harm beside that of the attack by degree, and its first nodes.

use hyperplex::commands::Studied;
use hyperplex::percolation::AttackSummary;

use super::html::{figures, node_button, table};
use crate::figures::dismantling_figure;
use crate::sample::grouped;

const SHOWN_TARGETS: usize = 10;

pub(super) fn dismantling(study: &Studied) -> Option<String> {
    let found = study.dismantling?;
    let harm = |(name, it): (&str, AttackSummary)| {
        let [half, root] =
            [it.removals_to_half, it.removals_to_root].map(|it| it.map_or("–".into(), grouped));
        vec![name.into(), it.rounded_area(), half, root]
    };
    let attacks = [("Found by search", found.summary.dismantle), ("By degree", found.summary.degree)];
    let headings = ["Attack", "Area under the curve", "Removals to N/2", "To √N"];
    let harms =
        table("harm", "How fast the largest component shrinks", &headings, attacks.into_iter().map(harm));
    let target = |&(node, left): &(_, u32)| vec![node_button(study.mapped, node), grouped(left as usize)];
    let targets = found.targets.iter().take(SHOWN_TARGETS).map(target);
    let targets = table("targets", "The first nodes to go", &["Node", "Largest component left"], targets);
    Some(format!(
        r#"{}<div class="tables">{harms}{targets}</div>
<p class="note">A smaller area is more harmful. This is a short search and no proof of the optimum, and other nodes may do as much harm. <code>hyperplex attack --strategy dismantle</code> searches longer, and can try a defence.</p>"#,
        figures([&dismantling_figure(found)])
    ))
}
