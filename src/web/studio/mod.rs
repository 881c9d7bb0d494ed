//! The core of the studio. The page has several, each in a thread of its own: one answers questions
//! about the text, one is the machine, and one explores.

mod colours;
mod document;
mod downloads;
mod exploration;
mod files;
mod glyphs;
#[cfg(not(target_arch = "wasm32"))]
pub mod page;
mod run;
mod sight;
mod text;
mod vocabulary;

pub use files::editable_text;

use serde::{Deserialize, Serialize};

use super::console::{Console, Tick};
use super::{Answer, Core, reply, reply_with};
use crate::tools::page::{Lines, Template};
use crate::tools::player::Player;
use crate::tools::script;
use document::{Built, Document, Finding, Work};
use downloads::Format;
use exploration::Exploration;
use run::{Move, Run};

#[derive(Default)]
pub struct StudioCore {
    console: Console,
    run: Option<Run>,
    exploration: Option<Exploration>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Call {
    Vocabulary {},
    Colours(Document),
    Check(Work),
    Glyphs { program: Document, cursor: Option<usize> },
    Redraw { program: Document, from: Option<usize>, rows: [u8; 8] },
    Import { name: String },
    Expand(Document),
    Link(Document),
    Follow { fragment: String },
    Launch(Work),
    Tick(Tick),
    Breakpoints { rows: Vec<usize> },
    Command { command: Move },
    Replay { script: String, to_failure: bool },
    Look {},
    Why { column: u8, row: u8 },
    Export { format: Format, player: Template },
    Explore(Work),
    ExploreOn {},
    Headless { name: String, script: String, seconds: f64 },
}

#[derive(Serialize)]
struct Launched {
    findings: Vec<Finding>,
    lines: Option<Lines>,
}

impl Core for StudioCore {
    type Call = Call;

    fn obey(&mut self, call: Call, attachment: &[u8]) -> Answer {
        let run = self.run.as_mut().ok_or("no program is running");
        match call {
            Call::Vocabulary {} => reply(vocabulary::vocabulary()),
            Call::Colours(document) => reply(colours::colours(&document)),
            Call::Check(work) => reply(work.quick_findings()),
            Call::Glyphs { program, cursor } => reply(glyphs::find(&program, cursor)),
            Call::Redraw { program, from, rows } => reply(glyphs::redraw(&program, from, rows)?),
            Call::Import { name } => reply(files::import(&name, attachment)?),
            Call::Expand(document) => reply(files::expand(&document)?),
            Call::Link(document) => reply(files::link(&document)),
            Call::Follow { fragment } => reply(files::follow(&fragment)?),
            Call::Launch(work) => reply(self.launch(work)),
            Call::Tick(tick) => self.console.tick(run?, tick),
            Call::Breakpoints { rows } => {
                run?.break_at(rows);
                reply(())
            }
            Call::Command { command } => {
                run?.go(command);
                reply(())
            }
            Call::Replay { script, to_failure } => reply(run?.replay(&script, to_failure)?),
            Call::Look {} => reply(sight::look(run?)),
            Call::Why { column, row } => reply(sight::why(run?, column, row)?),
            Call::Export { format, player } => {
                let (name, bytes) = downloads::make(run?, format, &player)?;
                reply_with(name, bytes)
            }
            Call::Explore(work) => {
                let built = work.build().1.ok_or("the program has errors to mend first")?;
                self.exploration = Some(Exploration::of(built)?);
                reply(())
            }
            Call::ExploreOn {} => {
                reply(self.exploration.as_mut().ok_or("nothing is being explored")?.go_on())
            }
            Call::Headless { name, script, seconds } => {
                reply_with((), memory_after(&name, attachment, &script, seconds)?)
            }
        }
    }
}

impl StudioCore {
    fn launch(&mut self, work: Work) -> Launched {
        let (findings, built) = work.build();
        let lines = built.as_ref().map(|built| Lines::of(&built.listing, built.category));
        self.run = Some(Run::of(built.unwrap_or_else(Built::nothing)));
        Launched { findings, lines }
    }
}

/// What `plus4 FILE --headless --ram` writes, by which the recorded cases are checked in a browser.
fn memory_after(name: &str, file: &[u8], script: &str, seconds: f64) -> Result<Vec<u8>, String> {
    let opened = files::open(name, file)?;
    let mut machine = document::machine_for(&opened.program, None, None)?;
    let events = script::read(script, &opened.map).map_err(|error| error.to_string())?;
    Player::new(events, script::limit_after(seconds, &machine)).play(&mut machine);
    Ok(machine.memory())
}
