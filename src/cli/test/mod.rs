//! `plus4 test PATH...`: run programs with their scripts, and compare the screens with snapshots.

mod ci;
mod files;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde::Serialize;

use super::headless::{input_text, read_script};
use super::limit;
use super::output::{self, counted, shown};
use super::setup::MachineOptions;
use super::source::{self, SourceOptions};
use crate::host::{atomic, input};
use crate::machine::Machine;
use crate::tools::player::Player;
use crate::tools::report::Report;
use crate::tools::script::{self, default_limit, limit_after};
use crate::tools::snapshot::{self, Album, Camera, Difference};
use files::Test;

/// Room for as many snapshots of bitmaps, with their sounds, as a script can take.
const MOST_MEBIBYTES: u64 = 64;

#[derive(clap::Args)]
pub struct Options {
    /// Programs, or folders to search for .bas and .p4b files. NAME.input and NAME.snapshot go
    /// beside each
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write the snapshots that are missing or differ
    #[arg(long)]
    update: bool,
    /// Stop each run after this many emulated seconds [default: 600]
    #[arg(long, value_name = "S", value_parser = limit::seconds)]
    seconds: Option<f64>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// For each screen that differs, write a PNG of expected, actual and difference here
    #[arg(long, value_name = "FOLDER")]
    pictures: Option<PathBuf>,
    /// Also print each failure as an annotation for GitHub Actions
    #[arg(long, conflicts_with = "json")]
    github: bool,
    /// Write the result as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    source: SourceOptions,
    #[command(flatten)]
    machine: MachineOptions,
}

#[derive(Serialize, Clone, Copy, PartialEq, Eq, Default)]
#[serde(rename_all = "lowercase")]
enum Status {
    #[default]
    Passed,
    Updated,
    Failed,
    /// A file could not be read or written.
    Error,
}

#[derive(Serialize, Default)]
struct Outcome {
    file: String,
    status: Status,
    message: Option<String>,
    differences: Vec<Difference>,
    pictures: Vec<String>,
    run: Option<Report>,
    /// The file that a failure is best shown in, and the row.
    #[serde(skip)]
    blame: (PathBuf, Option<usize>),
}

pub fn run(options: Options) -> Result<ExitCode> {
    let found = files::find(&options.paths, &options.source)?;
    options.junit.iter().try_for_each(|path| files::protect(path, &found))?;
    let outcome = |found: &Test| {
        let broken = |error| Outcome::saying(Status::Error, format!("{error:#}"), &found.program);
        Outcome { file: shown(&found.program), ..test(found, &options).unwrap_or_else(broken) }
    };
    let tests: Vec<Outcome> = found.par_iter().map(outcome).collect();
    let count = |status| tests.iter().filter(|test| test.status == status).count();
    let (errors, failed) = (count(Status::Error), count(Status::Failed) + count(Status::Error));
    output::print(&if options.json {
        output::json(&serde_json::json!({ "passed": failed == 0, "tests": tests }))?
    } else {
        let told: String = tests.iter().map(Outcome::told).collect();
        let (passed, updated) = (count(Status::Passed), count(Status::Updated));
        let updated = if options.update { format!("{updated} updated, ") } else { String::new() };
        let log = format!("{told}\n{passed} passed, {updated}{failed} failed\n");
        if options.github { ci::annotated(&log, &tests) } else { log }
    })?;
    if let Some(path) = &options.junit {
        atomic::write(path, ci::junit(&tests).as_bytes())?;
    }
    ensure!(errors == 0, "{} could not be tested", counted(errors, "program"));
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn test(test: &Test, options: &Options) -> Result<Outcome> {
    let source = source::read(&test.program, &options.source)?;
    let mut machine = options.machine.machine(Some(&source))?;
    let events =
        if test.script.exists() { read_script(&test.script, &source.map)? } else { Vec::new() };
    let limit =
        options.seconds.map_or(default_limit(&events, &machine), |it| limit_after(it, &machine));
    let mut player = Player::new(events, limit);
    player.check_asserts(&source.map);
    player.camera = Some(Camera::new());
    let stopped = player.play(&mut machine);
    let report = Report::new(&machine, &player, stopped, &source.map);
    let outcome = match (report.failure(), player.camera.take()) {
        (None, Some(camera)) => compare(&camera.finish(&machine), test, &machine, options)?,
        (failure, _) => {
            let blame = match report.row_at_fault() {
                Some(row) => (test.program.clone(), row),
                None => {
                    let (text, next) = (input_text(&test.script)?, player.events_taken().len());
                    (test.script.clone(), script::row_of_event(&text, next))
                }
            };
            Outcome { status: Status::Failed, message: failure, blame, ..Outcome::default() }
        }
    };
    Ok(Outcome { run: Some(report), ..outcome })
}

fn compare(actual: &Album, test: &Test, machine: &Machine, options: &Options) -> Result<Outcome> {
    let stored = &test.snapshot;
    let compared = stored.exists().then(|| {
        let bytes = input::read_up_to(stored, MOST_MEBIBYTES)?;
        let expected = Album::read(&encoding_rs::UTF_8.decode(&bytes).0);
        let expected = expected.map_err(|error| source::refusal(&shown(stored), error))?;
        anyhow::Ok((snapshot::differences(&expected, actual), expected))
    });
    let failed = |what| {
        let message = format!("{} {what}; if the run is right, add --update", shown(stored));
        Outcome::saying(Status::Failed, message, &test.program)
    };
    Ok(match compared {
        Some(Ok((differences, _))) if differences.is_empty() => Outcome::default(),
        _ if options.update => {
            atomic::write(stored, actual.to_string().as_bytes())?;
            Outcome { status: Status::Updated, ..Outcome::default() }
        }
        Some(compared) => {
            let ((differences, expected), mut pictures) = (compared?, Vec::new());
            if let Some(folder) = &options.pictures {
                for (name, png) in snapshot::pictures([&expected, actual], &differences, machine) {
                    let path = files::picture(folder, &test.program, name);
                    let parent = path.parent().unwrap_or(folder);
                    std::fs::create_dir_all(parent)
                        .with_context(|| format!("cannot make {parent:?}"))?;
                    atomic::write(&path, &png?)?;
                    pictures.push(shown(&path));
                }
            }
            Outcome { differences, pictures, ..failed("differs") }
        }
        None => failed("is missing"),
    })
}

impl Outcome {
    fn saying(status: Status, message: String, file: &Path) -> Self {
        Self { status, message: Some(message), blame: (file.into(), None), ..Self::default() }
    }

    /// All that there is to say of it, in lines.
    fn notes(&self) -> String {
        let mut notes = Vec::from_iter(self.message.clone());
        notes.extend(snapshot::review(&self.differences));
        notes.extend(self.pictures.first().map(|first| match self.pictures.len() - 1 {
            0 => format!("see {first}"),
            more => format!("see {first}, and {more} more beside it"),
        }));
        let clocks = self.run.as_ref().map(Report::clocks_read).unwrap_or_default();
        if !clocks.is_empty() && (self.status == Status::Updated || !self.differences.is_empty()) {
            notes.push(format!(
                "the program read {}, so its screens can depend on timing",
                clocks.join(" and ")
            ));
        }
        notes.join("\n")
    }

    fn told(&self) -> String {
        let status = ["ok", "updated", "FAILED", "ERROR"][self.status as usize];
        let notes: String = self.notes().lines().map(|line| format!("  {line}\n")).collect();
        format!("{status:<8}{}\n{notes}", self.file)
    }
}
