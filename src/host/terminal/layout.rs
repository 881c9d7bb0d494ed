//! Where the screen, its border and a notice go in a terminal of any size.

use super::cells::{Cell, Screen, TEXT_SIZE};
use crate::host::play::wrap;
use crate::machine::Machine;

/// A bitmap grows with the terminal, until each quarter of a cell is one pixel wide.
const WIDEST_BITMAP: usize = 160;
/// In columns and rows, where there is room.
const BORDER: (usize, usize) = (2, 1);
/// A notice goes beside the screen if it can have this many columns.
const NARROWEST_NOTICE: usize = 20;
const TOO_SHORT: &str = "The whole screen needs 25 rows\n";

/// Every cell of the terminal, row by row.
pub fn arrange(machine: &Machine, notice: &str, (width, height): (usize, usize)) -> Vec<Cell> {
    let screen = Screen::of(machine);
    let size = if screen.has_text() { TEXT_SIZE } else { bitmap_size(width, height) };
    let left = BORDER.0.min(width.saturating_sub(size.0) / 2);
    let top = BORDER.1.min(height.saturating_sub(size.1) / 2);
    // A terminal that is too short loses the bottom rows, unless the cursor is there.
    let hidden = screen.cursor_row().map_or(0, |row| (row + 1).saturating_sub(height));
    let hidden = hidden.min(size.1.saturating_sub(height));
    let framed = (size.0 + 2 * left, size.1 + 2 * top);
    let cell = |at: usize| {
        let (x, y) = (at % width, at / width + hidden);
        if (left..left + size.0).contains(&x) && (top..top + size.1).contains(&y) {
            screen.cell(x - left, y - top, size)
        } else {
            Cell::blank((x < framed.0 && y < framed.1).then(|| screen.border()))
        }
    };
    let mut cells: Vec<Cell> = (0..width * height).map(cell).collect();
    let has_room_to_ask = height < size.1 && width > framed.0 + NARROWEST_NOTICE;
    let notice = format!("{}{notice}", if has_room_to_ask { TOO_SHORT } else { "" });
    write_notice(&mut cells, notice.trim_end(), width, framed);
    cells
}

/// The largest that keeps the picture's shape, taking a cell to be twice as tall as it is wide.
fn bitmap_size(width: usize, height: usize) -> (usize, usize) {
    let columns = width.min(height * 16 / 5).clamp(1, WIDEST_BITMAP);
    (columns, (columns * 5 / 16).max(TEXT_SIZE.1).min(height))
}

/// Below the screen, or else beside it, or else over its foot.
fn write_notice(cells: &mut [Cell], notice: &str, width: usize, framed: (usize, usize)) {
    let (height, beside) = (cells.len() / width, width.saturating_sub(framed.0 + 1));
    let foot = height.saturating_sub(wrap(notice, width).len());
    let (left, top) = match foot < framed.1 && beside >= NARROWEST_NOTICE {
        true => (framed.0 + 1, 0),
        false => (0, foot.min(framed.1)),
    };
    for (row, text) in cells.chunks_mut(width).skip(top).zip(wrap(notice, width - left)) {
        for (cell, glyph) in row[left..].iter_mut().zip(text) {
            // Anything else might be a control code, or two cells wide.
            let glyph = if matches!(glyph, ' '..='~') { glyph } else { '?' };
            *cell = Cell { glyph, ..Cell::blank(None) };
        }
    }
}
