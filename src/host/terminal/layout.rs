//! Where the screen, its border and a notice go in a terminal of any size.

use super::cells::{Cell, Screen, TEXT_SIZE};
use super::squeeze::Squeeze;
use crate::play::overlay::Sheet;
use crate::play::{LAMP, Session, wrap};

/// A bitmap grows with the terminal, until each quarter of a cell is one pixel wide.
const WIDEST_BITMAP: usize = 160;
/// So does text, where a character can have this many rows and at least as many columns.
const TALL_CHARACTER: usize = 2;
/// In columns and rows, where there is room.
const BORDER: (usize, usize) = (2, 1);
/// A notice goes beside the screen if it can have this many columns.
const NARROWEST_NOTICE: usize = 20;
const TOO_SHORT: &str = "The whole screen needs 25 rows\n";

type Rows = Vec<Vec<Cell>>;

/// Every cell of the terminal, row by row.
pub fn arrange(
    session: &Session,
    squeeze: &mut Squeeze,
    (width, height): (usize, usize),
) -> Vec<Cell> {
    let screen = Screen::of(session.machine());
    let (mut rows, border, cursor) = match session.overlay() {
        Some(sheet) => (overlay(&sheet), Sheet::PAPER, None),
        None => (machine(&screen, width, height), screen.border(), screen.cursor_row()),
    };
    let overflow = squeeze.fit(&mut rows, height, cursor);
    let size = (rows[0].len(), rows.len());
    let is_beside = overflow.len() == 1 && width >= 2 * size.0;
    let left = if is_beside { 0 } else { BORDER.0.min(width.saturating_sub(size.0) / 2) };
    let top = BORDER.1.min(height.saturating_sub(size.1) / 2);
    let framed = (size.0 + 2 * left, size.1 + 2 * top);
    if is_beside {
        rows[size.1 - 1].extend(&overflow[0]);
    }
    let cell = |at: usize| {
        let (x, y) = (at % width, at / width);
        let inside =
            y.checked_sub(top).zip(x.checked_sub(left)).and_then(|(y, x)| rows.get(y)?.get(x));
        inside.copied().unwrap_or(Cell::blank((x < framed.0 && y < framed.1).then_some(border)))
    };
    let mut cells: Vec<Cell> = (0..width * height).map(cell).collect();
    if session.is_drive_lit() {
        cells[framed.0.min(width) - 1] = Cell::new('●', LAMP, 0);
    }
    let is_short = !overflow.is_empty() && !is_beside && width > framed.0 + NARROWEST_NOTICE;
    let notice = format!("{}{}", if is_short { TOO_SHORT } else { "" }, session.notice());
    write_notice(&mut cells, notice.trim_end(), width, framed);
    cells
}

fn overlay(sheet: &Sheet) -> Rows {
    let cells = sheet
        .rows()
        .map(|row| row.iter().map(|it| Cell::new(it.glyph.unicode(), it.ink, it.paper)));
    cells.map(Vec::from_iter).collect()
}

fn machine(screen: &Screen, width: usize, height: usize) -> Rows {
    let size =
        if screen.has_text() { text_size(width, height) } else { bitmap_size(width, height) };
    (0..size.1).map(|y| (0..size.0).map(|x| screen.cell(x, y, size)).collect()).collect()
}

fn text_size(width: usize, height: usize) -> (usize, usize) {
    let (across, down) = (width.min(WIDEST_BITMAP) / TEXT_SIZE.0, height / TEXT_SIZE.1);
    let has_room = across.min(down) >= TALL_CHARACTER;
    if has_room { (TEXT_SIZE.0 * across, TEXT_SIZE.1 * TALL_CHARACTER) } else { TEXT_SIZE }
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
