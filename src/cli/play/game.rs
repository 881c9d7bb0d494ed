//! One run of a program, from switching on: the machine, and the script and keys that work it.

use crate::host::play::controls::{Arrows, Controls};
use crate::host::play::keys::Input;
use crate::machine::{Machine, Status, Until};
use crate::tools::player::{self, Player, Stopped};
use crate::tools::recording::Recording;
use crate::tools::script::Event;

/// What every run of a session starts from.
pub struct Start {
    pub machine: Machine,
    pub script: Vec<Event>,
    pub last_frame: u64,
    pub arrows: Arrows,
    pub records: bool,
}

pub struct Game {
    pub machine: Machine,
    pub stopped: Option<Stopped>,
    recording: Option<Recording>,
    /// The recording, once it has ended.
    recorded: Option<String>,
    player: Player,
    /// The script's events that the recording does not have yet.
    uncopied: std::vec::IntoIter<Event>,
    controls: Controls,
}

impl Game {
    pub fn new(start: &Start) -> Self {
        Self {
            machine: start.machine.clone(),
            recording: start.records.then(Recording::default),
            recorded: None,
            stopped: None,
            player: Player::new(
                start.script.clone(),
                Until { frame: start.last_frame, ..Until::NEVER },
            ),
            uncopied: start.script.clone().into_iter(),
            controls: Controls::new(start.arrows),
        }
    }

    pub fn run_frame(&mut self, inputs: Vec<Input>) {
        let frame = self.machine.frames();
        for action in self.controls.update(&self.machine, inputs) {
            player::perform(&action, &mut self.machine);
            if let Some(recording) = &mut self.recording {
                recording.add(frame, action);
            }
        }
        self.stopped = self.player.play_until(&mut self.machine, frame + 1);
        if let Some(recording) = &mut self.recording {
            let taken = self.uncopied.len() - self.player.events_left();
            self.uncopied.by_ref().take(taken).for_each(|event| recording.copy(frame + 1, event));
        }
    }

    /// No script could repeat a reset, so the recording ends there.
    pub fn after_reset(&mut self, start: &Start) -> Self {
        let machine = self.machine.after_reset();
        let start = Start { machine, script: Vec::new(), records: false, ..*start };
        Self { recorded: self.end_recording(), ..Self::new(&start) }
    }

    pub fn end_recording(&mut self) -> Option<String> {
        let script = self.recording.take().map(|recording| recording.finish(&self.machine));
        script.or(self.recorded.take())
    }

    /// Whether the user is typing at a prompt, where a faster machine would repeat every key.
    pub fn is_being_typed_at(&self) -> bool {
        self.controls.is_typing() && self.machine.status() == Status::Idle
    }
}
