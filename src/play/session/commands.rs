//! Where each input goes: to a command, to the overlay or to the machine.

use super::Session;
use super::rewind::Rewinding;
use crate::formats::{Program, notation};
use crate::memory::map;
use crate::play::bindings::Role;
use crate::play::input::{Command, HostKey, Input};
use crate::play::overlay::{Choice, Page, pages};
use crate::play::request::Request;

impl Session {
    pub fn input(&mut self, input: Input) {
        self.notices.watch_typing(&input, &self.run.machine);
        self.rewinding.take_if(|rewinding| rewinding.is_ended_by(&input));
        let role = match input {
            Input::Press { key, held, .. } => self.settings.bindings.role(key, held),
            Input::Command(command) => Some(Role::Command(command)),
            Input::Rewind(true) => Some(Role::Command(Command::Rewind)),
            _ => None,
        };
        match role {
            Some(Role::Command(Command::Rewind)) if !self.overlay.is_open() => {
                self.rewinding = Some(Rewinding::begun_by(&input, self.rewinding));
            }
            Some(Role::Command(command)) if command != Command::Rewind => self.obey(command),
            _ => self.pass_on(input),
        }
    }

    fn pass_on(&mut self, input: Input) {
        let was_open = self.overlay.is_open();
        if let Some(choice) = self.overlay.input(&input) {
            self.choose(choice);
        }
        let is_halted = self.run.stopped.is_some();
        match input {
            _ if was_open => {}
            Input::Press { key: HostKey::Escape, .. } if is_halted => self.go_to_ready(),
            // The mouse's travel during a pause is not meant for the game.
            Input::Pointer { .. } if self.frames_run.is_none() => {}
            _ if is_halted => {}
            input => self.inputs.push(input),
        }
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Menu if self.overlay.is_open() => return self.overlay.close(),
            Command::Menu => return self.show(pages::home(&self.settings)),
            // These come back with a page of their own.
            Command::Open | Command::Unsaved => {
                return self.requests.push(Request::Command(command));
            }
            Command::Pause => self.is_paused ^= true,
            Command::Warp => self.is_warping ^= true,
            Command::Mute => {
                self.settings.is_muted ^= true;
                self.notices.flash(if self.settings.is_muted { "Sound off" } else { "Sound on" });
            }
            Command::Restart => self.restart(),
            _ => self.requests.push(Request::Command(command)),
        }
        self.overlay.close();
    }

    fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Nothing => {}
            Choice::Keys => self.show(pages::keys(&self.settings.bindings)),
            Choice::Chart => {
                self.show(Page::chart(self.run.machine.bus().ram.array(map::COLOUR_TABLE)))
            }
            Choice::Games => self.show(pages::games(self.settings.games)),
            Choice::Disk => {
                let page = pages::disk(&self.run.machine.drive().disk());
                self.show(page);
            }
            Choice::Run(file) => {
                let (name, program) =
                    (notation::from_petscii(&file.name), Program::from_prg(&file.bytes));
                if let Err(error) = program.and_then(|program| self.load(&program, &name, None)) {
                    self.tell(&error.to_string());
                }
            }
            Choice::Command(command) => self.obey(command),
            Choice::Request(request) => self.requests.push(request),
        }
    }

    /// Opens a page of the overlay, on top of any that are open.
    pub fn show(&mut self, page: Page) {
        // The machine will not hear of the releases.
        self.inputs.push(Input::FocusLost);
        self.overlay.open(page);
    }

    /// Puts a page in place of the one on show.
    pub fn show_instead(&mut self, page: Page) {
        self.overlay.close_page();
        self.show(page);
    }
}
