//! Input scripts: one event a line, each a trigger and an action, such as `step 200 joy1 up+fire`.
//! An event displays as the line that reads back to it.

mod limit;
mod read;
mod row;

pub use limit::{DEFAULT_SECONDS, default_limit, limit_after};
pub use read::{action, read, row_of_event};

use std::fmt;
use std::ops::RangeInclusive;

use super::condition::{Condition, Formula, Variable};
use crate::formats::notation;
use crate::ted::{Key, Port, Stick};

const DIRECTIONS: [(&str, Stick); 5] = [
    ("up", Stick::UP),
    ("down", Stick::DOWN),
    ("left", Stick::LEFT),
    ("right", Stick::RIGHT),
    ("fire", Stick::FIRE),
];

/// TI starts again from 0 after 24 hours.
pub const JIFFIES_PER_DAY: u32 = 24 * 60 * 60 * 60;
/// Every whole number up to this is exact as one of BASIC's.
pub const HIGHEST_SEED: u32 = 999_999_999;

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub trigger: Trigger,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Trigger {
    /// When this many steps have run, before the next begins.
    Step(u64),
    Frame(u64),
    /// When the machine waits for a key and none is buffered.
    Idle,
    /// This many frames after the event before.
    After(u64),
    /// At the end of a frame in which a row of the screen holds this text, in small letters.
    Text(String),
    /// The same, but as soon as the statement that put it there has ended.
    Shows(String),
    /// Between the first two statements at which it holds.
    When(Condition),
    /// When the line is about to begin for this time in the run, or a later one.
    Line {
        number: u16,
        pass: u64,
    },
    /// The same for a source's label or row, which need not start a line.
    At {
        mark: Mark,
        pass: u64,
    },
}

/// A statement, by the line, label or row that the script calls it, and by its address.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub name: String,
    pub address: u16,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Joystick(Port, Stick),
    Key(Key, bool),
    Type(Vec<u8>),
    /// Leaves RND as `rnd(-N)` does.
    Seed(u32),
    /// Sets TI, and winds the timers that RND(0) reads on by as long.
    Clock(u32),
    Snapshot(String),
    /// Leaves a region out of the snapshots that follow or, with `None`, lifts every mask.
    Mask(Option<Region>),
    /// Whether the snapshots that follow hold the sounds that were played.
    Sounds(bool),
    /// Makes the snapshots that follow hold a statement's pace or, with `None`, no pace at all.
    Pace(Option<Paced>),
    Expect(Condition),
    Set(Variable, Formula),
    Poke(Formula, Formula),
    Stop,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Paced {
    pub mark: Mark,
    /// How far the pace may be from the stored one, in per cent of that.
    pub tolerance: f64,
}

/// A rectangle of the screen's cells, counted from 0 as CHAR counts them.
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    pub rows: RangeInclusive<u8>,
    pub columns: RangeInclusive<u8>,
}

impl fmt::Display for Event {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.trigger, self.action)
    }
}

impl fmt::Display for Trigger {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Step(step) => write!(out, "step {step}"),
            Self::Frame(frame) => write!(out, "frame {frame}"),
            Self::Idle => write!(out, "idle"),
            Self::After(frames) => write!(out, "after {frames}"),
            Self::Text(text) => write!(out, "text \"{text}\""),
            Self::Shows(text) => write!(out, "shows \"{text}\""),
            Self::When(condition) => write!(out, "when {condition}"),
            Self::At { mark, pass: 1 } => write!(out, "line {}", mark.name),
            Self::At { mark, pass } => write!(out, "line {} pass {pass}", mark.name),
            Self::Line { number, pass: 1 } => write!(out, "line {number}"),
            Self::Line { number, pass } => write!(out, "line {number} pass {pass}"),
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Joystick(port, stick) => {
                let closed = DIRECTIONS.iter().filter(|(_, part)| stick.contains(*part));
                let names: Vec<_> = closed.map(|(name, _)| *name).collect();
                let position = if names.is_empty() { "none".into() } else { names.join("+") };
                write!(out, "joy{} {position}", if *port == Port::One { 1 } else { 2 })
            }
            Self::Key(key, true) => write!(out, "press {}", key.name()),
            Self::Key(key, false) => write!(out, "release {}", key.name()),
            // Editors strip the blanks from the ends of lines.
            Self::Type(keys) => match keys.strip_suffix(b" ") {
                Some(keys) => write!(out, "type {}{{space}}", notation::from_petscii(keys)),
                None => write!(out, "type {}", notation::from_petscii(keys)),
            },
            Self::Seed(seed) => write!(out, "seed {seed}"),
            Self::Clock(jiffies) => write!(out, "clock {jiffies}"),
            Self::Snapshot(name) => write!(out, "snapshot {name}"),
            Self::Mask(None) => write!(out, "mask none"),
            Self::Mask(Some(Region { rows, columns })) => {
                let range =
                    |range: &RangeInclusive<u8>| format!("{}-{}", range.start(), range.end());
                write!(out, "mask rows {} columns {}", range(rows), range(columns))
            }
            Self::Sounds(are_held) => {
                write!(out, "sounds {}", if *are_held { "on" } else { "off" })
            }
            Self::Pace(None) => write!(out, "pace none"),
            Self::Pace(Some(Paced { mark, tolerance })) => {
                write!(out, "pace {} within {tolerance}%", mark.name)
            }
            Self::Expect(condition) => write!(out, "expect {condition}"),
            Self::Set(variable, value) => write!(out, "set {variable}={value}"),
            Self::Poke(address, byte) => write!(out, "poke {address},{byte}"),
            Self::Stop => write!(out, "stop"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tools::source::SourceMap;
    use proptest::prelude::*;

    #[test]
    fn every_kind_of_event_is_written_as_it_was_read() {
        let script = "step 2 joy1 up+fire\nframe 3 joy2 none\nidle type a b{return}{space}\n\
                      after 4 press space\ntext \"game over\" release *\nline 30 seed 7\n\
                      line 30 pass 2 clock 9\nidle snapshot title\nidle mask none\n\
                      idle mask rows 0-1 columns 30-39\nidle stop\n\
                      shows \"over\" sounds on\nwhen a>1 and b$=\" stop #\" pace 30 within 2.5%\n\
                      idle expect a=1\nidle set b(1,a=2)=a=3\nidle poke c(1,2),7\nidle pace none\n";
        let program = crate::Program::from_listing("30 end").unwrap();
        let events = read(script, &SourceMap::of_program(&program)).unwrap();
        assert_eq!(events.iter().map(|event| format!("{event}\n")).collect::<String>(), script);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn whatever_is_read_survives_being_written(
            row in "(idle|line 1|line 1 pass|after 2|when [a1= ]{0,3}|text|text [\"“][aÉİ ]{0,3}[\"”]?|) \
                    (type|mask|mask rows?|mask columns?|snapshot|seed|press|expect|set|poke) [-0-9a=,#\"é{} ]{0,4}"
        ) {
            let parse = |text: &str| read(text, &SourceMap::default());
            for event in parse(&row).into_iter().flatten() {
                prop_assert_eq!(parse(&event.to_string()).unwrap(), [event]);
            }
        }
    }
}
