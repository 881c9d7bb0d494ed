//! One play on its own: go to a place in the tree of games, and wander from it. Outings give the
//! search its breadth, and try the odd things, such as the STOP key.

use super::Soak;
use super::game::{Act, Game};
use super::gauges::Gauge;
use super::hang;
use super::monkey::{AT_REST, Monkey};
use super::plan::Plan;
use super::pool::Family;
use super::report::Report;
use super::walk::{FIRST_SUSPICION, LONGEST, Walk};
use super::watcher::Heard;
use super::{survey, sway};
use crate::ted::Key;
use crate::token;

/// What copying a machine and starting on it costs, as effort.
const SETTING_OUT: u64 = 400;
const BETWEEN_CHECKPOINTS: u64 = 30_000;
const LONGEST_CATCHING_UP: u64 = 20_000;
/// Clears the screen first, in case a key was left over from the game.
const RUN_AGAIN: &[u8] = b"\x93RUN\r";
const FRAMES_TO_RUN_AGAIN: u64 = 20;

pub fn play(soak: &Soak, plan: &Plan) -> Report {
    let mut game = Game::clone(&plan.checkpoint);
    let mut report = Report::default();
    report.effort = SETTING_OUT + game.go_to(&plan.start.spot, &mut report.waypoints);
    let monkey = Monkey::new(plan.rng.clone(), plan.start.manner, soak);
    let mut walk =
        Walk::new(soak, &mut report, (plan.start.spot.clone(), game), monkey, soak.sampler());
    walk.tolerance = tolerance(plan, soak.atlas.has_listened);
    let mut checkpoints = Vec::new();
    wander(&mut walk, plan, &mut checkpoints);
    checkpoints.retain(|game| game.frame() <= walk.haul.last_frame_kept());
    let (leg, sampler) = walk.finish(plan.number);
    report.waypoints.extend(checkpoints.into_iter().map(|it| (leg.at(it.frame()), it.into())));
    Report { reading: sampler.reading, effort: report.effort + report.effort_of_survey, ..report }
}

/// Each time four times as much, and much less often.
fn tolerance(plan: &Plan, has_listened: bool) -> u64 {
    let zeros = (plan.number - 1).trailing_zeros() / if has_listened { 3 } else { 2 };
    FIRST_SUSPICION << (2 * zeros.min(6))
}

/// A play goes on for as long as it gets somewhere.
fn wander(walk: &mut Walk, plan: &Plan, checkpoints: &mut Vec<Game>) {
    let may_survey = walk.soak.may_survey(plan);
    if walk.soak.may_reseed()
        && walk.monkey.rng.u8(..4) < if plan.start.least_frame > 0 { 3 } else { 1 }
    {
        walk.change_luck();
    }
    // Every early play looks for what the player steers, and fewer of the later ones do.
    let beat_to_sway = 1 + walk.monkey.rng.u64(..(4 + walk.soak.rounds).min(64));
    let stamina = walk.monkey.stamina();
    let (mut moves_left, mut hold, mut checkpoint_effort) = (stamina, 0, 0);
    let mut beats_left = plan.start.stamina;
    while walk.effort() < LONGEST && (hold > 0 || moves_left > 0 || beats_left > 0) {
        if hold == 0 {
            (hold, moves_left) = (walk.decide(), moves_left.saturating_sub(1));
        }
        let Some(heard) = walk.run_to_beat().or_else(|| run_again(walk)) else {
            // The last beat is where the game could have gone another way.
            walk.note_marks(walk.last_beat);
            return;
        };
        (hold, beats_left) = (hold - 1, beats_left.saturating_sub(1));
        if may_survey && walk.report.effort_of_survey == 0 {
            survey(walk, heard);
        }
        if walk.beats == beat_to_sway {
            sway::examine(walk);
        }
        let is_catching_up =
            walk.game.frame() < plan.start.least_frame && walk.effort() < LONGEST_CATCHING_UP;
        if walk.look(|_| true) || is_catching_up {
            (moves_left, beats_left) = (stamina, plan.start.stamina);
        }
        if walk.effort() - checkpoint_effort > BETWEEN_CHECKPOINTS {
            checkpoint_effort = walk.effort();
            checkpoints.push(walk.game.clone());
        }
    }
    let frame = walk.game.frame();
    walk.sight(Family::Highest(Gauge::Age), 0, frame as i64, frame);
    try_last_things(walk);
}

fn survey(walk: &mut Walk, heard: Heard) {
    let statement = walk.soak.subject.outline.entries.get(walk.watcher.current);
    let is_input = statement.is_some_and(|entry| entry.is_one_of(&[token::INPUT]));
    if (heard.typing || heard.matrix) && !is_input {
        let (mut game, effort) = (walk.game.clone(), &mut walk.report.effort_of_survey);
        AT_REST.iter().for_each(|act| game.perform(act));
        let controls = survey::controls(walk.soak, &game, heard, effort);
        walk.report.lessons.extend(controls);
    }
}

/// A program that has ended may have left a file, such as a best score, for its next run.
fn run_again(walk: &mut Walk) -> Option<Heard> {
    let machine = &walk.game.machine;
    let has_ended = !machine.is_in_program() && machine.fault().is_none();
    if !has_ended || !walk.soak.opens_files || !walk.report.has_listened || walk.monkey.rng.bool() {
        return None;
    }
    AT_REST.into_iter().for_each(|act| walk.make(act));
    walk.make(Act::Type(RUN_AGAIN.into()));
    let incidents = walk.haul.incidents.len();
    let heard = (0..FRAMES_TO_RUN_AGAIN).find_map(|_| walk.run_frame());
    // A key that was left over from the game may have changed the program.
    if walk.game.machine.has_typed_lines() {
        walk.haul.incidents.truncate(incidents);
        return None;
    }
    heard
}

/// Things that would spoil a game, and so are tried only once it is not needed any more.
fn try_last_things(walk: &mut Walk) {
    match walk.monkey.rng.u8(..32) {
        0 if walk.game.is_trapping() => {
            press_stop(walk);
            if run_again(walk).is_some() {
                walk.run_to_beat();
            }
        }
        1 => {
            let circle = hang::examine(&walk.soak.subject, &walk.game, &mut walk.report.effort);
            circle.filter(|it| it.hang.is_some()).into_iter().for_each(|it| walk.note_circle(it));
        }
        _ => {}
    }
}

/// Follows the TRAP's handler until it resumes. What comes of a skipped statement is no fault.
fn press_stop(walk: &mut Walk) {
    walk.make(Act::Hold(Some(Key::STOP)));
    let mut has_trapped = false;
    for frame in 0..100 {
        if frame == 3 {
            walk.make(Act::Hold(None));
        }
        let (incidents, is_on) = (walk.haul.incidents.len(), walk.run_frame().is_some());
        let is_trapping = walk.game.is_trapping();
        if is_trapping && (has_trapped || frame > 3) {
            return walk.haul.incidents.truncate(incidents);
        } else if !is_on {
            return;
        }
        has_trapped |= !is_trapping;
    }
}
