//! Opens the program that a command is given: a listing, a program file, or one from an image.

use super::{games, output::shown};
use crate::formats::disk::{Disk, File, Image, Kind};
use crate::formats::listing::{self, Case, ColourNames};
use crate::formats::{Diagnostic, Listing, Program, ReadError, archive, notation};
use crate::host::input::{self, extension};
use crate::host::process::tell;
use anyhow::{Result, anyhow, bail};
use std::path::Path;

/// After this many notes about one file, the rest are only counted.
const MAX_NOTES: usize = 10;

#[derive(clap::Args, Clone, Debug, Default)]
pub struct SourceOptions {
    /// What a listing's capital letters are [default: worked out from the listing]
    #[arg(long, value_enum, help_heading = "Reading the program")]
    case: Option<Case>,
    /// Whose codes {pink}, {lblu}, {lgrn} and {blu} are [default: worked out from the listing]
    #[arg(long, value_enum, value_name = "TOOL", help_heading = "Reading the program")]
    colour_names: Option<ColourNames>,
    /// A listing's encoding, such as windows-1252 or petscii [default: UTF-8, or as its BOM says]
    #[arg(long, value_name = "NAME", value_parser = encoding, help_heading = "Reading the program")]
    encoding: Option<Encoding>,
    /// The program to take from a disk or tape image; * and ? match [default: the first]
    #[arg(long, value_name = "NAME", help_heading = "Reading the program")]
    pub program: Option<String>,
}

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Text(&'static encoding_rs::Encoding),
    Petscii,
}

pub struct Source {
    pub program: Program,
    /// The text that the program came from, if it was text.
    pub listing: Option<Listing>,
    /// The file's path, safe to print.
    pub name: String,
    /// The image that the program came from.
    pub disk: Option<Disk>,
}

/// Reads a program, and tells stderr about anything that had to be guessed.
pub fn open(path: &Path, options: &SourceOptions) -> Result<Source> {
    let source = read(path, options)?;
    let notes = source.listing.iter().flat_map(|listing| &listing.notes);
    let mut told: Vec<_> = notes.clone().take(MAX_NOTES).map(|n| n.render(&source.name)).collect();
    if let more @ 1.. = notes.count().saturating_sub(MAX_NOTES) {
        told.push(format!("and {more} more about {}", source.name));
    }
    tell(&told.join("\n"));
    Ok(source)
}

/// Reads a program quietly. Any guesses are in its listing's notes.
pub fn read(path: &Path, options: &SourceOptions) -> Result<Source> {
    let (name, disk) = (shown(path), image(path)?);
    let read = match (&disk, games::listing(path)) {
        (Some(disk), _) => choose(disk, options.program.as_deref()).map(|program| (program, None)),
        (None, Some(game)) => single(game, "bas", options),
        (None, None) if path.extension().is_none() && !path.exists() => {
            bail!("there is no file or built-in game {path:?}; `plus4 games` names the games")
        }
        (None, None) => single(&input::read(path)?, &extension(path), options),
    };
    let (program, listing) = read.map_err(|error| refusal(&name, error))?;
    Ok(Source { program, listing, name, disk })
}

/// The disk or tape in a file, if it is named as an image.
pub fn image(path: &Path) -> Result<Option<Disk>> {
    let disk = match extension(path).as_str() {
        "d64" | "d81" => Image::new(input::read(path)?).and_then(|image| image.disk()),
        "t64" => archive::read_t64(&input::read(path)?),
        _ => return Ok(None),
    };
    disk.map(Some).map_err(|error| refusal(&shown(path), error))
}

pub fn refusal(name: &str, error: ReadError) -> anyhow::Error {
    anyhow!(error.0.render(name))
}

/// Reads a file that holds one program.
fn single(
    bytes: &[u8],
    extension: &str,
    options: &SourceOptions,
) -> Result<(Program, Option<Listing>), ReadError> {
    if options.program.is_some() {
        let error = Diagnostic::error("--program picks from a .d64, .d81 or .t64 image");
        return Err(error.help("this file is none of those, so leave the option out").into());
    }
    let prg = match (extension.as_bytes(), bytes) {
        // BASIC starts at an address such as $1001, and no text starts with that byte.
        (b"prg", _) | (_, [1, ..]) => bytes,
        ([b'p', b'0'..=b'9', b'0'..=b'9'], _) => archive::unwrap_p00(bytes)?,
        _ => {
            let listing = listing(bytes, options)?;
            return Ok((listing.program.clone(), Some(listing)));
        }
    };
    Ok((Program::from_prg(prg)?, None))
}

fn listing(bytes: &[u8], options: &SourceOptions) -> Result<Listing, ReadError> {
    let (mut case, colour_names) = (options.case, options.colour_names);
    let text = match options.encoding.unwrap_or(Encoding::Text(encoding_rs::UTF_8)) {
        Encoding::Text(encoding) => encoding.decode(bytes).0,
        Encoding::Petscii => {
            case = case.or(Some(Case::Shifted));
            let rows = bytes.split(|byte| b"\r\n".contains(byte)).map(notation::from_petscii);
            rows.collect::<Vec<_>>().join("\n").into()
        }
    };
    Listing::read(&text, listing::Options { case, colour_names })
}

/// The first program on a disk, or the first that has the name, as written or else unshifted.
fn choose(disk: &Disk, name: Option<&str>) -> Result<Program, ReadError> {
    let wanted = name.unwrap_or("*");
    let patterns = [notation::to_petscii(wanted)?, notation::to_petscii(&wanted.to_lowercase())?];
    let programs = || disk.files.iter().filter(|file| file.kind == Kind::Program && file.closed);
    let found = patterns.iter().find_map(|pattern| programs().find(|file| file.matches(pattern)));
    let others = "`plus4 list` shows the directory, and --program NAME picks from it";
    let Some(file) = found else {
        let called = name.map(|name| format!(" called \"{name}\"")).unwrap_or_default();
        return Err(Diagnostic::error(format!("the image has no program{called}"))
            .help(others)
            .into());
    };
    program_in(file).map_err(|problem| {
        Diagnostic::error(format!("{}: {problem}", file.quoted_name())).help(others).into()
    })
}

fn program_in(file: &File) -> Result<Program, String> {
    match &file.damage {
        Some(damage) => Err(format!("the file is damaged: its chain of sectors {damage}")),
        None => Program::from_prg(&file.bytes).map_err(|error| error.to_string()),
    }
}

fn encoding(name: &str) -> Result<Encoding, &'static str> {
    if name.eq_ignore_ascii_case("petscii") {
        return Ok(Encoding::Petscii);
    }
    let encoding = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
    encoding.map(Encoding::Text).ok_or("try utf-8, utf-16le, windows-1252 or petscii")
}
