//! One run, and the means to be at any moment of it: some clones of the machine, the edits that the
//! user made, and replaying from the first with the second.

use super::Patience;
use super::scout::{Before, Scout, Tracker};
use crate::basic::Fault;
use crate::machine::Machine;
use crate::tools::player::{self, Player, Stopped};
use crate::tools::script::Action;
use crate::tools::trace::Statement;

/// When there are more, every other one goes. So memory is bounded, and a replay stays short.
const MOST_CHECKPOINTS: usize = 128;
const FIRST_SPACING: u64 = 4;

/// The debugger stands either just before a statement, or at the end of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    /// How many statements have begun, counting those after THEN and ELSE.
    pub begun: u64,
    pub frame: u64,
    pub is_at_statement: bool,
}

#[derive(Clone)]
pub struct State {
    pub machine: Machine,
    pub player: Player,
    pub begun: u64,
    /// The statement that it stands before, and the one that began last.
    pub next: Option<Statement>,
    pub last: Option<Statement>,
    pub edits_made: usize,
}

/// Why a run of at most a frame has ended.
pub enum Pause {
    Frame,
    Scout,
    ScriptStopped,
    /// An assert or the script has failed. Nothing comes after that.
    Failed,
    /// The statement that began last has ended the program with this.
    Fault(Fault),
}

#[derive(Clone)]
pub struct Timeline {
    /// In order. The first is the start.
    checkpoints: Vec<State>,
    /// The frames from one to the next.
    spacing: u64,
    edits: Vec<(Moment, Action)>,
    furthest_frame: u64,
}

impl State {
    pub fn new(machine: Machine, player: Player) -> Self {
        Self { machine, player, begun: 0, next: None, last: None, edits_made: 0 }
    }

    pub fn moment(&self) -> Moment {
        // A failure comes in mid-frame, before the statement that it stops is come to.
        let frame = self.machine.frames() + u64::from(self.player.failure().is_some());
        let begun = self.begun;
        Moment { begun, frame, is_at_statement: self.next.is_some() }
    }
}

impl Timeline {
    pub fn new(start: &State) -> Self {
        let (checkpoints, furthest_frame) = (vec![start.clone()], start.machine.frames());
        Self { checkpoints, spacing: FIRST_SPACING, edits: Vec::new(), furthest_frame }
    }

    pub fn furthest_frame(&self) -> u64 {
        self.furthest_frame
    }

    pub fn edits(&self) -> &[(Moment, Action)] {
        &self.edits
    }

    pub fn edit(&mut self, state: &mut State, action: Action) -> Result<(), String> {
        let (moment, mut edited) = (state.moment(), state.machine.clone());
        player::attempt(&action, &mut edited)?;
        self.edits.truncate(state.edits_made);
        self.edits.push((moment, action));
        (state.machine, state.edits_made) = (edited, self.edits.len());
        // The start stays, and the edit is made again on the way from it.
        let earlier = self.checkpoints.partition_point(|it| it.moment() < moment);
        self.checkpoints.truncate(earlier.max(1));
        self.furthest_frame = moment.frame;
        Ok(())
    }

    /// Notes a state that a run forwards has come to.
    pub fn visit(&mut self, state: &State) {
        let frame = state.machine.frames();
        self.furthest_frame = self.furthest_frame.max(frame);
        let latest = self.checkpoints.last().map_or(0, |latest| latest.machine.frames());
        if frame < latest + self.spacing || state.player.failure().is_some() {
            return;
        }
        self.checkpoints.push(state.clone());
        if self.checkpoints.len() > MOST_CHECKPOINTS {
            self.checkpoints = self.checkpoints.drain(..).step_by(2).collect();
            self.spacing *= 2;
        }
    }

    /// The last checkpoint that is early enough, or else the start.
    pub fn checkpoint(&self, is_early: impl Fn(Moment) -> bool) -> State {
        let early = self.checkpoints.partition_point(|it| is_early(it.moment()));
        let mut state = self.checkpoints[early.saturating_sub(1)].clone();
        self.make_edits(&mut state);
        state
    }

    /// The state just before a statement that is known to come.
    pub fn before(&self, begun: u64) -> State {
        let mut state = self.checkpoint(|moment| moment.begun <= begun);
        while state.begun < begun || state.next.is_none() {
            if let Pause::Failed | Pause::Fault(_) = self.run(&mut state, &mut Before(begun)) {
                break;
            }
        }
        state
    }

    /// Takes scouts over the stretches between checkpoints, from the one that ends at `end` back to
    /// the start, until `found` gets a result from one. The error is where it was interrupted.
    pub fn search_back<S: Scout, T>(
        &self,
        mut end: Moment,
        patience: Patience,
        mut scout: impl FnMut(&mut State) -> S,
        found: impl Fn(S) -> Option<T>,
    ) -> Result<Option<T>, Moment> {
        let mut is_first = true;
        loop {
            let mut state = self.checkpoint(|moment| moment < end);
            let (start, mut scout) = (state.moment(), scout(&mut state));
            if start >= end {
                return Ok(None);
            }
            while state.moment() < end {
                if !patience() && !is_first {
                    return Err(end);
                }
                let pause = self.run(&mut state, &mut (&mut scout, Before(end.begun)));
                if let Pause::Failed | Pause::Fault(_) = pause {
                    break;
                }
            }
            scout.look(state.begun, None, state.machine.bus());
            if let Some(found) = found(scout) {
                return Ok(Some(found));
            }
            (end, is_first) = (start, false);
        }
    }

    /// Runs on to the end of the frame, unless something comes first.
    pub fn run(&self, state: &mut State, scout: &mut dyn Scout) -> Pause {
        let frame = state.machine.frames() + 1;
        let mut tracker = Tracker {
            scout,
            begun: state.begun,
            next: state.next,
            last: state.last,
            stops_at: None,
            is_wanted: false,
            fault: None,
        };
        let mut has_script_stopped = false;
        loop {
            let edit = self.edits.get(state.edits_made).map(|edit| edit.0);
            let edit = edit.filter(|moment| moment.is_at_statement).map(|moment| moment.begun);
            tracker.stops_at = if has_script_stopped { Some(0) } else { edit };
            let stopped = state.player.play_observed(&mut state.machine, frame, &mut tracker);
            (state.begun, state.next, state.last) = (tracker.begun, tracker.next, tracker.last);
            let halt = state.machine.fault().filter(|_| stopped == Some(Stopped::Unsupported));
            if let Some(fault) = tracker.fault.take().or(halt.cloned()) {
                return Pause::Fault(fault);
            }
            match stopped {
                Some(Stopped::Script) => {
                    has_script_stopped = true;
                    continue;
                }
                Some(_) => return Pause::Failed,
                None => self.make_edits(state),
            }
            match state.next {
                _ if tracker.is_wanted => return Pause::Scout,
                _ if has_script_stopped => return Pause::ScriptStopped,
                None => return Pause::Frame,
                Some(_) => {}
            }
        }
    }

    fn make_edits(&self, state: &mut State) {
        while let Some((moment, action)) = self.edits.get(state.edits_made)
            && *moment <= state.moment()
        {
            // It worked on this very state before.
            let _ = player::attempt(action, &mut state.machine);
            state.edits_made += 1;
        }
    }
}
