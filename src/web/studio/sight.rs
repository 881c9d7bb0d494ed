//! What the studio shows of the debugger, with places in the editor's text.

use serde::Serialize;

use super::run::{Run, has_failed};
use super::text::EditorSpan;
use crate::machine::Status;
use crate::tools::debug::{Location, NamedValue, Reason, Stop, Subject, Write};

#[derive(Serialize)]
pub struct Sight {
    stop: Option<Stopped>,
    /// It is waiting at READY.
    ended: bool,
    /// The statement that comes next, while the machine stands still.
    place: Option<EditorSpan>,
    variables: Vec<NamedValue>,
    stack: Vec<Remark>,
    heat: Vec<Heat>,
    frame: u64,
    /// The furthest frame that has been run.
    last: u64,
    rate: f64,
}

#[derive(Serialize)]
struct Stopped {
    reason: String,
    failed: bool,
}

#[derive(Serialize)]
pub struct Remark {
    text: String,
    place: Option<EditorSpan>,
}

#[derive(Serialize)]
struct Heat {
    row: usize,
    share: f64,
}

pub fn look(run: &Run) -> Sight {
    let debugger = &run.debugger;
    let site = debugger.position().site.filter(|_| run.stop.is_some());
    let stack = debugger.stack().into_iter();
    let rows = debugger.times().rows.into_iter().filter(|row| row.cost.share > 0.0);
    let stopped = |stop| Stopped { reason: reason(stop, site.as_ref()), failed: has_failed(stop) };
    Sight {
        stop: run.stop.as_ref().map(stopped),
        ended: debugger.machine().status() == Status::Idle && !debugger.machine().is_in_program(),
        place: site.as_ref().and_then(|site| place(run, site)),
        variables: debugger.variables(),
        stack: stack.map(|it| Remark { place: place(run, &it.site), text: it.text }).collect(),
        heat: rows.map(|row| Heat { row: row.row, share: row.cost.share }).collect(),
        frame: debugger.machine().frames(),
        last: debugger.furthest_frame(),
        rate: debugger.machine().frames_per_second(),
    }
}

/// Which statement last wrote a cell of the screen.
pub fn why(run: &Run, column: u8, row: u8) -> Result<Remark, String> {
    let writes = run.debugger.why(&Subject::Cell { row, column }, &mut || true)?;
    let Some(character) = writes.first() else {
        let text = format!("Nothing has written cell {column},{row} since the start.");
        return Ok(Remark { text, place: None });
    };
    let site = character.position.site.as_ref().filter(|_| character.writer.is_none());
    let text = writes.iter().map(Write::to_string).collect::<Vec<_>>().join("; ");
    Ok(Remark { text, place: site.and_then(|site| place(run, site)) })
}

fn place(run: &Run, site: &Location) -> Option<EditorSpan> {
    Some(run.built.text.place(site.row?, site.span.clone()))
}

fn reason(stop: &Stop, site: Option<&Location>) -> String {
    let here = site.map(|site| format!(" at {}", site.place)).unwrap_or_default();
    match stop.reason {
        Reason::Arrived | Reason::Interrupted | Reason::Limit => format!("Paused{here}"),
        Reason::Breakpoint => format!("Breakpoint{here}"),
        Reason::Waiting => format!("Waiting for a key{here}; Continue, and press one"),
        Reason::ScriptStopped => format!("The replay ends{here}"),
        _ => stop.message.clone(),
    }
}
