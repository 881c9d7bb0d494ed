//! `plus4 pack FILE`: write all that the BASIC 10Liner Contest asks of an entry, as one ZIP.

use std::io::{Cursor, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use zip::{ZipWriter, write::SimpleFileOptions};

use super::setup::{self, MachineOptions};
use super::source::{self, SourceOptions};
use super::{build, check, limit, output};
use crate::formats::diagnostic::printable;
use crate::formats::disk::{Disk, File, Format, Image, Kind};
use crate::formats::{Listing, listing, notation};
use crate::host::{atomic, capture, input};
use crate::token::Keywords;
use crate::tools::check::{Category, Length};
use crate::tools::player::Player;
use crate::tools::report::Report;

/// When the screenshot is taken, if no script says.
const SCREENSHOT_SECONDS: f64 = 10.0;

#[derive(clap::Args)]
pub struct Options {
    /// A listing, .prg or .p00 file, or a .d64, .d81 or .t64 image
    file: PathBuf,
    /// The ZIP to write or replace [default: NAME.zip here, unless it exists]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// The category to enter [default: the strictest that the program fits, or else WILD]
    #[arg(long, value_enum, ignore_case = true)]
    category: Option<Category>,
    /// Your description, in place of a form to fill in
    #[arg(long, value_name = "FILE")]
    description: Option<PathBuf>,
    /// An input script that plays up to the screenshot
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Take the screenshot after this many emulated seconds at most [default: 10; with --input, 600]
    #[arg(long, value_name = "S", value_parser = limit::seconds)]
    seconds: Option<f64>,
    #[command(flatten)]
    source: SourceOptions,
    #[command(flatten)]
    machine: MachineOptions,
}

pub fn run(options: Options) -> Result<ExitCode> {
    let source = source::open(&options.file, &options.source)?;
    let file =
        File::new(&build::name_after(&options.file), Kind::Program, &source.program.to_prg());
    let name = notation::from_petscii(&file.name);
    let path = destination(&options, &name)?;
    let events = options.input.as_deref().map(setup::read_script).transpose()?;
    let written = options.description.as_deref().map(input::read).transpose()?;
    let mut machine = options.machine.machine(Some(&source))?;

    let listing = check::typed(&source)?;
    let verdict = crate::tools::check::check(&listing, options.category);
    let category = options.category.or(verdict.categories.first().copied());
    output::print(&check::findings(&verdict, &listing, &source.name, category))?;
    if verdict.errors() > 0 {
        return Ok(output::verdict(Some("nothing was written".into())));
    }
    let usual = if events.is_some() { limit::DEFAULT_SECONDS } else { SCREENSHOT_SECONDS };
    let limit = limit::after(options.seconds.unwrap_or(usual));
    let mut player = Player::new(events.unwrap_or_default(), limit);
    let stopped = player.play(&mut machine);
    if let Some(failure) = Report::of(&machine, &player, stopped, &[]).failure() {
        return Ok(output::verdict(Some(failure + "\nnothing was written")));
    }

    let mut image =
        Image::blank(Format::D64, &Disk { title: file.name.clone(), ..Disk::default() });
    image.write(&file)?;
    let category = category.map_or("WILD", Category::name);
    let description = written.unwrap_or_else(|| form(&name, category, &listing).into());
    let files = [
        (format!("{name}.d64"), image.bytes().into()),
        (format!("{name}.prg"), source.program.to_prg()),
        (format!("{name}.png"), capture::png(&machine.picture())?),
        ("listing.txt".into(), proof(category, &listing, &verdict.lengths).into()),
        ("description.txt".into(), description),
    ];
    atomic::write(&path, &zip(&files)?)?;
    let names = files.map(|(name, _)| name).join(", ");
    let reminder = if options.description.is_some() { "" } else { " (to fill in)" };
    output::print(&format!("wrote {path:?} for {category}: {names}{reminder}\n"))?;
    Ok(ExitCode::SUCCESS)
}

fn destination(options: &Options, name: &str) -> Result<PathBuf> {
    if let Some(path) = &options.output {
        ensure!(input::extension(path) == "zip", "{path:?} is no name for a ZIP; end it in .zip");
        return Ok(path.clone());
    }
    // Its description may have been filled in.
    let path = PathBuf::from(format!("{name}.zip"));
    ensure!(!path.exists(), "{path:?} exists; to replace it, add -o {path:?}");
    Ok(path)
}

/// Every file has the same date, so that the same entry gives the same bytes.
fn zip(files: &[(String, Vec<u8>)]) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// The lines as they are typed, with their lengths.
fn proof(category: &str, listing: &Listing, lengths: &[Length]) -> String {
    let row = |(line, length): (&listing::ListedLine, &Length)| {
        format!("{:>6}  {}\n", length.length, notation::from_petscii(&line.typed))
    };
    let rows: String = listing.lines.iter().zip(lengths).map(row).collect();
    format!(
        "Category: {category}\n\n\
         Each length counts the line as typed, with its number and spaces. A capital is a shifted\n\
         letter, and a name in braces is one character.\n\n\
         length  line\n{rows}"
    )
}

fn form(name: &str, category: &str, listing: &Listing) -> String {
    let explain = |line: &str| format!("{}\n  (what this line does)\n", printable(line));
    let lines: String =
        listing::write(&listing.program, Keywords::InFull).lines().map(explain).collect();
    format!(
        "Title:     {name}\n\
         Author:    (your name)\n\
         Category:  {category}\n\
         Machine:   Commodore Plus/4, BASIC 3.5\n\
         Emulator:  VICE (xplus4)\n\n\
         ABOUT\n(what the program is)\n\n\
         HOW TO START\n\
         Attach {name}.d64 as drive 8, then type DLOAD\"*\" and RUN.\n\n\
         HOW TO PLAY\n(the aim and the controls)\n\n\
         THE CODE\n{lines}"
    )
}
