//! `plus4 --headless`: run as fast as possible, with no window, and write down the result.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::disk::Keeper;
use super::output;
use crate::host::atomic;
use crate::host::capture::{self, Wave};
use crate::kernal::screen::COLUMNS;
use crate::machine::{Machine, Until};
use crate::ted::clock::FRAMES_PER_SECOND;
use crate::tools::player::{Player, Stopped};
use crate::tools::report::Report;
use crate::tools::script::Event;
use crate::tools::trace::Trace;

/// So that no run hangs.
pub const DEFAULT_SECONDS: f64 = 600.0;

#[derive(clap::Args)]
#[command(next_help_heading = "Without a window")]
pub struct HeadlessOptions {
    /// Run at full speed with no window or sound, and print the final screen
    #[arg(long)]
    pub headless: bool,
    /// Stop after this many emulated seconds [default: 600, unless --frames is given]
    #[arg(long, value_name = "S", value_parser = seconds, requires = "headless")]
    seconds: Option<f64>,
    /// Stop after this many frames, of which there are 49.86 in a second
    #[arg(long, value_name = "N", requires = "headless")]
    frames: Option<u64>,
    /// Stop after this many statements
    #[arg(long, value_name = "N", requires = "headless")]
    steps: Option<u64>,
    /// Write all 65,536 bytes of RAM, with the TED's registers at $FF00-$FF1F
    #[arg(long, value_name = "FILE", requires = "headless")]
    ram: Option<PathBuf>,
    /// Write why and when the run stopped, as JSON
    #[arg(long, value_name = "FILE", requires = "headless")]
    report: Option<PathBuf>,
    /// Write the final picture, as a PNG whose palette indices are the TED's colours
    #[arg(long, value_name = "FILE", requires = "headless")]
    png: Option<PathBuf>,
    /// Write the run's sound
    #[arg(long, value_name = "FILE", requires = "headless")]
    wav: Option<PathBuf>,
    /// Print a variable's final value, such as sc, n$ or b(3,4); can be repeated
    #[arg(long = "var", value_name = "NAME", value_parser = variable, requires = "headless")]
    variables: Vec<String>,
    /// Print the numbers of the last N lines that ran
    #[arg(long, value_name = "N", requires = "headless")]
    last_lines: Option<u16>,
}

pub fn run(
    options: &HeadlessOptions,
    machine: &mut Machine,
    events: Vec<Event>,
    keeper: &mut Keeper,
) -> Result<ExitCode> {
    let mut player = Player::new(events, options.limits());
    if let Some(count) = options.last_lines {
        player.trace = Some(Trace::remembering(count.into()));
    }
    let stopped = play(options, machine, &mut player, keeper)?;
    let report = Report::of(machine, &player, stopped, &options.variables);
    if let Some(path) = &options.ram {
        atomic::write(path, &machine.memory())?;
    }
    if let Some(path) = &options.report {
        atomic::write(path, output::json(&report)?.as_bytes())?;
    }
    if let Some(path) = &options.png {
        atomic::write(path, &capture::png(&machine.picture())?)?;
    }
    output::print(&(framed(&machine.screen_text()) + &report.insides()))?;
    Ok(output::verdict(report.failure()))
}

fn play(
    options: &HeadlessOptions,
    machine: &mut Machine,
    player: &mut Player,
    keeper: &mut Keeper,
) -> Result<Stopped> {
    if options.wav.is_none() && !keeper.has_storage() {
        return Ok(player.play(machine));
    }
    let mut wave = options.wav.as_deref().map(Wave::create).transpose()?;
    loop {
        let frames = machine.frames();
        let stopped = player.play_until(machine, frames + 1);
        keeper.keep(machine)?;
        if let Some(wave) = wave.as_mut().filter(|_| machine.frames() > frames) {
            wave.add(machine.bus().ted.last_frame())?;
        }
        if let Some(stopped) = stopped {
            let Some(mut wave) = wave else { return Ok(stopped) };
            // A program often ends as its last note begins.
            if stopped == Stopped::Idle {
                machine.clone().finish_notes(options.limits().frame, |frame| wave.add(frame))?;
            }
            return wave.finish().map(|()| stopped);
        }
    }
}

impl HeadlessOptions {
    fn limits(&self) -> Until {
        let seconds = self.seconds.or(self.frames.is_none().then_some(DEFAULT_SECONDS));
        let timed = seconds.map_or(u64::MAX, |seconds| limit(seconds).frame);
        let [frame, step] = [self.frames, self.steps].map(|limit| limit.unwrap_or(u64::MAX));
        Until { frame: frame.min(timed), step, idle: true }
    }
}

/// Stops a run after so many emulated seconds, or when it has nothing left to wait for.
pub fn limit(seconds: f64) -> Until {
    Until { frame: (seconds * FRAMES_PER_SECOND).ceil() as u64, idle: true, ..Until::NEVER }
}

fn variable(text: &str) -> Result<String, &'static str> {
    let (name, subscripts) = text.split_once('(').unwrap_or((text, ")"));
    let name = name.strip_suffix(['$', '%']).unwrap_or(name);
    let is_subscripts = |list: &str| list.chars().all(|c| c.is_ascii_digit() || ", ".contains(c));
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric())
        && subscripts.strip_suffix(')').is_some_and(is_subscripts);
    is_name.then(|| text.into()).ok_or("give one name, such as sc, n$ or b(3,4), to each --var")
}

pub fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0);
    seconds.ok_or("give a number of seconds, such as 30 or 0.5")
}

fn framed(screen: &str) -> String {
    let edge = "─".repeat(COLUMNS.into());
    let rows: String = screen.lines().map(|row| format!("│{row}│\n")).collect();
    format!("┌{edge}┐\n{rows}└{edge}┘\n")
}
