//! `plus4 --headless`: run as fast as possible, with no window, and write down the result.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::Ordering;

use anyhow::{Result, ensure};

use super::disk::Keeper;
use super::{limit, output};
use crate::host::capture::{self, Film};
use crate::host::{atomic, process};
use crate::kernal::screen::COLUMNS;
use crate::machine::{Machine, Until};
use crate::tools::player::{Player, Stopped};
use crate::tools::report::Report;
use crate::tools::script::Event;
use crate::tools::trace::Trace;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits and results")]
pub struct HeadlessOptions {
    /// Run at full speed with no window or sound, and print the final screen
    #[arg(long, help_heading = None)]
    pub headless: bool,
    /// Stop after this many emulated seconds [default: 600 with --headless and no --frames]
    #[arg(long, value_name = "S", value_parser = limit::seconds)]
    seconds: Option<f64>,
    /// Stop after this many frames, of which there are 49.86 in a second
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Stop after this many statements
    #[arg(long, value_name = "N", requires = "headless")]
    steps: Option<u64>,
    /// Write all 65,536 bytes of RAM, with the TED's registers at $FF00-$FF1F
    #[arg(long, value_name = "FILE")]
    ram: Option<PathBuf>,
    /// Write why and when the run stopped, as JSON
    #[arg(long, value_name = "FILE", requires = "headless")]
    report: Option<PathBuf>,
    /// Write the final picture, as a PNG whose palette indices are the TED's colours
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write the run's sound
    #[arg(long, value_name = "FILE")]
    wav: Option<PathBuf>,
    /// Write the run as an animation
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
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
    let limits = options.limits(&events);
    let mut player = Player::new(events, limits);
    if let Some(count) = options.last_lines {
        player.trace = Some(Trace::remembering(count.into()));
    }
    let stopped = play(options.film()?, machine, &mut player, keeper, limits)?;
    let report = Report::of(machine, &player, stopped, &options.variables);
    options.write_state(machine)?;
    if let Some(path) = &options.report {
        atomic::write(path, output::json(&report)?.as_bytes())?;
    }
    output::print(&(framed(&machine.screen_text()) + &report.insides()))?;
    Ok(output::verdict(report.failure()))
}

fn play(
    mut film: Film,
    machine: &mut Machine,
    player: &mut Player,
    keeper: &mut Keeper,
    limits: Until,
) -> Result<Stopped> {
    if !film.is_wanted() && !keeper.has_storage() {
        return Ok(player.play(machine));
    }
    let is_quitting = process::catch_signals()?;
    loop {
        // Returning removes the film's unfinished files.
        ensure!(!is_quitting.load(Ordering::Relaxed), "interrupted");
        let frames = machine.frames();
        let stopped = player.play_until(machine, frames + 1);
        keeper.keep(machine)?;
        if machine.frames() > frames {
            film.add(machine)?;
        }
        if stopped == Some(Stopped::Idle) {
            film.finish_notes(machine, limits.frame)?;
        }
        if let Some(stopped) = stopped {
            return film.finish(machine).map(|()| stopped);
        }
    }
}

impl HeadlessOptions {
    fn limits(&self, script: &[Event]) -> Until {
        let is_open_ended = self.seconds.is_none() && self.frames.is_none();
        let frame = if is_open_ended { limit::by_default(script).frame } else { self.last_frame() };
        Until { frame, step: self.steps.unwrap_or(u64::MAX), idle: true }
    }

    /// The frame at which --seconds or --frames ends the run, or else `u64::MAX`.
    pub fn last_frame(&self) -> u64 {
        let timed = self.seconds.map(|seconds| limit::after(seconds).frame);
        timed.into_iter().chain(self.frames).min().unwrap_or(u64::MAX)
    }

    pub fn film(&self) -> Result<Film> {
        Film::create(self.gif.as_deref(), self.wav.as_deref())
    }

    pub fn write_state(&self, machine: &Machine) -> Result<()> {
        if let Some(path) = &self.ram {
            atomic::write(path, &machine.memory())?;
        }
        if let Some(path) = &self.png {
            atomic::write(path, &capture::png(&machine.picture())?)?;
        }
        Ok(())
    }

    /// The files that the run will write.
    pub fn outputs(&self) -> impl Iterator<Item = &Path> {
        [&self.ram, &self.report, &self.png, &self.wav, &self.gif]
            .into_iter()
            .flat_map(Option::as_deref)
    }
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

fn framed(screen: &str) -> String {
    let edge = "─".repeat(COLUMNS.into());
    let rows: String = screen.lines().map(|row| format!("│{row}│\n")).collect();
    format!("┌{edge}┐\n{rows}└{edge}┘\n")
}
