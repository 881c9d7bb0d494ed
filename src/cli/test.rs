//! `plus4 test PATH...`: run listings with their scripts, and compare the screens with snapshots.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde::Serialize;
use walkdir::WalkDir;

use super::limit;
use super::output::{self, counted, shown};
use super::setup::{self, MachineOptions};
use super::source::{self, SourceOptions};
use crate::host::{atomic, input};
use crate::tools::player::Player;
use crate::tools::report::Report;
use crate::tools::snapshot::{self, Album, Camera, Difference};

/// For one listing. Any more are only counted.
const MOST_DIFFERENCES: usize = 30;
/// Room for as many snapshots of bitmaps as a script can take.
const MOST_MEBIBYTES: u64 = 64;

#[derive(clap::Args)]
pub struct Options {
    /// Programs, or folders to search for .bas files. NAME.input and NAME.snapshot go beside each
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
    run: Option<Report>,
}

pub fn run(options: Options) -> Result<ExitCode> {
    let outcome = |path: &PathBuf| {
        let broken = |error| Outcome::saying(Status::Error, format!("{error:#}"));
        Outcome { file: shown(path), ..test(path, &options).unwrap_or_else(broken) }
    };
    let tests: Vec<Outcome> = listings(&options.paths)?.par_iter().map(outcome).collect();
    let count = |status| tests.iter().filter(|test| test.status == status).count();
    let (errors, failed) = (count(Status::Error), count(Status::Failed) + count(Status::Error));
    output::print(&if options.json {
        output::json(&serde_json::json!({ "passed": failed == 0, "tests": tests }))?
    } else {
        let told: String = tests.iter().map(Outcome::told).collect();
        let (passed, updated) = (count(Status::Passed), count(Status::Updated));
        let updated = if options.update { format!("{updated} updated, ") } else { String::new() };
        format!("{told}\n{passed} passed, {updated}{failed} failed\n")
    })?;
    ensure!(errors == 0, "{} could not be tested", counted(errors, "program"));
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn listings(paths: &[PathBuf]) -> Result<BTreeSet<PathBuf>> {
    let mut found = BTreeSet::new();
    for path in paths {
        ensure!(path.exists(), "there is no {path:?}; name a listing, or a folder of them");
        if !path.is_dir() {
            found.insert(path.clone());
            continue;
        }
        let is_hidden = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".");
        let entries = WalkDir::new(path).into_iter();
        let mut listings = Vec::new();
        for entry in
            entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.file_name()))
        {
            let file = entry.with_context(|| format!("cannot search {path:?}"))?.into_path();
            listings.extend(
                Some(file).filter(|file| input::extension(file) == "bas" && file.is_file()),
            );
        }
        ensure!(!listings.is_empty(), "there is no .bas file in {path:?}; name a folder with some");
        found.extend(listings);
    }
    Ok(found)
}

fn test(path: &Path, options: &Options) -> Result<Outcome> {
    let (script, stored) = (path.with_extension("input"), path.with_extension("snapshot"));
    let mut machine = options.machine.machine(Some(&source::read(path, &options.source)?))?;
    let events = if script.exists() { setup::read_script(&script)? } else { Vec::new() };
    let limit = options.seconds.map_or(limit::by_default(&events), limit::after);
    let mut player = Player::new(events, limit);
    player.camera = Some(Camera::new());
    let stopped = player.play(&mut machine);
    let report = Report::of(&machine, &player, stopped, &[]);
    let outcome = match (report.failure(), player.camera) {
        (None, Some(camera)) => compare(&camera.finish(&machine), &stored, options.update)?,
        (failure, _) => Outcome::saying(Status::Failed, failure.unwrap_or_default()),
    };
    Ok(Outcome { run: Some(report), ..outcome })
}

fn compare(actual: &Album, stored: &Path, update: bool) -> Result<Outcome> {
    let differences = stored.exists().then(|| {
        let bytes = input::read_up_to(stored, MOST_MEBIBYTES)?;
        let expected = Album::read(&encoding_rs::UTF_8.decode(&bytes).0);
        let expected = expected.map_err(|error| source::refusal(&shown(stored), error))?;
        anyhow::Ok(snapshot::differences(&expected, actual))
    });
    let failed = |what| {
        let message = format!("{} {what}; if the run is right, add --update", shown(stored));
        Outcome::saying(Status::Failed, message)
    };
    Ok(match differences {
        Some(Ok(differences)) if differences.is_empty() => Outcome::default(),
        _ if update => {
            atomic::write(stored, actual.to_string().as_bytes())?;
            Outcome { status: Status::Updated, ..Outcome::default() }
        }
        Some(differences) => Outcome { differences: differences?, ..failed("differs") },
        None => failed("is missing"),
    })
}

impl Outcome {
    fn saying(status: Status, message: String) -> Self {
        Self { status, message: Some(message), ..Self::default() }
    }

    fn told(&self) -> String {
        let status = ["ok", "updated", "FAILED", "ERROR"][self.status as usize];
        let mut notes = Vec::from_iter(self.message.clone());
        notes.extend(self.differences.iter().take(MOST_DIFFERENCES).map(ToString::to_string));
        if let more @ 1.. = self.differences.len().saturating_sub(MOST_DIFFERENCES) {
            notes.push(format!("and {more} more, which --json lists"));
        }
        let clocks = self.run.as_ref().map(Report::clocks_read).unwrap_or_default();
        if !clocks.is_empty() && (self.status == Status::Updated || !self.differences.is_empty()) {
            notes.push(format!(
                "the program read {}, so its screens can depend on timing",
                clocks.join(" and ")
            ));
        }
        let notes = notes.iter().flat_map(|note| note.lines()).map(|line| format!("  {line}\n"));
        format!("{status:<8}{}\n{}", self.file, notes.collect::<String>())
    }
}
