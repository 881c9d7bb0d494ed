//! What each control does to the numbers that the player steers, as left takes 1 from a paddle.

use std::collections::BTreeMap;

use super::game::Act;
use super::gauges::Gauge;

const LEAST_TRIALS: usize = 4;
const MOST_TRIALS: usize = 31;
const MOST_CONTROLS: usize = 128;

/// None is to leave the controls alone.
pub type Control = Option<Act>;

/// How far a gauge moved in one beat under a control.
pub struct Trial {
    pub control: Control,
    pub gauge: Gauge,
    pub step: i64,
}

pub struct Lever {
    pub control: Control,
    /// In order of size.
    steps: BTreeMap<Gauge, Vec<i64>>,
    trials: u64,
}

/// Those that have been tried most come first, such as left before left with fire.
#[derive(Default)]
pub struct Levers(Vec<Lever>);

impl Lever {
    /// The median, since a paddle may be at the wall, or be put back for a new life. What goes
    /// either way is not moved by this control.
    pub fn step(&self, gauge: Gauge) -> i64 {
        let steps = self.steps.get(&gauge).filter(|steps| steps.len() >= LEAST_TRIALS);
        let Some(steps) = steps else { return 0 };
        let [low, high] = [steps[steps.len() / 8], steps[steps.len() - 1 - steps.len() / 8]];
        if low < 0 && high > 0 { 0 } else { steps[steps.len() / 2] }
    }
}

impl Levers {
    pub fn learn(&mut self, Trial { control, gauge, step }: Trial) {
        if self.of(&control).is_none() && self.0.len() < MOST_CONTROLS {
            self.0.push(Lever { control: control.clone(), steps: BTreeMap::new(), trials: 0 });
        }
        let Some(lever) = self.0.iter_mut().find(|it| it.control == control) else { return };
        let steps = lever.steps.entry(gauge).or_default();
        if steps.len() < MOST_TRIALS {
            steps.insert(steps.partition_point(|it| *it < step), step);
        }
        lever.trials += 1;
        self.0.sort_by_key(|it| std::cmp::Reverse(it.trials));
    }

    fn of(&self, control: &Control) -> Option<&Lever> {
        self.0.iter().find(|it| it.control == *control)
    }

    pub fn all(&self) -> &[Lever] {
        &self.0
    }

    pub fn step(&self, control: &Control, gauge: Gauge) -> i64 {
        self.of(control).map_or(0, |lever| lever.step(gauge))
    }

    pub fn control_for(&self, gauge: Gauge, step: i64) -> Option<&Control> {
        self.0.iter().find(|it| it.step(gauge) == step).map(|it| &it.control)
    }

    /// The character that the controls have most often been seen to move.
    pub fn avatar(&self) -> Option<u8> {
        let mut trials = BTreeMap::<u8, usize>::new();
        for (gauge, steps) in self.0.iter().flat_map(|lever| &lever.steps) {
            if let Gauge::Glyph(code) = gauge {
                *trials.entry(*code).or_default() += steps.len();
            }
        }
        trials.retain(|code, _| self.moves_both_ways(Gauge::Glyph(*code)));
        trials.into_iter().max_by_key(|(_, trials)| *trials).map(|(code, _)| code)
    }

    pub fn moves_both_ways(&self, gauge: Gauge) -> bool {
        [-1, 1].iter().all(|way| self.0.iter().any(|it| it.step(gauge).signum() == *way))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLACE: Gauge = Gauge::Glyph(81);

    fn key(code: u8) -> Control {
        Some(Act::Type([code].into()))
    }

    fn learned(trials: &[(u8, &[i64])]) -> Levers {
        let mut levers = Levers::default();
        for &(code, steps) in trials {
            let trial = |&step| Trial { control: key(code), gauge: PLACE, step };
            steps.iter().map(trial).for_each(|trial| levers.learn(trial));
        }
        levers
    }

    #[test]
    fn a_wall_or_a_new_life_does_not_hide_a_lever() {
        let levers = learned(&[(b'A', &[-1, 0, -1, 20, -1, -1, 0, -1]), (b'D', &[1, 1, 0, 1])]);
        assert_eq!(levers.control_for(PLACE, -1), Some(&key(b'A')));
        assert_eq!(levers.avatar(), Some(81));
    }

    #[test]
    fn what_goes_either_way_or_has_seldom_been_seen_is_no_lever() {
        let levers = learned(&[(b'A', &[-1, 1, -1, -1, 1]), (b'D', &[1, 1])]);
        assert_eq!([b'A', b'D'].map(|code| levers.step(&key(code), PLACE)), [0, 0]);
        assert_eq!(levers.avatar(), None);
    }
}
