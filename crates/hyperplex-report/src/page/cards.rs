//! The cards that hold findings, and those that a pair and one network have alike.

use hyperplex::commands::AboutNodes;
use hyperplex::meaning::Trend;

use super::html::escape;

/// A verdict, and the numbers behind it, as HTML.
pub(super) struct Finding(pub String, pub String);

/// The findings of the sections that were done, under their topics, and any cautions.
pub(super) fn cards<const N: usize>(findings: [(&str, Option<Finding>); N], cautions: &[String]) -> String {
    let card = |(topic, finding): (&str, Option<Finding>)| {
        let Finding(verdict, detail) = finding?;
        Some(format!(
            r#"<li><span class="topic">{topic}</span><strong>{verdict}</strong><p>{detail}</p></li>"#
        ))
    };
    let cautions =
        (!cautions.is_empty()).then(|| format!(r#"<p class="caution">{}</p>"#, escape(&cautions.join(" "))));
    let cards: String = findings.into_iter().filter_map(card).collect();
    format!(r#"<ul class="findings">{cards}</ul>{}"#, cautions.unwrap_or_default())
}

pub(super) fn annotations(about: &AboutNodes) -> Option<Finding> {
    let tests = about.annotations.as_ref()?;
    let followed = tests.trends.iter().filter(|it| it.is_significant());
    let verdict = match followed.max_by(|a, b| a.agreement.total_cmp(&b.agreement)) {
        Some(Trend { column, .. }) => format!("The geometry follows “{}”.", escape(column)),
        None if tests.enriched.is_empty() => "The geometry follows none detectably.".into(),
        None => "Some groups stand out.".into(),
    };
    Some(Finding(verdict, escape(&about.annotations_in_words()?)))
}
