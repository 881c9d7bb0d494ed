//! The remarks by which a listing says what machine it needs: `10 rem plus4 cpu 200` for a faster
//! processor, and `20 rem plus4 ntsc` for the American model.

use crate::formats::{Diagnostic, Program, ReadError};
use crate::ted::Standard;
use crate::ted::clock::FASTEST;
use crate::token;

/// The factor that the program asks for, or else 1.
pub fn accelerator(program: &Program) -> Result<u32, ReadError> {
    for line in program.lines() {
        let Some(digits) = Remark::read(line.body).and_then(|remark| remark.factor) else {
            continue;
        };
        return digits.parse().ok().filter(|factor| (1..=FASTEST).contains(factor)).ok_or_else(
            || {
                Diagnostic::error(format!(
                    "line {} asks for an impossible accelerator",
                    line.number
                ))
                .help(format!("write `rem plus4 cpu N`, with N from 1 to {FASTEST}"))
                .into()
            },
        );
    }
    Ok(1)
}

/// The standard that the program asks for, if it does.
pub fn standard(program: &Program) -> Option<Standard> {
    let mut remarks = program.lines().filter_map(|line| Remark::read(line.body));
    remarks.any(|remark| remark.is_ntsc).then_some(Standard::Ntsc)
}

/// Whether a line is such a remark, which a tool that drops remarks has to keep.
pub fn is_setting(body: &[u8]) -> bool {
    Remark::read(body).is_some_and(|remark| remark.is_ntsc || remark.factor.is_some())
}

/// One line can ask for both: `rem plus4 ntsc cpu 4`.
#[derive(Default)]
struct Remark {
    factor: Option<String>,
    is_ntsc: bool,
}

impl Remark {
    fn read(body: &[u8]) -> Option<Self> {
        // Letters can be shifted or not, and the options' dashes are welcome.
        let letters = body.strip_prefix(&[token::REM])?.iter().map(|byte| char::from(byte & 0x7F));
        let words: String = letters.filter(|letter| !matches!(letter, ' ' | '-')).collect();
        let (mut remark, mut rest) = (Self::default(), words.strip_prefix("PLUS4")?);
        loop {
            if let Some(after) = rest.strip_prefix("NTSC") {
                (remark.is_ntsc, rest) = (true, after);
            } else if let Some(number) = rest.strip_prefix("CPU") {
                rest = number.trim_start_matches(|letter: char| letter.is_ascii_digit());
                let digits = &number[..number.len() - rest.len()];
                remark.factor = remark.factor.or((!digits.is_empty()).then(|| digits.into()));
            } else {
                return Some(remark);
            }
            rest = rest.trim_start_matches(',');
        }
    }
}
