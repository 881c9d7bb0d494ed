//! Crunching a source. The result is the very program that every other command runs, so if the
//! trial finds a difference there is no other to fall back on.

use super::trial::Setting;
use super::{Crunched, Cruncher, Failure, Request};
use crate::formats::diagnostic::Level;
use crate::formats::{Diagnostic, Program};
use crate::tools::source::Compiled;

pub fn crunch(source: &Compiled, request: &Request) -> Result<Crunched, Failure> {
    let (goal, category) = request.goal(source.category);
    let (opened, packed) = source.crunch(goal, false).map_err(Failure::Refused)?;
    let script = request.script(&opened.map)?;
    let mut crunched = Crunched {
        is_source: true,
        notes: opened.notes,
        ..Crunched::new(opened.program, goal, category)
    };
    let row = |address| source.origin(address).map_or(0, |origin| origin.row);
    let lines: Vec<_> = crunched.lines.iter().map(|line| line.number).collect();
    let target = |line: usize, origin| {
        let is_here = |address| opened.map.line_at(address) == Some(lines[line]);
        match opened.map.labels().iter().find(|label| label.address.is_some_and(is_here)) {
            Some(label) => format!("`{}`, in row {}", label.name, label.row),
            None => format!("row {}, which an IF leads to", row(origin)),
        }
    };
    crunched.explain(&packed.breaks, |origin| format!("row {}", row(origin)), target);
    if !crunched.fits {
        return Ok(crunched);
    }
    let script = script.as_deref().map(|events| (events, true));
    let try_against = |plain: &Program| {
        let setting = Setting { plain, crunched: &crunched.program, disk: None, script };
        setting.try_out().map_err(|error| Failure::Refused(vec![*error.0]))
    };
    let mut trial = try_against(&source.plain.program)?;
    // The plain program is the longer, and may reach memory that the author has other uses for.
    let compact = trial.introspection.and_then(|_| Cruncher::compact(&source.plain));
    if let Some(compact) = &compact {
        trial = try_against(&compact.program)?;
    }
    let origin = |address: u16| {
        let statements = compact.iter().flat_map(|compact| &compact.statements);
        statements.take_while(|it| it.0 <= address).last().map_or(address, |it| it.1)
    };
    if let Some((address, what)) = trial.introspection {
        let warning = Diagnostic::new(Level::Warning, format!("in the trial, this touched {what}"));
        let help = "what lies there changes with every edit; is the address out of bounds?";
        crunched.notes.push(source.point(warning.help(help), Some(origin(address))));
    }
    if let Some(address) = trial.stray {
        let message = "in the trial, this ran off the screen and into the program itself";
        let help = "keep its address on the screen; that game was compared only up to there";
        let warning = Diagnostic::new(Level::Warning, message).help(help);
        crunched.notes.push(source.point(warning, Some(origin(address))));
    }
    if let Some(difference) = &trial.difference {
        let help = "it depends on its own text or numbers; `verbatim` rows keep a listing as it is";
        let error = Diagnostic::error(&difference.description).help(help);
        crunched.notes.push(source.point(error, Some(origin(difference.address))));
        return Err(Failure::Refused(crunched.notes));
    }
    let plain = compact.as_ref().map_or(&source.plain.program, |compact| &compact.program);
    Ok(crunched.tried(trial, plain, |address| row(origin(address))))
}
