//! `plus4 [FILE]` for a person: play in a window or in the terminal, at the real machine's pace.

mod game;
mod notices;
mod session;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::disk::Keeper;
use super::headless::HeadlessOptions;
use super::output;
use crate::formats::diagnostic::printable;
use crate::host::atomic::{self, Draft};
use crate::host::play::Console;
use crate::host::play::controls::Arrows;
use crate::host::play::watch::Watch;
use crate::host::terminal::Terminal;
use crate::machine::Machine;
use crate::tools::report::FaultReport;
use crate::tools::script::Event;
use game::Start;
use session::Session;

const SLOWEST: f64 = 0.01;

#[derive(clap::Args)]
#[command(next_help_heading = "Playing")]
pub struct PlayOptions {
    /// Play in this terminal instead of a window
    #[arg(long, conflicts_with = "headless")]
    terminal: bool,
    /// What the arrow keys and Space are
    #[arg(long, value_enum, default_value_t, value_name = "ROLE", conflicts_with = "headless")]
    arrows: Arrows,
    /// How fast emulated time passes: a factor such as 2 or 0.5, or max
    #[arg(long, value_name = "X", default_value = "1", value_parser = speed, conflicts_with = "headless")]
    speed: Speed,
    /// Start with the sound off
    #[arg(long)]
    mute: bool,
    /// Restart the program whenever its file is saved
    #[arg(long, requires = "file", conflicts_with = "headless")]
    pub watch: bool,
    /// Save the game as an input script, which replays it exactly
    #[arg(long, value_name = "FILE", conflicts_with = "headless")]
    pub record: Option<PathBuf>,
}

/// Emulated frames for each real one.
#[derive(Clone, Copy, PartialEq)]
struct Speed(f64);

impl Speed {
    const MAX: Self = Self(f64::INFINITY);
}

/// Reads the program again, and gives a machine that is about to run it, with its disk.
pub type Launch<'a> = dyn Fn() -> Result<(Machine, Keeper)> + 'a;

/// The program that the user asked for.
pub struct Program<'a> {
    pub file: Option<&'a Path>,
    pub machine: Machine,
    pub keeper: Keeper,
    pub script: Vec<Event>,
    /// Why the machine is empty, if the file is watched and cannot be run yet.
    pub refusal: Option<anyhow::Error>,
    pub launch: &'a Launch<'a>,
}

pub fn run(options: &PlayOptions, results: &HeadlessOptions, program: Program) -> Result<ExitCode> {
    let Program { file, machine, keeper, script, refusal, launch } = program;
    let is_watchable = !options.watch || file.is_some_and(Path::is_file);
    ensure!(is_watchable, "a built-in game has no file to watch; `plus4 list NAME` prints one");
    // Better to hear of a bad path now than after the game.
    options.record.as_deref().map(Draft::create).transpose()?;
    let mut film = results.film()?;
    let (last_frame, records) = (results.last_frame(), options.record.is_some());
    let start = Start { machine, script, last_frame, arrows: options.arrows, records };
    let watch = file.filter(|_| options.watch).map(|file| (Watch::new(file), launch));
    let mut session = Session::new(options, start, keeper, &title(file))?;
    session.watch = watch;
    refusal.inspect(|error| session.refuse(error));
    let (mut game, outcome) = session.play(&mut film);
    if let Some((path, script)) = options.record.as_deref().zip(game.end_recording()) {
        atomic::write(path, script.as_bytes())?;
    }
    film.finish(&game.machine)?;
    results.write_state(&game.machine)?;
    outcome?;
    // A BASIC error is no failure when a player has seen it and then quit.
    let fault = game.stopped.and(game.machine.fault());
    Ok(output::verdict(fault.map(|fault| FaultReport::of(fault).to_string())))
}

impl PlayOptions {
    fn console(&self, title: &str) -> Result<Box<dyn Console>> {
        if self.terminal { Ok(Box::new(Terminal::open()?)) } else { window(title) }
    }
}

#[cfg(feature = "window")]
fn window(title: &str) -> Result<Box<dyn Console>> {
    Ok(Box::new(crate::host::window::Window::open(title)?))
}

#[cfg(not(feature = "window"))]
fn window(_title: &str) -> Result<Box<dyn Console>> {
    anyhow::bail!("this build has no window; add --headless or --terminal")
}

fn title(file: Option<&Path>) -> String {
    let name = file.and_then(Path::file_name).map(|name| printable(&name.to_string_lossy()));
    name.map_or("plus4".into(), |name| format!("{name} - plus4"))
}

fn speed(text: &str) -> Result<Speed, String> {
    let factor = text.parse().ok().filter(|factor| (SLOWEST..f64::INFINITY).contains(factor));
    let speed = factor.map(Speed).or(text.eq_ignore_ascii_case("max").then_some(Speed::MAX));
    speed.ok_or(format!("give a factor of at least {SLOWEST}, such as 2 or 0.5, or max"))
}
