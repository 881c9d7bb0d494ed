//! Brings the terminal up to date in few bytes: only the cells that changed, with a move or a
//! colour only where the last cell did not leave the right one.

use super::cells::Cell;
use crate::ted::Standard;

const RESET_AND_CLEAR: &str = "\x1b[m\x1b[2J";
const SAVE_PEN: &str = "\x1b7";
const RESTORE_PEN: &str = "\x1b8";
const LEFT: &str = "\x08";
const UP: &str = "\x1bM";
/// A vertical tab, which no terminal driver turns into a return as it may a line feed.
const DOWN: &str = "\x0b";
/// The codes that set a colour. One more sets the terminal's own.
const INK: u8 = 38;
const PAPER: u8 = 48;
/// The levels of red, green and blue in the 256-colour palette's cube.
const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];

pub struct Painter {
    /// In columns and rows.
    pub size: (usize, usize),
    has_true_colour: bool,
    standard: Standard,
    /// Empty until the terminal has been cleared.
    shown: Vec<Cell>,
    pen: Pen,
    /// What the terminal was last told to remember.
    saved: Option<Pen>,
}

#[derive(Clone, Copy, Default)]
struct Pen {
    cursor: Option<usize>,
    ink: Option<u8>,
    paper: Option<u8>,
}

impl Painter {
    pub fn new(size: (usize, usize), has_true_colour: bool) -> Self {
        let (standard, shown, pen, saved) = Default::default();
        Self { size, has_true_colour, standard, shown, pen, saved }
    }

    /// What to send so that the terminal shows `cells`.
    pub fn paint(&mut self, cells: &[Cell], standard: Standard) -> String {
        if standard != self.standard {
            *self = Self { standard, ..Self::new(self.size, self.has_true_colour) };
        }
        let mut out = String::new();
        if self.shown.is_empty() {
            self.shown = vec![Cell::blank(None); cells.len()];
            out += RESET_AND_CLEAR;
        }
        for (at, &cell) in cells.iter().enumerate() {
            if std::mem::replace(&mut self.shown[at], cell) != cell {
                out += self.change_pen(cell);
                out += &self.move_to(at);
                out += &self.take_colours(cell);
                out.push(cell.glyph);
            }
        }
        out
    }

    /// An exact colour takes up to 19 bytes, and a game swaps between those of its ball and bat.
    fn change_pen(&mut self, cell: Cell) -> &'static str {
        match self.saved {
            _ if !self.has_true_colour || cell.glyph == ' ' || cell.ink == self.pen.ink => "",
            Some(saved) if saved.ink == cell.ink => {
                self.pen = saved;
                RESTORE_PEN
            }
            Some(saved) if saved.ink == self.pen.ink => "",
            _ => {
                self.saved = Some(self.pen);
                SAVE_PEN
            }
        }
    }

    fn move_to(&mut self, at: usize) -> String {
        let (row, column) = (at / self.size.0, at % self.size.0);
        // After the last column the cursor stays where it is.
        let next = (column + 1 < self.size.0).then_some(at + 1);
        let absolute = format!("\x1b[{};{}H", row + 1, column + 1);
        let Some(cursor) = std::mem::replace(&mut self.pen.cursor, next) else { return absolute };
        let (old_row, old_column) = (cursor / self.size.0, cursor % self.size.0);
        let across = match old_column.checked_sub(column) {
            Some(back @ ..=3) => LEFT.repeat(back),
            _ => format!("\x1b[{}G", column + 1),
        };
        let relative =
            across + &if row < old_row { UP } else { DOWN }.repeat(row.abs_diff(old_row));
        std::cmp::min_by_key(absolute, relative, String::len)
    }

    fn take_colours(&mut self, cell: Cell) -> String {
        let mut codes = Vec::new();
        if cell.glyph != ' ' && std::mem::replace(&mut self.pen.ink, cell.ink) != cell.ink {
            codes.push(self.colour(INK, cell.ink));
        }
        if std::mem::replace(&mut self.pen.paper, cell.paper) != cell.paper {
            codes.push(self.colour(PAPER, cell.paper));
        }
        if codes.is_empty() { String::new() } else { format!("\x1b[{}m", codes.join(";")) }
    }

    fn colour(&self, code: u8, colour: Option<u8>) -> String {
        match colour.map(|colour| self.standard.rgb(colour)) {
            None => (code + 1).to_string(),
            Some([red, green, blue]) if self.has_true_colour => {
                format!("{code};2;{red};{green};{blue}")
            }
            Some(rgb) => format!("{code};5;{}", nearest_of_256(rgb)),
        }
    }
}

/// The first 16 are left out, because every terminal has its own idea of them.
fn nearest_of_256(rgb: [u8; 3]) -> u8 {
    let colour = |index: u8| match index {
        232.. => [8 + 10 * (index - 232); 3],
        _ => [36, 6, 1].map(|weight| CUBE[usize::from((index - 16) / weight % 6)]),
    };
    let distance = |&index: &u8| -> u32 {
        colour(index)
            .iter()
            .zip(rgb)
            .map(|(one, other)| u32::from(one.abs_diff(other)).pow(2))
            .sum()
    };
    (16..=255).min_by_key(distance).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn the_nearest_colour_is_from_the_cube_or_the_greys() {
        assert_eq!([[0; 3], [250, 0, 90], [0x7a; 3]].map(nearest_of_256), [16, 197, 243]);
    }

    fn cell() -> impl Strategy<Value = Cell> {
        let colour = || prop::option::of(0x31..0x33u8);
        (prop::sample::select(&[' ', 'a', '●'][..]), colour(), colour())
            .prop_map(|(glyph, ink, paper)| Cell { glyph, ink, paper })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_terminal_shows_what_was_last_painted(
            pictures in prop::collection::vec(prop::collection::vec(cell(), 12), 1..6)
        ) {
            let [rows, columns] = [3, 4].map(|side: u16| side.try_into().unwrap());
            let mut terminal = vt100::Parser::new(rows, columns, 0);
            let mut painter = Painter::new((4, 3), true);
            let colour = |colour: Option<u8>| {
                let rgb = colour.map(crate::ted::Picture::rgb);
                rgb.map_or(vt100::Color::Default, |[r, g, b]| vt100::Color::Rgb(r, g, b))
            };
            for cells in pictures {
                terminal.process(painter.paint(&cells, Standard::Pal).as_bytes());
                prop_assert_eq!(painter.paint(&cells, Standard::Pal), "");
                for (at, cell) in (0..).zip(cells) {
                    let shown = terminal.screen().cell(at / 4, at % 4).unwrap();
                    prop_assert_eq!(shown.contents().chars().next().unwrap_or(' '), cell.glyph);
                    prop_assert_eq!(shown.bgcolor(), colour(cell.paper));
                    prop_assert!(cell.glyph == ' ' || shown.fgcolor() == colour(cell.ink));
                }
            }
        }
    }
}
