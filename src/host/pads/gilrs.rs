//! Pads on Windows and macOS, through gilrs.

use gilrs::{Axis, Button, Gamepad, Gilrs};

use super::{Reading, leaning};
use crate::ted::Stick;

const BUTTONS: [(Button, Stick); 9] = [
    (Button::DPadUp, Stick::UP),
    (Button::DPadDown, Stick::DOWN),
    (Button::DPadLeft, Stick::LEFT),
    (Button::DPadRight, Stick::RIGHT),
    (Button::South, Stick::FIRE),
    (Button::East, Stick::FIRE),
    (Button::North, Stick::FIRE),
    (Button::West, Stick::FIRE),
    (Button::RightTrigger, Stick::FIRE),
];

/// `None` on a system that offers no pads.
pub struct Devices(Option<Gilrs>);

impl Default for Devices {
    fn default() -> Self {
        Self(Gilrs::new().ok())
    }
}

impl Devices {
    pub fn read(&mut self) -> Vec<(usize, Reading)> {
        let Some(gilrs) = &mut self.0 else { return Vec::new() };
        // Taking the events is what brings its state up to date.
        while gilrs.next_event().is_some() {}
        gilrs.gamepads().map(|(id, pad)| (id.into(), reading(&pad))).collect()
    }
}

fn reading(pad: &Gamepad) -> Reading {
    let lean = leaning(pad.value(Axis::LeftStickX), -pad.value(Axis::LeftStickY));
    let pressed = BUTTONS.iter().filter(|(button, _)| pad.is_pressed(*button));
    Reading {
        stick: pressed.fold(lean, |all, &(_, part)| all | part),
        wants_menu: pad.is_pressed(Button::Start),
        wants_rewind: pad.is_pressed(Button::LeftTrigger),
    }
}
