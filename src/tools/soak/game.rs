//! A machine with a player at it, and the moves that the player can make.

use super::trail::{Spot, Waypoint};
use crate::machine::{Machine, Status, Until};
use crate::memory::map;
use crate::ted::{Key, Port, Stick};
use crate::tools::player;
use crate::tools::script::{Action, Event, Trigger};

/// What copying a machine costs, as effort.
pub const COPYING: u64 = 100;

/// The few of a script's actions that the explorer uses. It keeps a great many, so they are small.
#[derive(Clone, Debug, PartialEq)]
pub enum Act {
    Stick(Port, Stick),
    /// Holds one key down, or none, in place of the last.
    Hold(Option<Key>),
    Type(Box<[u8]>),
    Seed(u32),
    Clock(u32),
}

/// It is made once `frame` frames are complete.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub frame: u64,
    pub act: Act,
}

#[derive(Clone, Copy, Default)]
pub struct Hands {
    sticks: [Stick; 2],
    key: Option<Key>,
}

#[derive(Clone)]
pub struct Game {
    pub machine: Machine,
    pub hands: Hands,
}

impl Hands {
    /// Whether an act would change nothing.
    pub fn already(&self, act: &Act) -> bool {
        match *act {
            Act::Stick(port, stick) => self.sticks[port as usize] == stick,
            Act::Hold(key) => self.key == key,
            _ => false,
        }
    }

    /// What puts the hands back as they are now.
    pub fn acts(self) -> [Act; 3] {
        let [one, two] = self.sticks;
        [Act::Stick(Port::One, one), Act::Stick(Port::Two, two), Act::Hold(self.key)]
    }

    /// Something that they are holding.
    pub fn control(self) -> Option<Act> {
        self.acts().into_iter().find(|act| !Self::default().already(act))
    }

    /// Follows what a user's own script does.
    pub fn note(&mut self, action: &Action) {
        match *action {
            Action::Joystick(port, stick) => self.sticks[port as usize] = stick,
            Action::Key(key, true) => self.key = Some(key),
            Action::Key(key, false) if self.key == Some(key) => self.key = None,
            _ => {}
        }
    }

    fn actions(&mut self, act: &Act) -> impl Iterator<Item = Action> + use<> {
        let actions = match *act {
            _ if self.already(act) => [None, None],
            Act::Stick(port, stick) => [Some(Action::Joystick(port, stick)), None],
            Act::Hold(key) => [(self.key, false), (key, true)]
                .map(|(key, is_down)| key.map(|key| Action::Key(key, is_down))),
            Act::Type(ref keys) => [Some(Action::Type(keys.to_vec())), None],
            Act::Seed(seed) => [Some(Action::Seed(seed)), None],
            Act::Clock(jiffies) => [Some(Action::Clock(jiffies)), None],
        };
        actions.iter().flatten().for_each(|action| self.note(action));
        actions.into_iter().flatten()
    }

    /// The rows of a script that make these moves.
    pub fn script(mut self, moves: &[Move]) -> Vec<Event> {
        let events = |Move { frame, act }: &Move| {
            let trigger = Trigger::Frame(*frame);
            self.actions(act).map(move |action| Event { trigger: trigger.clone(), action })
        };
        moves.iter().flat_map(events).collect()
    }
}

impl Game {
    pub fn frame(&self) -> u64 {
        self.machine.frames()
    }

    /// What it has cost so far, as a share of the search. A frame takes the host several times as
    /// long as a statement does, which matters when an accelerated machine runs hundreds in each.
    pub fn cost(&self) -> u64 {
        self.machine.effort() - self.machine.steps() * 3 / 5 + 4 * self.frame()
    }

    pub fn perform(&mut self, act: &Act) {
        self.hands.actions(act).for_each(|action| player::perform(&action, &mut self.machine));
    }

    /// Makes moves that have been made before, with nobody looking on, and stops at `end`.
    pub fn replay(&mut self, moves: &[Move], end: u64) {
        for Move { frame, act } in moves {
            self.machine.run_until(Until { frame: *frame, ..Until::NEVER });
            self.perform(act);
        }
        self.machine.run_until(Until { frame: end, ..Until::NEVER });
    }

    /// Replays the way to a place that lies ahead. Gives the effort, which is half that of playing.
    /// On a long way it leaves copies, ever closer together, since plays often go back a little.
    pub fn go_to(&mut self, spot: &Spot, copies: &mut Vec<Waypoint>) -> u64 {
        let (start, mut at_last_copy, count) = (self.cost(), self.machine.effort(), copies.len());
        while self.frame() < spot.frame {
            let ahead = spot.frame - self.frame();
            let stop = spot.back(if ahead < 16 { 0 } else { ahead / 3 });
            self.replay(&stop.moves_since(self.frame()), stop.frame);
            let least = if stop.frame == spot.frame { 4 } else { 32 } * COPYING;
            if self.machine.effort() - at_last_copy > least {
                at_last_copy = self.machine.effort();
                copies.push((stop.clone(), self.clone().into()));
            }
            if self.frame() < stop.frame {
                break;
            }
        }
        (self.cost() - start) / 2 + COPYING * (copies.len() - count) as u64
    }

    /// It stands still for a key, in INPUT or GETKEY.
    pub fn is_waiting(&self) -> bool {
        self.machine.status() == Status::Idle
    }

    pub fn has_keys_waiting(&self) -> bool {
        self.machine.bus().ram.get(map::KEY_COUNT) > 0
    }

    pub fn is_trapping(&self) -> bool {
        self.machine.bus().ram.get(map::TRAP_LINE + 1) != u8::MAX
    }

    pub fn is_on(&self) -> bool {
        self.machine.is_in_program() && self.machine.fault().is_none()
    }
}

/// The moves from one frame up to, but not including, another.
pub fn between(moves: &[Move], first: u64, end: u64) -> &[Move] {
    let index = |frame| moves.partition_point(|it| it.frame < frame);
    &moves[index(first)..index(end.max(first))]
}
