//! Plots in rows and columns, with their frames aligned.

use std::borrow::Cow;

use super::Plot;
use super::panel::Margins;
use crate::Figure;
use crate::draw::Scene;

#[derive(Clone, Copy)]
pub struct Grid {
    columns: usize,
    /// The width and the height of each frame, in points.
    frame: [f32; 2],
    /// Whether the longest legend serves all plots, below them.
    one_legend: bool,
}

impl Grid {
    pub const fn new(columns: usize, frame: [f32; 2]) -> Self {
        Self { columns, frame, one_legend: false }
    }

    /// Frames of which one fills a journal's column.
    pub const fn wide(columns: usize) -> Self {
        Self::new(columns, [186.0, 128.0])
    }

    pub const fn square(columns: usize, side: f32) -> Self {
        Self::new(columns, [side; 2])
    }

    pub const fn with_one_legend(self) -> Self {
        Self { one_legend: true, ..self }
    }

    /// There must be a plot.
    pub fn figure(self, name: impl Into<String>, caption: impl Into<String>, plots: &[Plot]) -> Figure {
        let (mut plots, mut shared) = (Cow::from(plots), Plot::default());
        if self.one_legend {
            let legends = plots.to_mut().iter_mut().map(|plot| std::mem::take(&mut plot.legend));
            shared.legend = legends.max_by_key(Vec::len).unwrap_or_default();
        }
        let margins: Vec<Margins> = plots.iter().map(|plot| plot.margins(self.frame[0])).collect();
        let in_column = |column: usize, side: fn(&Margins) -> f32| {
            margins[column..].iter().step_by(self.columns).map(side).fold(0.0, f32::max)
        };
        let mut scene = Scene::default();
        for (plots, row) in plots.chunks(self.columns).zip(margins.chunks(self.columns)) {
            let in_row = |side: fn(&Margins) -> f32| row.iter().map(side).fold(0.0, f32::max);
            let header = in_row(|margins| margins.top);
            let (mut x, y) = (0.0, scene.size[1] + header);
            for (column, plot) in plots.iter().enumerate() {
                x += in_column(column, |margins| margins.left);
                plot.draw(&mut scene, [x, y], self.frame, header);
                x += self.frame[0] + in_column(column, |margins| margins.right);
            }
            scene.size = [scene.size[0].max(x), y + self.frame[1] + in_row(|margins| margins.bottom)];
        }
        let [width, height] = scene.size;
        shared.draw_legend(&mut scene, [margins[0].left, height + 5.0], width - margins[0].left);
        scene.size[1] +=
            shared.legend_height(width - margins[0].left) + if self.one_legend { 3.0 } else { 0.0 };
        Figure { name: name.into(), caption: caption.into(), scene }
    }
}
