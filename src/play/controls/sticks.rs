//! The two joysticks, as keys, pads and the mouse push them. A BASIC game reads its stick only a
//! few times a second, so a push lasts until JOY has seen it.

use crate::machine::{Machine, Status};
use crate::play::input::KeyId;
use crate::ted::{Port, Stick};

pub const PORTS: [Port; 2] = [Port::One, Port::Two];
/// A program counts as polling a stick for this many frames after JOY has read it.
const POLLING_FRAMES: u64 = 50;
const PARTS: [Stick; 5] = [Stick::UP, Stick::DOWN, Stick::LEFT, Stick::RIGHT, Stick::FIRE];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Key(Option<KeyId>),
    Pad(usize),
    Mouse,
}

struct Push {
    part: Stick,
    source: Source,
    is_held: bool,
    /// The frame from which the machine can see it.
    since: u64,
    /// The frame before which it does not end.
    until: u64,
}

/// The pushes that have not ended, oldest first.
#[derive(Default)]
pub struct Sticks(Vec<Push>);

impl Sticks {
    pub fn push(&mut self, part: Stick, source: Source, now: u64, least_frames: u64) {
        let is_held = source != Source::Key(None);
        self.0.push(Push { part, source, is_held, since: now, until: now + least_frames });
    }

    /// For a source that reports its whole position.
    pub fn lean(&mut self, stick: Stick, source: Source, now: u64) {
        for part in PARTS {
            let is_this =
                |push: &&mut Push| push.is_held && push.source == source && push.part == part;
            match self.0.iter_mut().find(is_this) {
                Some(push) => push.is_held = stick.contains(part),
                None if stick.contains(part) => self.push(part, source, now, 1),
                None => {}
            }
        }
    }

    pub fn release(&mut self, is_meant: impl Fn(Source) -> bool) {
        self.0.iter_mut().for_each(|push| push.is_held &= !is_meant(push.source));
    }

    /// The machine's time has jumped, and only what is still held goes on.
    pub fn restart_at(&mut self, now: u64) {
        self.0.retain(|push| push.is_held);
        self.0.iter_mut().for_each(|push| (push.since, push.until) = (now, now));
    }

    /// Both sticks for the next frame, when the arrow keys are the one in `arrows`. A pad is a
    /// real stick, which is plugged in whether or not anything polls it.
    pub fn next(&mut self, machine: &Machine, arrows: Option<Port>) -> [Stick; 2] {
        let first = arrows.or(polled_port(machine)).unwrap_or(Port::One);
        let port = |source| match source {
            Source::Key(_) | Source::Mouse => arrows,
            Source::Pad(index) => {
                PORTS.into_iter().find(|&port| (port == first) == (index % 2 == 0))
            }
        };
        self.0.retain(|push| {
            let is_unread = |port| last_poll(machine, port).is_some_and(|frame| frame < push.since);
            push.is_held
                || port(push.source)
                    .is_some_and(|port| is_unread(port) || machine.frames() < push.until)
        });
        PORTS.map(|socket| {
            let pushes = self.0.iter().filter(|push| port(push.source) == Some(socket));
            // A stick cannot lean both ways, so the later push wins.
            let axes = [Stick::UP | Stick::DOWN, Stick::LEFT | Stick::RIGHT, Stick::FIRE];
            let latest = |axis: Stick| pushes.clone().rfind(|push| axis.contains(push.part));
            axes.into_iter().filter_map(latest).fold(Stick::NONE, |all, push| all | push.part)
        })
    }
}

/// The stick that the program polls; the first, if it polls both.
pub fn polled_port(machine: &Machine) -> Option<Port> {
    PORTS.into_iter().find(|&port| last_poll(machine, port).is_some())
}

/// The frame in which JOY last read a stick, if the program is still at it.
fn last_poll(machine: &Machine, port: Port) -> Option<u64> {
    let frame = machine.sensed().sticks[usize::from(port == Port::Two)]?;
    let is_recent = machine.frames() <= frame + POLLING_FRAMES;
    (is_recent && machine.status() == Status::Running).then_some(frame)
}
