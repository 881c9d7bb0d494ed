//! Turns the user's keys into the key matrix and the joysticks, once a frame.
//!
//! The machine scans its keys once a frame and notices only one of them, and a BASIC game reads its
//! stick a few times a second. So presses take turns, and each lasts until it has been seen.

use std::collections::VecDeque;

use super::keys::{Chord, HostKey, Input};
use crate::machine::{Machine, Status};
use crate::ted::{Key, Port, Stick};
use crate::tools::script::Action;

/// A program counts as polling a stick for this many frames after JOY has read it.
const POLLING_FRAMES: u64 = 50;
/// The least that a key stays down when no other is waiting. It outlasts the gap between a
/// terminal's repeats, so that a held arrow is a held stick.
const TAP_FRAMES: u64 = 4;
/// STOP is tested between statements, so it stays down through a long one, for up to this long.
const STOP_FRAMES: u64 = 250;
/// A key that made way for the next comes back after this long, if it is still held.
const ROLLOVER_FRAMES: u64 = 10;
/// The host can repeat a key faster than the machine can scan it. No more than this many wait.
const MOST_REPEATS: usize = 8;
const PORTS: [Port; 2] = [Port::One, Port::Two];

/// What the arrow keys and Space are.
#[derive(clap::ValueEnum, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Arrows {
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

/// One press of a key, on its way through the matrix or the stick.
#[derive(Clone, Copy)]
struct Stroke {
    chord: Chord,
    /// `None` once the user has let go.
    held_by: Option<HostKey>,
    /// The frame from which the machine can see it.
    since: u64,
    /// The frame before which it does not end.
    until: u64,
}

#[derive(Default)]
pub struct Controls {
    arrows: Arrows,
    waiting: VecDeque<Stroke>,
    /// The keys in the matrix and the pushes on the stick, oldest first.
    typed: Vec<Stroke>,
    pushed: Vec<Stroke>,
    lone_modifiers: u64,
    /// What the machine was last given, and how many steps it had run by then.
    keys: u64,
    sticks: [Stick; 2],
    steps: u64,
}

impl Controls {
    pub fn new(arrows: Arrows) -> Self {
        Self { arrows, ..Self::default() }
    }

    pub fn is_typing(&self) -> bool {
        !self.typed.is_empty()
    }

    /// What to do to the machine before its next frame.
    pub fn update(&mut self, machine: &Machine, inputs: Vec<Input>) -> Vec<Action> {
        let (port, is_alone, mut actions) = (self.port(machine), inputs.len() == 1, Vec::new());
        for input in inputs {
            match input {
                Input::Press(host_key, chord) => self.press(machine, chord, Some(host_key)),
                Input::Tap(chord) if is_alone && self.is_backed_up(chord) => {}
                Input::Tap(chord) => self.press(machine, chord, None),
                Input::Release(host_key) => self.release(|held| held == host_key),
                #[cfg(feature = "window")]
                Input::Modifier(key, down) => {
                    self.lone_modifiers &= !key.bit();
                    self.lone_modifiers |= if down { key.bit() } else { 0 };
                }
                Input::Paste(keys) => actions.push(Action::Type(keys)),
                Input::FocusLost => {
                    self.release(|_| true);
                    self.lone_modifiers = 0;
                }
                Input::Hotkey(_) => {}
            }
        }
        let (keys, stick) = (self.next_keys(machine, port), self.next_stick(machine, port));
        let changed = std::mem::replace(&mut self.keys, keys) ^ keys;
        let changed = (0..64).map(Key).filter(|key| changed & key.bit() != 0);
        actions.extend(changed.map(|key| Action::Key(key, keys & key.bit() != 0)));
        for (socket, given) in PORTS.into_iter().zip(&mut self.sticks) {
            let stick = if port == Some(socket) { stick } else { Stick::NONE };
            if std::mem::replace(given, stick) != stick {
                actions.push(Action::Joystick(socket, stick));
            }
        }
        self.steps = machine.steps();
        actions
    }

    /// The stick that the arrow keys are just now.
    fn port(&self, machine: &Machine) -> Option<Port> {
        match self.arrows {
            Arrows::Auto => PORTS.into_iter().find(|&port| last_poll(machine, port).is_some()),
            Arrows::Joy1 => Some(Port::One),
            Arrows::Joy2 => Some(Port::Two),
            Arrows::Cursor => None,
        }
    }

    fn press(&mut self, machine: &Machine, chord: Chord, held_by: Option<HostKey>) {
        let since = machine.frames();
        let until = since + if held_by.is_some() { 1 } else { TAP_FRAMES };
        let stroke = Stroke { chord, held_by, since, until };
        let is_stick = self.port(machine).is_some();
        match chord.stick() {
            // Even with the stick pinned, a prompt needs its spaces.
            Some(Stick::FIRE) if !is_stick || machine.status() == Status::Idle => {}
            Some(_) if is_stick => return self.pushed.push(stroke),
            // An arrow that is held already when the game starts polling is the stick from then on.
            Some(_) => self.pushed.push(stroke),
            None if chord.key == Key::STOP => self.waiting.clear(),
            None => {}
        }
        self.waiting.push_back(stroke);
    }

    fn is_backed_up(&self, chord: Chord) -> bool {
        self.waiting.len() >= MOST_REPEATS && self.waiting.iter().all(|next| next.chord == chord)
    }

    fn release(&mut self, is_meant: impl Fn(HostKey) -> bool) {
        for stroke in self.waiting.iter_mut().chain(&mut self.typed).chain(&mut self.pushed) {
            stroke.held_by.take_if(|held| is_meant(*held));
        }
    }

    fn next_keys(&mut self, machine: &Machine, port: Option<Port>) -> u64 {
        let (now, is_idle) = (machine.frames(), machine.status() == Status::Idle);
        let is_in_statement =
            !is_idle && machine.steps() == self.steps && !machine.awaits_stop_release();
        self.typed.retain(|stroke| match stroke.chord.stick() {
            Some(part) if part != Stick::FIRE && port.is_some() => false,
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
            if self.keys & next.key.bit() == 0 {
                self.waiting.pop_front();
                self.typed.push(Stroke { since: now, until: now + TAP_FRAMES, ..stroke });
            }
        }
        let down = self.typed.iter().filter(|stroke| stroke.since <= now);
        let keys = down.map(|stroke| stroke.chord.bits()).reduce(|all, keys| all | keys);
        keys.unwrap_or(self.lone_modifiers)
    }

    fn next_stick(&mut self, machine: &Machine, port: Option<Port>) -> Stick {
        let polled = port.and_then(|port| last_poll(machine, port));
        self.pushed.retain(|push| {
            let is_unread = polled.is_some_and(|frame| frame < push.since);
            push.held_by.is_some() || port.is_some() && (is_unread || machine.frames() < push.until)
        });
        // A stick cannot lean both ways, so the later push wins.
        let axes = [Stick::UP | Stick::DOWN, Stick::LEFT | Stick::RIGHT, Stick::FIRE];
        let parts = self.pushed.iter().filter_map(|push| push.chord.stick());
        let latest = |axis: Stick| parts.clone().rfind(|&part| axis.contains(part));
        axes.into_iter().filter_map(latest).fold(Stick::NONE, |all, part| all | part)
    }
}

/// The frame in which JOY last read a stick, if the program is still at it.
fn last_poll(machine: &Machine, port: Port) -> Option<u64> {
    let frame = machine.sensed().sticks[usize::from(port == Port::Two)]?;
    let is_recent = machine.frames() <= frame + POLLING_FRAMES;
    (is_recent && machine.status() == Status::Running).then_some(frame)
}

#[cfg(test)]
mod tests;
