//! What there is to see and hear after a tick.

use super::{Session, Speed};
use crate::basic::Fault;
use crate::play::bindings::Role;
use crate::play::canvas::Canvas;
use crate::play::controls::{Arrows, polled_port};
use crate::play::input::Command;
use crate::play::overlay::Sheet;
use crate::play::request::Request;
use crate::ted::{FrameLog, Picture, Stick};
use crate::tools::source::SourceMap;

impl Session {
    /// Everything on show. With a size, the border is cut down to fit that.
    pub fn canvas(&self, size: Option<(usize, usize)>) -> Canvas {
        let size = size.unwrap_or((Picture::WIDTH, Picture::HEIGHT));
        let mut canvas = Canvas::cut_from(&self.run.machine.picture(), size);
        self.overlay().iter().for_each(|sheet| canvas.draw_sheet(sheet));
        canvas.draw_notice(&self.notice());
        if self.is_drive_lit() {
            canvas.draw_lamp();
        }
        canvas
    }

    /// What to show in place of the screen, if anything.
    pub fn overlay(&self) -> Option<Sheet> {
        self.overlay.sheet()
    }

    pub fn is_drive_lit(&self) -> bool {
        self.lamp.is_lit() && !self.overlay.is_open()
    }

    /// What plus4 has to say just now. It may be empty, or have several lines.
    pub fn notice(&self) -> String {
        let advice = self.settings.bindings.advice(Command::Pause, "goes on");
        let paused = advice.map_or("Paused".into(), |advice| format!("Paused; {advice}"));
        let modes = [
            (self.is_paused, paused.as_str()),
            (self.is_warping, "Warp"),
            (self.rewinding.is_some(), "Rewinding"),
        ];
        let modes = modes.into_iter().filter_map(|(is_on, mode)| is_on.then_some(mode));
        self.notices.on_show().map(String::as_str).chain(modes).collect::<Vec<_>>().join("\n")
    }

    /// What the last tick sounds like, or `None` for silence.
    pub fn sound(&self) -> Option<FrameLog> {
        let is_audible = !self.settings.is_muted && self.speed() != Speed::MAX;
        let ted = &self.run.machine.bus().ted;
        let mut frame = ted.last_frame().clone();
        if self.frames_run.filter(|_| is_audible)? == 0 {
            // In slow motion a note holds until the next frame.
            frame.registers = std::array::from_fn(|register| ted.get(register as u8));
            frame.writes.clear();
        }
        Some(frame)
    }

    /// Shows a message for a few seconds.
    pub fn flash(&mut self, message: &str) {
        self.notices.flash(message);
    }

    /// Shows a message for a few seconds, and has it logged.
    pub fn tell(&mut self, message: &str) {
        self.requests.push(Request::Log(message.into()));
        self.notices.flash(message);
    }

    /// Shows a message until the next key.
    pub fn greet(&mut self, message: String) {
        self.notices.greet(message);
    }

    /// Shows why the program cannot be run, until the next restart, and has it logged.
    pub fn refuse(&mut self, message: String) {
        self.requests.push(Request::Log(message.clone()));
        self.notices.pin(message);
    }

    /// Few programs say which keys their stick is, since on the real machine it is none.
    pub(super) fn hint_at_stick(&mut self) {
        let is_keys = self.settings.arrows != Arrows::Cursor;
        if self.has_hinted || !is_keys || polled_port(&self.run.machine).is_none() {
            return;
        }
        self.has_hinted = true;
        let key = |part| self.settings.bindings.shortcuts(Role::Stick(part)).next();
        let keys = [Stick::UP, Stick::DOWN, Stick::LEFT, Stick::RIGHT, Stick::FIRE].map(key);
        if let [Some(up), Some(down), Some(left), Some(right), Some(fire)] = keys {
            self.flash(&format!("Stick: {up} {down} {left} {right}; fire: {fire}"));
        }
    }

    /// The screen shows an error by its line, which the author of a source has never seen. Of a
    /// halt it shows nothing.
    pub(super) fn tell_fault(&mut self) {
        if let Some(failure) = self.failure() {
            let advice = |command, effect| self.settings.bindings.advice(command, effect);
            let ways = [advice(Command::Restart, "restarts"), advice(Command::Rewind, "rewinds")];
            let ways = Vec::from_iter(ways.into_iter().flatten()).join("; ");
            let notice = format!("{failure}\nEsc goes to READY, with the program\n{ways}");
            return self.notices.pin(notice);
        }
        let machine = &self.run.machine;
        let has_failed =
            !machine.is_in_program() && machine.fault().and_then(Fault::line).is_some();
        let is_news = !std::mem::replace(&mut self.has_told_fault, has_failed) && has_failed;
        let is_source = |map: &SourceMap| map.is_source() && *map.program() == machine.program();
        if is_news
            && self.start.map.as_deref().is_some_and(is_source)
            && let Some(report) = self.fault()
        {
            self.requests.push(Request::Log(report.clone()));
            self.notices.greet(report);
        }
    }
}
