//! Plays a game of turns again without the turns that led in a circle. A game that was found at
//! random has used up most of any limit on its moves, and would end before a search got anywhere.

use super::Soak;
use super::aim::Aim;
use super::game::{Act, Game};
use super::monkey::Monkey;
use super::plan::{Plan, Start};
use super::position::Positions;
use super::report::Report;
use super::trail::Spot;
use super::walk::Walk;

/// A longer game is not worth playing twice.
const MOST_EFFORT: u64 = 500_000;
const MOST_TURNS: usize = 1000;
const MOST_BEATS_IN_A_TURN: usize = 8;

struct Turn {
    position: i64,
    acts: Vec<Act>,
}

/// Moves a plan's start to the same position in a much shorter game. Gives whether there is one.
pub fn find(soak: &Soak, plan: &mut Plan, aim: &Aim, report: &mut Report) -> bool {
    let mut positions = Positions::default();
    let matters = |gauge| aim.has(gauge) || soak.atlas.is_calm(gauge);
    let (mut game, mut sampler) = (soak.origin.clone(), soak.sampler());
    let turns = read_turns(soak, &plan.start.spot, &mut game, |game| {
        sampler.start(soak.subject.outline.running(game.machine.bus()), &game.machine.bus().ram);
        positions.of(&sampler, soak, matters)
    });
    report.effort += (game.cost() - soak.origin.cost()) / 2;
    let Some((first_acts, turns)) = turns else { return false };
    let (count, turns) = (turns.len(), without_circles(turns));
    let Some((last, turns)) = turns.split_last().filter(|it| it.1.len() < count * 3 / 4) else {
        return false;
    };

    let monkey = Monkey::new(plan.rng.fork(), plan.start.manner, soak);
    let start = (soak.atlas.origin.clone(), soak.origin.clone());
    let mut walk = Walk::new(soak, report, start, monkey, soak.sampler());
    let mut acts = [&first_acts].into_iter().chain(turns.iter().map(|turn| &turn.acts));
    // With fewer draws of RND, it may well be another game.
    let is_same = acts.all(|acts| play_turn(&mut walk, acts))
        && positions.of(walk.sampler(), soak, matters) == last.position;
    let (frame, manner) = (walk.game.frame(), walk.monkey.manner);
    let (leg, _) = walk.finish(plan.number);
    if is_same {
        plan.start = Start::before(&leg.at(frame), 0, manner);
        (plan.checkpoint, plan.first_frame) = (soak.origin.clone().into(), soak.origin.frame());
    }
    is_same
}

/// With what was done before the program began. None if a move was made while it was not waiting.
fn read_turns(
    soak: &Soak,
    spot: &Spot,
    game: &mut Game,
    mut position: impl FnMut(&Game) -> i64,
) -> Option<(Vec<Act>, Vec<Turn>)> {
    let (moves, mut first_acts, mut turns) = (spot.moves_since(0), Vec::new(), Vec::new());
    for moves in moves.chunk_by(|one, other| one.frame == other.frame) {
        let acts: Vec<Act> = moves.iter().map(|it| it.act.clone()).collect();
        game.replay(&[], moves[0].frame);
        if game.machine.effort() - soak.origin.machine.effort() > MOST_EFFORT
            || turns.len() > MOST_TURNS
        {
            return None;
        } else if game.is_waiting() {
            turns.push(Turn { position: position(game), acts });
        } else if game.frame() == soak.origin.frame() {
            first_acts = acts;
        } else {
            return None;
        }
        game.replay(moves, moves[0].frame);
    }
    game.replay(&[], spot.frame);
    turns.extend(game.is_waiting().then(|| Turn { position: position(game), acts: Vec::new() }));
    Some((first_acts, turns))
}

fn without_circles(turns: Vec<Turn>) -> Vec<Turn> {
    let mut kept: Vec<Turn> = Vec::new();
    for turn in turns {
        kept.truncate(
            kept.iter().position(|it| it.position == turn.position).unwrap_or(kept.len()),
        );
        kept.push(turn);
    }
    kept
}

/// Gives whether the program has come to wait again.
fn play_turn(walk: &mut Walk, acts: &[Act]) -> bool {
    acts.iter().for_each(|act| walk.make(act.clone()));
    for _ in 0..MOST_BEATS_IN_A_TURN {
        if walk.run_to_beat().is_none() {
            return false;
        }
        walk.look(|_| true);
        if walk.is_waiting() {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_circle_is_left_out_and_the_move_that_left_it_is_kept() {
        let turn = |(index, position)| Turn { position, acts: vec![Act::Seed(index)] };
        let turns = (0..).zip([1, 2, 2, 3, 4, 2, 5, 3]).map(turn).collect();
        let kept: Vec<_> = without_circles(turns).into_iter().flat_map(|it| it.acts).collect();
        assert_eq!(kept, [0, 5, 6, 7].map(Act::Seed));
    }
}
