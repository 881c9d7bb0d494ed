//! Printing a character on the screen, and reading a line from it.

use super::Cycles;

pub const GLYPH: Cycles = 356;
/// Extra for a glyph in the window's last column.
pub const WRAP: Cycles = 100;
pub const OPEN_ROW: Cycles = 149;
pub const SCROLL: Cycles = 300;
/// 0.45 s, for each row scrolled while the Commodore key is held.
pub const SLOW_SCROLL: Cycles = 455_000;

pub const RETURN: Cycles = 495;
pub const TRAILING_BLANK: Cycles = 78;
pub const BLANK_LINE: Cycles = 83;
pub const ROW_STEPPED_DOWN: Cycles = 80;
pub const ROW_STEPPED_BACK: Cycles = 210;

pub const RIGHT: Cycles = 228;
pub const MOVE_WRAPS: Cycles = 161;
pub const LEFT: Cycles = 241;
pub const DOWN: Cycles = 344;
pub const UP: Cycles = 333;
pub const HOME: Cycles = 250;
pub const CLEAR: Cycles = 253;
pub const RESET_WINDOW: Cycles = 143;
pub const OTHER_CONTROL: Cycles = 399;
pub const CASE_CONTROL: Cycles = 240;
pub const DELETE: Cycles = 780;
pub const DELETE_CELL: Cycles = 190;
pub const INSERT: Cycles = 460;
pub const AUTO_INSERT: Cycles = 200;
pub const INSERT_CELL: Cycles = 223;
pub const ESCAPE: Cycles = 140;
pub const BLANK_CELL: Cycles = 100;
pub const FILL_CELL: Cycles = 27;

pub const TAKE_KEY: Cycles = 196;
pub const READ_LINE: Cycles = 300;
pub const READ_CELL: Cycles = 290;

/// Besides the rows and cells that it works on.
pub fn escape_command(command: u8) -> Cycles {
    match command {
        b'D' => 680,
        b'R' => 585,
        b'P' => 430,
        b'I' | b'K' | b'N' | b'W' => 375,
        b'B' | b'J' | b'Q' | b'T' | b'V' => 320,
        _ => 230,
    }
}

pub fn move_row(columns: usize) -> Cycles {
    246 + 31 * columns as Cycles
}

pub fn clear_row(columns: usize) -> Cycles {
    185 + FILL_CELL * columns as Cycles
}

/// The table of colour codes is searched from its end.
pub fn colour(entry: usize) -> Cycles {
    259 + 11 * (15 - entry as Cycles)
}
