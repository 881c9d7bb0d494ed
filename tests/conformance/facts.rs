//! Cuts from a dump of RAM, and from a picture, the parts that a recording holds.

use crate::case::Facts;

const VIDEO: [(usize, u8); 5] = [(6, 0x7F), (7, 0xFF), (0x12, 0x3C), (0x13, 0xFC), (0x14, 0xF8)];
const SOUND: [(usize, u8); 5] = [(0x0E, 0xFF), (0x0F, 0xFF), (0x10, 3), (0x11, 0x0F), (0x12, 3)];

pub fn of_memory(ram: &[u8]) -> Facts {
    let word = |at: usize| usize::from(u16::from_le_bytes([ram[at], ram[at + 1]]));
    let area =
        |pointer: usize| ram.get(word(pointer)..word(pointer + 2)).unwrap_or_default().to_vec();
    let registers =
        |masks: [(usize, u8); 5]| masks.map(|(at, mask)| ram[0xFF00 + at] & mask).to_vec();
    let (column, row) = (ram[0xCA], ram[0xCD]);
    let mut colour = ram[0x0800..0x0BE8].to_vec();
    // The editor borrows the attribute under the cursor while it waits.
    if let Some(attribute) = colour.get_mut(usize::from(row) * 40 + usize::from(column)) {
        *attribute = 0;
    }
    let parts = [
        ("screen", ram[0x0C00..0x0FE8].to_vec()),
        ("colour", colour),
        ("cursor", vec![column, row]),
        ("palette", ram[0xFF15..0xFF1A].iter().map(|colour| colour & 0x7F).collect()),
        ("sound", registers(SOUND)),
        ("video", registers(VIDEO)),
        ("luminance", ram[0x1800..][..1000].to_vec()),
        ("chroma", ram[0x1C00..][..1000].to_vec()),
        ("bitmap", ram[0x2000..][..8000].to_vec()),
        ("pointers", [&ram[0x2B..0x35], &ram[0x37..0x39]].concat()),
        ("program", area(0x2B)),
        ("variables", tidy_variables(area(0x2D))),
        ("arrays", tidy_arrays(area(0x2F))),
        ("rnd", ram[0x0503..0x0508].to_vec()),
    ];
    parts.into_iter().map(|(name, bytes)| (name.into(), crc(&bytes))).collect()
}

/// The 320 x 200 window, with black at every luminance taken as one colour.
pub fn of_picture(file: &[u8]) -> String {
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    let (width, height) = (frame.width as usize, frame.height as usize);
    let rows = pixels.chunks(width).skip((height - 200) / 2).take(200);
    let window = rows.flat_map(|row| &row[(width - 320) / 2..][..320]);
    crc(&window.map(|&pixel| if pixel & 15 == 0 { 0 } else { pixel }).collect::<Vec<_>>())
}

fn crc(bytes: &[u8]) -> String {
    format!("{:x}", crc32fast::hash(bytes))
}

/// A zero's mantissa, an empty string's pointer and the last byte of a function mean nothing.
fn tidy_variables(mut table: Vec<u8>) -> Vec<u8> {
    for entry in table.chunks_exact_mut(7) {
        match (entry[0] >= 128, entry[1] >= 128) {
            (false, _) if entry[2] == 0 => entry[2..].fill(0),
            (true, false) | (false, true) => entry[6] = 0,
            _ => {}
        }
    }
    table
}

fn tidy_arrays(mut table: Vec<u8>) -> Vec<u8> {
    let mut at = 0;
    while let Some(&[first, second, low, high, dimensions]) = table.get(at..at + 5) {
        let length = usize::from(u16::from_le_bytes([low, high]));
        let elements = at + 5 + 2 * usize::from(dimensions)..table.len().min(at + length);
        if first < 128 {
            let elements = table.get_mut(elements).unwrap_or_default();
            let elements = elements.chunks_exact_mut(if second < 128 { 5 } else { 3 });
            elements.filter(|element| element[0] == 0).for_each(|element| element.fill(0));
        }
        at += length.max(5);
    }
    table
}
