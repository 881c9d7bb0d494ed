//! `plus4 --headless`: run as fast as possible, with no window, and write down the result.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::disk::Keeper;
use crate::host::atomic;
use crate::host::capture::{self, Wave};
use crate::kernal::screen::COLUMNS;
use crate::machine::{Machine, Until};
use crate::ted::clock::FRAMES_PER_SECOND;
use crate::tools::player::{Player, Stopped};
use crate::tools::report::{FaultReport, Report};
use crate::tools::script::Event;

/// So that no run hangs.
const DEFAULT_SECONDS: f64 = 600.0;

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
}

pub fn run(
    options: &HeadlessOptions,
    machine: &mut Machine,
    events: Vec<Event>,
    keeper: &mut Keeper,
) -> Result<ExitCode> {
    let stopped = play(options, machine, Player::new(events, options.limits()), keeper)?;
    if let Some(path) = &options.ram {
        atomic::write(path, &machine.memory())?;
    }
    if let Some(path) = &options.report {
        let json = serde_json::to_string_pretty(&Report::of(machine, stopped))? + "\n";
        atomic::write(path, json.as_bytes())?;
    }
    if let Some(path) = &options.png {
        atomic::write(path, &capture::png(&machine.picture())?)?;
    }
    // A reader that has gone away, as `head` does, changes nothing about the result.
    let _ = io::stdout().write_all(framed(&machine.screen_text()).as_bytes());
    let Some(fault) = machine.fault() else { return Ok(ExitCode::SUCCESS) };
    let _ = writeln!(io::stderr(), "{}", FaultReport::of(fault));
    Ok(ExitCode::FAILURE)
}

fn play(
    options: &HeadlessOptions,
    machine: &mut Machine,
    mut player: Player,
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
        let timed = seconds.map_or(u64::MAX, |seconds| (seconds * FRAMES_PER_SECOND).ceil() as u64);
        let [frame, step] = [self.frames, self.steps].map(|limit| limit.unwrap_or(u64::MAX));
        Until { frame: frame.min(timed), step, idle: true }
    }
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
