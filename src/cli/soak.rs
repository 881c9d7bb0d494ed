//! `plus4 soak FILE`: play a program many times at random, and write a script for each error.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use super::limit;
use super::output::{self, counted};
use super::setup::MachineOptions;
use super::source::{self, SourceOptions};
use crate::host::atomic;
use crate::ted::clock::FRAMES_PER_SECOND;
use crate::tools::report::FaultReport;
use crate::tools::script::{Event, Trigger};
use crate::tools::soak::{Failure, Findings, Soak};

/// An hour's moves still make a script that is small enough to read back.
const LONGEST_RUN: f64 = 3600.0;

#[derive(clap::Args)]
pub struct Options {
    /// A listing, .prg or .p00 file, or a .d64, .d81 or .t64 image
    file: PathBuf,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// The emulated seconds that each game may last, up to 3600
    #[arg(long, value_name = "S", value_parser = limit::seconds, default_value_t = 60.0)]
    seconds: f64,
    /// The same seed plays the same games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    /// The folder for the scripts that reproduce errors, which is made when one is found
    #[arg(long, value_name = "DIR", default_value = "soak")]
    out: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: SourceOptions,
    #[command(flatten)]
    machine: MachineOptions,
}

#[derive(Serialize)]
struct Summary {
    runs: u32,
    /// Emulated, over all the runs.
    seconds: f64,
    errors: Vec<Found>,
    unreached: Vec<u16>,
}

#[derive(Serialize)]
struct Found {
    #[serde(flatten)]
    fault: FaultReport,
    runs: u64,
    script: String,
    /// The emulated time that the script takes.
    seconds: f64,
}

pub fn run(options: Options) -> Result<ExitCode> {
    ensure!(options.seconds <= LONGEST_RUN, "--seconds can be at most 3600; raise --runs instead");
    ensure!(!options.out.is_file(), "{:?} is a file; give --out a folder", options.out);
    let source = source::open(&options.file, &options.source)?;
    let start = options.machine.machine(Some(&source))?;
    let soak = Soak::new(start, &source.program, limit::after(options.seconds).frame);
    // It draws on stderr, and only if that is a terminal.
    let bar = ProgressBar::new(options.runs.into());
    let findings = (0..options.runs)
        .into_par_iter()
        .map(|run| soak.run(u64::from(options.seed) << 32 | u64::from(run)))
        .inspect(|_| bar.inc(1))
        .reduce(Findings::default, Findings::merge);
    let errors = findings.failures.par_iter().map(|(_, failure)| record(&soak, failure, &options));
    let errors = errors.collect::<Result<_>>();
    bar.finish_and_clear();
    let summary = Summary {
        runs: options.runs,
        seconds: (findings.frames as f64 / FRAMES_PER_SECOND).round(),
        errors: errors?,
        unreached: soak.unreached(&findings),
    };
    output::print(&if options.json { output::json(&summary)? } else { summary.told() })?;
    Ok(if summary.errors.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Writes the script for a failure.
fn record(soak: &Soak, failure: &Failure, options: &Options) -> Result<Found> {
    let (events, fault) = soak.reproduce(failure).context("an error did not come a second time")?;
    let mut name = options.file.file_stem().unwrap_or_default().to_owned();
    let what = fault.number().map_or("unsupported".into(), |number| format!("error-{number}"));
    name.push(format!("-line-{}-{what}.input", fault.line().unwrap_or_default()));
    let path = Path::join(&options.out, name);
    let rows: String = events.iter().map(|event| format!("{event}\n")).collect();
    std::fs::create_dir_all(&options.out)
        .with_context(|| format!("cannot make the folder {:?}", options.out))?;
    atomic::write(&path, format!("# {fault}\n{rows}").as_bytes())?;
    let frames = match events.last() {
        Some(&Event { trigger: Trigger::Frame(frames), .. }) => frames,
        _ => 0,
    };
    Ok(Found {
        fault: FaultReport::of(&fault),
        runs: failure.runs,
        script: output::shown(&path),
        seconds: (frames as f64 / FRAMES_PER_SECOND * 10.0).ceil() / 10.0,
    })
}

impl Summary {
    fn told(&self) -> String {
        let found = |Found { fault, runs, script, seconds }: &Found| {
            let runs = counted(*runs as usize, "run");
            format!("{fault}\n  in {runs}; --input {script} shows it within {seconds} s\n\n")
        };
        let mut text: String = self.errors.iter().map(found).collect();
        let unreached: String = self.unreached.iter().map(|line| format!(" {line}")).collect();
        text += &match self.unreached.len() {
            0 => "every line was reached\n".into(),
            count => format!("{} never reached:{unreached}\n", counted(count, "line")),
        };
        let (runs, errors) =
            (counted(self.runs as usize, "run"), counted(self.errors.len(), "error"));
        format!("{text}{runs}, {} s of play, {errors}\n", self.seconds)
    }
}
