//! Shortens the way to a finding, by leaving out ever smaller parts while it still leads there.

use super::Subject;
use super::finding::{Identity, Incident};
use super::game::{Game, Move, between};
use super::hang;
use super::watcher::Watcher;

/// What copying a machine and starting to watch it costs, as effort.
const SETTING_OUT: u64 = 200;

/// A game that comes to an incident.
#[derive(Clone)]
pub struct Route {
    pub moves: Vec<Move>,
    /// The frames that are complete once it has happened.
    pub end: u64,
    pub incident: Incident,
}

struct Shrinker<'a> {
    subject: &'a Subject,
    wanted: Identity,
    /// Counting effort, not time, keeps the result repeatable.
    effort_left: u64,
}

pub fn shrink(subject: &Subject, origin: &Game, mut route: Route, effort: u64) -> Route {
    let mut shrinker =
        Shrinker { subject, wanted: route.incident.identity(subject), effort_left: effort };
    let mut size = route.moves.len();
    while size > 0 && shrinker.effort_left > 0 {
        let count = route.moves.len();
        shrinker.sweep(origin, &mut route, size);
        // Leaving out one move can make an earlier one needless.
        size = if size == 1 && route.moves.len() < count { 1 } else { size.min(count) / 2 };
    }
    route
}

impl Shrinker<'_> {
    /// Tries to do without each run of `size` moves, and then without their time as well.
    fn sweep(&mut self, origin: &Game, route: &mut Route, size: usize) {
        let (mut game, mut made, mut first) = (origin.clone(), 0, 0);
        while first < route.moves.len() && self.effort_left > 0 {
            let (frame, before) = (route.moves[first].frame, game.machine.effort());
            game.replay(&route.moves[made..first], frame);
            self.spend((game.machine.effort() - before) / 2);
            made = first;
            let rest = &route.moves[route.moves.len().min(first + size)..];
            let gap = rest.first().map_or(0, |next| next.frame - frame);
            let shorter = [gap, 0].into_iter().skip(usize::from(gap == 0)).find_map(|saved| {
                let sooner = |it: &Move| Move { frame: it.frame - saved, act: it.act.clone() };
                self.attempt(&game, rest.iter().map(sooner).collect(), route.end)
            });
            match shorter {
                Some(rest) => {
                    let moves = [&route.moves[..first], &rest.moves].concat();
                    *route = Route { moves, ..rest };
                }
                None => first += size,
            }
        }
    }

    fn attempt(&mut self, start: &Game, moves: Vec<Move>, last_frame: u64) -> Option<Route> {
        let (subject, mut game) = (self.subject, start.clone());
        let mut watcher = Watcher::new(subject, &[], &game.machine);
        let (mut waiting, mut found, mut is_on) = (moves.iter().peekable(), None, true);
        // A game that has ended may be told to run again.
        while (is_on || waiting.len() > 0 && !game.machine.has_typed_lines())
            && found.is_none()
            && game.frame() < last_frame
        {
            while let Some(next) = waiting.next_if(|next| next.frame <= game.frame()) {
                game.perform(&next.act);
            }
            is_on = watcher.run_frame(&mut game).is_some();
            found = watcher.incidents.drain(..).find(|it| it.identity(subject) == self.wanted);
        }
        let mut effort = SETTING_OUT + game.machine.effort() - start.machine.effort();
        let end = game.frame() + u64::from(found.is_some());
        if is_on && self.wanted.0 == super::Kind::Hang {
            let hang = hang::examine(subject, &game, &mut effort).and_then(|circle| circle.hang);
            found = hang.map(Incident::Hang).filter(|it| it.identity(subject) == self.wanted);
        }
        self.spend(effort);
        Some(Route { incident: found?, moves: between(&moves, 0, end).to_vec(), end })
    }

    fn spend(&mut self, effort: u64) {
        self.effort_left = self.effort_left.saturating_sub(effort);
    }
}
