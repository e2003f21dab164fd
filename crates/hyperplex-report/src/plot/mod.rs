//! Plots: marks in the coordinates of the data, with axes and a legend. [`Grid`] lays several out as a figure.
//!
//! An axis shows every finite value of the marks. An infinite value lies at the axis's end, and NaN is left out.

mod axis;
mod grid;
mod marks;
mod panel;
mod tail;

pub use axis::Axis;
pub use grid::Grid;
pub use marks::{Marker, Xy};

use marks::Mark;

use crate::draw::Paint;
use crate::draw::colour::{Colour, GREY, Ramp};

/// The paint of lines that only guide the eye.
pub const GUIDE: Paint = Paint::stroke(GREY, 0.7).dotted();

#[derive(Clone, Debug, Default)]
pub struct Plot {
    title: String,
    x: Axis,
    y: Axis,
    /// Whether the frame and the axes are left out.
    bare: bool,
    marks: Vec<Mark>,
    legend: Vec<(String, Key)>,
    colour_bar: Option<ColourScale>,
}

/// What stands before a name in the legend.
#[derive(Clone, Copy, Debug)]
pub enum Key {
    Line(Paint),
    Marker(Marker, Paint),
}

/// Colours for the values of a third variable.
#[derive(Clone, Debug)]
pub struct ColourScale {
    pub axis: Axis,
    pub ramp: Ramp,
    /// The values at the ramp's start, middle and end.
    pub stops: [f64; 3],
}

impl ColourScale {
    pub fn even(axis: Axis, ramp: Ramp, [low, high]: [f64; 2]) -> Self {
        Self { axis, ramp, stops: [low, low.midpoint(high), high] }
    }

    pub fn colour(&self, value: f64) -> Colour {
        let [low, middle, high] = self.stops;
        let half = if value < middle { middle - low } else { high - middle };
        self.ramp.at(0.5 + 0.5 * (value - middle) / half.max(f64::MIN_POSITIVE))
    }
}

/// The points with these coordinates.
pub fn points(x: &[f64], y: &[f64]) -> Vec<Xy> {
    x.iter().zip(y).map(|(&x, &y)| [x, y]).collect()
}

impl Plot {
    pub fn new(title: impl Into<String>, x: Axis, y: Axis) -> Self {
        Self { title: title.into(), x, y, ..Self::default() }
    }

    /// A square with no axes that holds the unit disk.
    pub fn bare(title: impl Into<String>) -> Self {
        let axis = Axis::linear("").including([-1.04, 1.04]).tight();
        Self { bare: true, ..Self::new(title, axis.clone(), axis) }
    }

    pub fn with_letter(self, letter: char) -> Self {
        Self { title: format!("({letter}) {}", self.title), ..self }
    }

    pub fn line(&mut self, points: Vec<Xy>, paint: Paint) {
        self.marks.push(Mark::Line(points, paint));
    }

    pub fn area(&mut self, corners: Vec<Xy>, paint: Paint) {
        self.marks.push(Mark::Area(corners, paint));
    }

    /// Shades the room between two curves.
    pub fn band(&mut self, x: &[f64], low: &[f64], high: &[f64], colour: Colour) {
        let outline = points(x, low).into_iter().chain(points(x, high).into_iter().rev());
        self.area(outline.collect(), Paint::fill(colour).faded(0.2));
    }

    pub fn marker(&mut self, at: Xy, marker: Marker, radius: f32, paint: Paint) {
        self.marks.push(Mark::Marker(at, marker, radius, paint));
    }

    pub fn markers(&mut self, points: &[Xy], marker: Marker, paint: Paint) {
        points.iter().for_each(|&at| self.marker(at, marker, marks::MARKER_RADIUS, paint));
    }

    /// Names a point.
    pub fn label(&mut self, at: Xy, text: impl Into<String>) {
        self.marks.push(Mark::Label(at, text.into()));
    }

    /// Writes on a point.
    pub fn note(&mut self, at: Xy, text: impl Into<String>) {
        self.marks.push(Mark::Note(at, text.into()));
    }

    pub fn horizontal(&mut self, y: f64, paint: Paint) {
        self.line(vec![[f64::NEG_INFINITY, y], [f64::INFINITY, y]], paint);
    }

    pub fn vertical(&mut self, x: f64, paint: Paint) {
        self.line(vec![[x, f64::NEG_INFINITY], [x, f64::INFINITY]], paint);
    }

    /// Draws y = x, and gives both axes the same range.
    pub fn diagonal(&mut self, paint: Paint) {
        self.marks.push(Mark::Diagonal(paint));
    }

    pub fn key(&mut self, name: impl Into<String>, key: Key) {
        self.legend.push((name.into(), key));
    }

    pub fn colour_bar(&mut self, scale: &ColourScale) {
        self.colour_bar = Some(scale.clone());
    }
}
