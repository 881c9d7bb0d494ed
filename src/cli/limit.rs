//! `--seconds`, which every command that runs a program has.

use crate::machine::Until;
use crate::ted::clock::FRAMES_PER_SECOND;
use crate::tools::script::{Action, Event, Trigger};

/// So that no run hangs.
pub const DEFAULT_SECONDS: f64 = 600.0;

pub fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0);
    seconds.ok_or("give a number of seconds, such as 30 or 0.5")
}

/// Stops a run after so many emulated seconds, or when it has nothing left to wait for.
pub fn after(seconds: f64) -> Until {
    Until { frame: (seconds * FRAMES_PER_SECOND).ceil() as u64, idle: true, ..Until::NEVER }
}

/// The limit when none is given. It gives way to a script's own end, as a long recording has.
pub fn by_default(script: &[Event]) -> Until {
    let usual = after(DEFAULT_SECONDS);
    match script.last() {
        Some(&Event { trigger: Trigger::Frame(end), action: Action::Stop }) => {
            Until { frame: usual.frame.max(end.saturating_add(1)), ..usual }
        }
        _ => usual,
    }
}
