//! Printing a command's results, and giving its exit code.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};

/// A reader that has gone away, as `head` does, changes nothing about the result.
pub fn print(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        printed => printed.context("cannot print the result"),
    }
}

pub fn json(value: &impl serde::Serialize) -> Result<String> {
    Ok(serde_json::to_string_pretty(value)? + "\n")
}

/// Tells stderr of a run's failure, if there is one.
pub fn verdict(failure: Option<String>) -> ExitCode {
    let Some(failure) = failure else { return ExitCode::SUCCESS };
    // With stderr closed there is nobody to tell.
    let _ = writeln!(io::stderr(), "{failure}");
    ExitCode::FAILURE
}

/// `1 line`, `2 lines`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
