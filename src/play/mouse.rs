//! The mouse as a stick. A stick has no position, so the mouse's travel is a debt that the stick
//! pays off by leaning that way, for a time in proportion.

use crate::ted::Stick;

/// The pixels that a frame's leaning pays, which is about how far a paddle goes in that time.
const PIXELS_PER_FRAME: f32 = 5.0;
/// No paddle has further to go than the screen is wide.
const MOST_OWED: f32 = 320.0;
/// The travel that it takes to steer along the other axis, so that a wobble picks nothing in a menu.
const TURN: f32 = 16.0;
const DIRECTIONS: [[Stick; 2]; 2] = [[Stick::LEFT, Stick::RIGHT], [Stick::UP, Stick::DOWN]];

#[derive(Default)]
pub struct Mouse {
    position: Option<[f32; 2]>,
    /// Across and down.
    owed: [f32; 2],
    /// The one that the stick last leaned along.
    axis: usize,
    is_down: bool,
}

impl Mouse {
    pub fn report(&mut self, position: [f32; 2], is_down: bool) {
        let old = self.position.replace(position).unwrap_or(position);
        for (axis, owed) in self.owed.iter_mut().enumerate() {
            *owed = (*owed + position[axis] - old[axis]).clamp(-MOST_OWED, MOST_OWED);
        }
        self.is_down = is_down;
    }

    /// The stick for one frame. It never leans diagonally: no hand moves quite straight, and few
    /// games take a diagonal for a sideways push.
    pub fn lean(&mut self) -> Stick {
        let fire = if self.is_down { Stick::FIRE } else { Stick::NONE };
        if self.owed[1 - self.axis].abs() > self.owed[self.axis].abs().max(TURN) {
            self.axis = 1 - self.axis;
        }
        let (axis, owed) = (self.axis, self.owed[self.axis]);
        if owed.abs() <= PIXELS_PER_FRAME / 2.0 {
            return fire;
        }
        self.owed = [0.0; 2];
        self.owed[axis] = owed - PIXELS_PER_FRAME.copysign(owed);
        fire | DIRECTIONS[axis][usize::from(owed > 0.0)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wobble_does_not_turn_the_stick() {
        let mut mouse = Mouse::default();
        let leans = [0.0, 9.0, 40.0].map(|y| {
            mouse.report([0.0, y], false);
            mouse.lean()
        });
        assert_eq!(leans, [Stick::NONE, Stick::NONE, Stick::DOWN]);
    }
}
