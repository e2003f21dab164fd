//! Which layers resemble which, as a matrix.

use hyperplex::resemblance::Resemblance;

use super::titles::layer_title;
use crate::Figure;
use crate::draw::colour::{PALE, SHADES};
use crate::draw::{Anchor, Paint, Scene, font};

const TEXT_SIZE: f32 = 7.5;
const LONGEST_NAME: f32 = 130.0;
/// The width of the matrix, unless its cells would then be too small for their numbers.
const WIDTH: f32 = 260.0;
const CELL_SIZES: [f32; 2] = [17.0, 34.0];

pub(crate) fn resemblance_figure(found: &Resemblance) -> Figure {
    let names: Vec<String> =
        found.names.iter().map(|name| font::shortened(&layer_title(name), TEXT_SIZE, LONGEST_NAME)).collect();
    let margin = names.iter().map(|name| font::width(name, TEXT_SIZE)).fold(0.0, f32::max) + 8.0;
    let cell = (WIDTH / names.len() as f32).clamp(CELL_SIZES[0], CELL_SIZES[1]);
    let (mut scene, start) = (Scene::default(), |index: usize| margin + cell * index as f32);
    for (row, (name, values)) in names.iter().zip(&found.values).enumerate() {
        let middle = start(row) + cell / 2.0 + 2.6;
        scene.text(name, [margin - 4.0, middle], TEXT_SIZE, Anchor::End);
        scene.upright_text(name, [middle, margin - 4.0 - font::width(name, TEXT_SIZE) / 2.0], TEXT_SIZE);
        for (column, value) in values.iter().enumerate() {
            let [from, to] = [0, 1].map(|step| [start(column + step), start(row + step)]);
            let shade = SHADES.at(value.unwrap_or(0.0).clamp(0.0, 1.0));
            scene.rectangle(from, to, Paint::fill(shade).outlined(PALE, 0.3));
            let text = value.map_or("–".into(), |value| format!("{:.0}", (100.0 * value).round() + 0.0));
            scene.text(&text, [from[0] + cell / 2.0, middle], TEXT_SIZE, Anchor::Middle);
        }
    }
    scene.size = [start(names.len()) + 4.0; 2];
    let others = match found.other_layers {
        0 => String::new(),
        count => format!(" These are the layers with the most links; {count} more are left out."),
    };
    let caption = format!(
        "Which layers resemble which, in percent: how well each layer's order of the nodes suits the other's hidden links, \
         relative to its own. 100 is as alike as two samples of one network, and 0 is unrelated. A dash marks layers that \
         share too few nodes, or show too little geometry on them.{others}"
    );
    Figure { name: "resemblance".into(), caption, scene }
}
