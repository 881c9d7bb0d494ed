//! What a script's actions do.

use super::{Failure, Player, Progress, Stopped};
use crate::error::Error;
use crate::formats::diagnostic::printable;
use crate::machine::{Machine, Status};
use crate::tools::condition::{Formula, told};
use crate::tools::script::Action;

impl Player {
    /// Takes the next event, whose trigger has come.
    pub(super) fn take_event(&mut self, machine: &mut Machine) -> Result<Option<Stopped>, Failure> {
        let events = self.events.clone();
        let action = &events[self.taken].action;
        let failed = |machine: &Machine, why: String| {
            let (action, seconds) = (printable(&action.to_string()), machine.seconds());
            Failure::Action(format!("`{action}` failed after {seconds:.2} s: {why}"))
        };
        let is_in_statement = machine.is_in_program() && !self.is_between_statements;
        let can_wait = machine.status() == Status::Running && self.next != Progress::Triggered;
        self.last_step = (machine.steps(), machine.frames());
        match (action, &mut self.camera) {
            (Action::Snapshot(name), Some(camera)) => camera.take(name, machine),
            (Action::Mask(region), Some(camera)) => camera.mask(region.clone()),
            (Action::Sounds(are_held), Some(camera)) => camera.listen(*are_held),
            (Action::Pace(paced), Some(camera)) => camera.pace(paced.clone()),
            // The statement could undo it, as `x=x+joy(1)` would.
            (Action::Set(..), _) if is_in_statement && can_wait => {
                self.next = Progress::Triggered;
                return Ok(None);
            }
            (Action::Set(variable, value), _)
                if is_in_statement && variable.address(machine.bus()) == Ok(None) =>
            {
                let value = value.value(machine.bus()).map_err(|it| failed(machine, told(it)))?;
                self.deferred.push((variable.clone(), value));
            }
            _ => attempt(action, machine).map_err(|why| failed(machine, why))?,
        }
        self.taken += 1;
        (self.last_event, self.next) = (Some(machine.frames()), Progress::Fresh);
        Ok((*action == Action::Stop).then_some(Stopped::Script))
    }

    pub(super) fn make_deferred(&mut self, machine: &mut Machine) -> Result<(), Failure> {
        self.deferred.drain(..).try_for_each(|(variable, value)| {
            variable.assign(machine.bus_mut(), &value).map_err(|error| {
                let name = printable(&variable.to_string());
                Failure::Action(format!("`set {name}` failed: {}", told(error)))
            })
        })
    }
}

/// Does one of a player's moves, none of which can fail.
pub fn perform(action: &Action, machine: &mut Machine) {
    match *action {
        Action::Joystick(port, stick) => machine.set_joystick(port, stick),
        Action::Key(key, down) => machine.set_key(key, down),
        Action::Type(ref keys) => machine.type_petscii(keys),
        Action::Seed(seed) => machine.seed_random(seed),
        Action::Clock(jiffies) => machine.set_clock(jiffies),
        _ => {}
    }
}

/// Does whatever an action does to the machine, or says why it cannot be done or does not hold.
/// `set` needs a machine that is not in the middle of a statement.
pub fn attempt(action: &Action, machine: &mut Machine) -> Result<(), String> {
    match action {
        Action::Expect(condition) => condition.refutation(machine.bus()).map_or(Ok(()), Err),
        Action::Set(variable, value) => {
            let value = value.value(machine.bus()).map_err(told)?;
            variable.assign(machine.bus_mut(), &value).map_err(told)
        }
        Action::Poke(address, byte) => {
            let (address, byte) = poked(address, byte, machine).map_err(told)?;
            let written = machine.bus_mut().write(address, byte);
            written.map_err(|refusal| crate::error::not_offered(refusal.0))
        }
        _ => {
            perform(action, machine);
            Ok(())
        }
    }
}

fn poked(address: &Formula, byte: &Formula, machine: &Machine) -> Result<(u16, u8), Error> {
    Ok((address.address(machine.bus())?, byte.byte(machine.bus())?))
}
