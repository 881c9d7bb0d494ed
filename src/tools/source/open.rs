//! From a file's name and bytes to a program: a source, a listing, a program file or an image.

use super::SourceMap;
use super::crunched::Source;
use crate::formats::disk::{Disk, File, Image, Kind};
use crate::formats::listing::{self, Case, ColourNames};
use crate::formats::{Diagnostic, Listing, Program, ReadError, archive, foreign, notation};
use crate::tools::check::Category;

/// What the user says about a file. Whatever is left open is worked out from the file.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub case: Option<Case>,
    pub colour_names: Option<ColourNames>,
    pub encoding: Option<Encoding>,
    /// The program to take from an image.
    pub program: Option<String>,
    /// What to crunch a source for, whatever its own `category` row says.
    pub category: Option<Category>,
    /// Leave out the search for a source's best layout. Its mistakes are found all the same.
    pub quick: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Encoding {
    Text(&'static encoding_rs::Encoding),
    Petscii,
}

#[derive(Clone, Debug)]
pub struct Opened {
    pub program: Program,
    /// How the program is typed, if it came from text. For a source, the crunched listing.
    pub listing: Option<Listing>,
    pub map: SourceMap,
    /// Warnings, and anything that had to be guessed, in the order of the file.
    pub notes: Vec<Diagnostic>,
    /// The image that the program came from.
    pub disk: Option<Disk>,
}

/// Only the ending of `name` matters. A failure gives every error, and the warnings among them.
pub fn open(name: &str, bytes: &[u8], options: &Options) -> Result<Opened, Vec<Diagnostic>> {
    if let Some(disk) = image(name, bytes).map_err(alone)? {
        let program = choose(&disk, options.program.as_deref()).map_err(alone)?;
        let notes = disk.warning().into_iter().collect();
        return Ok(Opened { notes, disk: Some(disk), ..tokenised(program) });
    }
    if options.program.is_some() {
        let error = Diagnostic::error("--program picks from a .d64, .d81 or .t64 image");
        return Err(vec![error.help("this file is none of those, so leave the option out")]);
    }
    if let Some(source) = read_source(name, bytes, options) {
        return source?.open(options.quick);
    }
    let prg = match (ending(name).as_bytes(), bytes) {
        // BASIC starts at an address such as $1001, and no text starts with that byte.
        (b"prg", _) | (_, [1, ..]) => bytes,
        ([b'p', b'0'..=b'9', b'0'..=b'9'], _) => archive::unwrap_p00(bytes).map_err(alone)?,
        (b"tap", _) => return Err(vec![foreign::tape_refusal()]),
        _ => return listed(&text(bytes, options), options),
    };
    Program::from_prg(prg).map(tokenised).map_err(alone)
}

/// A source that is yet to be crunched. `None` for any other kind of file.
pub fn read_source(
    name: &str,
    bytes: &[u8],
    options: &Options,
) -> Option<Result<Source, Vec<Diagnostic>>> {
    (ending(name) == "p4b").then(|| Source::read(&text(bytes, options), options))
}

/// The disk or tape in a file, if it is named as an image.
pub fn image(name: &str, bytes: &[u8]) -> Result<Option<Disk>, ReadError> {
    match ending(name).as_str() {
        "d64" | "d81" => Image::new(bytes.to_vec())?.disk().map(Some),
        "t64" => archive::read_t64(bytes).map(Some),
        _ => Ok(None),
    }
}

fn ending(name: &str) -> String {
    std::path::Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn alone(error: ReadError) -> Vec<Diagnostic> {
    vec![*error.0]
}

fn tokenised(program: Program) -> Opened {
    let map = SourceMap::of_program(&program);
    Opened { program, listing: None, map, notes: Vec::new(), disk: None }
}

fn text(bytes: &[u8], options: &Options) -> String {
    match options.encoding.unwrap_or(Encoding::Text(encoding_rs::UTF_8)) {
        Encoding::Text(encoding) => encoding.decode(bytes).0.into(),
        Encoding::Petscii => {
            let rows = bytes.split(|byte| b"\r\n".contains(byte)).map(notation::from_petscii);
            rows.collect::<Vec<_>>().join("\n")
        }
    }
}

/// As much as can be read of a listing that has errors. `None` for any other kind of file.
pub fn salvage(name: &str, bytes: &[u8], options: &Options) -> Option<Listing> {
    let is_other = matches!(
        (ending(name).as_bytes(), bytes),
        (b"p4b" | b"prg" | b"d64" | b"d81" | b"t64" | b"tap" | [b'p', b'0'..=b'9', b'0'..=b'9'], _)
            | (_, [1, ..])
    );
    (!is_other).then(|| Listing::salvage(&text(bytes, options), dialect(options)))
}

fn dialect(options: &Options) -> listing::Options {
    let shifted = matches!(options.encoding, Some(Encoding::Petscii)).then_some(Case::Shifted);
    listing::Options { case: options.case.or(shifted), colour_names: options.colour_names }
}

fn listed(text: &str, options: &Options) -> Result<Opened, Vec<Diagnostic>> {
    let listing = Listing::read_all(text, dialect(options))?;
    Ok(Opened {
        program: listing.program.clone(),
        map: SourceMap::of_listing(&listing),
        notes: listing.notes.clone(),
        listing: Some(listing),
        disk: None,
    })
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
