//! How long a run may go on, counted from where its machine is now.

use super::{Action, Event, Trigger};
use crate::machine::{Machine, Until};

/// So that no run hangs.
pub const DEFAULT_SECONDS: f64 = 600.0;

/// Stops a run after so many emulated seconds, or when it has nothing left to wait for.
pub fn limit_after(seconds: f64, machine: &Machine) -> Until {
    let frames = (seconds * machine.frames_per_second()).ceil() as u64;
    Until { frame: machine.frames().saturating_add(frames), idle: true, ..Until::NEVER }
}

/// The limit when none is given. It gives way to a script's own end, as a long recording has.
pub fn default_limit(script: &[Event], machine: &Machine) -> Until {
    let usual = limit_after(DEFAULT_SECONDS, machine);
    match script.last() {
        Some(&Event { trigger: Trigger::Frame(end), action: Action::Stop }) => {
            Until { frame: usual.frame.max(end.saturating_add(machine.frames() + 1)), ..usual }
        }
        _ => usual,
    }
}
