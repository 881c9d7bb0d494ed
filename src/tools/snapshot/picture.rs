//! A picture of a snapshot that differs: as expected, as it was, and where the two part. Both
//! screens are drawn from their snapshots' text, by putting its bytes back into a TED's memory.

use std::io;

use super::camera::{DOTS, SETTINGS};
use super::compare::{Difference, cells};
use super::{Album, Layer, PACE, SOUNDS, Snapshot};
use crate::kernal::interrupt::SPLIT;
use crate::kernal::screen::{COLUMNS, ROWS};
use crate::machine::Machine;
use crate::memory::map;
use crate::petscii;
use crate::ted::{FrameLog, Picture, font, registers as reg, video};

const TITLES: [&str; 3] = ["EXPECTED", "ACTUAL", "DIFFERENCE"];
const TITLE_HEIGHT: usize = 16;
const GAP: usize = 8;
const WIDTH: usize = 3 * Picture::WIDTH + 2 * GAP;
const HEIGHT: usize = TITLE_HEIGHT + Picture::HEIGHT;
const WHITE: [u8; 3] = [255; 3];
/// For a pixel that differs, and for the rest of a cell that does, which may not show otherwise.
const CHANGED: [u8; 3] = [255, 0, 255];
const CHANGED_CELL: [u8; 3] = [255, 240, 120];
/// The first row of pixels below the bitmap of a split screen.
const SPLIT_ROW: usize = Picture::TOP_BORDER + 160;

/// For each snapshot whose screen differs, its name and a PNG. `machine` gives the character set
/// and the palette.
pub fn pictures<'a>(
    [expected, actual]: [&'a Album; 2],
    differences: &'a [Difference],
    machine: &'a Machine,
) -> impl Iterator<Item = (&'a str, io::Result<Vec<u8>>)> {
    actual.0.iter().zip(&expected.0).filter_map(|(new, old)| {
        let is_on_screen = |it: &&Difference| {
            it.snapshot == new.name && !matches!(it.layer.as_deref(), Some(SOUNDS | PACE))
        };
        let differences: Vec<&Difference> = differences.iter().filter(is_on_screen).collect();
        let png = || side_by_side(&draw(old, machine), &draw(new, machine), &differences);
        (!differences.is_empty()).then(|| (new.name.as_str(), png()))
    })
}

fn side_by_side(
    old: &[[u8; 3]],
    new: &[[u8; 3]],
    differences: &[&Difference],
) -> io::Result<Vec<u8>> {
    let mut changed_cells = [[false; COLUMNS as usize]; ROWS as usize];
    for difference in differences {
        let row = difference.row.filter(|_| difference.layer.as_deref() != Some("font"));
        if let Some(cells) = row.and_then(|row| changed_cells.get_mut(row)) {
            difference.columns.iter().for_each(|&column| cells[column] = true);
        }
    }
    let mut pixels = vec![WHITE; WIDTH * HEIGHT];
    for (index, (&old, &new)) in old.iter().zip(new).enumerate() {
        let (x, y) = (index % Picture::WIDTH, index / Picture::WIDTH);
        let row = changed_cells.get(y.wrapping_sub(Picture::TOP_BORDER) / 8);
        let difference = match row.and_then(|row| row.get(x.wrapping_sub(Picture::LEFT_BORDER) / 8))
        {
            _ if old != new => CHANGED,
            Some(true) => CHANGED_CELL,
            _ => [160 + new.iter().map(|part| part / 9).sum::<u8>(); 3],
        };
        for (panel, colour) in [old, new, difference].into_iter().enumerate() {
            pixels[(TITLE_HEIGHT + y) * WIDTH + panel * (Picture::WIDTH + GAP) + x] = colour;
        }
    }
    write_titles(&mut pixels);
    encode(&pixels)
}

fn draw(snapshot: &Snapshot, machine: &Machine) -> Vec<[u8; 3]> {
    let (font, standard) = (&machine.bus().font, machine.bus().ted.standard());
    let setting = |name: &str| {
        let row = snapshot.layer("settings")?.rows.iter().find(|row| row.0 == name)?;
        u8::from_str_radix(&row.1, 16).ok()
    };
    let mut frame = FrameLog { standard, flash_on: true, ..FrameLog::default() };
    for (name, register, _) in SETTINGS {
        frame.registers[usize::from(register)] = setting(name).unwrap_or_default();
    }
    let get = |register: u8| frame.registers[usize::from(register)];
    let page = |register: u8, bits: u8| usize::from(get(register) & bits) << 8;
    let (shown, codes) = (page(reg::SCREEN_BASE, 0xF8), usize::from(map::SCREEN - map::ATTRIBUTES));
    let font_bits =
        if snapshot.layer("font").is_some_and(|it| it.rows.len() > 8) { 0xF8 } else { 0xFC };
    let mut ram = vec![0; 1 << 16];
    for (name, start) in [
        ("font", page(reg::FONT_BASE, font_bits)),
        ("bitmap", page(reg::BITMAP_BASE, 0x38) << 2),
        ("colours", map::ATTRIBUTES.into()),
        ("codes", map::SCREEN.into()),
        ("shown colours", shown),
        ("shown codes", shown + codes),
    ] {
        let bytes = snapshot.layer(name).map(bytes).unwrap_or_default();
        ram[start..].iter_mut().zip(bytes).for_each(|(place, byte)| *place = byte);
    }
    let render = |frame: &FrameLog| video::render(frame, |at| ram[usize::from(at)], font);
    let mut pixels = render(&frame).pixels().to_vec();
    if setting("graphic").is_some_and(|mode| mode & SPLIT != 0) {
        frame.registers[usize::from(reg::CONTROL_1)] &= !reg::BITMAP_MODE;
        frame.registers[usize::from(reg::CONTROL_2)] &= !reg::MULTICOLOUR;
        frame.registers[usize::from(reg::BITMAP_BASE)] |= reg::PATTERNS_FROM_ROM;
        frame.registers[usize::from(reg::SCREEN_BASE)] = (map::ATTRIBUTES >> 8) as u8;
        let split = SPLIT_ROW * Picture::WIDTH;
        pixels[split..].copy_from_slice(&render(&frame).pixels()[split..]);
    }
    pixels.into_iter().map(|colour| standard.rgb(colour)).collect()
}

/// The memory that a layer was made from. A masked cell is a blank one.
fn bytes(layer: &Layer) -> Vec<u8> {
    let rows = &layer.rows[..layer.rows.len().min(2 * usize::from(ROWS))];
    if !["font", "bitmap"].contains(&layer.name.as_str()) {
        let byte = |cell: String| u8::from_str_radix(&cell, 16).unwrap_or(b' ');
        return rows.iter().flat_map(|row| cells(&row.1, 1)).map(byte).collect();
    }
    let halves = rows.chunks_exact(2).flat_map(|pair| {
        let [upper, lower] = [&pair[0], &pair[1]].map(|row| cells(row.1.trim_end_matches('│'), 4));
        upper.into_iter().zip(lower).flat_map(|(upper, lower)| [upper, lower])
    });
    halves.flat_map(|half| DOTS.map(|bits| line_of_dots(&half, bits))).collect()
}

/// The eight dots that one line of four Braille patterns has.
fn line_of_dots(patterns: &str, bits: [u32; 2]) -> u8 {
    let dots = |pattern: char| u32::from(pattern).saturating_sub(0x2800);
    let line = patterns.chars().flat_map(|pattern| bits.map(|bit| dots(pattern) & bit != 0));
    line.fold(0, |byte, dot| byte << 1 | u8::from(dot))
}

fn write_titles(pixels: &mut [[u8; 3]]) {
    for (panel, title) in TITLES.into_iter().enumerate() {
        let left = panel * (Picture::WIDTH + GAP) + (Picture::WIDTH - 8 * title.len()) / 2;
        for (column, letter) in title.bytes().enumerate() {
            let glyph = &font::BUILT_IN[8 * usize::from(petscii::screen_code(letter))..][..8];
            for (y, x) in (0..64).map(|dot| (dot / 8, dot % 8)) {
                if glyph[y] << x & 0x80 != 0 {
                    pixels[(TITLE_HEIGHT / 4 + y) * WIDTH + left + 8 * column + x] = [0; 3];
                }
            }
        }
    }
}

fn encode(pixels: &[[u8; 3]]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, WIDTH as u32, HEIGHT as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}
