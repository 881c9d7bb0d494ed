//! Game pads, which may come and go at any time. The left stick and the cross both steer, Start
//! opens the menu, the left shoulder button rewinds, and the others fire.

#[cfg(any(windows, target_os = "macos"))]
#[path = "gilrs.rs"]
mod devices;
#[cfg(not(any(windows, target_os = "macos")))]
#[path = "joydev.rs"]
mod devices;

use crate::play::{Command, Input};
use crate::ted::Stick;
use devices::Devices;

/// How far a stick must lean, of 1.
const THRESHOLD: f32 = 0.5;
/// The machine has two sockets.
const PLAYERS: usize = 2;

/// One pad, as it is held just now.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Reading {
    stick: Stick,
    wants_menu: bool,
    wants_rewind: bool,
}

/// An analogue position, with right and down positive, as a digital one.
fn leaning(across: f32, down: f32) -> Stick {
    let parts =
        [(-across, Stick::LEFT), (across, Stick::RIGHT), (-down, Stick::UP), (down, Stick::DOWN)];
    let closed = parts.into_iter().filter(|(amount, _)| *amount > THRESHOLD);
    closed.fold(Stick::NONE, |all, (_, part)| all | part)
}

#[derive(Default)]
pub struct Pads {
    devices: Devices,
    /// The pads that have been used, in that order, so that a device which lies idle, or is no pad
    /// at all, takes no socket. One that is unplugged leaves its place to the next.
    players: [Option<(usize, Reading)>; PLAYERS],
}

impl Pads {
    pub fn inputs(&mut self) -> Vec<Input> {
        let (readings, mut inputs) = (self.devices.read(), Vec::new());
        for &(id, reading) in &readings {
            let is_new = !self.players.iter().flatten().any(|player| player.0 == id);
            let free = self.players.iter_mut().find(|player| player.is_none());
            if let Some(free) = free.filter(|_| is_new && reading != Reading::default()) {
                *free = Some((id, Reading::default()));
            }
        }
        for (index, player) in self.players.iter_mut().enumerate() {
            let Some((id, old)) = *player else { continue };
            *player = readings.iter().copied().find(|reading| reading.0 == id);
            let new = player.unwrap_or_default().1;
            let changes = [
                (new.stick != old.stick, Input::Pad(index, new.stick)),
                (new.wants_menu && !old.wants_menu, Input::Command(Command::Menu)),
                (new.wants_rewind != old.wants_rewind, Input::Rewind(new.wants_rewind)),
            ];
            inputs.extend(changes.into_iter().filter_map(|(is_so, input)| is_so.then_some(input)));
        }
        inputs
    }
}
