//! What a program does to itself through POKE, PEEK and SYS. The contest's rules 4 and 10 forbid
//! changing its text or hiding its listing, and such a program minds where its bytes lie.

use std::ops::Range;

use super::accesses::{self, Access, text_area};
use super::finding::Finding;
use super::subject::Subject;
use crate::formats::Program;
use crate::memory::map;
use crate::token::{self, POKE};

/// What the vector that lists a byte holds at first.
const LIST_ROUTINE: [u8; 2] = [110, 139];
/// BASIC's vectors and the KERNAL's.
const VECTORS: Range<u16> = map::VECTORS..map::VECTORS + 50;

pub fn findings(subject: &Subject) -> Vec<Finding> {
    let finding = |poke: Access| {
        let finding = changing_text(subject, &poke).or_else(|| stopping_list(&poke))?;
        Some(Finding { bars_entry: poke.is_certain, ..finding.at(poke.line, poke.at) })
    };
    pokes(subject).filter_map(finding).collect()
}

/// The POKEs that are ordinary anywhere but in the contest, whose rules may or may not allow them.
pub fn doubtful_in_contest(subject: &Subject) -> Vec<Finding> {
    let finding = |poke: Access| {
        let is_harmless =
            poke.touches(word(map::STOP_VECTOR)) || poke.touches(word(map::LIST_VECTOR));
        let finding = if poke.fills_key_buffer() {
            Finding::warning("key-buffer", "this types through the key buffer").help(
                "entering lines in that way may count as self-modification; ask the organiser",
            )
        } else if poke.touches(word(map::TEXT_START)) {
            Finding::warning(
                "unlistable",
                "this moves the start of BASIC, which hides lines from LIST",
            )
            .help("the contest wants all of the code to show in the listing")
        } else if poke.touches(VECTORS) && !is_harmless {
            Finding::warning(
                "machine-code",
                "this changes a vector, so that other machine code runs",
            )
            .help("the contest forbids machine code, however it is started")
        } else {
            return None;
        };
        Some(finding.at(poke.line, poke.at))
    };
    pokes(subject).filter_map(finding).collect()
}

/// The program without the spaces that can go, or `None` if its bytes must stay where they are.
pub fn tightened(subject: &Subject) -> Option<Program> {
    let minds_addresses = |access: &Access| {
        let pointers = [map::TEXT_POINTER, map::DATA_POINTER].map(word);
        let texts = [false, access.has_bitmap].map(|has_bitmap| text_area(subject, has_bitmap));
        pointers.into_iter().chain(texts).any(|area| access.touches(area))
    };
    if subject.has_hidden_bytes() || accesses::all(subject).iter().any(minds_addresses) {
        return None;
    }
    let bodies: Vec<_> = subject.program.lines().map(|line| token::shortest(line.body)).collect();
    let lines = subject.program.lines().zip(&bodies).map(|(line, body)| (line.number, &body[..]));
    Program::link(lines.collect(), subject.program.tail()).ok()
}

fn pokes<'a>(subject: &'a Subject) -> impl Iterator<Item = Access<'a>> {
    accesses::all(subject).into_iter().filter(|access| access.token == POKE)
}

fn word(address: u16) -> Range<u16> {
    address..address + 2
}

fn changing_text(subject: &Subject, poke: &Access) -> Option<Finding> {
    let address = poke.first_in(text_area(subject, poke.has_bitmap))?;
    let writes = if poke.is_certain { "writes" } else { "seems to write" };
    let message = format!("this POKE {writes} to {address}, in the program's own text");
    let help = "a slip will corrupt a line, and the contest forbids a program to change itself";
    Some(Finding::warning("self-modifying", message).help(help))
}

fn stopping_list(poke: &Access) -> Option<Finding> {
    let address = poke.first_in(word(map::LIST_VECTOR))?;
    let usual = LIST_ROUTINE[usize::from(address - map::LIST_VECTOR)];
    (poke.value != Some(usual.into())).then(|| {
        let message = format!("a POKE to {address} keeps LIST from showing the program");
        Finding::warning("unlistable", message)
            .help("the contest wants a program that can be listed")
    })
}
