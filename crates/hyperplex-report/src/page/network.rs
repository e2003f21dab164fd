//! The findings on one network, in plain words.

use hyperplex::commands::{Geometry, NetworkStudy};

use super::cards::{Finding, annotations, cards};
use super::html::{number, percent};

pub(super) fn findings(study: &NetworkStudy) -> String {
    let about = &study.about_nodes;
    let communities = about.members.as_ref().zip(about.members_in_words()).map(|(members, words)| {
        let (count, largest) =
            (members.count(), percent(members.sizes()[0] as f64 / members.clans.len() as f64));
        let verdict = format!("It divides into {count} {}.", members.kind()[usize::from(count != 1)]);
        Finding(verdict, format!("{words} The largest has {largest} of the nodes."))
    });
    let routing = study.routing.as_ref().map(|routing| {
        let verdict =
            format!("{} of messages find their way by the map.", percent(routing.layers[0].success));
        Finding(
            verdict,
            "Each node passes a message to the neighbour that the map puts nearest to its target.".into(),
        )
    });
    let attack = study.attack.as_ref().zip(study.attack_in_words()).map(|(attack, words)| {
        Finding(format!("An attack on {} of the nodes breaks it up.", percent(attack.thresholds()[0])), words)
    });
    let findings = [
        ("Geometry", study.geometry.map(|found| geometry(found, study.map_beta()))),
        ("Communities", communities),
        ("Annotations", annotations(about)),
        ("Routing", routing),
        ("Robustness", attack),
    ];
    cards(findings, study.caution().as_slice())
}

fn geometry(found: Geometry, map_beta: Option<f64>) -> Finding {
    let (verdict, reason) = match found.found {
        true => (
            "It has a geometry.",
            "It has more triangles, or shorter hidden links, than its degrees explain.",
        ),
        false => (
            "No geometry is found.",
            "Its degrees explain its triangles, and hidden links are not short in its map.",
        ),
    };
    let clustering = found.clustering.map(|it| {
        format!(" Its clustering, the share of a node's neighbours that are linked, is {}.", number(it))
    });
    let beta = map_beta.filter(|_| found.found).map(|it| {
        format!(" The map's coupling β is {}: the higher it is, the more strictly links join near nodes, and below 1 they do so only weakly.", number(it))
    });
    Finding(verdict.into(), format!("{reason}{}{}", clustering.unwrap_or_default(), beta.unwrap_or_default()))
}
