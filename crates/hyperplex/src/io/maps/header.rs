//! What a map file says above its rows: the model's parameters, and the meaning of the columns.

use super::AngleUnit;
use crate::Result;
use crate::io::limits;
use crate::io::text::{Row, Text, keyword, number, shown};
use crate::model::Model;

pub(super) const KAPPAS: &[&str] = &["kappa", "κ", "hiddendegree"];
const RADII: &[&str] = &["hyprad", "r", "radius", "radial", "radialcoordinate", "hyperbolicradius"];

/// Whether a heading is that of another coordinate.
pub(super) fn names_no_angle(heading: &str) -> bool {
    [KAPPAS, RADII].concat().contains(&keyword(heading).as_str())
}

/// Where a row holds what.
pub(super) struct Layout {
    pub node: usize,
    /// The angle, or the first coordinate of a position.
    pub theta: usize,
    /// The other coordinates of a position on a sphere.
    pub more_axes: Vec<usize>,
    pub kappa: Option<usize>,
    pub radius: Option<usize>,
    /// The unit, if the format or a heading gives it.
    pub unit: Option<AngleUnit>,
}

impl Layout {
    pub const INF_COORD: Self =
        Self { node: 0, theta: 2, more_axes: Vec::new(), kappa: Some(1), radius: Some(3), unit: None };
    pub const NODE_AND_ANGLE: Self =
        Self { node: 0, theta: 1, more_axes: Vec::new(), kappa: None, radius: None, unit: None };

    /// The layout that a header names, if it names an angle, or the coordinates `pos1`, `pos2`, … of a position.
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
        let angle = find(&ANGLES[..7]).or_else(|| find(&ANGLES[7..]).filter(|_| header.len() == 2));
        let axes: Vec<usize> = (1..).map_while(|axis| find(&[&format!("pos{axis}")])).collect();
        let (theta, more_axes) = match &axes[..] {
            [first, rest @ ..] if angle.is_none() && !rest.is_empty() => (*first, rest.to_vec()),
            _ => (angle?, Vec::new()),
        };
        let nodes = ["node", "vertex", "nodeid", "nodename", "name", "id", "vertexid", "label", "nodelabel"];
        let unit = if words[theta].contains("deg") || header.get(theta).contains('°') {
            Some(AngleUnit::Degrees)
        } else {
            words[theta].contains("rad").then_some(AngleUnit::Radians)
        };
        let kappa = find(KAPPAS);
        let radius = find(RADII);
        let is_first_free = ![Some(theta), kappa, radius].contains(&Some(0)) && !more_axes.contains(&0);
        let node = find(&nodes).or(is_first_free.then_some(0))?;
        Some(Self { node, theta, more_axes, kappa, radius, unit })
    }

    /// The layout of D-Mercator's `.inf_coord`, if these are the words of its last header line.
    pub fn of_d_mercator(words: &[&str]) -> Option<Self> {
        let ["#", "Vertex", "Inf.Kappa", "Inf.Hyp.Rad" | "Inf.Hyp.Rad.", axes @ ..] = words else {
            return None;
        };
        let are_axes = axes.len() > 1 && axes.iter().all(|word| word.starts_with("Inf.Pos."));
        let more_axes = (4..3 + axes.len()).collect();
        are_axes.then_some(Self { node: 0, theta: 3, more_axes, kappa: Some(1), radius: Some(2), unit: None })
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

/// The model in the header, if it gives β and μ. N is `rows` unless it gives that too.
pub(super) fn model(text: &Text, rows: usize, dimension: usize) -> Result<Option<Model>> {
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
    Ok(beta.zip(mu).map(|(beta, mu)| Model {
        dimension,
        nodes: nodes.map_or(rows, |nodes| nodes as usize),
        beta,
        mu,
    }))
}
