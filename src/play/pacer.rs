//! Keeps the television's time. Each deadline is counted from the last deadline, not from when the
//! sleep happened to end, so lateness never adds up. Times are in seconds, by the front end's clock.

/// Up to this much lateness is made up. More is a stall, and that time is written off.
const STALL: f64 = 0.1;

pub struct Pacer {
    /// When the current tick ends.
    deadline: f64,
}

impl Pacer {
    pub fn starting(now: f64, frames_per_second: f64) -> Self {
        Self { deadline: now + 1.0 / frames_per_second }
    }

    pub fn is_late(&self, now: f64) -> bool {
        now >= self.deadline
    }

    /// Ends a tick, and says how long to sleep before the next.
    pub fn finish_tick(&mut self, now: f64, frames_per_second: f64) -> f64 {
        let next_start = if now > self.deadline + STALL { now } else { self.deadline };
        self.deadline = next_start + 1.0 / frames_per_second;
        (next_start - now).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// When each tick starts, if each takes `work` milliseconds and every sleep overruns by 3.
    fn starts(work: impl Iterator<Item = u32>) -> Vec<f64> {
        let (mut pacer, mut now) = (Pacer::starting(0.0, 49.86), 0.0);
        let tick = |milliseconds| {
            now += f64::from(milliseconds) / 1000.0;
            now += pacer.finish_tick(now, 49.86) + 0.003;
            now
        };
        work.map(tick).collect()
    }

    #[test]
    fn oversleeping_and_slow_ticks_do_not_add_up() {
        let starts = starts([1, 60, 2, 1, 5, 1, 1, 1, 1, 1].into_iter().cycle().take(5000));
        assert!((5000.0 / starts[4999] - 49.86).abs() < 0.005);
    }

    #[test]
    fn nothing_races_after_a_stall() {
        let starts = starts([2000, 1, 1, 1, 1].into_iter());
        assert!(starts.windows(2).all(|pair| pair[1] - pair[0] > 0.02));
    }
}
