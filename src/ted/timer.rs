//! The TED's three 16-bit timers, which fall by one a tick. They are worked out when looked at.

use serde::{Deserialize, Serialize};

const FULL_PERIOD: u64 = 0x1_0000;

#[derive(Clone, Serialize, Deserialize)]
pub struct Timer {
    state: State,
    /// Timer 1 starts again from the bytes last written; the others wrap.
    reload: Option<[u8; 2]>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum State {
    Stopped(u16),
    Running { zero_at: u64 },
}

impl Timer {
    pub fn running(count: u16, reloads: bool) -> Self {
        Self {
            state: State::Running { zero_at: span(count) },
            reload: reloads.then_some(count.to_le_bytes()),
        }
    }

    /// A timer is never more than a period from zero. The beam can be put back by up to a frame.
    pub fn is_sound(&self, now: u64) -> bool {
        self.zero_at().is_none_or(|zero_at| zero_at <= now + 2 * FULL_PERIOD)
    }

    /// The tick at which it next reaches zero.
    pub fn zero_at(&self) -> Option<u64> {
        match self.state {
            State::Stopped(_) => None,
            State::Running { zero_at } => Some(zero_at),
        }
    }

    /// Brings the timer up to `now`, and says whether it reached zero on the way.
    pub fn catch_up(&mut self, now: u64) -> bool {
        let Some(zero_at) = self.zero_at().filter(|&zero_at| zero_at <= now) else {
            return false;
        };
        let period = self.reload.map_or(FULL_PERIOD, |bytes| span(u16::from_le_bytes(bytes)));
        let zero_at = now + period - (now - zero_at) % period;
        self.state = State::Running { zero_at };
        true
    }

    /// Leaves the timer as if `ticks` more had passed by `now`.
    pub fn wind(&mut self, ticks: u64, now: u64) {
        self.catch_up(now + ticks);
        if let State::Running { zero_at } = &mut self.state {
            *zero_at -= ticks;
        }
    }

    pub fn count(&self, now: u64) -> u16 {
        match self.state {
            State::Stopped(count) => count,
            State::Running { zero_at } => zero_at.wrapping_sub(now) as u16,
        }
    }

    /// Writing the low byte stops the timer, and writing the high byte starts it.
    pub fn write(&mut self, high: bool, byte: u8, now: u64) {
        let mut bytes = self.count(now).to_le_bytes();
        bytes[usize::from(high)] = byte;
        if let Some(reload) = &mut self.reload {
            reload[usize::from(high)] = byte;
        }
        let count = u16::from_le_bytes(bytes);
        self.state = if high {
            State::Running { zero_at: now + span(count) }
        } else {
            State::Stopped(count)
        };
    }
}

fn span(count: u16) -> u64 {
    if count == 0 { FULL_PERIOD } else { count.into() }
}
