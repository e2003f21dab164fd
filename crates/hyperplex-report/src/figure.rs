//! A finished figure, and the formats it can be written in.

use std::collections::BTreeSet;
use std::path::Path;

use hyperplex::{Error, Progress, Result};
use serde::{Deserialize, Serialize};

use crate::draw::{Scene, pdf, png, svg};

/// A file format for figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// Vector graphics with editable text
    Svg,
    /// Vector graphics with the font embedded
    Pdf,
    /// An image of 300 dots per inch
    Png,
}

impl Format {
    pub(crate) const ALL: [Self; 3] = [Self::Svg, Self::Pdf, Self::Png];

    /// The ending of a file name, without its dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Pdf => "pdf",
            Self::Png => "png",
        }
    }

    /// The format that a file's name asks for.
    ///
    /// # Errors
    /// If the name has no ending of a format.
    pub fn of_path(path: &Path) -> Result<Self> {
        let ending = path.extension().unwrap_or_default();
        Self::ALL.into_iter().find(|format| ending.eq_ignore_ascii_case(format.extension())).ok_or_else(
            || {
                Error::Parameter(
                    format!("a figure's name must end in .svg, .pdf or .png, not {}", path.display()).into(),
                )
            },
        )
    }
}

/// One or more panels with a caption.
#[derive(Clone, Debug)]
pub struct Figure {
    pub(crate) name: String,
    pub(crate) caption: String,
    pub(crate) scene: Scene,
}

impl Figure {
    /// A name fit for a file, without an ending. That of a pair's figure starts with the pair's folder and `/`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the figure shows, in plain text.
    pub fn caption(&self) -> &str {
        &self.caption
    }

    /// The figure as an `<svg>` element, which is also a whole SVG file.
    pub fn svg(&self) -> String {
        svg::write(&self.scene, &self.caption)
    }

    /// The content of the figure's file.
    pub fn render(&self, format: Format) -> Vec<u8> {
        match format {
            Format::Svg => self.svg().into_bytes(),
            Format::Pdf => pdf::write(&self.scene, &self.caption),
            Format::Png => png::write(&self.scene),
        }
    }
}

/// Warns if these figures, in any of these formats, would show empty boxes for characters that no font has.
pub fn warn_of_missing_glyphs(figures: &[Figure], formats: &[Format], progress: &dyn Progress) {
    let drawn = figures.iter().filter(|_| formats.iter().any(|&format| format != Format::Svg));
    let missing: BTreeSet<char> = drawn.flat_map(|figure| figure.scene.missing_glyphs()).collect();
    if !missing.is_empty() {
        let examples: String = missing.iter().take(12).collect();
        progress.note(hyperplex::message!(
            "Warning: no font was found for some characters of the names, such as {examples:?}, so PDF and PNG figures \
             show boxes for them. For Chinese, Japanese or Korean, install a font such as Noto Sans CJK. For other \
             scripts use SVG figures or the page."
        ));
    }
}
