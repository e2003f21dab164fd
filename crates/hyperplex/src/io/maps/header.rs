//! What a map file says above its rows: the model's parameters, and the meaning of the columns.

use super::AngleUnit;
use crate::io::limits;
use crate::io::text::{Row, Text, keyword, number, shown};
use crate::model::S1;
use crate::{Result, Term, message};

pub(super) const KAPPAS: &[&str] = &["kappa", "κ", "hiddendegree"];
const RADII: &[&str] = &["hyprad", "r", "radius", "radial", "radialcoordinate", "hyperbolicradius"];

/// Whether a heading is that of another coordinate.
pub(super) fn names_no_angle(heading: &str) -> bool {
    [KAPPAS, RADII].concat().contains(&keyword(heading).as_str())
}

/// Where a row holds what.
pub(super) struct Layout {
    pub node: usize,
    pub theta: usize,
    pub kappa: Option<usize>,
    pub radius: Option<usize>,
    /// The unit, if the format or a heading gives it.
    pub unit: Option<AngleUnit>,
}

impl Layout {
    pub const INF_COORD: Self = Self { node: 0, theta: 2, kappa: Some(1), radius: Some(3), unit: None };
    pub const NODE_AND_ANGLE: Self = Self { node: 0, theta: 1, kappa: None, radius: None, unit: None };

    /// The layout that a header names, if it names an angle.
    pub fn of(header: &Row) -> Option<Self> {
        const ANGLES: &[&str] =
            &["theta", "θ", "angle", "phi", "φ", "angular", "angularcoordinate", "deg", "degrees", "radians"];
        const UNITS: &[&str] = &["indegrees", "inradians", "degrees", "radians", "deg", "rad"];
        let words: Vec<String> = header.iter().take(1000).map(keyword).collect();
        let core = |word: &str| {
            let word = word.strip_prefix("inferred").or(word.strip_prefix("inf")).unwrap_or(word);
            UNITS
                .iter()
                .find_map(|unit| word.strip_suffix(unit).filter(|rest| ANGLES.contains(rest)))
                .unwrap_or(word)
                .to_owned()
        };
        let find = |wanted: &[&str]| {
            wanted.iter().find_map(|wanted| words.iter().position(|word| core(word) == *wanted))
        };
        // Alone, `deg` is more likely a node's degree.
        let theta = find(&ANGLES[..7]).or_else(|| find(&ANGLES[7..]).filter(|_| header.len() == 2))?;
        let nodes = ["node", "vertex", "nodeid", "nodename", "name", "id", "vertexid", "label", "nodelabel"];
        let unit = if words[theta].contains("deg") || header.get(theta).contains('°') {
            Some(AngleUnit::Degrees)
        } else {
            words[theta].contains("rad").then_some(AngleUnit::Radians)
        };
        let kappa = find(KAPPAS);
        let radius = find(RADII);
        let node = find(&nodes).or((![Some(theta), kappa, radius].contains(&Some(0))).then_some(0))?;
        Some(Self { node, theta, kappa, radius, unit })
    }
}

/// The comment lines above the first row, each with where it starts.
fn top_comments(text: &Text) -> impl Iterator<Item = (usize, &str)> {
    let lines = text
        .content
        .split_inclusive('\n')
        .scan(0, |at, line| Some((std::mem::replace(at, *at + line.len()), line.trim())));
    lines.take_while(|(_, line)| line.is_empty() || line.starts_with('#'))
}

/// Refuses a map on a sphere of more than one dimension, which has positions in place of angles.
pub(super) fn check_dimension(text: &Text) -> Result<()> {
    match top_comments(text).find(|(_, line)| line.contains("Inf.Pos.")) {
        Some((at, line)) => Err(text.error_at(
            at,
            message!(
                format!("this D-Mercator map is {}-dimensional, ", line.matches("Inf.Pos.").count() - 1),
                "and only one-dimensional maps, with an angle for each node, are read; ",
                "embed with dimension 1, or with ",
                Term::Command("embed")
            ),
        )),
        None => Ok(()),
    }
}

/// The model in the header, if it gives β and μ. N is `rows` unless it gives that too.
pub(super) fn model(text: &Text, rows: usize) -> Result<Option<S1>> {
    let value = |key: &str, is_valid: fn(f64) -> bool| {
        let after_key = |(at, line)| {
            Some((at, str::trim_start_matches(line, ['#', '-', ' ', '\t']).strip_prefix(key)?.trim()))
        };
        let Some((at, value)) = top_comments(text).find_map(after_key) else { return Ok(None) };
        let parsed = number(value).or(value.parse().ok()).filter(|&value| is_valid(value));
        parsed.map(Some).ok_or_else(|| {
            text.error_at(
                at,
                format!(
                    "{} is not a valid value for {}; mend the header",
                    shown(value),
                    key.trim_end_matches(':')
                ),
            )
        })
    };
    let nodes = value("nb. vertices:", |nodes| (1.0..=limits::NODES as f64).contains(&nodes))?;
    let beta = value("beta:", |beta| beta >= 0.0)?;
    let mu = value("mu:", |mu| mu > 0.0 && mu.is_finite())?;
    Ok(beta.zip(mu).map(|(beta, mu)| S1 { nodes: nodes.map_or(rows, |nodes| nodes as usize), beta, mu }))
}
