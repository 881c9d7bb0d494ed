//! `plus4 expand FILE`: turn a listing or a program file into a readable source.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::output::print;
use super::source::{self, Source, SourceOptions};
use crate::host::input::extension;
use crate::host::{atomic, process::tell};
use crate::tools::expand::{self, Expanded};
use crate::tools::source::Opened;

#[derive(clap::Args)]
pub struct Options {
    /// A listing, .prg or .p00 file, or a .d64, .d81 or .t64 image
    file: PathBuf,
    /// The .p4b to write [default: print the source]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Replace OUT if it exists
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    source: SourceOptions,
}

pub fn run(options: Options) -> Result<ExitCode> {
    if let Some(output) = &options.output {
        let is_source = extension(output) == "p4b" || atomic::is_stdout(output);
        ensure!(is_source, "plus4 knows a source by its ending; end {output:?} in .p4b");
        super::crunch::spare(output, [&options.file])?;
        // A source is the one file that cannot be made again.
        ensure!(
            options.force || atomic::is_stdout(output) || !output.is_file(),
            "{output:?} exists; write to another file, or add --force to replace it"
        );
    }
    let Source { program, listing, map, notes, name, disk } =
        source::open(&options.file, &options.source)?;
    let expanded = expand::expanded(&Opened { program, listing, map, notes, disk });
    let Expanded { text, obstacle } =
        expanded.map_err(|problems| source::refusals(&name, &problems))?;
    if let Some(obstacle) = obstacle {
        tell(&format!(
            "{name} is kept in verbatim rows, with its readable form as comments, because {obstacle}"
        ));
    }
    match &options.output {
        Some(output) => atomic::write(output, text.as_bytes())?,
        None => print(&text)?,
    }
    Ok(ExitCode::SUCCESS)
}
