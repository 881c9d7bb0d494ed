//! Turns the user's inputs into the key matrix and the joysticks, once a frame.
//!
//! The machine scans its keys once a frame and notices only one of them. So presses take turns,
//! and each lasts until it has been seen.

mod sticks;

pub use sticks::polled_port;

use std::collections::VecDeque;

use super::bindings::{Bindings, Role};
use super::chord::{self, Chord};
use super::input::{HostKey, Input, KeyId, Modifiers};
use super::mouse::Mouse;
use super::session::Settings;
use crate::kernal::keyboard;
use crate::machine::{Machine, Status};
use crate::memory::map;
use crate::ted::{Key, Port, Stick};
use crate::tools::script::Action;
use sticks::{PORTS, Source, Sticks};

/// The least that a key stays down when no other is waiting. It outlasts the gap between a
/// terminal's repeats, so that a held arrow is a held stick.
const TAP_FRAMES: u64 = 4;
/// STOP is tested between statements, so it stays down through a long one, for up to this long.
const STOP_FRAMES: u64 = 250;
/// A key that made way for the next comes back after this long, if it is still held.
const ROLLOVER_FRAMES: u64 = 10;
/// The host can repeat a key faster than the machine can scan it. No more than this many wait.
const MOST_REPEATS: usize = 8;
const RETURN: u8 = 13;

/// What the arrow keys and Space are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Arrows {
    /// The stick that the program polls with JOY, or else cursor keys.
    #[default]
    Auto,
    Stick(Port),
    Cursor,
}

/// One press of a key, on its way through the matrix.
#[derive(Clone, Copy)]
struct Stroke {
    chord: Chord,
    /// It becomes a direction of the stick as soon as there is one.
    is_direction: bool,
    /// `None` once the user has let go.
    held_by: Option<KeyId>,
    /// The frame from which the machine can see it.
    since: u64,
    /// The frame before which it does not end.
    until: u64,
}

/// The switches that the controls have closed in a machine.
#[derive(Clone, Copy, Default)]
pub struct Given {
    keys: u64,
    sticks: [Stick; 2],
}

impl Given {
    /// For a machine that was saved with who knows what held down, all of which must be let go.
    pub fn found_in(machine: &Machine) -> Self {
        let keys = machine.bus().ted.matrix.scan();
        Self { keys, sticks: [if keys == 0 { Stick::NONE } else { Stick(u8::MAX) }; 2] }
    }
}

#[derive(Default)]
pub struct Controls {
    arrows: Arrows,
    bindings: Bindings,
    mouse: Option<Mouse>,
    waiting: VecDeque<Stroke>,
    pasted: VecDeque<u8>,
    /// The keys in the matrix, oldest first.
    typed: Vec<Stroke>,
    sticks: Sticks,
    lone_modifiers: u64,
    /// What the machine was last given, and how many steps it had run by then.
    given: Given,
    steps: u64,
}

impl Controls {
    pub fn new(settings: &Settings) -> Self {
        let (arrows, bindings) = (settings.arrows, settings.bindings.clone());
        Self { arrows, bindings, mouse: settings.mouse.then(Mouse::default), ..Self::default() }
    }

    pub fn is_typing(&self) -> bool {
        !self.typed.is_empty()
    }

    pub fn given(&self) -> Given {
        self.given
    }

    /// Goes on with another machine, or an earlier one. What the user still holds stays held.
    pub fn take_over(&mut self, machine: &Machine, given: Given) {
        self.given = given;
        self.waiting.clear();
        self.typed.clear();
        self.pasted.clear();
        self.sticks.restart_at(machine.frames());
    }

    /// What to do to the machine before its next frame.
    pub fn update(&mut self, machine: &Machine, inputs: Vec<Input>) -> Vec<Action> {
        let (port, is_alone, mut actions) = (self.port(machine), inputs.len() == 1, Vec::new());
        for input in inputs {
            match input {
                Input::Press { key, held, id } => self.press(machine, (key, held), id, is_alone),
                Input::Release(id) => self.release(|source| source == Source::Key(Some(id))),
                Input::Modifier(key, down) => {
                    self.lone_modifiers &= !key.bit();
                    self.lone_modifiers |= if down { key.bit() } else { 0 };
                }
                Input::Paste(text) => {
                    self.pasted.extend(chord::keys_for(&text).unwrap_or_default())
                }
                Input::Pad(index, stick) => {
                    self.sticks.lean(stick, Source::Pad(index), machine.frames());
                }
                Input::Pointer { x, y, is_down } => {
                    self.mouse.iter_mut().for_each(|mouse| mouse.report([x, y], is_down));
                }
                Input::FocusLost => {
                    self.release(|_| true);
                    self.mouse.iter_mut().for_each(|mouse| *mouse = Mouse::default());
                    self.lone_modifiers = 0;
                }
                Input::Command(_) | Input::Rewind(_) => {}
            }
        }
        actions.extend(self.next_pasted(machine).map(Action::Type));
        if let Some(mouse) = &mut self.mouse {
            self.sticks.lean(mouse.lean(), Source::Mouse, machine.frames());
        }
        let (keys, sticks) = (self.next_keys(machine, port), self.sticks.next(machine, port));
        let old = std::mem::replace(&mut self.given, Given { keys, sticks });
        let changed = (0..64).map(Key).filter(|key| (old.keys ^ keys) & key.bit() != 0);
        actions.extend(changed.map(|key| Action::Key(key, keys & key.bit() != 0)));
        let moved = (0..PORTS.len()).filter(|&at| old.sticks[at] != sticks[at]);
        actions.extend(moved.map(|at| Action::Joystick(PORTS[at], sticks[at])));
        self.steps = machine.steps();
        actions
    }

    /// A paste goes to the machine a buffer at a time, so that STOP can call off the rest. A line
    /// waits for the command before it to end: a BREAK would empty the buffer of the line's start,
    /// and the end of `n=n+1` would then delete line 1.
    fn next_pasted(&mut self, machine: &Machine) -> Option<Vec<u8>> {
        let takes_keys = machine.status() == Status::Idle || machine.is_in_program();
        if self.pasted.is_empty() || !takes_keys || machine.peek(map::KEY_COUNT) != 0 {
            return None;
        }
        let most = self.pasted.len().min(keyboard::BUFFER_SIZE.into());
        let end_of_line = self.pasted.range(..most).position(|&key| key == RETURN);
        Some(self.pasted.drain(..end_of_line.map_or(most, |at| at + 1)).collect())
    }

    /// The stick that the arrow keys are just now.
    fn port(&self, machine: &Machine) -> Option<Port> {
        match self.arrows {
            Arrows::Auto => polled_port(machine),
            Arrows::Stick(port) => Some(port),
            Arrows::Cursor => None,
        }
    }

    fn press(
        &mut self,
        machine: &Machine,
        (key, held): (HostKey, Modifiers),
        held_by: Option<KeyId>,
        is_alone: bool,
    ) {
        let (now, role) = (machine.frames(), self.bindings.role(key, held));
        let chord = match role {
            Some(Role::Key(key)) => Some(Chord { key, modifier: held.shift.then_some(Key::SHIFT) }),
            _ => Chord::of(key, held),
        };
        if held_by.is_none() && is_alone && chord.is_some_and(|chord| self.is_backed_up(chord)) {
            return;
        }
        let mut is_direction = false;
        if let Some(Role::Stick(part)) = role {
            let is_stick = self.port(machine).is_some();
            // Even with the stick pinned, a prompt needs its spaces and letters.
            let is_text = matches!(key, HostKey::Char(_)) && machine.status() == Status::Idle;
            // An arrow that is held already when the game starts polling is the stick from then on.
            is_direction = part != Stick::FIRE && !is_text;
            if is_direction || is_stick && !is_text {
                let least = if held_by.is_some() { 1 } else { TAP_FRAMES };
                self.sticks.push(part, Source::Key(held_by), now, least);
                if is_stick {
                    return;
                }
            }
        }
        let Some(chord) = chord else { return };
        if chord.key == Key::STOP {
            self.waiting.clear();
            self.pasted.clear();
        }
        self.waiting.push_back(Stroke { chord, is_direction, held_by, since: now, until: now });
    }

    fn is_backed_up(&self, chord: Chord) -> bool {
        self.waiting.len() >= MOST_REPEATS && self.waiting.iter().all(|next| next.chord == chord)
    }

    fn release(&mut self, is_meant: impl Fn(Source) -> bool) {
        for stroke in self.waiting.iter_mut().chain(&mut self.typed) {
            stroke.held_by.take_if(|held| is_meant(Source::Key(Some(*held))));
        }
        self.sticks.release(is_meant);
    }

    fn next_keys(&mut self, machine: &Machine, port: Option<Port>) -> u64 {
        let (now, is_idle) = (machine.frames(), machine.status() == Status::Idle);
        let is_in_statement =
            !is_idle && machine.steps() == self.steps && !machine.awaits_stop_release();
        self.typed.retain(|stroke| match stroke {
            _ if stroke.is_direction && port.is_some() => false,
            _ if stroke.held_by.is_some() => true,
            _ if stroke.chord.key == Key::STOP && is_in_statement => {
                now < stroke.since + STOP_FRAMES && self.waiting.is_empty()
            }
            _ => now < stroke.until && self.waiting.is_empty(),
        });
        if let Some(&stroke @ Stroke { chord: next, .. }) = self.waiting.front() {
            // The scan takes the key with the highest number. A game may read the others itself.
            let hides = |old: Chord| old.key.0 >= next.key.0 || old.modifier != next.modifier;
            for old in self.typed.iter_mut().filter(|old| is_idle || hides(old.chord)) {
                old.since = now + ROLLOVER_FRAMES;
            }
            // The same key twice needs a scan between, in which it is up.
            if self.given.keys & next.key.bit() == 0 {
                self.waiting.pop_front();
                self.typed.push(Stroke { since: now, until: now + TAP_FRAMES, ..stroke });
            }
        }
        let down = self.typed.iter().filter(|stroke| stroke.since <= now);
        let keys = down.map(|stroke| stroke.chord.bits()).reduce(|all, keys| all | keys);
        keys.unwrap_or(self.lone_modifiers)
    }
}

#[cfg(test)]
mod tests;
