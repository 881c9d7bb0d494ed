//! The loop that joins a session to the host's clock and devices. Each tick takes the keys, runs
//! the frames that are due, plays and shows the last of them, and sleeps.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::reload::Reload;
use crate::cli::disk::Keeper;
use crate::cli::run::Options;
use crate::host::capture::Film;
use crate::host::console::Console;
use crate::host::drafts::Drafts;
#[cfg(feature = "window")]
use crate::host::{pads::Pads, speaker::Speaker};
use crate::play::{Command, Input, Pacer, Session};

/// A late tick is not drawn, so that a slow display does not slow the game, but only so many.
const MOST_UNDRAWN: u32 = 4;
/// Even a late tick may work this many seconds, so that a delay does not cost --speed its frames.
const LEAST_WORK: f64 = 0.005;
/// Of the warnings about a watched file. `plus4 check` has room for the rest.
const MOST_NOTES: usize = 1;
/// An older draft is offered only at READY, so that it does not greet every game.
const FRESH_DRAFT: Duration = Duration::from_hours(24);

pub struct Desk<'a> {
    pub(super) options: &'a Options,
    pub(super) session: &'a mut Session,
    pub(super) console: Box<dyn Console>,
    pub(super) keeper: Keeper,
    pub(super) drafts: Drafts,
    /// The file that was last opened.
    pub(super) file: Option<PathBuf>,
    pub(super) reload: Option<Reload>,
    pub(super) is_quitting: Arc<AtomicBool>,
    #[cfg(feature = "window")]
    pads: Pads,
    #[cfg(feature = "window")]
    speaker: Option<Speaker>,
    began: Instant,
}

impl<'a> Desk<'a> {
    pub fn new(
        options: &'a Options,
        session: &'a mut Session,
        console: Box<dyn Console>,
        keeper: Keeper,
        is_quitting: Arc<AtomicBool>,
    ) -> Self {
        let watched = options.file.as_deref().filter(|_| options.play.watch);
        Self {
            options,
            session,
            console,
            keeper,
            drafts: Drafts::default(),
            file: options.file.clone(),
            reload: watched.map(|file| Reload::new(file, &options.source)),
            is_quitting,
            #[cfg(feature = "window")]
            pads: Pads::default(),
            #[cfg(feature = "window")]
            speaker: None,
            began: Instant::now(),
        }
    }

    /// Plays until the user quits, or the script or a limit says stop.
    pub fn play(mut self, film: &mut Film) -> Result<()> {
        self.greet();
        let (mut pacer, mut undrawn) =
            (Pacer::starting(self.now(), self.session.frames_per_second()), 0);
        while !self.is_quitting.load(Ordering::Relaxed) && !self.session.is_over() {
            let draws = !pacer.is_late(self.now()) || undrawn == MOST_UNDRAWN;
            undrawn = if draws { 0 } else { undrawn + 1 };
            self.tick(&pacer, film)?;
            if draws {
                self.console.show(self.session)?;
            }
            let rest = pacer.finish_tick(self.now(), self.session.frames_per_second());
            std::thread::sleep(Duration::from_secs_f64(rest));
        }
        if let Some(path) = self.drafts.current() {
            self.console.log(&format!("your unsaved lines are kept in {}", path.display()));
        }
        Ok(())
    }

    fn now(&self) -> f64 {
        self.began.elapsed().as_secs_f64()
    }

    fn greet(&mut self) {
        let advice = |command, effect| self.session.bindings().advice(command, effect);
        let menu = advice(Command::Menu, "for help, games and files");
        let keys =
            [menu.clone(), advice(Command::Rewind, "rewinds"), advice(Command::Quit, "quits")];
        let unsaved = advice(Command::Unsaved, "has them").unwrap_or("see the menu".into());
        if !self.options.play.terminal {
            let keys = ["Esc STOP".into()].into_iter().chain(keys.into_iter().flatten());
            self.console.log(&Vec::from_iter(keys).join("; "));
        }
        match menu {
            Some(menu) if self.session.name().is_none() => {
                self.session.greet(format!("{menu}\nor type dload\"breakout\" and run"));
            }
            Some(menu) => self.session.flash(&menu),
            None => {}
        }
        let offer = format!("Unsaved lines were kept; {unsaved}");
        match self.drafts.age_of_newest() {
            Some(_) if self.session.name().is_none() => self.session.greet(offer),
            Some(age) if age < FRESH_DRAFT => self.session.flash(&offer),
            _ => {}
        }
    }

    fn tick(&mut self, pacer: &Pacer, film: &mut Film) -> Result<()> {
        for input in self.console.inputs() {
            match input {
                Input::Paste(text) => self.session.paste(&text),
                input => self.session.input(input),
            }
        }
        #[cfg(feature = "window")]
        self.pads.inputs().into_iter().for_each(|input| self.session.input(input));
        self.follow_file();
        let (began, least) = (self.began, self.now() + LEAST_WORK);
        let has_time = || {
            let now = began.elapsed().as_secs_f64();
            now < least || !pacer.is_late(now)
        };
        let has_run = self.session.tick(has_time);
        match self.keeper.keep(self.session.machine_mut()) {
            Ok(news) => news.iter().for_each(|news| self.session.tell(news)),
            Err(error) => self.session.tell(&format!("{error:#}")),
        }
        #[cfg(feature = "window")]
        self.sound();
        self.serve_requests();
        if let Err(error) = self.drafts.renew() {
            self.session.tell(&format!("your typed lines are not being kept: {error:#}"));
        }
        if has_run { film.add(self.session.machine()) } else { Ok(()) }
    }

    /// The device is not opened until there is something to hear.
    #[cfg(feature = "window")]
    fn sound(&mut self) {
        let frame = self.session.sound();
        if frame.is_some() {
            self.speaker.get_or_insert_with(Speaker::open);
        }
        let standard = self.session.machine().standard();
        let frame = frame.unwrap_or(crate::ted::FrameLog { standard, ..Default::default() });
        let rate = self.session.frames_per_second();
        if let Some(notice) = self.speaker.as_mut().and_then(|speaker| speaker.play(&frame, rate)) {
            self.session.tell(notice);
        }
    }

    fn follow_file(&mut self) {
        let Some(source) = self.reload.as_mut().and_then(Reload::poll) else { return };
        let notes = source.iter().flat_map(|it| it.notes.iter().map(|note| note.render(&it.name)));
        let notes: Vec<_> = notes.take(MOST_NOTES).collect();
        match source.and_then(|source| self.options.launch(Some(source))) {
            Ok((start, keeper)) => {
                self.keeper = keeper;
                self.session.replace(start);
                notes.iter().for_each(|note| self.session.tell(note));
            }
            Err(error) => self.session.refuse(format!("{error:#}")),
        }
    }
}
