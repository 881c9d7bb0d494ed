//! Crunching a listing or a program file. It goes as far as the program allows: where that depends
//! on its own numbers or text, or the trial finds a difference, more of it is kept.

use super::flow::{Hazard, Need};
use super::trial::Setting;
use super::{Crunched, Cruncher, Failure, Goal, Plain, Request};
use crate::formats::diagnostic::Level;
use crate::formats::program::Line;
use crate::formats::{Diagnostic, Program};
use crate::syntax::{self, Form};
use crate::token;
use crate::tools::check::Category;
use crate::tools::source::Opened;

struct Job<'a> {
    opened: &'a Opened,
    goal: Goal,
    category: Option<Category>,
}

/// The result keeps at least what `least` says.
pub fn crunch(
    opened: &Opened,
    category: Option<Category>,
    request: &Request,
    least: Need,
) -> Result<Crunched, Failure> {
    let (goal, category) = request.goal(category);
    let (job, script) = (Job { opened, goal, category }, request.script(&opened.map)?);
    let mut hazard = Cruncher::new(&job.plain(Need::Nothing), goal).survey.hazard;
    // The best so far: one that does not fit, or whose errors name other lines.
    let (mut fallback, mut refusal) = (None, None);
    for need in [Need::Nothing, Need::Numbers, Need::Tokens, Need::Bytes] {
        if need < least || hazard.as_ref().is_some_and(|it| need < it.need) {
            continue;
        }
        let attempt = job.attempt(need).map_err(|why| _ = refusal.get_or_insert(why));
        let Ok(mut crunched) = attempt else { continue };
        crunched.notes.extend(hazard.as_ref().map(|hazard| job.note(hazard)));
        if !crunched.fits {
            fallback.get_or_insert(crunched);
            continue;
        }
        let (plain, script) = (&opened.program, script.as_deref().map(|events| (events, false)));
        let setting =
            Setting { plain, crunched: &crunched.program, disk: opened.disk.as_ref(), script };
        let trial = setting.try_out().map_err(|error| Failure::Refused(vec![*error.0]))?;
        let stray = trial.stray.map(|address| (address, "its own text, by running off the screen"));
        let touching = trial.introspection.or(stray).or_else(|| trial.unseen_introspection(plain));
        let found = match (&touching, &trial.difference) {
            _ if crunched.program == *plain => None,
            (Some((address, what)), _) => Some((Need::Bytes, *address, format!("touches {what}"))),
            (_, Some(it)) => Some((
                next(need),
                it.address,
                format!("fails the trial otherwise: {}", it.description),
            )),
            _ => None,
        };
        if let Some((need, address, reason)) = found {
            (hazard, fallback, refusal) = (Some(Hazard { need, address, reason }), None, None);
            continue;
        }
        let names_other_line = trial.reports_other_line && need == Need::Nothing;
        let mut crunched = crunched.tried(trial, plain, |address| job.line(address).into());
        if !names_other_line {
            return Ok(crunched);
        }
        let note = "the program stops with a message, which now names another line";
        crunched.notes.push(Diagnostic::new(Level::Note, note));
        fallback = Some(crunched);
    }
    let mut crunched =
        fallback.ok_or_else(|| Failure::Refused(refusal.clone().into_iter().collect()))?;
    crunched.notes.extend(refusal.filter(|_| !crunched.fits));
    Ok(crunched)
}

fn next(need: Need) -> Need {
    match need {
        Need::Nothing => Need::Numbers,
        Need::Numbers => Need::Tokens,
        Need::Tokens | Need::Bytes => Need::Bytes,
    }
}

impl Job<'_> {
    fn plain(&self, need: Need) -> Plain {
        let program = self.opened.program.clone();
        let pinned =
            program.lines().filter(|_| need >= Need::Numbers).map(|it| it.number).collect();
        Plain {
            program,
            pinned,
            marks: Vec::new(),
            watched: Vec::new(),
            initials: Default::default(),
        }
    }

    fn line(&self, address: u16) -> u16 {
        self.opened.map.line_at(address).unwrap_or_default()
    }

    fn attempt(&self, need: Need) -> Result<Crunched, Diagnostic> {
        let Opened { program, map, notes, .. } = self.opened;
        let measured = |program| Crunched {
            notes: notes.clone(),
            ..Crunched::new(program, self.goal, self.category)
        };
        if need == Need::Bytes {
            return Ok(measured(program.clone()));
        }
        if need == Need::Tokens {
            let lines: Vec<_> =
                program.lines().map(|it| (it.number, token::shortest(it.body))).collect();
            let lines = lines.iter().map(|(number, body)| (*number, &body[..])).collect();
            return Program::link(lines, program.tail()).map(measured).map_err(|error| *error.0);
        }
        let plain = self.plain(need);
        let cruncher = Cruncher::new(&plain, self.goal);
        let packed = cruncher.squeeze(false).map_err(|refusal| match refusal.address {
            Some(address) => map.point(refusal.message, address),
            None => refusal.message,
        })?;
        let is_new = |line: &Line| !plain.pinned.contains(&line.number) && !only_holds_data(line);
        if let Some(split) =
            packed.program.lines().find(is_new).filter(|_| cruncher.survey.reads_line)
        {
            let message =
                format!("line {} is too long, and to split it would change EL", split.number - 1);
            return Err(Diagnostic::error(message));
        }
        let (mut crunched, line) =
            (measured(packed.program), |origin| format!("line {}", self.line(origin)));
        crunched.explain(&packed.breaks, line, |_, origin| line(origin));
        Ok(crunched)
    }

    fn note(&self, hazard: &Hazard) -> Diagnostic {
        let kept = match hazard.need {
            Need::Nothing | Need::Numbers => "so its lines keep their numbers",
            Need::Tokens => "so only its spaces are dropped, and its keywords abbreviated",
            Need::Bytes => "so it is kept byte for byte, and only typed with abbreviations",
        };
        let note = Diagnostic::new(Level::Note, format!("the program {}", hazard.reason));
        self.opened.map.point(note.help(kept), hazard.address)
    }
}

/// Such a line raises no error, so EL never has its number.
fn only_holds_data(line: &Line) -> bool {
    syntax::line(line.body).iter().all(|it| matches!(it.form, Form::Data(_) | Form::Rem(_)))
}
