//! `plus4 crunch FILE`: pack a program into short lines, try it, and say how it went.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};

use super::output::{self, counted, print, shown};
use super::source::{self, SourceOptions};
use super::{build, headless};
use crate::host::input::extension;
use crate::host::{atomic, process::tell};
use crate::tools::check::Category;
use crate::tools::crunch::{self, Crunched, Failure, Request, Trial};

/// How many places are named in a list of them.
const MOST_NAMED: usize = 30;

#[derive(clap::Args)]
pub struct Options {
    /// A .p4b source, a listing, a .prg or .p00 file, or a .d64, .d81 or .t64 image
    file: PathBuf,
    /// The contest's category, which sets the width and allows ten lines [default: the source's]
    #[arg(long, value_enum, ignore_case = true)]
    category: Option<Category>,
    /// The most characters in a line, with no limit on the number of lines [default: 80]
    #[arg(long, value_name = "N", conflicts_with = "category")]
    #[arg(value_parser = clap::value_parser!(u16).range(10..=1000))]
    width: Option<u16>,
    /// An input script to try both programs on, besides generated play
    #[arg(long, value_name = "SCRIPT")]
    input: Option<PathBuf>,
    /// Write a listing here, or a .prg, .d64 or .d81 [default: print the listing]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Print the report, with the listing in it, as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: SourceOptions,
}

pub fn run(options: Options) -> Result<ExitCode> {
    let (name, (file, bytes)) = (shown(&options.file), source::contents(&options.file)?);
    if let Some(output) = &options.output {
        ensure!(
            extension(output) != "p4b",
            "a crunched program is no source; end {output:?} in .bas or .prg"
        );
        // An image keeps its other files, but this one would take the place of its original.
        spare(output, [&options.file].into_iter().chain(&options.input))?;
    }
    let script = options.input.as_deref().map(headless::input_text).transpose()?;
    let request = Request { width: options.width.map(usize::from), script: script.as_deref() };
    let reading = options.source.with_category(options.category).values();
    let crunched = match crunch::crunch(&file, &bytes, &reading, &request) {
        Ok(crunched) => crunched,
        Err(Failure::Unreadable(problems)) => return Err(source::refusals(&name, &problems)),
        Err(Failure::Script(error)) => {
            return Err(source::refusal(&shown(&options.input.unwrap_or_default()), error));
        }
        Err(Failure::Refused(reasons)) => {
            tell(&format!(
                "{}\n{name}: refused, and nothing is written",
                source::refusals(&name, &reasons)
            ));
            if options.json {
                let reasons: Vec<_> = reasons.iter().map(|reason| &reason.message).collect();
                print(&output::json(&serde_json::json!({ "fits": false, "refused": reasons }))?)?;
            }
            return Ok(ExitCode::FAILURE);
        }
    };
    source::tell_notes(&crunched.notes, &name);
    match &options.output {
        Some(output) if crunched.fits => write(&crunched, &options.file, output)?,
        None if crunched.fits && !options.json => print(&crunched.listing)?,
        _ => {}
    }
    match options.json {
        true => print(&output::json(&crunched)?)?,
        false => tell(&report(&crunched, &name)),
    }
    Ok(if crunched.fits { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Fails if writing to `output` would destroy one of the files that are being read.
pub fn spare<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    let is_input =
        inputs.into_iter().any(|it| same_file::is_same_file(it, output).unwrap_or(false));
    ensure!(!is_input, "{output:?} is a file that this command reads; write to another");
    Ok(())
}

fn write(crunched: &Crunched, file: &Path, output: &Path) -> Result<()> {
    match extension(output).as_str() {
        "prg" | "d64" | "d81" => build::write(&crunched.program, file, None, output),
        "t64" | "p00" | "tap" | "html" | "htm" | "zip" => {
            bail!("crunch does not write such files; end {output:?} in .bas, .prg, .d64 or .d81")
        }
        _ => atomic::write(output, crunched.listing.as_bytes()),
    }
}

fn report(crunched: &Crunched, name: &str) -> String {
    let Crunched { width, lines, characters, .. } = crunched;
    let mut rows = vec![" line  length  spare  forced by".to_string()];
    rows.extend(lines.iter().map(|line| {
        let (length, spare) =
            (format!("{}/{width}", line.length), *width as isize - line.length as isize);
        let row = format!(
            "{:>5} {length:>7} {spare:>6}  {}",
            line.number,
            line.forced_by.as_deref().unwrap_or_default()
        );
        row.trim_end().into()
    }));
    let goal = crunched.category.map_or(format!("lines of {width}"), |it| it.name().into());
    let size = format!("{} in {}", counted(*characters, "character"), counted(lines.len(), "line"));
    rows.push(match crunched.fits {
        true => format!("{name} fits {goal}: {size}, with {} to spare", crunched.spare),
        false => format!("{name} does not fit {goal}: {size}\n{}", shortfall(crunched)),
    });
    rows.extend(crunched.trial.as_ref().map(|trial| trial_report(trial, crunched)));
    rows.join("\n")
}

fn shortfall(crunched: &Crunched) -> String {
    let too_wide = crunched.lines.iter().filter(|line| line.length > crunched.width);
    let excess = |line: &crunch::Line| {
        format!(
            "line {} is {} too long",
            line.number,
            counted(line.length - crunched.width, "character")
        )
    };
    let mut rows: Vec<_> = too_wide.take(MOST_NAMED).map(excess).collect();
    if let Some(extra @ 1..) =
        crunched.most_lines.map(|most| crunched.lines.len().saturating_sub(most))
    {
        let mut lengths: Vec<_> = crunched.lines.iter().map(|line| line.length).collect();
        lengths.sort_unstable();
        let forced = crunched.lines.iter().filter(|line| line.forced_by.is_some()).count();
        rows.push(format!("it has {} too many", counted(extra, "line")));
        rows.push(match crunched.spare {
            ..0 => format!(
                "even full lines would hold {} too few",
                counted(crunched.spare.unsigned_abs(), "character")
            ),
            _ => format!(
                "the characters would fit, but labels and IFs force {}; the shortest {} {}",
                counted(forced, "line break"),
                if extra == 1 { "line has".into() } else { format!("{extra} lines have") },
                counted(lengths[..extra].iter().sum(), "character"),
            ),
        });
    }
    rows.join("\n")
}

fn trial_report(trial: &Trial, crunched: &Crunched) -> String {
    let script = if trial.has_script { "the script and " } else { "" };
    let mut rows = vec![format!(
        "tried beside the plain program on {script}{}: {} gave the same {} (output, POKEs, sounds, errors)",
        counted(trial.games as usize, "generated game"),
        counted(trial.statements as usize, "statement"),
        counted(trial.effects, "effect"),
    )];
    let mut places: Vec<_> =
        crunched.unreached.iter().take(MOST_NAMED).map(usize::to_string).collect();
    places.extend(
        (crunched.unreached.len() > MOST_NAMED)
            .then(|| format!("and {} more", crunched.unreached.len() - MOST_NAMED)),
    );
    let unit = if crunched.is_source { "row" } else { "line" };
    rows.push(match places.len() {
        0 => "every statement was reached".into(),
        1 => format!("never reached: a statement in {unit} {}", places[0]),
        _ => format!("never reached: statements in {unit}s {}", places.join(", ")),
    });
    rows.extend(trial.pace.map(|pace| match ((pace - 1.0) * 100.0).round() {
        0.0 => "pace on a real machine: the same as the plain program's".into(),
        change => format!(
            "pace on a real machine: {}% {} than the plain program",
            change.abs(),
            if change > 0.0 { "faster" } else { "slower" }
        ),
    }));
    rows.join("\n")
}
