//! Groups of options that several commands take, and printing.

mod input;
mod output;
mod shapes;
mod terminal;

pub use input::{Mapped, Maps, Network, Nothing, Source};
pub use output::{FileArguments, FolderArguments, Force, Output, TableArguments, is_same_file};
pub use shapes::{ToBoth, ToFolder, ToTable};
pub use terminal::aligned;
