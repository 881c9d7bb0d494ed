//! Keeps the television's time. Each deadline is counted from the last deadline, not from when the
//! sleep happened to end, so lateness never adds up.

use std::time::{Duration, Instant};

use crate::ted::clock::FRAMES_PER_SECOND;

/// Up to this much lateness is made up. More is a stall, and that time is written off.
const STALL: Duration = Duration::from_millis(100);

pub struct Pacer {
    period: Duration,
    /// When the current tick ends.
    deadline: Instant,
}

impl Pacer {
    pub fn starting(now: Instant) -> Self {
        let period = Duration::from_secs_f64(1.0 / FRAMES_PER_SECOND);
        Self { period, deadline: now + period }
    }

    pub fn is_late(&self, now: Instant) -> bool {
        now >= self.deadline
    }

    /// Ends a tick, and says how long to sleep before the next.
    pub fn finish_tick(&mut self, now: Instant) -> Duration {
        let next_start = if now > self.deadline + STALL { now } else { self.deadline };
        self.deadline = next_start + self.period;
        next_start.saturating_duration_since(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// When each tick starts, in seconds, if each takes `work` and every sleep overruns by 3 ms.
    fn starts(work: impl Iterator<Item = u64>) -> Vec<f64> {
        let start = Instant::now();
        let (mut pacer, mut now) = (Pacer::starting(start), start);
        let tick = |milliseconds| {
            now += Duration::from_millis(milliseconds);
            now += pacer.finish_tick(now) + Duration::from_millis(3);
            (now - start).as_secs_f64()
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
