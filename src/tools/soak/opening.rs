//! The user's own script, from whose end every game starts.

use super::Subject;
use super::finding::Incident;
use super::game::{Game, Hands};
use super::outline::Mark;
use super::watcher::Watcher;
use crate::formats::diagnostic::printable;
use crate::machine::Machine;
use crate::tools::player::{Player, Stopped};
use crate::tools::script::{self, Action, Event};

pub struct Opening {
    /// The rows that every finding's script starts with.
    pub events: Vec<Event>,
    pub game: Game,
    pub marks: Vec<Mark>,
    pub incidents: Vec<Incident>,
}

pub fn play(
    subject: &Subject,
    mut machine: Machine,
    mut events: Vec<Event>,
) -> Result<Opening, String> {
    let limits = script::default_limit(&events, &machine);
    // The trigger of a `stop` is still waited for, with an action that does nothing.
    if let Some(stop) = events.iter().position(|event| event.action == Action::Stop) {
        events.truncate(stop + 1);
        events[stop].action = Action::Mask(None);
    }
    let mut player = Player::new(events.clone(), limits);
    let mut watcher = Watcher::new(subject, &[], &machine);
    let (mut stopped, mut frame) = (None, machine.frames());
    let is_on = |machine: &Machine| machine.is_in_program() && machine.fault().is_none();
    while player.events_left() > 0
        && stopped.is_none()
        && machine.frames() == frame
        && is_on(&machine)
    {
        frame += 1;
        stopped = player.play_observed(&mut machine, frame, &mut watcher);
    }
    let is_waiting = stopped == Some(Stopped::Idle) && player.events_left() == 0;
    if is_waiting {
        machine.run_frame();
    } else if machine.frames() != frame || !is_on(&machine) {
        watcher.note_end(&machine);
    }
    let is_over = watcher.incidents.iter().any(|it| !matches!(it, Incident::Trapped(_)));
    if !is_over {
        if let Some(failure) = player.failure() {
            return Err(format!("--input: {failure}"));
        } else if let Some(event) = events.get(player.events_taken().len()) {
            return Err(format!("--input: `{}` never came", printable(&event.trigger.to_string())));
        } else if !events.is_empty() && !is_on(&machine) {
            return Err(
                "--input: the program ends within the script, which leaves nothing to play".into(),
            );
        }
    }
    let mut hands = Hands::default();
    player.events_taken().iter().for_each(|event| hands.note(&event.action));
    let Watcher { passed: marks, incidents, .. } = watcher;
    Ok(Opening {
        events: player.events_taken().to_vec(),
        game: Game { machine, hands },
        marks,
        incidents,
    })
}
