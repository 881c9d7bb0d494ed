//! What the explorer looks for, and how it tells the user of it.

use serde::Serialize;

use super::Subject;
use crate::basic::Fault;
use crate::formats::diagnostic::printable;
use crate::tools::condition::{Condition, FailedAssert};
use crate::tools::report::{FaultReport, clipped};
use crate::tools::script::{self, Trigger};
use crate::tools::source::SourceMap;

use super::outline::Outline;

/// Where `--until` wants to get to.
pub enum Goal {
    /// One of the outline's.
    Statement {
        index: usize,
        mark: script::Mark,
    },
    Condition(Condition),
}

impl Goal {
    /// A number is a place, and so is a name that is a label.
    pub fn parse(text: &str, map: &SourceMap, outline: &Outline) -> Result<Self, String> {
        let name = text.trim().to_lowercase();
        let is_word = name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
        match map.find(&name) {
            Ok(target) => {
                let (index, address) = (outline.index_at(target.address), target.address);
                Ok(Self::Statement { index, mark: script::Mark { name, address } })
            }
            Err(why) if is_word && !map.variables().iter().any(|it| it.name == name) => Err(why),
            Err(_) => Condition::parse(text, map).map(Self::Condition),
        }
    }

    pub fn trigger(&self) -> Trigger {
        match self {
            Self::Statement { mark, .. } => Trigger::At { mark: mark.clone(), pass: 1 },
            Self::Condition(condition) => Trigger::When(condition.clone()),
        }
    }
}

/// Something that has happened in a game.
#[derive(Clone)]
pub enum Incident {
    Error(Fault),
    Trapped(Fault),
    Assert(FailedAssert),
    /// With the statement that is the way out.
    Hang(usize),
    Goal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Error,
    Assert,
    Hang,
    /// An error that a TRAP took.
    Trapped,
    Goal,
}

/// What makes two incidents the same: their kind, their line or a source's row, and their error.
pub type Identity = (Kind, usize, Option<u8>);

#[derive(Clone, Serialize)]
pub struct Description {
    pub kind: Kind,
    pub message: String,
    pub number: Option<u8>,
    pub line: Option<u16>,
    /// Of the file.
    pub row: Option<usize>,
    /// The line or row, and spaces and a `^` to go under it.
    pub text: String,
    pub caret: String,
}

#[derive(Clone, Serialize)]
pub struct Finding {
    #[serde(flatten)]
    pub description: Description,
    /// How many runs came to it.
    pub runs: u64,
    /// The text of a script that replays it.
    pub script: String,
    /// The emulated time that the script takes.
    pub seconds: f64,
    /// For a file: `line-8-error-14`, say.
    #[serde(skip)]
    pub name: String,
}

impl Incident {
    pub fn identity(&self, subject: &Subject) -> Identity {
        let Subject { map, outline, .. } = subject;
        let place = |line: Option<u16>, row: &dyn Fn() -> Option<usize>| {
            map.is_source().then(row).flatten().or(line.map(usize::from)).unwrap_or_default()
        };
        let of_fault = |kind, fault: &Fault| {
            (kind, place(fault.line(), &|| FaultReport::new(fault, map).row), fault.number())
        };
        match self {
            Self::Error(fault) => of_fault(Kind::Error, fault),
            Self::Trapped(fault) => of_fault(Kind::Trapped, fault),
            Self::Assert(assert) => (Kind::Assert, assert.row, None),
            Self::Hang(index) => {
                let entry = &outline.entries[*index];
                let row = || Some(map.excerpt(entry.address)?.line);
                (Kind::Hang, place(Some(entry.line), &row), None)
            }
            Self::Goal => (Kind::Goal, 0, None),
        }
    }

    pub fn name(&self, subject: &Subject) -> String {
        let (kind, place, number) = self.identity(subject);
        let unit = if subject.map.is_source() { "row" } else { "line" };
        let what = match (kind, number) {
            (Kind::Goal, _) => return "until".into(),
            (Kind::Assert, _) => "assert".into(),
            (Kind::Hang, _) => "hang".into(),
            (_, None) => "unsupported".into(),
            (Kind::Error, Some(number)) => format!("error-{number}"),
            (Kind::Trapped, Some(number)) => format!("trapped-{number}"),
        };
        format!("{unit}-{place}-{what}")
    }

    pub fn describe(&self, subject: &Subject) -> Description {
        let Subject { map, outline, goal, .. } = subject;
        let (kind, _, number) = self.identity(subject);
        let (text, caret) = (String::new(), String::new());
        let plain =
            |message| Description { kind, message, number, line: None, row: None, text, caret };
        match self {
            Self::Error(fault) | Self::Trapped(fault) => {
                let FaultReport { message, row, text, caret, .. } = FaultReport::new(fault, map);
                let trapped = if kind == Kind::Trapped { ", which a TRAP took" } else { "" };
                Description { line: fault.line(), row, text, caret, ..plain(message + trapped) }
            }
            Self::Assert(FailedAssert { row, text, message }) => {
                Description { row: Some(*row), text: clipped(text, 0).0, ..plain(message.clone()) }
            }
            Self::Hang(index) => {
                let entry = &outline.entries[*index];
                let place = map.describe(entry.address).unwrap_or_default();
                let message = format!("the program hangs in {place}: this way out is never taken");
                let mut description = Description { line: Some(entry.line), ..plain(message) };
                if let Some(excerpt) = map.excerpt(entry.address) {
                    let before = excerpt.text.get(..excerpt.span.start).unwrap_or_default();
                    let column = printable(before.trim_start()).chars().count();
                    let (text, column) = clipped(&printable(excerpt.text.trim()), column);
                    (description.row, description.text) = (Some(excerpt.line), text);
                    description.caret = " ".repeat(column) + "^";
                }
                description
            }
            Self::Goal => plain(match goal {
                Some(Goal::Statement { mark, .. }) => {
                    format!("{} is reached", map.describe(mark.address).unwrap_or_default())
                }
                Some(Goal::Condition(it)) => format!("`{}` holds", printable(&it.to_string())),
                None => String::new(),
            }),
        }
    }
}

impl std::fmt::Display for Description {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.message)?;
        let quoted = [&self.text, &self.caret].into_iter().filter(|row| !row.is_empty());
        quoted.into_iter().try_for_each(|row| write!(out, "\n  {row}"))
    }
}
