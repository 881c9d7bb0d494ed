//! Opens the program that a command is given: a source, a listing, a program file or an image.

use super::{games, output::shown};
use crate::formats::disk::Disk;
use crate::formats::listing::{Case, ColourNames};
use crate::formats::{Diagnostic, Listing, Program, ReadError};
use crate::host::input::{self, extension};
use crate::host::process::tell;
use crate::tools::check::Category;
use crate::tools::source::{self, Encoding, Opened, SourceMap};
use anyhow::{Result, anyhow, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use std::path::Path;

/// After this many notes about one file, the rest are only counted.
const MAX_NOTES: usize = 10;
/// Likewise, when they are the reason that it cannot be read.
const MAX_ERRORS: usize = 100;

const CASES: &[(&str, &str, Case)] = &[
    (
        "shifted",
        "A shifted letter, as in petcat: a graphic, or the end of an abbreviation",
        Case::Shifted,
    ),
    ("ignored", "The same as a small letter, as in LIST output and magazines", Case::Ignored),
    (
        "strings",
        "A shifted letter inside quotes, and the same as a small one elsewhere, as in tok64",
        Case::Strings,
    ),
];
const COLOUR_NAMES: &[(&str, &str, ColourNames)] = &[
    ("plus4", "As `petcat -w3` writes them: 151, 153, 155 and 154", ColourNames::Plus4),
    ("c64", "As tools for the C64 have them: 150, 154, 153 and 31", ColourNames::C64),
];

#[derive(clap::Args, Clone, Debug, Default)]
pub struct SourceOptions {
    /// What a listing's capital letters are [default: worked out from the listing]
    #[arg(long, value_parser = one_of(CASES), help_heading = "Reading the program")]
    case: Option<Case>,
    /// Whose codes {pink}, {lblu}, {lgrn} and {blu} are [default: worked out from the listing]
    #[arg(long, value_parser = one_of(COLOUR_NAMES), value_name = "TOOL")]
    #[arg(help_heading = "Reading the program")]
    colour_names: Option<ColourNames>,
    /// A listing's encoding, such as windows-1252 or petscii [default: UTF-8, or as its BOM says]
    #[arg(long, value_name = "NAME", value_parser = encoding, help_heading = "Reading the program")]
    encoding: Option<Encoding>,
    /// The program to take from a disk or tape image; * and ? match [default: the first]
    #[arg(long, value_name = "NAME", help_heading = "Reading the program")]
    pub program: Option<String>,
    #[arg(skip)]
    category: Option<Category>,
}

impl SourceOptions {
    /// For a command with `--category`, which overrides a source's own.
    pub fn with_category(&self, category: Option<Category>) -> Self {
        Self { category, ..self.clone() }
    }

    pub fn values(&self) -> source::Options {
        let Self { case, colour_names, encoding, program, category } = self.clone();
        source::Options { case, colour_names, encoding, program, category, quick: false }
    }
}

pub struct Source {
    pub program: Program,
    /// How the program is typed, if it came from text. For a `.p4b`, the crunched listing.
    pub listing: Option<Listing>,
    pub map: SourceMap,
    /// Warnings, and anything that had to be guessed.
    pub notes: Vec<Diagnostic>,
    /// The file's path, safe to print.
    pub name: String,
    /// The image that the program came from.
    pub disk: Option<Disk>,
}

/// Reads a program, and tells stderr about anything that had to be guessed.
pub fn open(path: &Path, options: &SourceOptions) -> Result<Source> {
    let source = read(path, options)?;
    tell_notes(&source.notes, &source.name);
    Ok(source)
}

pub fn tell_notes(notes: &[Diagnostic], name: &str) {
    tell(&rendered(notes, MAX_NOTES, name));
}

/// Reads a program quietly. Any guesses are in its notes.
pub fn read(path: &Path, options: &SourceOptions) -> Result<Source> {
    diagnose(path, options)?.map_err(|problems| refusals(&shown(path), &problems))
}

/// Reads a program, or gives all that is wrong in it. The outer error is a file that is not there.
pub fn diagnose(path: &Path, options: &SourceOptions) -> Result<Result<Source, Vec<Diagnostic>>> {
    let (file, bytes) = contents(path)?;
    let name = shown(path);
    let source = |Opened { program, listing, map, notes, disk }| Source {
        program,
        listing,
        map,
        notes,
        name,
        disk,
    };
    Ok(source::open(&file, &bytes, &options.values()).map(source))
}

/// The name, whose ending says what it holds, and the bytes of a file or a built-in game.
pub fn contents(path: &Path) -> Result<(String, Vec<u8>)> {
    let name = path.to_string_lossy();
    match games::listing(path) {
        Some(game) => Ok((format!("{name}.bas"), game.to_vec())),
        None if path.extension().is_none() && !path.exists() => {
            bail!("there is no file or built-in game {path:?}; `plus4 games` names the games")
        }
        None => Ok((name.into(), input::read(path)?)),
    }
}

/// The disk or tape in a file, if it is named as an image.
pub fn image(path: &Path) -> Result<Option<Disk>> {
    if !["d64", "d81", "t64"].contains(&extension(path).as_str()) {
        return Ok(None);
    }
    let image = source::image(&path.to_string_lossy(), &input::read(path)?);
    image.map_err(|error| refusal(&shown(path), error))
}

pub fn refusal(name: &str, error: ReadError) -> anyhow::Error {
    anyhow!(error.0.render(name))
}

pub fn refusals(name: &str, problems: &[Diagnostic]) -> anyhow::Error {
    anyhow!(rendered(problems, MAX_ERRORS, name))
}

fn rendered(messages: &[Diagnostic], most: usize, name: &str) -> String {
    let mut told: Vec<_> = messages.iter().take(most).map(|it| it.render(name)).collect();
    if let more @ 1.. = messages.len().saturating_sub(most) {
        told.push(format!("and {more} more about {name}"));
    }
    told.join("\n")
}

/// Reads an option's value from a table of names, their help and what they stand for.
fn one_of<T: Copy + Send + Sync>(
    table: &'static [(&'static str, &'static str, T)],
) -> impl TypedValueParser<Value = T> {
    let names = table.iter().map(|&(name, help, _)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(names).try_map(|given| {
        table.iter().find(|entry| entry.0 == given).map(|entry| entry.2).ok_or("no such value")
    })
}

fn encoding(name: &str) -> Result<Encoding, &'static str> {
    if name.eq_ignore_ascii_case("petscii") {
        return Ok(Encoding::Petscii);
    }
    let encoding = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
    encoding.map(Encoding::Text).ok_or("try utf-8, utf-16le, windows-1252 or petscii")
}
