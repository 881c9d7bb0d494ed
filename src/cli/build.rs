//! `plus4 build FILE -o OUT`: write a program in a form that real machines and emulators load.

use super::source::{self, SourceOptions};
use crate::formats::disk::{Disk, File, Format, Image, Kind, MAX_NAME, stored_name};
use crate::formats::notation;
use crate::host::{atomic, input};
use anyhow::{Context, Result, ensure};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// The drive would take these for part of a command or a pattern.
const RESERVED: &[u8] = b"*?,:=\"@$#\r\0";

#[derive(clap::Args)]
pub struct Options {
    /// A listing, .prg or .p00 file, or a .d64, .d81 or .t64 image
    file: PathBuf,
    /// The .prg, .d64 or .d81 to write. An image that exists keeps its other files
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// What to call the program on the disk [default: after FILE]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    source: SourceOptions,
}

pub fn run(options: Options) -> Result<ExitCode> {
    let output = &options.output;
    let format = input::disk_format(output);
    ensure!(
        format.is_some() || input::extension(output) == "prg",
        "cannot tell what to write to {output:?}; end its name in .prg, .d64 or .d81"
    );
    let prg = source::open(&options.file, &options.source)?.program.to_prg();
    match format {
        None => atomic::write(output, &prg)?,
        Some(format) => {
            let file = File::new(&name(&options)?, Kind::Program, &prg);
            add(output, format, &file).with_context(|| format!("cannot add to {output:?}"))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn add(path: &Path, format: Format, file: &File) -> Result<()> {
    let old = if path.is_file() { input::read(path)? } else { Vec::new() };
    let mut image = match old.is_empty() {
        true => Image::blank(format, &Disk { title: file.name.clone(), ..Disk::default() }),
        false => Image::new(old)?,
    };
    image.write(file)?;
    let others = image.disk()?.files.len() - 1;
    atomic::write(path, image.bytes())?;
    if others > 0 {
        let name = file.quoted_name();
        // With stderr closed there is nobody to tell.
        let _ = writeln!(io::stderr(), "wrote {name} to {path:?}; other files kept: {others}");
    }
    Ok(())
}

fn name(options: &Options) -> Result<Vec<u8>> {
    let Some(name) = &options.name else { return Ok(name_after(&options.file)) };
    let petscii = notation::to_petscii(&name.to_lowercase()).context("cannot read --name")?;
    let is_whole = !petscii.is_empty() && stored_name(&petscii) == petscii;
    ensure!(
        is_whole && !petscii.iter().any(|byte| RESERVED.contains(byte)),
        "--name needs 1 to {MAX_NAME} characters, and none of * ? , : = \" @ $ #"
    );
    Ok(petscii)
}

/// What to call the program from a file, on a disk.
pub fn name_after(file: &Path) -> Vec<u8> {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let plain = |c: char| if c.is_ascii_alphanumeric() || " .".contains(c) { c } else { '-' };
    stem.chars().map(|c| plain(c).to_ascii_uppercase() as u8).collect()
}
