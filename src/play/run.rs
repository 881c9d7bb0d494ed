//! One run of a program, from switching on: the machine, and the script that works it.

use std::rc::Rc;

use crate::machine::{Machine, Until};
use crate::tools::player::{self, Player, Stopped};
use crate::tools::recording::Recording;
use crate::tools::script::{Action, Event};
use crate::tools::source::SourceMap;

/// A game's web page has no script, limit or assert, and is much smaller without the code for them.
const HAS_SCRIPTS: bool = cfg!(any(not(target_arch = "wasm32"), feature = "studio"));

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
    /// The source whose asserts are being checked.
    asserted: Option<Rc<SourceMap>>,
}

impl Run {
    pub fn new(start: &Start) -> Self {
        let limits = Until { frame: start.last_frame, ..Until::NEVER };
        let mut player = Player::new(start.script.to_vec(), limits);
        let asserted = start.map.clone().filter(|map| !map.asserts().is_empty());
        asserted.iter().for_each(|map| player.check_asserts(map));
        Self { machine: start.machine.clone(), stopped: None, player, asserted }
    }

    /// Does what the user did, and runs a frame. A recording gets the script's events as well.
    pub fn frame(&mut self, actions: Vec<Action>, recording: Option<&mut Recording>) {
        let (frame, first) = (self.machine.frames(), self.player.events_taken().len());
        actions.iter().for_each(|action| player::perform(action, &mut self.machine));
        if HAS_SCRIPTS {
            self.stopped = self.player.play_until(&mut self.machine, frame + 1);
            self.drop_stale_asserts();
        } else {
            self.machine.run_frame();
        }
        let Some(recording) = recording else { return };
        actions.into_iter().for_each(|action| recording.add(frame, action));
        for event in &self.player.events_taken()[first..] {
            recording.copy(frame + 1, event.clone());
        }
    }

    /// The assert, or the event of the script, that has failed.
    pub fn failure(&self) -> Option<String> {
        self.player.failure().map(ToString::to_string)
    }

    /// Asserts go by address, so they mean nothing once the user has changed the program.
    fn drop_stale_asserts(&mut self) {
        let is_changed = |map: &mut Rc<SourceMap>| {
            !self.machine.is_in_program() && *map.program() != self.machine.program()
        };
        if self.asserted.take_if(is_changed).is_some() {
            self.player.check_asserts(&SourceMap::default());
        }
    }
}
