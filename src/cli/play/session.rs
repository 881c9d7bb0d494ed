//! The loop behind the window and the terminal. Each tick takes the keys, runs the frames that are
//! due, plays and shows the last of them, and sleeps.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::game::{Game, Start};
use super::notices::Notices;
use super::{Launch, PlayOptions, Speed};
use crate::cli::disk::Keeper;
use crate::host::capture::{self, Film};
use crate::host::play::Console;
use crate::host::play::keys::{HOTKEYS, Hotkey, Input};
use crate::host::play::pacer::Pacer;
use crate::host::play::watch::Watch;
use crate::host::{atomic, process};
use crate::tools::player::Stopped;
use crate::tools::report::FaultReport;
#[cfg(feature = "window")]
use crate::{host::speaker::Speaker, ted::FrameLog};

/// A late tick is not drawn, so that a slow display does not slow the game, but only so many.
const MOST_UNDRAWN: u32 = 4;
/// Even a late tick may work this long, so that a delay does not cost --speed its frames.
const LEAST_WORK: Duration = Duration::from_millis(5);

pub struct Session<'a> {
    console: Box<dyn Console>,
    notices: Notices,
    start: Start,
    game: Game,
    keeper: Keeper,
    pub watch: Option<(Watch, &'a Launch<'a>)>,
    #[cfg(feature = "window")]
    speaker: Option<Speaker>,
    /// Keys that the machine has not had yet.
    inputs: Vec<Input>,
    speed: Speed,
    frames_owed: f64,
    is_paused: bool,
    is_warping: bool,
    is_muted: bool,
    is_quitting: Arc<AtomicBool>,
}

impl Session<'_> {
    pub fn new(options: &PlayOptions, start: Start, keeper: Keeper, title: &str) -> Result<Self> {
        // Before the terminal is touched, so that no signal can leave it in a mess.
        let is_quitting = process::catch_signals()?;
        let mut session = Self {
            console: options.console(title)?,
            notices: Notices::default(),
            game: Game::new(&start),
            start,
            keeper,
            watch: None,
            #[cfg(feature = "window")]
            speaker: None,
            inputs: Vec::new(),
            speed: options.speed,
            frames_owed: 0.0,
            is_paused: false,
            is_warping: false,
            is_muted: options.mute,
            is_quitting,
        };
        session.notices.flash(HOTKEYS);
        if !options.terminal {
            session.console.log(&HOTKEYS.replace('\n', " "));
        }
        Ok(session)
    }

    /// Plays until the user quits, or the script or a limit says stop. The game is given back even
    /// after a failure, so that its recording can be kept.
    pub fn play(mut self, film: &mut Film) -> (Game, Result<()>) {
        let (mut pacer, mut undrawn) = (Pacer::starting(Instant::now()), 0);
        while !self.is_over() {
            let draws = !pacer.is_late(Instant::now()) || undrawn == MOST_UNDRAWN;
            undrawn = if draws { 0 } else { undrawn + 1 };
            if let Err(error) = self.tick(&pacer, film, draws) {
                return (self.game, Err(error));
            }
            std::thread::sleep(pacer.finish_tick(Instant::now()));
        }
        (self.game, Ok(()))
    }

    /// A halted machine stays on show, unless the run was meant to end by itself.
    fn is_over(&self) -> bool {
        let stays = |stopped| stopped == Stopped::Unsupported && self.start.last_frame == u64::MAX;
        self.is_quitting.load(Ordering::Relaxed) || !self.game.stopped.is_none_or(stays)
    }

    fn tick(&mut self, pacer: &Pacer, film: &mut Film, draws: bool) -> Result<()> {
        for input in self.console.inputs() {
            match input {
                Input::Hotkey(hotkey) => self.obey(hotkey),
                input => {
                    self.notices.watch_typing(&input, &self.game.machine);
                    self.inputs.push(input);
                }
            }
        }
        self.follow_file();
        let is_running = !self.is_paused && self.game.stopped.is_none();
        #[cfg(feature = "window")]
        let frames = self.game.machine.frames();
        if is_running {
            self.run_frames(pacer);
            film.add(&self.game.machine)?;
        }
        #[cfg(feature = "window")]
        self.sound(is_running, self.game.machine.frames() > frames);
        let modes = [(self.is_paused, "Paused; Ctrl+P goes on"), (self.is_warping, "Warp")];
        let notice = self.notices.text(modes.iter().filter(|mode| mode.0).map(|mode| mode.1));
        if draws { self.console.show(&self.game.machine, &notice) } else { Ok(()) }
    }

    /// Frames that the host is too slow for are not owed later.
    fn run_frames(&mut self, pacer: &Pacer) {
        let due = self.frames_owed + self.speed().0;
        self.frames_owed = if due.is_finite() { due.fract() } else { 0.0 };
        let began = Instant::now();
        for _ in 0..due as u64 {
            self.game.run_frame(std::mem::take(&mut self.inputs));
            match self.keeper.keep(&mut self.game.machine) {
                Ok(None) => {}
                Ok(Some(news)) => self.tell(&news),
                Err(error) => self.tell(&format!("{error:#}")),
            }
            let is_out_of_time = pacer.is_late(Instant::now()) && began.elapsed() > LEAST_WORK;
            if is_out_of_time || self.game.is_being_typed_at() || self.game.stopped.is_some() {
                break;
            }
        }
        if let (Some(Stopped::Unsupported), Some(fault)) =
            (self.game.stopped, self.game.machine.fault())
        {
            self.notices.pin(format!("{}\nCtrl+R restarts", FaultReport::of(fault)));
        }
    }

    fn speed(&self) -> Speed {
        if self.is_warping { Speed::MAX } else { self.speed }
    }

    #[cfg(feature = "window")]
    fn sound(&mut self, is_running: bool, has_new_frame: bool) {
        let is_audible = is_running && !self.is_muted && self.speed() != Speed::MAX;
        if is_audible && self.speaker.is_none() {
            self.speaker = Some(Speaker::open());
        }
        let (ted, mut frame) = (&self.game.machine.bus().ted, FrameLog::default());
        if is_audible && has_new_frame {
            frame.clone_from(ted.last_frame());
        } else if is_audible {
            // In slow motion a note holds until the next frame.
            frame.registers = std::array::from_fn(|register| ted.get(register as u8));
        }
        if let Some(notice) = self.speaker.as_mut().and_then(|speaker| speaker.play(&frame)) {
            self.tell(notice);
        }
    }

    fn obey(&mut self, hotkey: Hotkey) {
        match hotkey {
            Hotkey::Pause => self.is_paused ^= true,
            Hotkey::Warp => self.is_warping ^= true,
            Hotkey::Mute => {
                self.is_muted ^= true;
                self.notices.flash(if self.is_muted { "Sound off" } else { "Sound on" });
            }
            Hotkey::Restart if self.game.machine.has_typed_lines() => {
                let game = self.game.after_reset(&self.start);
                self.begin(game);
                self.notices.flash("Your lines are still in memory");
            }
            Hotkey::Restart => {
                *self.start.machine.drive() = self.game.machine.drive().restarted();
                self.begin(Game::new(&self.start));
            }
            Hotkey::Screenshot => {
                let outcome = self.screenshot().map(|path| format!("saved {}", path.display()));
                self.tell(&outcome.unwrap_or_else(|error| format!("{error:#}")));
            }
            Hotkey::Quit => self.is_quitting.store(true, Ordering::Relaxed),
        }
    }

    fn begin(&mut self, game: Game) {
        (self.game, self.is_paused) = (game, false);
        self.inputs.clear();
        self.notices = Notices::default();
    }

    fn follow_file(&mut self) {
        let Some((watch, launch)) = &mut self.watch else { return };
        match watch.was_saved().then(launch) {
            None => {}
            Some(Ok(launched)) => {
                (self.start.machine, self.keeper) = launched;
                self.begin(Game::new(&self.start));
            }
            Some(Err(error)) => self.refuse(&error),
        }
    }

    /// Shows why the file cannot be run, until it can.
    pub fn refuse(&mut self, error: &anyhow::Error) {
        self.console.log(&format!("{error:#}"));
        self.notices.pin(format!("{error:#}"));
    }

    fn screenshot(&self) -> Result<PathBuf> {
        let mut names = (1..u32::MAX).map(|number| PathBuf::from(format!("plus4-{number}.png")));
        let path =
            names.find(|path| path.symlink_metadata().is_err()).context("no name is free")?;
        atomic::write(&path, &capture::png(&self.game.machine.picture())?)?;
        Ok(path)
    }

    fn tell(&mut self, message: &str) {
        self.console.log(message);
        self.notices.flash(message);
    }
}
