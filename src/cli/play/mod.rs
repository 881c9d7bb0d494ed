//! `plus4 [FILE]` for a person: play in a window or in the terminal, at the real machine's pace.

mod desk;
mod reload;
mod requests;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::disk::Keeper;
use super::output;
use super::run::Options;
use crate::host::atomic::{self, Draft};
use crate::host::console::Console;
use crate::host::process;
use crate::host::settings::{LARGEST_SCALE, Preferences};
use crate::host::terminal::Terminal;
use crate::play::{
    Arrows, Command, HostKey, Modifiers, Role, Session, Settings, Shortcut, Speed, Start, games,
};
use crate::ted::Port;
use desk::Desk;

const SLOWEST: f64 = 0.01;

#[derive(clap::Args)]
#[command(next_help_heading = "Playing")]
pub struct PlayOptions {
    /// Play in this terminal instead of a window
    #[arg(long, conflicts_with = "headless")]
    terminal: bool,
    /// Fill the screen
    #[arg(long, alias = "fullscreen", conflicts_with_all = ["headless", "terminal"])]
    full_screen: bool,
    /// Open the window at N times the picture's 384 x 288 [default: 2, or more on a dense display]
    #[arg(long, value_name = "N", conflicts_with_all = ["headless", "terminal"])]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=i64::from(LARGEST_SCALE)))]
    scale: Option<u8>,
    /// Steer the stick with the mouse, and fire with its button
    #[arg(long, conflicts_with_all = ["headless", "terminal"])]
    mouse: bool,
    /// What the arrow keys and Space are
    #[arg(long, value_enum, default_value_t, value_name = "ROLE", conflicts_with = "headless")]
    arrows: ArrowsName,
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
    /// The file with your keys and preferences [default: plus4/settings.toml in your settings folder]
    #[arg(long, value_name = "FILE", conflicts_with = "headless")]
    pub settings: Option<PathBuf>,
}

#[derive(clap::ValueEnum, Clone, Copy, Default)]
enum ArrowsName {
    /// The stick that the program polls with JOY, or else cursor keys
    #[default]
    Auto,
    /// Always stick 1
    Joy1,
    /// Always stick 2
    Joy2,
    /// Always cursor keys
    Cursor,
}

/// `refusal` is why the machine is empty, if the file is watched and cannot be run yet.
pub fn run(
    options: &Options,
    (start, keeper): (Start, Keeper),
    refusal: Option<anyhow::Error>,
) -> Result<ExitCode> {
    let Options { file, play, headless: results, .. } = options;
    let is_watchable = !play.watch || file.as_deref().is_some_and(Path::is_file);
    ensure!(is_watchable, "a built-in game has no file to watch; `plus4 list NAME` prints one");
    // Better to hear of a bad path now than after the game.
    play.record.as_deref().map(Draft::create).transpose()?;
    let mut film = results.film()?;
    let preferences = Preferences::read(play.settings.as_deref())?;
    // Before the terminal is touched, so that no signal can leave it in a mess.
    let is_quitting = process::catch_signals()?;
    let console = play.console(start.name.as_deref(), &preferences)?;
    let mut session = Session::new(start, play.session_settings(preferences));
    refusal.inspect(|error| session.refuse(format!("{error:#}")));
    let outcome = Desk::new(options, &mut session, console, keeper, is_quitting).play(&mut film);
    if let Some((path, script)) = play.record.as_deref().zip(session.recording()) {
        atomic::write(path, script.as_bytes())?;
    }
    film.finish(session.machine())?;
    results.write_state(session.machine())?;
    outcome?;
    Ok(output::verdict(session.failure()))
}

impl PlayOptions {
    fn console(&self, name: Option<&str>, preferences: &Preferences) -> Result<Box<dyn Console>> {
        if self.terminal {
            return Ok(Box::new(Terminal::open()?));
        }
        let mut window = window(name, self.scale.or(preferences.scale))?;
        if self.full_screen || preferences.full_screen {
            window.toggle_full_screen()?;
        }
        Ok(window)
    }

    fn session_settings(&self, preferences: Preferences) -> Settings {
        let Preferences { mut bindings, mouse, mute, .. } = preferences;
        if self.terminal {
            let quit = Role::Command(Command::Quit);
            let interrupt = Shortcut::new(HostKey::Char('c'), Modifiers::CTRL);
            let keys: Vec<_> = bindings.shortcuts(quit).chain([interrupt]).collect();
            bindings.rebind(quit, &keys);
            let others = bindings.offered().iter().copied().filter(|&it| it != Command::FullScreen);
            bindings.offer_only(&Vec::from_iter(others));
        }
        let arrows = match self.arrows {
            ArrowsName::Auto => Arrows::Auto,
            ArrowsName::Joy1 => Arrows::Stick(Port::One),
            ArrowsName::Joy2 => Arrows::Stick(Port::Two),
            ArrowsName::Cursor => Arrows::Cursor,
        };
        Settings {
            bindings,
            arrows,
            mouse: mouse || self.mouse,
            speed: self.speed,
            is_muted: mute || self.mute,
            records: self.record.is_some(),
            games: &games::ALL,
        }
    }
}

#[cfg(feature = "window")]
fn window(name: Option<&str>, scale: Option<u8>) -> Result<Box<dyn Console>> {
    Ok(Box::new(crate::host::window::Window::open(name, scale)?))
}

#[cfg(not(feature = "window"))]
fn window(_name: Option<&str>, _scale: Option<u8>) -> Result<Box<dyn Console>> {
    anyhow::bail!("this build has no window; add --headless or --terminal")
}

fn speed(text: &str) -> Result<Speed, String> {
    let factor = text.parse().ok().filter(|factor| (SLOWEST..f64::INFINITY).contains(factor));
    let speed = factor.map(Speed).or(text.eq_ignore_ascii_case("max").then_some(Speed::MAX));
    speed.ok_or(format!("give a factor of at least {SLOWEST}, such as 2 or 0.5, or max"))
}
