//! `plus4 [FILE]`: run a program, or sit at the prompt.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};

use super::disk::DiskOptions;
use super::headless::{self, HeadlessOptions};
use super::setup::{self, MachineOptions};
use super::source::{self, SourceOptions};

#[derive(clap::Args)]
pub struct Options {
    /// The program to run; without one, plus4 opens at the READY prompt
    file: Option<PathBuf>,
    /// An input script, with events such as `frame 50 joy1 fire` or `idle type run{return}`
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    #[command(flatten)]
    disk: DiskOptions,
    #[command(flatten)]
    source: SourceOptions,
    #[command(flatten)]
    machine: MachineOptions,
    #[command(flatten)]
    headless: HeadlessOptions,
}

pub fn run(options: Options) -> Result<ExitCode> {
    let source = options.file.as_ref().map(|file| source::open(file, &options.source));
    let source = source.transpose()?;
    let events = options.input.as_deref().map(setup::read_script).transpose()?.unwrap_or_default();
    let mut machine = options.machine.machine(source.as_ref())?;
    let program = options.file.as_deref().zip(source.as_ref());
    let mut keeper = options.disk.insert(&mut machine, program, !options.headless.headless)?;
    if !options.headless.headless {
        bail!("this build has no window; add --headless");
    }
    headless::run(&options.headless, &mut machine, events, &mut keeper)
}
