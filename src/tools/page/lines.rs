//! A program's lines as they are typed, measured against a category of the contest.

use serde::Serialize;

use crate::formats::{Listing, notation};
use crate::tools::check::{Category, MOST_LINES};

/// What the machine's own editor takes.
const TYPABLE: usize = 88;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Lines {
    lines: Vec<Line>,
    category: Option<&'static str>,
    width: usize,
    most_lines: Option<usize>,
    /// Negative if all the lines together are over the category's limit.
    spare: Option<isize>,
    fits: bool,
}

#[derive(Serialize)]
struct Line {
    typed: String,
    length: usize,
}

impl Lines {
    pub fn of(listing: &Listing, category: Option<Category>) -> Self {
        let line =
            |typed: &[u8]| Line { typed: notation::from_petscii(typed), length: typed.len() };
        let lines: Vec<_> = listing.lines.iter().map(|listed| line(&listed.typed)).collect();
        let width = category.map_or(TYPABLE, Category::longest_line);
        let used: usize = lines.iter().map(|line| line.length).sum();
        let is_within = lines.len() <= MOST_LINES && lines.iter().all(|line| line.length <= width);
        Self {
            category: category.map(Category::name),
            width,
            most_lines: category.map(|_| MOST_LINES),
            spare: category.map(|_| (MOST_LINES * width) as isize - used as isize),
            fits: category.is_none() || is_within,
            lines,
        }
    }
}
