//! The rows of a map file.

use std::f64::consts::TAU;

use percent_encoding::percent_decode_str;

use super::header::{self, Layout};
use super::{AngleUnit, MapOptions};
use crate::graph::{Names, Node};
use crate::io::read::{Input, Reading, Source};
use crate::io::text::{
    Comments, Grid, Row, Rows, Separator, Text, extension, number, respelled_integers, shown, shown_list,
    unguard,
};
use crate::io::write::{JOINT, PERCENT_ENCODED, SECOND_SIDE};
use crate::model::angle::wrap;
use crate::model::positions::dot;
use crate::model::{MOST_DIMENSIONS, Map};
use crate::{Layer, Multiplex, Origin, Result, Term, message};

const INF_COORD: &str = "an .inf_coord map";

/// A node's row: where it starts, and its angle, hidden degree and radius.
type Place = (usize, [f64; 3]);

pub(super) fn read(text: &Text, options: &MapOptions) -> Result<Input> {
    let (mut rows, layout, width, format) = locate(text)?;
    let dimension = layout.more_axes.len().max(1);
    if dimension > MOST_DIMENSIONS {
        return Err(
            text.error(format!("this map has dimension {dimension}, and at most {MOST_DIMENSIONS} are read"))
        );
    }
    let mut vectors = Vec::new();
    let is_encoded = text.content.contains(PERCENT_ENCODED);
    let (mut names, mut places, mut row) = (Names::default(), Vec::new(), Row::default());
    while rows.read(&mut row)? {
        if row.len() > width || row.get(layout.node).is_empty() {
            return Err(text.error_at(
                row.start,
                format!("expected a node and {} more fields, found {}", width - 1, shown_list(row.iter())),
            ));
        } else if row.get(0).starts_with('#') && number(row.get(layout.theta)).is_none() {
            continue;
        }
        places.push(place(text, &row, &layout)?);
        if !layout.more_axes.is_empty() {
            push_vector(text, &row, &layout, &mut vectors)?;
        }
        let name = row.get(layout.node);
        match rows.separator {
            _ if is_encoded => names.push(&percent_decode_str(name).decode_utf8_lossy()),
            Separator::Blanks => names.push(name),
            Separator::Byte(_) => names.push(unguard(name)),
        }
    }
    if let Some(integers) = respelled_integers(names.iter()).map(Names::from_iter) {
        names = integers;
    }
    let order = order_by_name(text, &names, &places)?;
    let model = header::model(text, places.len(), dimension)?;
    let column =
        |index: usize| order.iter().map(|&node| places[node as usize].1[index]).collect::<Vec<f64>>();
    let (positions, kind) = if layout.more_axes.is_empty() {
        // One option covers all of a call's maps, so it yields to what a file says of itself.
        let unit = match (layout.unit, unit(text, &places)) {
            (Some(declared), _) => declared,
            (None, Ok(AngleUnit::Radians)) if format == INF_COORD => AngleUnit::Radians,
            (None, shown) => options.angle_unit.map_or(shown, Ok)?,
        };
        let radians = |angle: f64| wrap(if unit == AngleUnit::Degrees { angle.to_radians() } else { angle });
        let unit = if unit == AngleUnit::Degrees { "degrees" } else { "radians" };
        (Map::of_angles(column(0).into_iter().map(radians).collect()), format!("with angles in {unit}"))
    } else {
        let vector = |&row: &Node| &vectors[row as usize * (dimension + 1)..][..=dimension];
        let positions = Map::of_vectors(dimension, order.iter().flat_map(vector).copied().collect());
        (positions, format!("on a sphere of dimension {dimension}"))
    };
    let declared = model
        .filter(|model| model.nodes != order.len())
        .map(|model| format!(" (its header counts {})", model.nodes));
    let read_as = format!("{format} of {} nodes{}, {kind}", order.len(), declared.unwrap_or_default());
    let (radius, kappa) = (layout.radius.map(|_| column(2)), layout.kappa.map(|_| column(1)));
    let map = Map { radius, kappa, model, ..positions };
    let names = order.iter().map(|&node| names.get(node)).collect();
    let multiplex = Multiplex::of_valid(names, vec![Layer::numbered(0, Vec::new()).with_map(map)]);
    let listed = text.content.lines().filter_map(|line| line.strip_prefix("# ")?.strip_prefix(SECOND_SIDE));
    let second =
        listed.flat_map(str::split_ascii_whitespace).map(|name| percent_decode_str(name).decode_utf8_lossy());
    let multiplex = multiplex.with_second_side(second).marked_joint(text.content.contains(JOINT));
    let reading =
        Reading { sources: vec![Source { path: text.path.clone(), read_as }], ..Reading::default() };
    let origin =
        Origin { maps: vec![Origin::file_name(&text.path)], ..Origin::default() }.with_options(options);
    Ok(Input { multiplex: multiplex.read_from(&text.path).with_origin(origin), reading })
}

/// The rows, their layout and most fields, and the format in words.
fn locate(text: &Text) -> Result<(Rows<'_>, Layout, usize, String)> {
    // Names may hold any separator and start with `%`, so a file that shows its format is not guessed at.
    let top = text.content.lines().take_while(|line| line.starts_with('#')).last().unwrap_or_default();
    if top.split_whitespace().eq(["#", "Vertex", "Inf.Kappa", "Inf.Theta", "Inf.Hyp.Rad."]) {
        return Ok((
            Rows::new(text, Separator::Blanks, Comments::Hash),
            Layout::INF_COORD,
            4,
            INF_COORD.into(),
        ));
    }
    if let Some(layout) = Layout::of_d_mercator(&Vec::from_iter(top.split_whitespace())) {
        let width = 4 + layout.more_axes.len();
        return Ok((Rows::new(text, Separator::Blanks, Comments::Hash), layout, width, INF_COORD.into()));
    }
    let grid = Grid::find(text, &|row, _| {
        Layout::of(row).is_some() && row.iter().all(|field| number(field).is_none())
    })?;
    let first = grid.head.first().ok_or_else(|| text.error("no node is in this map"))?;
    let width = grid.width.max(grid.header.as_ref().map_or(0, Row::len));
    let rows = grid.body.clone();
    let is_declared = extension(&text.path) == "inf_coord" || header::model(text, 1, 1)?.is_some();
    let layout = match (&grid.header, width) {
        (Some(header), _) if header.len() == width => {
            let may_be_angle = width == 2 && !header::names_no_angle(header.get(1));
            Layout::of(header).or(may_be_angle.then_some(Layout::NODE_AND_ANGLE))
        }
        (None, 2) => Some(Layout::NODE_AND_ANGLE),
        (None, 3) => polar_layout(&rows),
        (None, 4) if is_declared || grid.head.iter().all(is_inf_coord_row) => {
            return Ok((rows, Layout::INF_COORD, 4, INF_COORD.into()));
        }
        _ => None,
    };
    let top = grid.header.as_ref().unwrap_or(first);
    let layout = layout.ok_or_else(|| {
        let problem = format!(
            "cannot tell which of the {width} columns ({}) hold the node and its angle; head them node and theta, or on \
             a sphere node, pos1, pos2, …, and any others r and kappa",
            shown_list(top.iter())
        );
        text.error_at(top.start, problem)
    })?;
    let order = match (&grid.header, layout.radius) {
        (None, Some(1)) => " of node, radius and angle",
        (None, Some(_)) => " of node, angle and radius",
        _ => "",
    };
    Ok((rows, layout, width, format!("a table{order} ({})", grid.describe())))
}

/// The layout of `node r theta` or `node theta r`, if just one of the two columns can be the radii. Those crowd towards
/// the rim of the disk, which lies beyond 2π; angles do not, and hidden degrees crowd towards their least.
fn polar_layout(rows: &Rows) -> Option<Layout> {
    let are_radii = |column: usize| {
        let values: Vec<f64> = rows.clone().flatten().filter_map(|row| number(row.get(column))).collect();
        let rim = values.iter().copied().fold(0.0, f64::max);
        (TAU + 0.02..90.0).contains(&rim)
            && 2 * values.iter().filter(|&&radius| radius > rim / 2.0).count() > values.len()
    };
    let (radius, theta) = match [1, 2].map(are_radii) {
        [true, false] => (1, 2),
        [false, true] => (2, 1),
        _ => return None,
    };
    Some(Layout { theta, radius: Some(radius), ..Layout::NODE_AND_ANGLE })
}

/// Whether a row fits `name kappa theta r`.
fn is_inf_coord_row(row: &Row) -> bool {
    number(row.get(1)).is_some_and(|kappa| kappa > 0.0)
        && number(row.get(2)).is_some_and(|theta| (0.0..6.3).contains(&theta))
}

/// The number in a column, which must be above `least`.
fn value(text: &Text, row: &Row, layout: &Layout, column: usize, (what, least): (&str, f64)) -> Result<f64> {
    number(row.get(column)).filter(|&value| value > least).ok_or_else(|| {
        let rule = if least == 0.0 { "a positive number" } else { "a finite number" };
        let [node, field] = [layout.node, column].map(|column| shown(row.get(column)));
        text.error_at(
            row.start,
            format!("the {what} of node {node} is {field}, not {rule}; mend the row or remove it"),
        )
    })
}

fn place(text: &Text, row: &Row, layout: &Layout) -> Result<Place> {
    let value = |column: Option<usize>, kind| column.map_or(Ok(0.0), |it| value(text, row, layout, it, kind));
    let theta = value(layout.more_axes.is_empty().then_some(layout.theta), ("angle", f64::MIN))?;
    Ok((
        row.start,
        [theta, value(layout.kappa, ("hidden degree", 0.0))?, value(layout.radius, ("radius", f64::MIN))?],
    ))
}

fn push_vector(text: &Text, row: &Row, layout: &Layout, vectors: &mut Vec<f64>) -> Result<()> {
    let start = vectors.len();
    for &column in std::iter::once(&layout.theta).chain(&layout.more_axes) {
        vectors.push(value(text, row, layout, column, ("coordinate", f64::MIN))?);
    }
    if dot(&vectors[start..], &vectors[start..]).is_normal() {
        return Ok(());
    }
    let node = shown(row.get(layout.node));
    Err(text.error_at(
        row.start,
        format!("the coordinates of node {node} give no direction; mend the row or remove it"),
    ))
}

fn order_by_name(text: &Text, names: &Names, places: &[Place]) -> Result<Vec<Node>> {
    if places.is_empty() {
        return Err(text.error("no node is in this map"));
    }
    let order = names.sorted_nodes();
    let Some(&[first, again]) = order.windows(2).find(|pair| names.get(pair[0]) == names.get(pair[1])) else {
        return Ok(order);
    };
    let line = text.line_at(places[first as usize].0);
    let problem = format!(
        "node {} was already placed in line {line}; a map has one row for each node",
        shown(names.get(first))
    );
    Err(text.error_at(places[again as usize].0, problem))
}

/// The unit that the angles' range shows: a map's nodes spread around the circle.
fn unit(text: &Text, places: &[Place]) -> Result<AngleUnit> {
    let &(at, [largest, ..]) =
        places.iter().max_by(|a, b| a.1[0].abs().total_cmp(&b.1[0].abs())).expect("a map has nodes");
    // Rounding may take an angle just past a turn.
    match largest.abs() {
        size if size <= 1.0 && places.len() >= 20 && size > 0.9 => {}
        size if size <= TAU + 0.02 => return Ok(AngleUnit::Radians),
        size if (90.0..=360.0).contains(&size)
            && places.iter().filter(|place| place.1[0].abs() > 2.0 * TAU).count() * 2 >= places.len() =>
        {
            return Ok(AngleUnit::Degrees);
        }
        _ => {}
    }
    let problem = message!(
        "the largest angle is {largest}, which leaves open whether they are radians or degrees; add ",
        Term::Setting("angle_unit", "radians".into()),
        " or ",
        Term::Setting("angle_unit", "degrees".into())
    );
    Err(text.error_at(at, problem))
}
