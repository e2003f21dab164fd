//! One plot on the sheet. Its title and legend stand above the frame, where they cover no data.

use std::borrow::Cow;

use super::axis::Scale;
use super::marks::{Frame, MARKER_RADIUS, Mark};
use super::tail::without_flat_tail;
use super::{ColourScale, Key, Plot};
use crate::draw::colour::INK;
use crate::draw::{Anchor, Paint, Point, Scene, font};

const TITLE_SIZE: f32 = 9.0;
const AXIS_SIZE: f32 = 8.5;
const SMALL_SIZE: f32 = 7.5;
const LEGEND_ROW: f32 = 10.5;
const KEY_WIDTH: f32 = 14.0;
const TICK: f32 = 3.0;
const RULE: Paint = Paint::stroke(INK, 0.6);
const FINE_RULE: Paint = Paint::stroke(INK, 0.4);

/// The room around a frame.
#[derive(Clone, Copy)]
pub(super) struct Margins {
    pub(super) left: f32,
    pub(super) right: f32,
    pub(super) top: f32,
    pub(super) bottom: f32,
}

impl Plot {
    pub(super) fn margins(&self, width: f32) -> Margins {
        Margins {
            left: if self.bare { 6.0 } else { 46.0 },
            right: if self.colour_bar.is_some() { 56.0 } else { 10.0 },
            top: 20.0 + self.legend_height(width),
            bottom: if self.bare { 4.0 } else { 33.0 },
        }
    }

    pub(super) fn legend_height(&self, width: f32) -> f32 {
        self.legend_places(width).last().map_or(0.0, |&(row, _)| LEGEND_ROW * (row + 1) as f32)
    }

    /// The row and the indent of each entry of the legend.
    fn legend_places(&self, width: f32) -> Vec<(usize, f32)> {
        let (mut row, mut indent) = (0, 0.0);
        let place = |(name, _): &(String, Key)| {
            let needed = KEY_WIDTH + 3.0 + font::width(name, SMALL_SIZE);
            if indent > 0.0 && indent + needed > width {
                (row, indent) = (row + 1, 0.0);
            }
            let place = (row, indent);
            indent += needed + 8.0;
            place
        };
        self.legend.iter().map(place).collect()
    }

    /// Draws the plot with its frame at `corner`, and its title `header` above that.
    pub(super) fn draw(&self, scene: &mut Scene, corner: Point, size: [f32; 2], header: f32) {
        let marks =
            if self.x.until_flat { without_flat_tail(&self.marks, &self.y) } else { Cow::from(&self.marks) };
        let points = || marks.iter().flat_map(Mark::points);
        let is_square = self.marks.iter().any(|mark| matches!(mark, Mark::Diagonal(_)));
        let values = |axis: usize| {
            let known = points().filter(|point| !point.iter().any(|value| value.is_nan()));
            known.flat_map(move |point| if is_square { &point[..] } else { &point[axis..=axis] }).copied()
        };
        let frame = Frame { corner, size, scales: [self.x.fit(values(0)), self.y.fit(values(1))] };
        frame.draw(&marks, scene);
        if !points().any(|point| point.iter().all(|value| value.is_finite())) {
            scene.text("no data", frame.at_share([0.5, 0.5]), AXIS_SIZE, Anchor::Middle);
        }
        if !self.bare {
            self.draw_axes(scene, &frame);
        }
        if let Some(scale) = &self.colour_bar {
            draw_colour_bar(scene, scale, frame.at_share([1.0, 1.0]), size[1]);
        }
        let [left, top] = [corner[0], corner[1] - header];
        let title = font::shortened(&self.title, TITLE_SIZE, size[0] + 10.0);
        scene.text(&title, [left, top + 14.0], TITLE_SIZE, Anchor::Start);
        self.draw_legend(scene, [left, top + 22.5], size[0]);
    }

    fn draw_axes(&self, scene: &mut Scene, frame: &Frame) {
        let ([left, top], [right, bottom]) = (frame.corner, frame.at_share([1.0, 0.0]));
        scene.rectangle([left, top], [right, bottom], RULE);
        for (share, label) in frame.scales[0].ticks((frame.size[0] / 26.0) as usize) {
            let [x, y] = frame.at_share([share, 0.0]);
            scene.line([x, y], [x, y + TICK], RULE);
            scene.text(&label, [x, y + 11.5], SMALL_SIZE, Anchor::Middle);
        }
        for [x, y] in frame.scales[0].minor_ticks().into_iter().map(|share| frame.at_share([share, 0.0])) {
            scene.line([x, y], [x, y + TICK / 2.0], FINE_RULE);
        }
        for [x, y] in frame.scales[1].minor_ticks().into_iter().map(|share| frame.at_share([0.0, share])) {
            scene.line([x, y], [x - TICK / 2.0, y], FINE_RULE);
        }
        let widest = draw_vertical_ticks(scene, &frame.scales[1], [left, bottom], frame.size[1], -1.0);
        let [x_label, y_label] = [(&self.x, frame.size[0]), (&self.y, frame.size[1])]
            .map(|(axis, length)| font::shortened(&axis.label, AXIS_SIZE, length + 30.0));
        scene.text(&x_label, [left.midpoint(right), bottom + 24.0], AXIS_SIZE, Anchor::Middle);
        scene.upright_text(&y_label, [left - (widest + 11.0).min(38.0), top.midpoint(bottom)], AXIS_SIZE);
    }

    pub(super) fn draw_legend(&self, scene: &mut Scene, [left, top]: Point, width: f32) {
        for ((name, key), (row, indent)) in self.legend.iter().zip(self.legend_places(width)) {
            let [x, y] = [left + indent, top + LEGEND_ROW * row as f32];
            match *key {
                Key::Line(paint) => scene.line([x, y], [x + KEY_WIDTH, y], paint),
                Key::Marker(marker, paint) => {
                    scene.shape(marker.shape([x + KEY_WIDTH - 4.0, y], MARKER_RADIUS), paint)
                }
            }
            let name = font::shortened(name, SMALL_SIZE, width - KEY_WIDTH);
            scene.text(&name, [x + KEY_WIDTH + 3.0, y + 2.6], SMALL_SIZE, Anchor::Start);
        }
    }
}

/// Draws ticks up from `foot`, on the left for `side` −1 and on the right for 1. Returns the widest label's width.
fn draw_vertical_ticks(scene: &mut Scene, scale: &Scale, foot: Point, height: f32, side: f32) -> f32 {
    let anchor = if side < 0.0 { Anchor::End } else { Anchor::Start };
    let draw = |(share, label): (f32, String)| {
        let [x, y] = [foot[0], foot[1] - share * height];
        scene.line([x, y], [x + side * TICK, y], RULE);
        scene.text(&label, [x + side * (TICK + 2.0), y + 2.6], SMALL_SIZE, anchor);
        font::width(&label, SMALL_SIZE)
    };
    scale.ticks((height / 19.0).min(7.0) as usize).into_iter().map(draw).fold(0.0, f32::max)
}

fn draw_colour_bar(scene: &mut Scene, colours: &ColourScale, [frame_right, top]: Point, height: f32) {
    const STRIPES: usize = 160;
    let scale = colours.axis.clone().tight().fit(colours.stops.into_iter());
    let ([low, high], left, right, bottom) =
        (scale.ends(), frame_right + 6.0, frame_right + 13.0, top + height);
    // Each stripe runs on under the next, so that no seam shows between them.
    for stripe in 0..STRIPES {
        let share = stripe as f64 / STRIPES as f64;
        let paint = Paint::fill(colours.colour(low + (high - low) * (share + 0.5 / STRIPES as f64)));
        scene.rectangle([left, top], [right, bottom - height * share as f32], paint);
    }
    scene.rectangle([left, top], [right, bottom], RULE);
    let widest = draw_vertical_ticks(scene, &scale, [right, bottom], height, 1.0);
    scene.upright_text(&colours.axis.label, [right + widest + 15.0, top.midpoint(bottom)], AXIS_SIZE);
}
