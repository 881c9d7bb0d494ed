//! The remark by which a listing asks for a faster processor: `10 rem plus4 cpu 200`.

use crate::formats::{Diagnostic, Program, ReadError};
use crate::token;

pub const FASTEST: u32 = 10_000;

/// The factor that the program asks for, or else 1.
pub fn asked_for(program: &Program) -> Result<u32, ReadError> {
    for line in program.lines() {
        // Letters can be shifted or not, and the option's dashes are welcome.
        let words: String = line.body.iter().map(|byte| char::from(byte & 0x7F)).collect();
        let words = words.replace([' ', '-'], "");
        if let [token::REM, ..] = line.body
            && let Some(rest) = words[1..].strip_prefix("PLUS4CPU")
            && let Some(digits) = rest.split(|letter: char| !letter.is_ascii_digit()).next()
            && !digits.is_empty()
        {
            let factor = digits.parse().ok();
            return factor.filter(|factor| (1..=FASTEST).contains(factor)).ok_or_else(|| {
                Diagnostic::error(format!(
                    "line {} asks for an impossible accelerator",
                    line.number
                ))
                .help(format!("write `rem plus4 cpu N`, with N from 1 to {FASTEST}"))
                .into()
            });
        }
    }
    Ok(1)
}
