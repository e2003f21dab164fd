//! Figs. 2(a) and 2(e) to 2(h): colour maps over both layers' β.

use std::collections::BTreeMap;

use hyperplex::mutual::theory::Region;

use super::coupling_colours;
use crate::drawing::*;

/// A square grid of cells, of which a table gives those with β₁ ≥ β₂. The others mirror them.
struct Plane {
    step: f64,
    /// The table's row for each cell.
    cells: BTreeMap<[i64; 2], usize>,
}

impl Plane {
    fn of(rows: &Rows) -> Self {
        let points = rows.points("beta1", "beta2");
        let step = extent(points.iter().map(|point| point[0]).filter(|&beta| beta > 0.0))[0];
        let cells = points.iter().enumerate().flat_map(|(row, point)| {
            let [across, up] = point.map(|beta| (beta / step).round() as i64);
            [([across, up], row), ([up, across], row)]
        });
        Self { step, cells: cells.collect() }
    }

    /// The point at an offset, in cells, from a cell's centre.
    fn at(&self, cell: [i64; 2], offset: Xy) -> Xy {
        [0, 1].map(|axis| (cell[axis] as f64 + offset[axis]) * self.step)
    }

    fn plot(&self, title: &str, colour: impl Fn(usize) -> Colour) -> Plot {
        let mut plot = Plot::new(title, Axis::linear("β₁").tight(), Axis::linear("β₂").tight());
        for (&cell, &row) in &self.cells {
            let corners =
                [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(|offset| self.at(cell, offset));
            // The outline hides the seams that viewers show between cells.
            plot.area(corners.into(), Paint::fill(colour(row)).outlined(colour(row), 0.4));
        }
        plot
    }

    /// The cells' values, interpolated linearly along both axes.
    fn interpolated(&self, point: Xy, value: impl Fn(usize) -> f64) -> f64 {
        let place = point.map(|beta| beta / self.step);
        let share = |corner: [f64; 2]| {
            let cell = [0, 1].map(|axis| place[axis].floor() + corner[axis]);
            let weight: f64 = (0..2).map(|axis| 1.0 - (place[axis] - cell[axis]).abs()).product();
            self.cells.get(&cell.map(|index| index as i64)).map_or(0.0, |&row| weight * value(row))
        };
        [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]].into_iter().map(share).sum()
    }

    /// The pieces of the borders between classes, one for each small square that a border crosses (marching squares).
    fn borders<T: PartialEq>(&self, class: impl Fn(Xy) -> T) -> Vec<[Xy; 2]> {
        const SQUARES: u32 = 37;
        let end = self.cells.keys().last().map_or(0.0, |&cell| self.at(cell, [0.0; 2])[0]);
        let crossing = |[mut from, mut to]: [Xy; 2]| {
            let start = class(from);
            (start != class(to)).then(|| {
                for _ in 0..10 {
                    let middle = between([from, to], 0.5);
                    *(if class(middle) == start { &mut from } else { &mut to }) = middle;
                }
                from
            })
        };
        let piece = |square: u32| {
            let [x, y] = [square % SQUARES, square / SQUARES];
            let corners = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]]
                .map(|corner| corner.map(|index| end * f64::from(index) / f64::from(SQUARES)));
            let mut crossings = (0..4).filter_map(|side| crossing([corners[side], corners[(side + 1) % 4]]));
            Some([crossings.next()?, crossings.next()?])
        };
        (0..SQUARES * SQUARES).filter_map(piece).collect()
    }
}

fn between([from, to]: [Xy; 2], share: f64) -> Xy {
    [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))
}

pub(super) fn exponents(panels: &[Panel]) -> Option<Figure> {
    let rows = Panel::rows(panels, "fig2a")?;
    let (plane, exponents) = (Plane::of(&rows), rows.numbers("sigma_c"));
    let lowest = extent(exponents.iter().copied())[0];
    let colours = ColourScale::even(Axis::linear("exponent σ of the clustering"), HEAT, [lowest, 0.0]);
    let mut plot = plane.plot("(a)", |row| colours.colour(exponents[row]));
    plot.colour_bar(&colours);
    for piece in plane.borders(Region::of) {
        plot.line([0.15, 0.85].map(|share| between(piece, share)).into(), Paint::stroke(INK, 0.9));
    }
    for (region, rows) in rows.groups("region") {
        // The name stands on the region's point that is nearest to all its others.
        let points = rows.points("beta1", "beta2");
        let spread = |[x, y]: Xy| {
            points.iter().map(|other| ((other[0] - x).powi(2) + (other[1] - y).powi(2)).sqrt()).sum::<f64>()
        };
        plot.note(points.iter().copied().min_by(|&a, &b| spread(a).total_cmp(&spread(b)))?, region);
    }
    let caption = "Fig. 2(a). The exponent σ with which the mutual clustering scales with N, for fully correlated layers \
                   and equal hidden degrees. Dashed lines part the five regions, as power counting gives them.";
    Some(Grid::square(1, 170.0).figure("fig2a", caption, &[plot]))
}

pub(super) fn effective_couplings(panels: &[Panel]) -> Vec<Figure> {
    let figure = |(letter, model): (char, &str)| {
        let (name, colours) = (format!("fig2{letter}"), coupling_colours());
        let rows = Panel::rows(panels, &name)?;
        let [estimates, no_geometry, bounded] =
            ["mutual_beta", "no_geometry", "lower_bound"].map(|name| rows.numbers(name));
        let beta = |row: usize| match estimates[row] {
            estimate if !estimate.is_nan() => Some(estimate),
            _ => (bounded[row] > no_geometry[row]).then_some(f64::INFINITY),
        };
        let plane = Plane::of(&rows);
        let mut plot = plane
            .plot(&format!("({letter}) {model}"), |row| beta(row).map_or(PALE, |beta| colours.colour(beta)));
        plot.colour_bar(&colours);
        let capped = |row: usize| beta(row).unwrap_or(0.0).min(colours.stops[2]);
        for piece in plane.borders(|point| plane.interpolated(point, capped) > 1.0) {
            plot.marker(between(piece, 0.5), Marker::Circle, 0.7, Paint::fill(INK));
        }
        let caption = format!(
            "Fig. 2({letter}). The β of the mutual graph against those of its layers, for {model}. The dotted line is \
             the transition at 1. In grey cells no geometry was detected."
        );
        Some(Grid::square(1, 170.0).figure(name, caption, &[plot]))
    };
    let models = [('e', "equal κ"), ('f', "γ = 2.5"), ('g', "equal κ, g = 0.5"), ('h', "γ = 2.5, ν = 0.5")];
    models.into_iter().filter_map(figure).collect()
}
