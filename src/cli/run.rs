//! `plus4 [FILE]`: run a program, or sit at the prompt.

use anyhow::{Result, bail};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Options {
    /// The program to run; without one, plus4 opens at the READY prompt
    file: Option<PathBuf>,
}

pub fn run(options: Options) -> Result<ExitCode> {
    bail!("nothing can run {:?} yet", options.file)
}
