//! One run of a program, from switching on: the machine, and the script that works it.

use std::rc::Rc;

use crate::machine::{Machine, Until};
use crate::tools::player::{self, Player, Stopped};
use crate::tools::recording::Recording;
use crate::tools::script::{Action, Event};
use crate::tools::source::SourceMap;

/// What a run starts from, and starts from again at each restart.
#[derive(Clone)]
pub struct Start {
    pub machine: Machine,
    /// The program's.
    pub name: Option<String>,
    pub script: Rc<[Event]>,
    /// The frame at which the run ends by itself.
    pub last_frame: u64,
    /// With one, errors are told in the author's terms.
    pub map: Option<Rc<SourceMap>>,
    /// The program's controls, to be shown as it starts.
    pub hint: Option<String>,
}

impl Start {
    pub fn of(machine: Machine) -> Self {
        Self {
            machine,
            name: None,
            script: Rc::new([]),
            last_frame: u64::MAX,
            map: None,
            hint: None,
        }
    }
}

#[derive(Clone)]
pub struct Run {
    pub machine: Machine,
    pub stopped: Option<Stopped>,
    player: Player,
    script: Rc<[Event]>,
}

impl Run {
    pub fn new(start: &Start) -> Self {
        let limits = Until { frame: start.last_frame, ..Until::NEVER };
        let player = Player::new(start.script.to_vec(), limits);
        Self { machine: start.machine.clone(), stopped: None, player, script: start.script.clone() }
    }

    /// Does what the user did, and runs a frame. A recording gets the script's events as well.
    pub fn frame(&mut self, actions: Vec<Action>, recording: Option<&mut Recording>) {
        let (frame, first) = (self.machine.frames(), self.events_taken());
        actions.iter().for_each(|action| player::perform(action, &mut self.machine));
        self.stopped = self.player.play_until(&mut self.machine, frame + 1);
        let Some(recording) = recording else { return };
        actions.into_iter().for_each(|action| recording.add(frame, action));
        for event in &self.script[first..self.events_taken()] {
            recording.copy(frame + 1, event.clone());
        }
    }

    fn events_taken(&self) -> usize {
        self.script.len() - self.player.events_left()
    }
}
