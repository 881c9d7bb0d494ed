//! Guided play, a round at a time, so that the page can show how it is going.

use serde::Serialize;

use super::document::Built;
use super::text::{EditorSpan, Text};
use crate::tools::soak::{Finding, Kind, Reach, Settings, Soak};

pub struct Exploration {
    soak: Soak,
    text: Text,
    /// How many findings the page has been told of.
    told: usize,
}

#[derive(Serialize)]
pub struct Progress {
    done: bool,
    progress: f64,
    /// Only when there is news, since shortening the scripts takes time.
    found: Option<Found>,
}

#[derive(Serialize)]
struct Found {
    discoveries: Vec<Discovery>,
    reached: usize,
    statements: usize,
    unreached: Vec<EditorSpan>,
}

#[derive(Serialize)]
struct Discovery {
    kind: Kind,
    message: String,
    place: Option<EditorSpan>,
    script: String,
}

impl Exploration {
    pub fn of(Built { machine, map, text, .. }: Built) -> Result<Self, String> {
        Ok(Self { soak: Soak::new(machine, &map, Settings::default())?, text, told: 0 })
    }

    pub fn go_on(&mut self) -> Progress {
        if !self.soak.is_done() {
            self.soak.round();
        }
        let (done, count) = (self.soak.is_done(), self.soak.findings_so_far());
        let is_news = std::mem::replace(&mut self.told, count) != count || done;
        Progress { done, progress: self.soak.progress(), found: is_news.then(|| self.found()) }
    }

    fn found(&self) -> Found {
        let outcome = self.soak.outcome();
        let discovery = |Finding { description, script, .. }| {
            let place = description.row.map(|row| self.text.whole_row(row));
            Discovery { kind: description.kind, message: description.message, place, script }
        };
        let unreached = outcome.coverage.rows.iter().filter(|row| row.state == Reach::None);
        Found {
            discoveries: outcome.findings.into_iter().map(discovery).collect(),
            reached: outcome.coverage.statements.reached,
            statements: outcome.coverage.statements.total,
            unreached: unreached.map(|row| self.text.whole_row(row.row)).collect(),
        }
    }
}
