//! A machine as bytes. After a line that gives the format's version come a CRC-32 of the rest, and
//! the state as deflated CBOR. Fields go by name, and BASIC's place by its text, not by its ops.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::program::Choices;
use super::schedule::Phase;
use super::{Machine, Status};
use crate::basic::{Basic, Bookmark, Caches, Resident};
use crate::bus::Bus;
use crate::cpu::{Processor, Rom};
use crate::formats::{Diagnostic, ReadError};
use crate::kernal::files::Files;

const SIGNATURE: &str = "plus4 state ";
const VERSION: u32 = 1;
/// Many times a machine with a full disk.
const LARGEST: usize = 32 << 20;
/// Far more steps than any run takes, and far fewer than would overflow.
const BEYOND_REACH: u64 = 1 << 60;
const FAST_DEFLATE: u8 = 3;

/// All of a [`Machine`] but its caches.
#[derive(Serialize, Deserialize)]
struct State {
    bus: Bus,
    processor: Processor,
    rom: Rom,
    files: Files,
    basic: Basic<Bookmark>,
    typed: VecDeque<u8>,
    choices: Choices,
    status: Status,
    phase: Phase,
    instructions: u64,
}

impl Machine {
    /// The whole state, the disk included, from which [`Machine::restore`] goes on exactly as this
    /// machine would. Later releases can read it.
    pub fn save_state(&self) -> Vec<u8> {
        let mut plain = Vec::new();
        ciborium::into_writer(&State::of(self.clone()), &mut plain).expect("a Vec takes anything");
        let body = miniz_oxide::deflate::compress_to_vec(&plain, FAST_DEFLATE);
        let heading = format!("{SIGNATURE}{VERSION}\n");
        [heading.as_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    /// The machine that [`Machine::save_state`] wrote. It fails if the bytes are damaged, or come
    /// from a release with a newer format.
    pub fn restore(saved: &[u8]) -> Result<Self, ReadError> {
        let machine = State::unpack(after_heading(saved)?).and_then(State::into_machine);
        machine.ok_or_else(|| {
            let help = "it was cut short or changed after it was saved; use another copy";
            Diagnostic::error("the saved state is damaged").help(help).into()
        })
    }
}

fn after_heading(saved: &[u8]) -> Result<&[u8], Diagnostic> {
    let rest = saved.strip_prefix(SIGNATURE.as_bytes());
    let rest = rest.ok_or_else(|| Diagnostic::error("this is not a state that plus4 saved"))?;
    let mut parts = rest.splitn(2, |&byte| byte == b'\n');
    match parts.next().and_then(|digits| str::from_utf8(digits).ok()?.parse::<u32>().ok()) {
        Some(VERSION) => Ok(parts.next().unwrap_or_default()),
        Some(newer) if newer > VERSION => Err(Diagnostic::error(format!(
            "the saved state has version {newer}, and this plus4 reads up to version {VERSION}"
        ))
        .help("it was saved by a newer plus4; update this one")),
        _ => Ok(&[]),
    }
}

impl State {
    fn of(machine: Machine) -> Self {
        let Machine { bus, processor, rom, files, basic, caches, .. } = machine;
        let Machine { typed, choices, status, phase, instructions, .. } = machine;
        let basic = basic.map_places(|op| caches.code.bookmark(op));
        Self { bus, processor, rom, files, basic, typed, choices, status, phase, instructions }
    }

    fn unpack(bytes: &[u8]) -> Option<Self> {
        let (checksum, body) = bytes.split_first_chunk()?;
        if crc32fast::hash(body).to_le_bytes() != *checksum {
            return None;
        }
        let plain = miniz_oxide::inflate::decompress_to_vec_with_limit(body, LARGEST).ok()?;
        ciborium::from_reader(plain.as_slice()).ok().filter(Self::is_sound)
    }

    /// A checksum finds accidents. This keeps a state that was edited from upsetting the host.
    fn is_sound(&self) -> bool {
        self.bus.ted.is_sound()
            && self.rom.is_sound()
            && self.files.is_sound()
            && self.basic.is_sound()
            && self.choices.is_sound()
            && self.basic.notes.steps.max(self.instructions) < BEYOND_REACH
    }

    fn into_machine(self) -> Option<Machine> {
        let Self { bus, processor, rom, files, basic, .. } = self;
        let Self { typed, choices, status, phase, instructions, .. } = self;
        let (mut caches, mut are_all_found) = (Caches::default(), true);
        let basic = basic.map_places(|bookmark| {
            let op = caches.open(bookmark, &bus.ram);
            are_all_found &= op.is_some();
            op.unwrap_or(Resident::Boundary.index())
        });
        #[rustfmt::skip]
        let mut machine = Machine {
            bus, processor, rom, files, basic, caches, typed, choices, status, phase, instructions,
        };
        machine.interpreter(&mut ()).distrust_caches();
        are_all_found.then_some(machine)
    }
}
