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
        ("Geometry", study.geometry.map(|found| geometry(found, study))),
        ("Dimension", dimension(study)),
        ("Communities", communities),
        ("Annotations", annotations(about)),
        ("Routing", routing),
        ("Robustness", attack),
    ];
    cards(findings, study.caution().as_slice())
}

fn dimension(study: &NetworkStudy) -> Option<Finding> {
    let verdict = match study.dimension() {
        None => "Its dimension cannot be told.".into(),
        Some(1) => "A circle is enough for it.".into(),
        Some(best) => format!("It fits a sphere of dimension {best} best."),
    };
    let remedy = study.dimension().filter(|&best| best != study.map_dimension());
    let remedy =
        remedy.map(|best| format!(" For one of dimension {best}, use <code>--dimension {best}</code>."));
    Some(Finding(verdict, study.dimension_in_words()? + &remedy.unwrap_or_default()))
}

fn geometry(found: Geometry, study: &NetworkStudy) -> Finding {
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
    let beta = study.map_beta().filter(|_| found.found).map(|it| {
        format!(" The map's coupling β is {}: the higher it is, the more strictly links join near nodes, and below {} they do so only weakly.", number(it), study.map_dimension())
    });
    Finding(verdict.into(), format!("{reason}{}{}", clustering.unwrap_or_default(), beta.unwrap_or_default()))
}
