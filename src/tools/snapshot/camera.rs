//! Takes snapshots. They are made from memory, not pixels, so that neither the phase of flashing
//! nor the shapes of the built-in letters can change them.

use super::sounds::Sounds;
use super::{Album, Layer, PACE, Snapshot};
use crate::kernal::screen::{COLUMNS, ROWS};
use crate::machine::{Effect, Machine};
use crate::memory::map;
use crate::ted::registers as reg;
use crate::tools::script::{Paced, Region};
use crate::tools::trace::Pace;

const WIDTH: usize = COLUMNS as usize;
const CELLS: usize = WIDTH * ROWS as usize;
const MASKED: &str = "░";
/// The bits of the TED's registers that shape the picture.
pub const SETTINGS: [(&str, u8, u8); 12] = [
    ("background", reg::BACKGROUND, 0x7F),
    ("border", reg::BORDER, 0x7F),
    ("$ff06", reg::CONTROL_1, 0x7F),
    ("$ff07", reg::CONTROL_2, 0xFF),
    ("$ff0c", reg::CURSOR_HIGH, 0x03),
    ("$ff0d", reg::CURSOR_LOW, 0xFF),
    ("$ff12", reg::BITMAP_BASE, 0x3C),
    ("$ff13", reg::FONT_BASE, 0xFC),
    ("$ff14", reg::SCREEN_BASE, 0xF8),
    ("$ff16", reg::COLOUR_1, 0x7F),
    ("$ff17", reg::COLOUR_1 + 1, 0x7F),
    ("$ff18", reg::COLOUR_1 + 2, 0x7F),
];
/// A Braille pattern's bit for each of its 4 x 2 dots.
pub const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

#[derive(Clone)]
pub struct Camera {
    album: Album,
    masked: [bool; CELLS],
    /// These two start afresh at each snapshot.
    sounds: Option<Sounds>,
    paces: Vec<(Paced, Pace)>,
    /// The script has asked for something that no snapshot holds yet.
    is_owed_snapshot: bool,
}

impl Camera {
    pub fn new() -> Self {
        let (album, masked) = (Album::default(), [false; CELLS]);
        Self { album, masked, sounds: None, paces: Vec::new(), is_owed_snapshot: true }
    }

    pub fn listen(&mut self, is_on: bool) {
        self.sounds = is_on.then(|| self.sounds.take().unwrap_or_default());
        self.is_owed_snapshot |= is_on;
    }

    pub fn is_listening(&self) -> bool {
        self.sounds.is_some()
    }

    pub fn hear(&mut self, effect: Effect) {
        self.sounds.iter_mut().for_each(|sounds| sounds.hear(effect));
    }

    /// `None` drops every pace.
    pub fn pace(&mut self, paced: Option<Paced>) {
        let Some(paced) = paced else { return self.paces.clear() };
        self.paces.retain(|(old, _)| old.mark.name != paced.mark.name);
        self.paces.push((paced, Pace::default()));
        self.is_owed_snapshot = true;
    }

    pub fn is_timing(&self) -> bool {
        !self.paces.is_empty()
    }

    /// The statement at `address` begins.
    pub fn time(&mut self, address: u16, now: f64) {
        let paces = self.paces.iter_mut().filter(|(paced, _)| paced.mark.address == address);
        paces.for_each(|(_, pace)| pace.pass(now));
    }

    /// `None` lifts every mask.
    pub fn mask(&mut self, region: Option<Region>) {
        let Some(Region { rows, columns }) = region else { return self.masked.fill(false) };
        for row in self
            .masked
            .chunks_mut(WIDTH)
            .take(usize::from(*rows.end()) + 1)
            .skip((*rows.start()).into())
        {
            row[usize::from(*columns.start())..=usize::from(*columns.end())].fill(true);
        }
    }

    pub fn take(&mut self, name: &str, machine: &Machine) {
        let (registers, ram) = (machine.settled_registers(), &machine.bus().ram);
        let get = |register: u8, bits: u8| registers[usize::from(register)] & bits;
        let address = |register, bits| u16::from(get(register, bits)) << 8;
        let memory = |start: u16, size: usize| -> Vec<u8> {
            (0..size as u16).map(|offset| ram.get(start.wrapping_add(offset))).collect()
        };
        let settings = SETTINGS.map(|(name, register, bits)| (name, get(register, bits)));
        let settings = settings.into_iter().chain([("graphic", ram.get(map::GRAPHIC_MODE))]);
        let rows = settings.map(|(name, byte)| (name.into(), format!("{byte:02x}"))).collect();
        let mut layers = vec![
            self.text(&machine.screen_text()),
            self.bytes("codes", &memory(map::SCREEN, CELLS)),
            self.bytes("colours", &memory(map::ATTRIBUTES, CELLS)),
            Layer { name: "settings".into(), rows },
        ];
        let screen = address(reg::SCREEN_BASE, 0xF8);
        if screen != map::ATTRIBUTES {
            let codes = screen + (map::SCREEN - map::ATTRIBUTES);
            layers.push(self.bytes("shown codes", &memory(codes, CELLS)));
            layers.push(self.bytes("shown colours", &memory(screen, CELLS)));
        }
        if get(reg::CONTROL_1, reg::BITMAP_MODE) != 0 {
            let bitmap = memory(address(reg::BITMAP_BASE, 0x38) << 2, 8 * CELLS);
            layers.push(dots("bitmap", &bitmap, &self.masked));
        } else if get(reg::BITMAP_BASE, reg::PATTERNS_FROM_ROM) == 0 {
            let is_large = get(reg::CONTROL_2, reg::CHARACTERS_256) != 0
                || get(reg::CONTROL_1, reg::EXTENDED_COLOUR) != 0;
            let (bits, size) = if is_large { (0xF8, 2048) } else { (0xFC, 1024) };
            layers.push(dots("font", &memory(address(reg::FONT_BASE, bits), size), &[]));
        }
        layers.extend(self.sounds.as_mut().map(|sounds| std::mem::take(sounds).into_layer()));
        let row = |(paced, pace): &mut (Paced, Pace)| {
            let (rate, tolerance) = (std::mem::take(pace).rate(), paced.tolerance);
            (paced.mark.name.clone(), format!("{rate:.3} passes a second, within {tolerance}%"))
        };
        let rows: Vec<_> = self.paces.iter_mut().map(row).collect();
        layers.extend((!rows.is_empty()).then(|| Layer { name: PACE.into(), rows }));
        self.is_owed_snapshot = false;
        self.album.0.push(Snapshot { name: name.into(), layers });
    }

    /// A script gets a snapshot of the final screen if it has taken none, or none since it asked
    /// for sounds or a pace.
    pub fn finish(mut self, machine: &Machine) -> Album {
        if self.is_owed_snapshot {
            self.take("end", machine);
        }
        self.album
    }

    fn text(&self, screen: &str) -> Layer {
        let cells = screen.lines().flat_map(str::chars).map(String::from);
        self.grid("text", cells, |row| format!("│{}│", row.concat()))
    }

    /// In hexadecimal, with `20*40` for a run.
    fn bytes(&self, name: &str, bytes: &[u8]) -> Layer {
        let run = |run: &[String]| match run {
            [only] => only.clone(),
            _ => format!("{}*{}", run[0], run.len()),
        };
        self.grid(name, bytes.iter().map(|byte| format!("{byte:02x}")), |row| {
            row.chunk_by(|a, b| a == b).map(run).collect::<Vec<_>>().join(" ")
        })
    }

    fn grid(
        &self,
        name: &str,
        cells: impl Iterator<Item = String>,
        write: impl Fn(&[String]) -> String,
    ) -> Layer {
        let shown = |(cell, masked)| if masked { MASKED.into() } else { cell };
        let cells: Vec<String> = cells.zip(self.masked).map(shown).collect();
        let rows = cells.chunks(WIDTH).enumerate();
        let rows = rows.map(|(number, row)| (format!("{number:02}"), write(row))).collect();
        Layer { name: name.into(), rows }
    }
}

/// Cells of 8 x 8 dots, 40 to a row, each as two lines of four Braille patterns.
fn dots(name: &str, patterns: &[u8], masked: &[bool]) -> Layer {
    let mut rows = Vec::new();
    for (number, row) in patterns.chunks(8 * WIDTH).enumerate() {
        for (half, label) in ['a', 'b'].into_iter().enumerate() {
            let cell = |(column, cell): (usize, &[u8])| match masked.get(number * WIDTH + column) {
                Some(true) => MASKED.repeat(4),
                _ => (0..4).map(|pair| braille(&cell[4 * half..][..4], pair)).collect(),
            };
            let cells: String = row.chunks(8).enumerate().map(cell).collect();
            rows.push((format!("{number:02}{label}"), format!("│{cells}│")));
        }
    }
    Layer { name: name.into(), rows }
}

/// The pattern for one pair of columns of four lines of dots.
fn braille(lines: &[u8], pair: u8) -> char {
    let bits = lines.iter().zip(DOTS).map(|(line, [left, right])| {
        let dots = u32::from(line >> (6 - 2 * pair));
        (dots >> 1 & 1) * left + (dots & 1) * right
    });
    char::from_u32(0x2800 + bits.sum::<u32>()).unwrap_or_default()
}
