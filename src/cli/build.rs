//! `plus4 build FILE -o OUT`: write a program for a real machine, an emulator or a browser.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::setup::MachineOptions;
use super::source::{self, Source, SourceOptions};
use crate::formats::disk::{Disk, File, Format, Image, Kind, MAX_NAME, stored_name};
use crate::formats::{Program, notation, program};
use crate::host::{atomic, input, process::tell};
use crate::play::games;
use crate::tools::page::{Game, built};
use crate::tools::{check, pack};

/// The drive would take these for part of a command or a pattern.
const RESERVED: &[u8] = b"*?,:=\"@$#\r\0";

#[derive(clap::Args)]
pub struct Options {
    /// A .p4b source, a listing, a .prg or .p00 file, or a .d64, .d81 or .t64 image
    file: PathBuf,
    /// The .prg, .d64, .d81 or .html to write. An image that exists keeps its other files
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// What to call the program on the disk [default: after FILE]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    page: PageOptions,
    #[command(flatten)]
    source: SourceOptions,
    #[command(flatten)]
    machine: MachineOptions,
}

#[derive(clap::Args)]
pub struct PageOptions {
    /// The web page's title [default: after FILE]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// What the web page says of the controls [default: what the program reads]
    #[arg(long, value_name = "TEXT")]
    controls: Option<String>,
}

impl PageOptions {
    /// The title and the controls. A built-in game has its own.
    pub fn words(&self, file: &Path, source: &Source) -> (String, Option<&str>) {
        let game = games::recognise(&source.program);
        let title = self.title.as_deref().or(game.map(|game| game.title));
        let controls = self.controls.as_deref().or(game.map(|game| game.controls));
        (title.map_or_else(|| stem(file), String::from), controls)
    }
}

pub fn run(options: Options) -> Result<()> {
    let output = &options.output;
    let ending = input::extension(output);
    let is_page = ["html", "htm"].contains(&ending.as_str());
    ensure!(
        is_page || ending == "prg" || input::disk_format(output).is_some(),
        "cannot tell what to write to {output:?}; end its name in .prg, .d64, .d81 or .html"
    );
    let source = source::open(&options.file, &options.source)?;
    for warning in program::overlong_lines(&source.program) {
        tell(&warning.render(&source.name));
    }
    match is_page {
        true => write_page(&options, &source),
        false => write(&source.program, &options.file, options.name.as_deref(), output),
    }
}

/// Writes a .prg file, or adds to an image. There the program is called `name`, or after `file`.
pub fn write(program: &Program, file: &Path, name: Option<&str>, output: &Path) -> Result<()> {
    let prg = program.to_prg();
    let Some(format) = input::disk_format(output) else { return atomic::write(output, &prg) };
    // Two sources whose names were cut short can end up with the same one.
    let stem = stem(file);
    let is_certain = name.is_some() || stem.is_ascii() && stem.len() <= MAX_NAME;
    let name = name.map_or_else(|| Ok(pack::disk_name(&stem)), given_name)?;
    add(output, format, &File::new(&name, Kind::Program, &prg), is_certain)
        .with_context(|| format!("cannot add to {output:?}"))
}

fn write_page(options: &Options, source: &Source) -> Result<()> {
    let output = &options.output;
    let is_input = same_file::is_same_file(&options.file, output).unwrap_or(false);
    ensure!(!is_input, "{output:?} is the program itself; give the page another name");
    let (title, controls) = options.page.words(&options.file, source);
    let listing = &check::typed(&source.program, source.listing.as_ref());
    let game = Game {
        title: &title,
        controls,
        listing,
        map: &source.map,
        category: pack::category_of(listing, &source.map),
        machine: &options.machine.machine(Some(source))?,
    };
    atomic::write(output, game.page(&built::player()).as_bytes())
}

fn add(path: &Path, format: Format, file: &File, is_certain: bool) -> Result<()> {
    let name = file.quoted_name();
    let old = if path.is_file() { input::read(path)? } else { Vec::new() };
    let mut image = match old.is_empty() {
        true => Image::blank(format, &Disk { title: file.name.clone(), ..Disk::default() }),
        false => Image::new(old)?,
    };
    let files = image.disk()?.files;
    let replaced = files.iter().find(|old| old.name == file.name);
    if let Some(old) = replaced {
        ensure!(!old.locked, "its {name} is locked; choose another --name");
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

fn given_name(name: &str) -> Result<Vec<u8>> {
    let petscii = notation::to_petscii(&name.to_lowercase()).context("cannot read --name")?;
    let is_whole = !petscii.is_empty() && stored_name(&petscii) == petscii;
    ensure!(
        is_whole && !petscii.iter().any(|byte| RESERVED.contains(byte)),
        "--name needs 1 to {MAX_NAME} characters, and none of * ? , : = \" @ $ #"
    );
    Ok(petscii)
}

pub fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into()
}
