//! The ways by which a program comes into the editor: from a file, a link or another program.

use super::document::Document;
use crate::formats::disk::{Disk, Kind};
use crate::formats::{Diagnostic, Program, ReadError, listing, notation};
use crate::machine::Machine;
use crate::token::Keywords;
use crate::tools::check::MOST_LINES;
use crate::tools::expand;
use crate::tools::page::Setup;
use crate::tools::page::packed::{self, MOST_BYTES, TOO_BIG};
use crate::tools::source::{self, Opened, Options};

/// As much as the field for it takes.
const LONGEST_NAME: usize = 80;
/// Of the strictest category.
const SHORT_LINE: usize = 80;
/// What plus4 writes but does not read, and what lies beside it in a folder of downloads.
const OTHER_FILES: [&str; 8] = ["html", "htm", "zip", "png", "gif", "jpg", "wav", "pdf"];

/// The programs in a file. Text with mistakes in it opens too, so that they can be mended.
pub fn import(name: &str, bytes: &[u8]) -> Result<Vec<Document>, String> {
    if let Some(disk) = source::image(name, bytes).map_err(|error| error.to_string())? {
        return programs_on(&disk);
    }
    let ending = name.rsplit('.').next().unwrap_or_default().to_lowercase();
    if bytes.is_empty() || OTHER_FILES.contains(&&*ending) {
        return Err("it is no source, listing, program, disk or tape".into());
    }
    let named = Document { name: name.into(), ..Document::default() };
    if ending == "state" {
        let machine = Machine::restore(bytes).map_err(|error| error.to_string())?;
        return Ok(vec![listed(named.stem(), &machine.program())]);
    }
    let text = match open(name, bytes) {
        Ok(Opened { listing: None, program, .. }) => {
            return Ok(vec![listed(named.stem(), &program)]);
        }
        Err(why) if is_binary(&decoded(bytes)) => return Err(why),
        _ => decoded(bytes),
    };
    if text.len() > MOST_BYTES {
        return Err(TOO_BIG.into());
    }
    Ok(vec![Document { text, ..named }])
}

/// A file's text, if an editor can hold all of it and write it back.
pub fn editable_text(bytes: &[u8]) -> Option<String> {
    let text = decoded(bytes);
    // Among rows that end in LF, a lone CR is a character of a string.
    let has_lone_return = text.contains('\n') && text.replace("\r\n", "").contains('\r');
    let is_lossy = text.contains(char::REPLACEMENT_CHARACTER) || has_lone_return;
    (!is_lossy && !is_binary(&text)).then_some(text)
}

pub fn open(name: &str, bytes: &[u8]) -> Result<Opened, String> {
    source::open(name, bytes, &Options { quick: true, ..Options::default() }).map_err(first_error)
}

pub fn expand(document: &Document) -> Result<Document, String> {
    let opened = open(document.file_name(), document.text.as_bytes())?;
    let text = expand::expand(&opened).map_err(first_error)?;
    Ok(Document { name: format!("{}.p4b", document.stem()), text, disk: document.disk.clone() })
}

/// The name on a row of its own, and then the text.
pub fn link(document: &Document) -> String {
    packed::pack(format!("{}\n{}", document.name.replace('\n', " "), document.text).as_bytes())
}

pub fn follow(fragment: &str) -> Result<Document, String> {
    let contents = String::from_utf8(packed::unpack(fragment)?).ok();
    let parts = contents.as_deref().and_then(|contents| contents.split_once('\n'));
    let parts = parts.filter(|(name, _)| name.chars().count() <= 4 * LONGEST_NAME);
    let (name, text) = parts.ok_or("it holds no program")?;
    Ok(Document { name: name.into(), text: text.into(), disk: None })
}

fn programs_on(disk: &Disk) -> Result<Vec<Document>, String> {
    let image = (disk.files.len() > 1).then(|| Setup::packed_disk(disk));
    let files = disk.files.iter().filter(|it| it.kind == Kind::Program && it.damage.is_none());
    let programs = files.filter_map(|file| {
        let document =
            listed(&notation::from_petscii(&file.name), &Program::from_prg(&file.bytes).ok()?);
        Some(Document { disk: image.clone(), ..document })
    });
    let programs: Vec<_> = programs.collect();
    if programs.is_empty() { Err("it holds no BASIC program".into()) } else { Ok(programs) }
}

/// A ten-liner keeps its abbreviations, since it fits only with them.
fn listed(stem: &str, program: &Program) -> Document {
    let in_full = listing::write(program, Keywords::InFull);
    let is_dense = in_full.lines().any(|row| row.len() > SHORT_LINE);
    let text = match is_dense && program.lines().count() <= MOST_LINES {
        true => listing::write(program, Keywords::Abbreviated),
        false => in_full,
    };
    Document { name: format!("{stem}.bas"), text, disk: None }
}

fn decoded(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into()
}

fn is_binary(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_control() && !c.is_ascii_whitespace())
}

fn first_error(messages: Vec<Diagnostic>) -> String {
    let error = messages.into_iter().min_by_key(|message| message.level as u8);
    error.map(|error| ReadError::from(without_flags(error)).to_string()).unwrap_or_default()
}

/// The studio has no command line to give a flag on.
pub fn without_flags(message: Diagnostic) -> Diagnostic {
    Diagnostic { help: message.help.filter(|help| !help.contains(" --")), ..message }
}
