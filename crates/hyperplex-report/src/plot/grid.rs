//! Plots in rows and columns, with their frames aligned.

use super::Plot;
use super::panel::Margins;
use crate::Figure;
use crate::draw::Scene;

#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub(crate) columns: usize,
    /// The width and the height of each frame, in points.
    pub(crate) frame: [f32; 2],
}

impl Grid {
    /// Frames of which one fills a journal's column.
    pub(crate) const fn wide(columns: usize) -> Self {
        Self { columns, frame: [186.0, 128.0] }
    }

    pub(crate) const fn square(columns: usize, side: f32) -> Self {
        Self { columns, frame: [side; 2] }
    }

    /// There must be a plot.
    pub(crate) fn figure(
        self,
        name: impl Into<String>,
        caption: impl Into<String>,
        plots: &[Plot],
    ) -> Figure {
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
        Figure { name: name.into(), caption: caption.into(), scene }
    }
}
