//! What a plot holds, and how each kind of mark is drawn.

use std::f32::consts::TAU;

use super::axis::Scale;
use crate::draw::colour::GREY;
use crate::draw::{Anchor, Paint, Point, Scene, Shape, font};

/// A point in the coordinates of the data.
pub type Xy = [f64; 2];

pub(super) const MARKER_RADIUS: f32 = 2.3;
const LABEL_SIZE: f32 = 6.5;

/// A curve's points that are nearer than this to the one before are left out.
const FINEST_STEP: f32 = 0.7;

#[derive(Clone, Debug)]
pub(super) enum Mark {
    Line(Vec<Xy>, Paint),
    Area(Vec<Xy>, Paint),
    Marker(Xy, Marker, f32, Paint),
    Label(Xy, String),
    Note(Xy, String),
    Diagonal(Paint),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marker {
    Circle,
    Square,
    Triangle,
    Diamond,
    Wedge,
    Cross,
    /// A regular polygon of so many corners, turned by so many quarters of a turn.
    Regular(u8, u8),
    /// A star of so many points.
    Star(u8),
}

impl Marker {
    /// The marker of a category. The markers repeat, out of step with the colours.
    pub fn category(index: usize) -> Self {
        use Marker::{Circle, Diamond, Regular, Square, Star, Triangle, Wedge};
        let rarer =
            [Star(5), Regular(3, 1), Regular(5, 0), Regular(3, 3), Star(4), Regular(6, 0), Star(6), Star(3)];
        let markers = [&[Circle, Square, Triangle, Diamond, Wedge][..], &rarer].concat();
        markers[index % markers.len()]
    }

    pub(super) fn shape(self, [x, y]: Point, radius: f32) -> Shape {
        let around = |count: u8, quarters: u8, reaches: [f32; 2]| {
            let corner = |index: u8| {
                let angle = TAU * (f32::from(index) / f32::from(count) + f32::from(quarters) / 4.0);
                let reach = radius * reaches[usize::from(index % 2)];
                [x + reach * angle.sin(), y - reach * angle.cos()]
            };
            Shape::Polygon((0..count).map(corner).collect())
        };
        let corners: &[Point] = match self {
            Self::Regular(count, quarters) => {
                return around(count, quarters, [0.9 + 1.3 / f32::from(count); 2]);
            }
            Self::Star(points) => return around(2 * points, 0, [1.55, 0.65]),
            Self::Circle => return Shape::Circle([x, y], radius),
            Self::Square => &[[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
            Self::Triangle => &[[0.0, -1.3], [1.15, 0.8], [-1.15, 0.8]],
            Self::Diamond => &[[0.0, -1.3], [1.15, 0.0], [0.0, 1.3], [-1.15, 0.0]],
            Self::Wedge => &[[0.0, 1.3], [1.15, -0.8], [-1.15, -0.8]],
            Self::Cross => &[[-1.0, -1.0], [1.0, 1.0], [0.0, 0.0], [1.0, -1.0], [-1.0, 1.0], [0.0, 0.0]],
        };
        Shape::Polygon(corners.iter().map(|[u, v]| [x + radius * u, y + radius * v]).collect())
    }
}

impl Mark {
    pub(super) fn points(&self) -> &[Xy] {
        match self {
            Self::Line(points, _) | Self::Area(points, _) => points,
            Self::Marker(at, ..) | Self::Label(at, _) | Self::Note(at, _) => std::slice::from_ref(at),
            Self::Diagonal(_) => &[],
        }
    }
}

/// The rectangle of a plot on the sheet, with its scales.
pub(super) struct Frame {
    pub(super) corner: Point,
    pub(super) size: [f32; 2],
    pub(super) scales: [Scale; 2],
}

impl Frame {
    /// The point at these shares of the width and the height, from the bottom left.
    pub(super) fn at_share(&self, [across, up]: [f32; 2]) -> Point {
        [self.corner[0] + across * self.size[0], self.corner[1] + (1.0 - up) * self.size[1]]
    }

    fn locate(&self, [x, y]: Xy) -> Option<Point> {
        let shares = [self.scales[0].place(x), self.scales[1].place(y)];
        (!shares.iter().any(|share| share.is_nan())).then(|| self.at_share(shares))
    }

    fn path(&self, points: &[Xy]) -> Option<Vec<Point>> {
        let mut path: Vec<Point> = points.iter().filter_map(|&point| self.locate(point)).collect();
        let last = *path.last()?;
        path.dedup_by(|next, kept| (next[0] - kept[0]).abs().max((next[1] - kept[1]).abs()) < FINEST_STEP);
        if path.last() != Some(&last) {
            path.push(last);
        }
        (path.len() > 1).then_some(path)
    }

    pub(super) fn draw(&self, marks: &[Mark], scene: &mut Scene) {
        let mut draw = |mark: &Mark| {
            match *mark {
                Mark::Line(ref points, paint) => scene.shape(Shape::Line(self.path(points)?), paint),
                Mark::Area(ref points, paint) => scene.shape(Shape::Polygon(self.path(points)?), paint),
                Mark::Marker(at, kind, radius, paint) => {
                    scene.shape(kind.shape(self.locate(at)?, radius), paint)
                }
                Mark::Diagonal(paint) => scene.line(self.at_share([0.0; 2]), self.at_share([1.0; 2]), paint),
                Mark::Note(at, ref text) => {
                    let [x, y] = self.locate(at)?;
                    scene.text(text, [x, y + 3.0], 9.0, Anchor::Middle);
                }
                Mark::Label(..) => {}
            }
            Some(())
        };
        marks.iter().for_each(|mark| _ = draw(mark));
        self.draw_labels(marks, scene);
    }

    /// Puts each label as near to its point as it can stand without covering another label or labelled point. A line
    /// leads to one that is far.
    fn draw_labels(&self, marks: &[Mark], scene: &mut Scene) {
        const GAP: f32 = 5.0;
        const DIRECTIONS: [Point; 8] = [
            [1.0, 0.0],
            [-1.0, 0.0],
            [0.0, -1.0],
            [0.0, 1.0],
            [0.7, -0.7],
            [-0.7, -0.7],
            [0.7, 0.7],
            [-0.7, 0.7],
        ];
        let placed = |mark: &Mark| {
            let Mark::Label(at, text) = mark else { return None };
            Some((self.locate(*at)?, font::shortened(text, LABEL_SIZE, 70.0)))
        };
        let labels: Vec<(Point, String)> = marks.iter().filter_map(placed).collect();
        let mut taken: Vec<[Point; 2]> =
            labels.iter().map(|&([x, y], _)| [[x - 3.0, y - 3.0], [x + 3.0, y + 3.0]]).collect();
        let [start, end] = [[0.0, 1.0], [1.0, 0.0]].map(|corner| self.at_share(corner));
        for ([x, y], text) in labels {
            let (width, height) = (font::width(&text, LABEL_SIZE), LABEL_SIZE);
            let room = |(reach, [across, down]): (f32, Point)| {
                let side = |direction: f32| if direction == 0.0 { 0.5 } else { f32::from(direction < 0.0) };
                let near = [x + reach * across, y + reach * down];
                let from = [near[0] - width * side(across), near[1] - height * side(down)];
                (reach, near, [from, [from[0] + width, from[1] + height]])
            };
            let is_free = |[from, to]: &[Point; 2]| {
                let overlaps =
                    |other: &[Point; 2]| (0..2).all(|i| from[i] < other[1][i] && other[0][i] < to[i]);
                (0..2).all(|i| start[i] <= from[i] && to[i] <= end[i]) && !taken.iter().any(overlaps)
            };
            let reaches = (0..)
                .map(|step| GAP + 3.0 * step as f32)
                .take_while(|&reach| reach < self.size[0] + self.size[1]);
            let mut rooms =
                reaches.flat_map(|reach| DIRECTIONS.map(|direction| (reach, direction))).map(room);
            let (reach, near, room) =
                rooms.find(|it| is_free(&it.2)).unwrap_or_else(|| room((GAP, DIRECTIONS[0])));
            if reach > GAP {
                scene.line([x, y], near, Paint::stroke(GREY, 0.3));
            }
            scene.text(&text, [room[0][0], room[1][1] - 1.0], LABEL_SIZE, Anchor::Start);
            taken.push(room);
        }
    }
}
