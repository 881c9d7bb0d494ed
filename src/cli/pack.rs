//! `plus4 pack FILE`: write all that the BASIC 10Liner Contest asks of an entry, as one ZIP.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::build::{PageOptions, stem};
use super::check::summary;
use super::headless::read_script;
use super::setup::MachineOptions;
use super::source::{self, SourceOptions};
use super::{limit, output};
use crate::host::{atomic, input};
use crate::tools::check::{self, Category};
use crate::tools::pack::{self, Entry};
use crate::tools::page::{Game, built};

#[derive(clap::Args)]
pub struct Options {
    /// A .p4b source, a listing, a .prg or .p00 file, or a .d64, .d81 or .t64 image
    file: PathBuf,
    /// The ZIP to write or replace [default: NAME.zip here, unless it exists]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// The category to enter [default: a source's own, the strictest that fits, or else WILD]
    #[arg(long, value_enum, ignore_case = true)]
    category: Option<Category>,
    /// Your description, in place of a form to fill in
    #[arg(long, value_name = "FILE")]
    description: Option<PathBuf>,
    /// An input script that plays up to the screenshot
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Take the screenshot after this many emulated seconds at most [default: 10; with --input,
    /// when the script stops]
    #[arg(long, value_name = "S", value_parser = limit::seconds)]
    seconds: Option<f64>,
    #[command(flatten)]
    page: PageOptions,
    #[command(flatten)]
    source: SourceOptions,
    #[command(flatten)]
    machine: MachineOptions,
}

pub fn run(options: Options) -> Result<ExitCode> {
    let source = source::open(&options.file, &options.source.with_category(options.category))?;
    let name = pack::disk_name(&stem(&options.file));
    let path = destination(&options, &pack::stem(&name))?;
    let script = options.input.as_deref().map(|it| read_script(it, &source.map)).transpose()?;
    let description = options.description.as_deref().map(input::read).transpose()?;
    let machine = options.machine.machine(Some(&source))?;

    let listing = check::typed(&source.program, source.listing.as_ref());
    let verdict = check::listed(&listing, &source.map, &[], options.category);
    let category = verdict.category.or(verdict.categories.first().copied());
    output::print(&summary(&verdict, &source.name, category))?;
    if verdict.errors() > 0 {
        return Ok(output::verdict(Some("nothing was written".into())));
    }
    let (title, controls) = options.page.words(&options.file, &source);
    let (title, listing, map, machine) = (&title, &listing, &source.map, &machine);
    let game = Game { title, controls, listing, map, category, machine };
    let screenshot = match pack::screenshot(&game, script, options.seconds) {
        Ok(picture) => picture,
        Err(failure) => return Ok(output::verdict(Some(failure + "\nnothing was written"))),
    };

    let members = Entry { game, name: &name, screenshot, description }.members(&built::player())?;
    atomic::write(&path, &pack::zip(&members)?)?;
    let names = members.into_iter().map(|(name, _)| name).collect::<Vec<_>>().join(", ");
    let reminder = if options.description.is_some() { "" } else { " (to fill in)" };
    let category = pack::category_name(category);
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
