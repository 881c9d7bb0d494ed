//! `plus4 --headless`: run as fast as possible, with no window, and write down the result.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::Ordering;

use anyhow::{Result, anyhow, ensure};

use super::disk::Keeper;
use super::source::refusal;
use super::{limit, output};
use crate::host::capture::Film;
use crate::host::{atomic, input, process};
use crate::machine::{Machine, Until};
use crate::play::Start;
use crate::tools::capture;
use crate::tools::condition::Variable;
use crate::tools::player::{Player, Stopped};
use crate::tools::report::{Report, framed};
use crate::tools::script::{self, Event};
use crate::tools::source::SourceMap;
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
    /// Stop after this many frames, of which there are 49.86 in a second on PAL
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Stop after this many statements
    #[arg(long, value_name = "N", requires = "headless")]
    steps: Option<u64>,
    /// Write all 65,536 bytes of RAM, with the TED's registers at $FF00-$FF1F
    #[arg(long, value_name = "FILE")]
    ram: Option<PathBuf>,
    /// Write the machine's final state, from which --load-state goes on
    #[arg(long, value_name = "FILE")]
    save_state: Option<PathBuf>,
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
    #[arg(long = "var", value_name = "NAME", requires = "headless")]
    variables: Vec<String>,
    /// Print the numbers of the last N lines, or rows of a .p4b, that ran
    #[arg(long, value_name = "N", requires = "headless")]
    last_lines: Option<u16>,
}

pub fn run(options: &HeadlessOptions, start: Start, keeper: &mut Keeper) -> Result<ExitCode> {
    let Start { mut machine, script, map, .. } = start;
    let (machine, events, map) = (&mut machine, script.to_vec(), &*map.unwrap_or_default());
    for name in &options.variables {
        check_variable(name, map).map_err(|why| anyhow!("--var: {why}"))?;
    }
    let limits = options.limits(&events, machine);
    let mut player = Player::new(events, limits);
    player.check_asserts(map);
    player.trace = options.last_lines.map(|count| Trace::new(map, count.into()));
    let stopped = play(options.film()?, machine, &mut player, keeper, limits)?;
    let mut report = Report::new(machine, &player, stopped, map);
    options.variables.iter().for_each(|name| report.add_variable(name, machine, map));
    options.write_state(machine)?;
    if let Some(path) = &options.report {
        atomic::write(path, output::json(&report)?.as_bytes())?;
    }
    let shown = framed(&machine.screen_text()) + &report.variables_and_last_lines();
    // A picture or a sound in a pipe must have nothing after it.
    if options.outputs().any(|it| atomic::is_stdout(it) && Some(it) != options.report.as_deref()) {
        process::tell(shown.trim_end());
    } else {
        output::print(&shown)?;
    }
    Ok(output::verdict(report.failure()))
}

/// Reads a script in the terms of the program that `map` belongs to.
pub fn read_script(path: &Path, map: &SourceMap) -> Result<Vec<Event>> {
    script::read(&input_text(path)?, map).map_err(|error| refusal(&output::shown(path), error))
}

pub fn input_text(path: &Path) -> Result<String> {
    Ok(encoding_rs::UTF_8.decode(&input::read(path)?).0.into())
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
    fn limits(&self, script: &[Event], machine: &Machine) -> Until {
        let frame = match (self.seconds, self.frames) {
            (None, None) => script::default_limit(script, machine).frame,
            _ => self.last_frame(machine),
        };
        let step = self.steps.map_or(u64::MAX, |steps| steps.saturating_add(machine.steps()));
        Until { frame, step, idle: true }
    }

    /// The frame at which --seconds or --frames ends a run that starts now, or else `u64::MAX`.
    pub fn last_frame(&self, machine: &Machine) -> u64 {
        let timed = self.seconds.map(|seconds| script::limit_after(seconds, machine).frame);
        let counted = self.frames.map(|frames| frames.saturating_add(machine.frames()));
        timed.into_iter().chain(counted).min().unwrap_or(u64::MAX)
    }

    pub fn film(&self) -> Result<Film> {
        Film::create(self.gif.as_deref(), self.wav.as_deref())
    }

    pub fn write_state(&self, machine: &Machine) -> Result<()> {
        if let Some(path) = &self.ram {
            atomic::write(path, &machine.memory())?;
        }
        if let Some(path) = &self.save_state {
            atomic::write(path, &machine.save_state())?;
        }
        if let Some(path) = &self.png {
            atomic::write(path, &capture::png(&machine.picture())?)?;
        }
        Ok(())
    }

    /// The files that the run will write.
    pub fn outputs(&self) -> impl Iterator<Item = &Path> {
        [&self.ram, &self.save_state, &self.report, &self.png, &self.wav, &self.gif]
            .into_iter()
            .flat_map(Option::as_deref)
    }
}

fn check_variable(text: &str, map: &SourceMap) -> Result<(), String> {
    if map.is_source() {
        return Variable::parse(text, map).map(drop);
    }
    let (name, subscripts) = text.split_once('(').unwrap_or((text, ")"));
    let name = name.strip_suffix(['$', '%']).unwrap_or(name);
    let is_subscripts = |list: &str| list.chars().all(|c| c.is_ascii_digit() || ", ".contains(c));
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric())
        && subscripts.strip_suffix(')').is_some_and(is_subscripts);
    is_name.then_some(()).ok_or("give one name, such as sc, n$ or b(3,4), to each".into())
}
