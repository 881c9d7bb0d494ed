//! Brings the terminal up to date in few bytes: only the cells that changed, with a move or a
//! colour only where the last cell did not leave the right one.

use std::cell::OnceCell;

use super::cells::Cell;
use super::palette::nearest_of_256;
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
const LUMINANCE_STEP: i8 = 0x10;
/// The codes that turn underlining off and on.
const UNDERLINE: [&str; 2] = ["24", "4"];

pub struct Painter {
    /// In columns and rows.
    pub size: (usize, usize),
    has_true_colour: bool,
    standard: Standard,
    /// For each TED colour, once it has been needed.
    nearest: [OnceCell<u8>; 128],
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
    is_underlined: bool,
}

impl Painter {
    pub fn new(size: (usize, usize), has_true_colour: bool) -> Self {
        let (standard, shown, pen, saved) = Default::default();
        let nearest = [const { OnceCell::new() }; 128];
        Self { size, has_true_colour, standard, nearest, shown, pen, saved }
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
                let cell = Cell { ink: self.legible_ink(cell), ..cell };
                out += self.change_pen(cell);
                out += &self.move_to(at);
                out += &self.take_colours(cell);
                out.push(cell.glyph);
            }
        }
        out
    }

    /// Of 256 colours, the ink and the paper may be nearest to the same one. Then the ink gives way.
    fn legible_ink(&self, Cell { ink, paper, .. }: Cell) -> Option<u8> {
        let (Some(wanted), Some(paper), false) = (ink, paper, self.has_true_colour) else {
            return ink;
        };
        let step = if wanted > paper { LUMINANCE_STEP } else { -LUMINANCE_STEP };
        let further = |colour: &u8| colour.checked_add_signed(step).filter(|&it| it < 0x80);
        let is_legible =
            |&colour: &u8| wanted == paper || self.nearest(colour) != self.nearest(paper);
        std::iter::successors(ink, further).find(is_legible).or(ink)
    }

    fn nearest(&self, colour: u8) -> u8 {
        let known = &self.nearest[usize::from(colour & 0x7F)];
        *known.get_or_init(|| nearest_of_256(self.standard.rgb(colour)))
    }

    /// An exact colour takes up to 19 bytes, and a game swaps between those of its ball and bat.
    fn change_pen(&mut self, cell: Cell) -> &'static str {
        match self.saved {
            _ if !self.has_true_colour || !cell.has_ink() || cell.ink == self.pen.ink => "",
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
        if cell.has_ink() && std::mem::replace(&mut self.pen.ink, cell.ink) != cell.ink {
            codes.push(self.colour(INK, cell.ink));
        }
        if std::mem::replace(&mut self.pen.paper, cell.paper) != cell.paper {
            codes.push(self.colour(PAPER, cell.paper));
        }
        if std::mem::replace(&mut self.pen.is_underlined, cell.is_underlined) != cell.is_underlined
        {
            codes.push(UNDERLINE[usize::from(cell.is_underlined)].into());
        }
        if codes.is_empty() { String::new() } else { format!("\x1b[{}m", codes.join(";")) }
    }

    fn colour(&self, code: u8, colour: Option<u8>) -> String {
        let Some(colour) = colour else { return (code + 1).to_string() };
        let [red, green, blue] = self.standard.rgb(colour);
        if self.has_true_colour {
            return format!("{code};2;{red};{green};{blue}");
        }
        format!("{code};5;{}", self.nearest(colour))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn dim_text_does_not_vanish_in_256_colours() {
        let mut terminal = vt100::Parser::default();
        let cells = [Cell::new('a', 0x13, 0x03)];
        terminal.process(Painter::new((1, 1), false).paint(&cells, Standard::Pal).as_bytes());
        let shown = terminal.screen().cell(0, 0).unwrap();
        assert_ne!(shown.fgcolor(), shown.bgcolor());
    }

    fn cell() -> impl Strategy<Value = Cell> {
        let colour = || prop::option::of(0x31..0x33u8);
        (prop::sample::select(&[' ', 'a', '●'][..]), colour(), colour(), any::<bool>()).prop_map(
            |(glyph, ink, paper, is_underlined)| Cell { glyph, ink, paper, is_underlined },
        )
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
                    prop_assert_eq!(shown.underline(), cell.is_underlined);
                    prop_assert!(!cell.has_ink() || shown.fgcolor() == colour(cell.ink));
                }
            }
        }
    }
}
