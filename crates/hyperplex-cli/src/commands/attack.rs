use hyperplex::{Error, Result};

use crate::context::Context;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: Arguments, _context: &Context) -> Result<()> {
    Err(Error::Unsuitable("this command is not written yet".into()))
}
