//! `plus4 profile FILE`: where a real machine's time goes, line by line.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;

use super::setup::{self, MachineOptions};
use super::source::{self, SourceOptions};
use super::{limit, output};
use crate::formats::diagnostic::printable;
use crate::formats::program::Line;
use crate::tools::player::Player;
use crate::tools::report::{self, Report};
use crate::tools::trace::Trace;

#[derive(clap::Args)]
pub struct Options {
    /// A listing, .prg or .p00 file, or a .d64, .d81 or .t64 image
    file: PathBuf,
    /// An input script that plays the program
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Stop after this many emulated seconds
    #[arg(long, value_name = "S", value_parser = limit::seconds, default_value_t = 60.0)]
    seconds: f64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: SourceOptions,
    #[command(flatten)]
    machine: MachineOptions,
}

#[derive(Serialize)]
struct Profile {
    /// The time for which the program ran, less its waits for a key.
    seconds: f64,
    lines: Vec<Row>,
    run: Report,
}

#[derive(Serialize)]
struct Row {
    number: u16,
    milliseconds: f64,
    /// From 0 to 1.
    share: f64,
    passes: u64,
    passes_per_second: f64,
    statements: u64,
    text: String,
}

pub fn run(options: Options) -> Result<ExitCode> {
    let source = source::open(&options.file, &options.source)?;
    let events = options.input.as_deref().map(setup::read_script).transpose()?.unwrap_or_default();
    let mut machine = options.machine.machine(Some(&source))?;
    let mut player = Player::new(events, limit::after(options.seconds));
    player.trace = Some(Trace::default());
    let stopped = player.play(&mut machine);
    let run = Report::of(&machine, &player, stopped, &[]);
    let trace = player.trace.unwrap_or_default();
    let seconds =
        source.program.lines().fold(0.0, |sum, line| sum + trace.tally(line.number).seconds);
    let per_second = |amount: f64| if seconds > 0.0 { amount / seconds } else { 0.0 };
    let row = |(index, line): (usize, Line)| {
        let tally = trace.tally(line.number);
        let listed =
            source.listing.as_ref().map(|listing| printable(listing.lines[index].text.trim()));
        Row {
            number: line.number,
            milliseconds: rounded(tally.seconds * 1e3, 3),
            share: rounded(per_second(tally.seconds), 6),
            passes: tally.passes,
            passes_per_second: rounded(per_second(tally.passes as f64), 3),
            statements: tally.statements,
            text: listed.unwrap_or_else(|| format!("{} {}", line.number, report::spell(line.body))),
        }
    };
    let lines = source.program.lines().enumerate().map(row).collect();
    let profile = Profile { seconds: rounded(seconds, 6), lines, run };
    output::print(&if options.json { output::json(&profile)? } else { table(&profile) })?;
    Ok(output::verdict(profile.run.failure()))
}

fn rounded(number: f64, decimals: i32) -> f64 {
    (number * 10f64.powi(decimals)).round() / 10f64.powi(decimals)
}

fn table(profile: &Profile) -> String {
    let row = |row: &Row| {
        let Row { milliseconds, passes, passes_per_second, text, .. } = row;
        let share = row.share * 100.0;
        match row.statements {
            0 => format!("{:>10}{:28}{text}\n", "-", ""),
            _ => format!(
                "{milliseconds:>10.1} {share:>5.1}% {passes:>8} {passes_per_second:>9.1}  {text}\n"
            ),
        }
    };
    let rows: String = profile.lines.iter().map(row).collect();
    let total = format!("{:>10.1} ms in all, without waits for a key", profile.seconds * 1e3);
    format!("        ms  share   passes  passes/s\n{rows}{total}\n")
}
