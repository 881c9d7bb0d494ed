//! `plus4 build FILE -o OUT`: write a program in a form that real machines and emulators load.

use super::source::{self, SourceOptions};
use crate::formats::disk::{Disk, File, Format, Image, Kind, MAX_NAME, stored_name};
use crate::formats::notation;
use crate::host::{atomic, input, process::tell};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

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

pub fn run(options: Options) -> Result<()> {
    let output = &options.output;
    let format = input::disk_format(output);
    ensure!(
        format.is_some() || input::extension(output) == "prg",
        "cannot tell what to write to {output:?}; end its name in .prg, .d64 or .d81"
    );
    let prg = source::open(&options.file, &options.source)?.program.to_prg();
    let Some(format) = format else { return atomic::write(output, &prg) };
    let file = File::new(&name(&options)?, Kind::Program, &prg);
    add(&options, format, &file).with_context(|| format!("cannot add to {output:?}"))
}

fn add(options: &Options, format: Format, file: &File) -> Result<()> {
    let (path, name) = (&options.output, file.quoted_name());
    let old = if path.is_file() { input::read(path)? } else { Vec::new() };
    let mut image = match old.is_empty() {
        true => Image::blank(format, &Disk { title: file.name.clone(), ..Disk::default() }),
        false => Image::new(old)?,
    };
    let files = image.disk()?.files;
    let replaced = files.iter().find(|old| old.name == file.name);
    if let Some(old) = replaced {
        ensure!(!old.locked, "its {name} is locked; choose another --name");
        // Two sources whose names were cut short can end up with the same one.
        let stem = options.file.file_stem().unwrap_or_default();
        let is_certain = options.name.is_some() || stem.is_ascii() && stem.len() <= MAX_NAME;
        ensure!(
            is_certain || old.bytes == file.bytes,
            "its {name} may be another program; give --name, with that name to replace it"
        );
    }
    image.write(file)?;
    atomic::write(path, image.bytes())?;
    if !files.is_empty() {
        let (verb, others) =
            (replaced.map_or("added", |_| "replaced"), files.len() - replaced.iter().len());
        tell(&format!("{verb} {name} on {path:?}; other files kept: {others}"));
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
