//! Where the rows of a listing end. A CR ends one in a file from an old Mac or from the machine
//! itself, but petcat, whose rows end with LF, can leave one in a string as it was.

use super::rows::{is_blank, is_numbered};

const BREAKS: [char; 3] = ['\n', '\u{85}', '\u{2028}'];

/// The rows of a text in which each CRLF has been made an LF.
pub fn rows(text: &str, has_line_feeds: bool) -> Vec<&str> {
    let (mut rows, mut is_dump) = (Vec::new(), false);
    for row in text.split(BREAKS) {
        is_dump |= !row.contains('\r') && is_petcat_header(row.trim_matches(is_blank));
        let (mut start, mut end, mut is_quoted) = (0, 0, false);
        let mut is_line = is_numbered(row);
        let mut pieces = row.split('\r').peekable();
        while let Some(piece) = pieces.next() {
            end += piece.len();
            is_quoted ^= ends_in_a_string(piece);
            let goes_on =
                |next: &&str| is_dump || has_line_feeds && is_quoted && !is_numbered(next);
            if !(is_line && pieces.peek().is_some_and(goes_on)) {
                rows.push(&row[start..end]);
                (start, is_quoted) = (end + 1, false);
                is_line = pieces.peek().is_some_and(|next| is_numbered(next));
            }
            end += 1;
        }
    }
    rows
}

/// `;name.prg ==1001==`
pub fn is_petcat_header(row: &str) -> bool {
    row.starts_with(';') && row.contains(" ==") && row.ends_with("==")
}

pub fn ends_in_a_string(text: &str) -> bool {
    text.matches('"').count() % 2 == 1
}
