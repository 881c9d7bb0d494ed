//! The process's own stderr and signals.

use std::io::{self, Write};
use std::sync::{Arc, atomic::AtomicBool};

use anyhow::{Context, Result};
use signal_hook::consts::signal;

use crate::formats::diagnostic::printable;

/// Writes to stderr. A message can quote the user's text, so only its newlines are obeyed.
pub fn tell(message: &str) {
    let text: String = message.lines().map(|line| printable(line) + "\n").collect();
    // With stderr closed there is nobody to tell.
    let _ = io::stderr().write_all(text.as_bytes());
}

/// From now on a signal to end only raises this flag, so that there is time to tidy up.
pub fn catch_signals() -> Result<Arc<AtomicBool>> {
    let is_quitting = Arc::default();
    for signal in [
        signal::SIGINT,
        signal::SIGTERM,
        #[cfg(unix)]
        signal::SIGHUP,
    ] {
        signal_hook::flag::register(signal, Arc::clone(&is_quitting))
            .context("cannot catch signals")?;
    }
    Ok(is_quitting)
}
