//! Places in the editor's text. The tools count rows and bytes, and a browser counts UTF-16 units.

use std::ops::Range;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct EditorSpan {
    /// Counted from 1.
    pub row: usize,
    pub from: usize,
    pub to: usize,
}

pub struct Text {
    /// Where each row starts, in bytes, and then where one more would.
    rows: Vec<usize>,
    /// The units before each byte, and before the end.
    units: Vec<u32>,
}

impl Text {
    pub fn new(text: &str) -> Self {
        let breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        let rows = [0].into_iter().chain(breaks).chain([text.len() + 1]).collect();
        let mut units = vec![0];
        for character in text.chars() {
            let before = units[units.len() - 1];
            units.extend(std::iter::repeat_n(before, character.len_utf8() - 1));
            units.push(before + character.len_utf16() as u32);
        }
        Self { rows, units }
    }

    /// Some bytes of a row. What lies past the row's end is left out.
    pub fn place(&self, row: usize, span: Range<usize>) -> EditorSpan {
        let row = row.clamp(1, self.rows.len() - 1);
        let (start, end) = (self.rows[row - 1], self.rows[row] - 1);
        let unit = |at: usize| self.units[start.saturating_add(at).min(end)] as usize;
        EditorSpan { row, from: unit(span.start), to: unit(span.end.max(span.start)) }
    }

    pub fn whole_row(&self, row: usize) -> EditorSpan {
        self.place(row, 0..usize::MAX)
    }
}
