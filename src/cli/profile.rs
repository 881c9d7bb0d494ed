//! `plus4 profile FILE`: where a real machine's time goes, line by line.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::headless::read_script;
use super::setup::{MachineOptions, StateOptions};
use super::source::SourceOptions;
use super::{limit, output};
use crate::tools::profile::{Cost, Profile, Times};
use crate::tools::script::limit_after;

#[derive(clap::Args)]
pub struct Options {
    /// A listing, .p4b, .prg or .p00 file, a .d64, .d81 or .t64 image, or a .state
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
    #[command(flatten)]
    state: StateOptions,
}

pub fn run(options: Options) -> Result<ExitCode> {
    let (mut machine, map) =
        options.state.open(&options.file, &options.source, &options.machine)?;
    let script = options.input.as_deref().map(|path| read_script(path, &map));
    let events = script.transpose()?.unwrap_or_default();
    let limit = limit_after(options.seconds, &machine);
    let profile = Profile::measure(&mut machine, &map, events, limit);
    output::print(&match options.json {
        true => output::json(&profile)?,
        false => table(&profile.times, map.is_source()),
    })?;
    Ok(output::verdict(profile.run.failure()))
}

fn table(times: &Times, is_source: bool) -> String {
    let rows: String = match is_source {
        true => times.rows.iter().map(|it| row(&it.cost, &format!("{:>4}  ", it.row))).collect(),
        false => times.lines.iter().map(|it| row(&it.cost, "")).collect(),
    };
    let heading = if is_source { "   row" } else { "" };
    let total = format!("{:>10.1} ms in all, without waits for a key", times.seconds * 1e3);
    format!("        ms  share   passes  passes/s{heading}\n{rows}{total}\n")
}

fn row(cost: &Cost, number: &str) -> String {
    let Cost { milliseconds, passes, passes_per_second, text, .. } = cost;
    let share = cost.share * 100.0;
    let rate = if *passes > 1 { format!("{passes_per_second:.1}") } else { "-".into() };
    let row = match cost.statements {
        0 => format!("{:>10}{:28}{number}{text}", "-", ""),
        _ => format!("{milliseconds:>10.1} {share:>5.1}% {passes:>8} {rate:>9}  {number}{text}"),
    };
    format!("{}\n", row.trim_end())
}
