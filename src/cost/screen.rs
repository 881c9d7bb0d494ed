//! Printing a character on the screen, and reading a line from it.

use super::Cycles;

pub const GLYPH: Cycles = 356;
/// Extra for a glyph in the window's last column.
pub const WRAP: Cycles = 100;
/// The same, if the next row already continues the line.
pub const WRAP_LINKED: Cycles = 55;
pub const OPEN_ROW: Cycles = 149;
pub const SCROLL: Cycles = 300;
/// Extra in a window that is smaller than the screen.
pub const SCROLL_WINDOW: Cycles = 24;
/// For each row that continues the window's top one.
pub const SCROLL_LINK: Cycles = 81;
/// Extra for moving a row that continues another.
pub const MOVE_LINK: Cycles = 9;
/// 0.45 s, for each row scrolled while the Commodore key is held.
pub const SLOW_SCROLL: Cycles = 455_000;

pub const RETURN: Cycles = 495;
pub const TRAILING_BLANK: Cycles = 78;
pub const BLANK_LINE: Cycles = 83;
pub const ROW_STEPPED_DOWN: Cycles = 80;
pub const ROW_STEPPED_BACK: Cycles = 210;

pub const RIGHT: Cycles = 228;
pub const RIGHT_WRAPS: Cycles = 161;
pub const LEFT: Cycles = 241;
pub const LEFT_WRAPS: Cycles = 202;
pub const DOWN: Cycles = 344;
pub const UP: Cycles = 333;
pub const UP_AT_THE_TOP: Cycles = 201;
pub const HOME: Cycles = 250;
pub const RESET_WINDOW: Cycles = 143;
pub const OTHER_CONTROL: Cycles = 399;
pub const CASE_CONTROL: Cycles = 240;
pub const DELETE: Cycles = 453;
pub const DELETE_NOTHING: Cycles = 294;
pub const DELETE_CELL: Cycles = 201;
pub const DELETE_ROW: Cycles = 281;
pub const INSERT: Cycles = 468;
pub const AUTO_INSERT: Cycles = 303;
/// Extra if there is text to push along.
pub const INSERT_PUSHES: Cycles = 165;
pub const INSERT_CELL: Cycles = 204;
pub const INSERT_ROW: Cycles = 175;
pub const ESCAPE: Cycles = 140;
pub const BLANK_CELL: Cycles = 110;
pub const BLANK_ROW: Cycles = 138;
/// For each row of a deleted line after its first.
pub const DELETE_LINE_ROW: Cycles = 451;
pub const ROW_STEPPED_UP: Cycles = 82;
pub const FILL_CELL: Cycles = 27;

pub const TAKE_KEY: Cycles = 196;
pub const READ_LINE: Cycles = 300;
pub const READ_CELL: Cycles = 290;

/// Besides the rows and cells that it works on.
pub fn escape_command(command: u8) -> Cycles {
    match command {
        b'D' => 680,
        b'R' => 585,
        b'W' => 390,
        b'I' | b'K' | b'N' => 375,
        b'B' | b'J' | b'P' | b'T' => 320,
        b'Q' | b'V' => 285,
        _ => 230,
    }
}

pub fn move_row(columns: usize) -> Cycles {
    238 + 312 * columns as Cycles / 10
}

/// Besides its rows, each of which is a little quicker than one cleared alone.
pub fn clear(rows: u8) -> Cycles {
    318 - 26 * Cycles::from(rows) / 10
}

pub fn clear_row(columns: usize) -> Cycles {
    185 + FILL_CELL * columns as Cycles
}

/// The table of colour codes is searched from its end.
pub fn colour(entry: usize) -> Cycles {
    259 + 11 * (15 - entry as Cycles)
}
