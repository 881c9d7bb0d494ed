//! Reads the gauges just before the program listens, when its last turn is over and its next has
//! not begun. It also learns what a program carries from one turn to the next: a variable that is
//! always written before it is read is scratch, and says nothing about where a game stands.

use std::collections::BTreeSet;

use super::gauges::{Gauge, Meter, Patch, SCREEN, digest};
use super::outline::{Outline, Variables};
use super::scene::Scene;
use crate::memory::{Ram, map};
use crate::syntax::Class;

/// What a program has been seen to read.
#[derive(Clone, Default)]
pub struct Reading {
    /// The statements that read the controls.
    listeners: Vec<bool>,
    /// The variables that have been read in a turn that had not written them.
    carried: Variables,
    pub screen: Patch,
    /// The player's character, and those that it has moved on to, in order.
    pub avatar: Option<u8>,
    pub trodden: BTreeSet<u8>,
}

impl Reading {
    pub fn of(outline: &Outline) -> Self {
        let listeners = vec![false; outline.entries.len()];
        Self { listeners, carried: outline.read_by_functions(), ..Self::default() }
    }

    pub fn add(&mut self, other: &Self) {
        self.listeners.iter_mut().zip(&other.listeners).for_each(|(ours, theirs)| *ours |= theirs);
        self.carried |= other.carried;
        self.screen.add(other.screen);
        self.trodden.extend(&other.trodden);
    }

    pub fn listens_in(&self, statement: usize) -> bool {
        self.listeners.get(statement) == Some(&true)
    }

    pub fn is_scratch(&self, gauge: Gauge, outline: &Outline) -> bool {
        let (Gauge::Variable(name) | Gauge::Text(name)) = gauge else { return false };
        outline.variable(Class::Simple, name) & !self.carried != 0
    }
}

pub struct Sampler<'a> {
    pub meter: Meter<'a>,
    pub scene: Option<Scene>,
    pub reading: Reading,
    /// In this turn.
    listened: Vec<usize>,
    written: Variables,
    /// Those set with no regard to their old values: since the last reading, and in the beat before it.
    replaced: Variables,
    replaced_when_read: Variables,
    /// Whether the gauges have been read since this was last cleared.
    pub has_read: bool,
    /// Where the program was then, and by way of which GOSUBs, as one number.
    pub prompt: i64,
    pub listener: usize,
}

impl<'a> Sampler<'a> {
    pub fn new(meter: Meter<'a>, reading: Reading) -> Self {
        Self {
            meter,
            scene: reading.avatar.map(|avatar| Scene::of(Some(avatar))),
            reading,
            listened: Vec::new(),
            written: Variables::MAX,
            replaced: 0,
            replaced_when_read: 0,
            has_read: false,
            prompt: 0,
            listener: 0,
        }
    }

    /// Turns to another game, which is at some unknown point of its turn.
    pub fn start(&mut self, statement: usize, ram: &Ram) {
        self.written = Variables::MAX;
        self.listened.clear();
        self.scene.iter_mut().for_each(|scene| scene.start(ram.slice(SCREEN.start, SCREEN.len())));
        self.read(statement, ram);
    }

    pub fn read(&mut self, statement: usize, ram: &Ram) {
        let stack = ram.word(map::STACK_POINTER).min(map::STACK_TOP);
        self.listener = statement;
        self.prompt = digest((statement, ram.slice(stack, (map::STACK_TOP - stack).into())));
        self.meter.read(ram, self.reading.screen);
        if let Some(scene) = &mut self.scene {
            scene.read(ram.slice(SCREEN.start, SCREEN.len()));
            let strides = scene.strides.iter().filter(|it| Some(it.code) == self.reading.avatar);
            self.reading.trodden.extend(strides.map(|stride| stride.trodden));
            self.meter.bytes_read += SCREEN.len() as u64;
        }
        self.replaced_when_read |= std::mem::take(&mut self.replaced);
        self.has_read = true;
    }

    pub fn forget_changes(&mut self) {
        self.meter.forget_changes();
        self.scene.iter_mut().for_each(|scene| scene.strides.clear());
        (self.replaced_when_read, self.has_read) = (0, false);
    }

    /// Whether a change came of the old value, as it does in `s=s+1`.
    pub fn is_step(&self, gauge: Gauge, outline: &Outline) -> bool {
        outline.variable_of(gauge) & !self.replaced_when_read != 0
    }

    #[inline]
    pub fn begin(&mut self, statement: usize, outline: &Outline, ram: &Ram) {
        let Some(entry) = outline.entries.get(statement) else { return };
        if self.reading.listeners[statement] && self.is_new_turn(statement) {
            self.written = 0;
            if !self.has_read {
                self.read(statement, ram);
            }
        }
        self.reading.carried |= entry.read & !self.written;
        self.written |= entry.written;
        self.replaced |= entry.written & !entry.read;
    }

    /// A loop may read the controls in several places. Its turn starts at the first in the text.
    fn is_new_turn(&mut self, listener: usize) -> bool {
        let is_new = self.listened.first().is_none_or(|first| listener <= *first)
            || self.listened.contains(&listener);
        if is_new {
            self.listened.clear();
        }
        self.listened.push(listener);
        is_new
    }

    pub fn note_listener(&mut self, statement: usize) {
        self.reading.listeners.get_mut(statement).into_iter().for_each(|it| *it = true);
    }
}
