//! `plus4 soak FILE`: explore a program, and write a script for each thing found.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::output::{self, counted};
use super::setup::MachineOptions;
use super::source::{self, SourceOptions};
use super::{headless, limit};
use crate::host::atomic;
use crate::tools::soak::{Coverage, Finding, Kind, Outcome, Reach, Settings, Soak, Tally};

/// An hour's moves still make a script that is small enough to read back.
const LONGEST_GAME: f64 = 3600.0;
const BAR_STEPS: f64 = 1000.0;

#[derive(clap::Args)]
pub struct Options {
    /// A .p4b source, a listing, a .prg or .p00 file, or a .d64, .d81 or .t64 image
    file: PathBuf,
    /// How much to play; a run is about 200,000 statements and frames
    #[arg(long, value_name = "N", default_value_t = Settings::default().runs)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// The emulated seconds that a game may last, up to 3600
    #[arg(long, value_name = "S", value_parser = limit::seconds)]
    #[arg(default_value_t = Settings::default().seconds)]
    seconds: f64,
    /// The same seed plays the same games, on any number of cores
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    /// Start every game with this script
    #[arg(long, value_name = "SCRIPT")]
    input: Option<PathBuf>,
    /// Write a script that gets to a line, a label or a condition such as level=3, and stop there
    #[arg(long, value_name = "GOAL")]
    until: Option<String>,
    /// Fail for errors that a TRAP takes, too
    #[arg(long)]
    fail_on_trapped: bool,
    /// The folder for the scripts, which is made when there is one to write
    #[arg(long, value_name = "DIR", default_value = "soak")]
    out: PathBuf,
    /// Print the listing, marked with the statements and branches that no game reached
    #[arg(long, conflicts_with = "json")]
    coverage: bool,
    /// Write the coverage as an LCOV tracefile
    #[arg(long, value_name = "FILE")]
    lcov: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: SourceOptions,
    #[command(flatten)]
    machine: MachineOptions,
}

/// In each finding, `script` is the path of its file.
#[derive(Serialize)]
struct Summary {
    runs: u32,
    runs_made: u64,
    plays: u64,
    /// Emulated, over all the plays.
    seconds: f64,
    errors: Vec<Finding>,
    asserts: Vec<Finding>,
    hangs: Vec<Finding>,
    trapped: Vec<Finding>,
    until: Option<Finding>,
    unreached: Vec<u16>,
    coverage: Coverage,
}

pub fn run(options: Options) -> Result<ExitCode> {
    ensure!(options.seconds <= LONGEST_GAME, "--seconds can be at most 3600; raise --runs instead");
    ensure!(!options.out.is_file(), "{:?} is a file; give --out a folder", options.out);
    if let Some(lcov) = &options.lcov {
        ensure!(!options.reads(lcov), "--lcov would overwrite {lcov:?}, which is an input");
        let folder = lcov.parent().filter(|folder| !folder.as_os_str().is_empty());
        ensure!(folder.is_none_or(Path::is_dir), "there is no folder for --lcov {lcov:?}");
    }
    let source = source::open(&options.file, &options.source)?;
    let script = options.input.as_deref().map(|path| headless::read_script(path, &source.map));
    let Options { runs, seconds, seed, .. } = options;
    let (script, until) = (script.transpose()?.unwrap_or_default(), options.until.clone());
    let settings = Settings { runs, seconds, seed, script, until };
    let soak = Soak::new(options.machine.machine(Some(&source))?, &source.map, settings);
    let summary = Summary::new(explore(soak.map_err(|why| anyhow!(why))?)?, &options)?;
    if let Some(path) = &options.lcov {
        atomic::write(path, summary.coverage.lcov(&source.name).as_bytes())?;
    }
    output::print(&match options.json {
        true => output::json(&summary)?,
        false => summary.told(&options, source.map.is_source()),
    })?;
    let Summary { errors, asserts, hangs, trapped, until, .. } = summary;
    let has_failed = [errors, asserts, hangs].iter().any(|found| !found.is_empty())
        || options.fail_on_trapped && !trapped.is_empty()
        || options.until.is_some() && until.is_none();
    Ok(if has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn explore(mut soak: Soak) -> Result<Outcome> {
    // It draws on stderr, and only if that is a terminal.
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}% {msg}")?;
    let bar = ProgressBar::new(BAR_STEPS as u64).with_style(style);
    while !soak.is_done() {
        soak.round();
        bar.set_position((soak.progress() * BAR_STEPS) as u64);
        bar.set_message(counted(soak.findings_so_far(), "finding"));
    }
    bar.set_message("shortening the scripts");
    let outcome = soak.outcome();
    bar.finish_and_clear();
    Ok(outcome)
}

impl Options {
    fn reads(&self, path: &Path) -> bool {
        let mut inputs = [&self.file].into_iter().chain(&self.input).chain(&self.machine.charset);
        inputs.any(|input| same_file::is_same_file(input, path).unwrap_or(false))
    }

    /// Writes a finding's script, and puts the file's path in its place.
    fn record(&self, finding: Finding) -> Result<Finding> {
        let path_with = |ending: &str| {
            let mut name = self.file.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{}{ending}.input", finding.name));
            self.out.join(name)
        };
        // One walkthrough is often the --input for the next.
        let path = Some(path_with("")).filter(|it| !self.reads(it)).unwrap_or(path_with("-next"));
        std::fs::create_dir_all(&self.out)
            .with_context(|| format!("cannot make the folder {:?}", self.out))?;
        atomic::write(&path, finding.script.as_bytes())?;
        Ok(Finding { script: output::shown(&path), ..finding })
    }
}

impl Summary {
    fn new(outcome: Outcome, options: &Options) -> Result<Self> {
        let Outcome { findings, coverage, runs, plays, seconds } = outcome;
        let findings = findings.into_iter().map(|finding| options.record(finding));
        let findings = findings.collect::<Result<Vec<_>>>()?;
        let of = |kind| findings.iter().filter(move |it| it.description.kind == kind).cloned();
        Ok(Self {
            runs: options.runs,
            runs_made: runs,
            plays,
            seconds,
            errors: of(Kind::Error).collect(),
            asserts: of(Kind::Assert).collect(),
            hangs: of(Kind::Hang).collect(),
            trapped: of(Kind::Trapped).collect(),
            until: of(Kind::Goal).next(),
            unreached: coverage.unreached.clone(),
            coverage,
        })
    }

    fn told(&self, options: &Options, is_source: bool) -> String {
        let found = |Finding { description, runs, script, seconds, .. }: &Finding| {
            let (runs, script) = (counted(*runs as usize, "run"), quoted(script));
            format!("{description}\n  in {runs}; --input {script} shows it within {seconds} s\n\n")
        };
        let mut text =
            if options.coverage { self.coverage.listing() + "\n" } else { String::new() };
        let faults = [&self.errors, &self.asserts, &self.hangs, &self.trapped];
        text.extend(faults.into_iter().flatten().chain(&self.until).map(found));
        if options.until.is_some() && self.until.is_none() {
            text += "no game got to --until; try more --runs, or --input with a script that is nearer\n";
        }
        let (unit, unreached): (_, Vec<usize>) = if is_source {
            let rows = self.coverage.rows.iter().filter(|row| row.state == Reach::None);
            ("row", rows.map(|row| row.row).collect())
        } else {
            ("line", self.unreached.iter().map(|&line| line.into()).collect())
        };
        let listed: String = unreached.iter().map(|number| format!(" {number}")).collect();
        text += &match unreached.len() {
            0 => format!("every {unit} was reached\n"),
            count => format!("{} never reached:{listed}\n", counted(count, unit)),
        };
        let share = |Tally { reached, total }| format!("{reached} of {total}");
        let (statements, branches) =
            (share(self.coverage.statements), share(self.coverage.branches));
        text += &format!("{statements} statements ran, and {branches} ways through branches\n");
        let nouns = ["error", "failed assert", "hang", "trapped error"];
        let counts = faults.into_iter().zip(nouns).filter(|it| it.1 == "error" || !it.0.is_empty());
        let counts: Vec<String> = counts.map(|(found, noun)| counted(found.len(), noun)).collect();
        let runs = counted(self.runs_made as usize, "run");
        format!("{text}{runs}, {} s of play, {}\n", self.seconds, counts.join(", "))
    }
}

/// A path as the user's shell takes it.
fn quoted(path: &str) -> String {
    let is_plain = |it: char| it.is_alphanumeric() || "/\\:._-".contains(it);
    match cfg!(windows) {
        true if path.chars().all(is_plain) => path.into(),
        true => format!("\"{path}\""),
        false => shlex::try_quote(path).map_or(path.into(), Into::into),
    }
}
