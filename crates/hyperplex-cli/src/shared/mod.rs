//! Groups of options that several commands take, and printing.

mod input;
mod output;
mod second_output;
mod terminal;

pub use input::{CoordsArguments, InputArguments};
pub use output::{FileArguments, FolderArguments, TableArguments, print};
pub use terminal::aligned;
