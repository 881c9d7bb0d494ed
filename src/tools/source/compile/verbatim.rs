//! `verbatim` rows, which hold a listing's lines as they are. `expand` writes them for a program
//! that depends on its own text.

use super::rows::{self, after_word};
use crate::formats::Diagnostic;
use crate::tools::source::lexer::is_blank;

pub const VERBATIM: &str = "verbatim";

/// The listing in a source of such rows, each line in its own row, and the source with
/// those rows left blank. `None` if it has none.
pub fn verbatim_listing(text: &str) -> Option<Result<(String, String), Vec<Diagnostic>>> {
    let rows = rows::split(text);
    rows.iter().find_map(|row| after_word(row, VERBATIM))?;
    let (mut listing, mut rest, mut strays) = (String::new(), String::new(), Vec::new());
    for (number, row) in (1..).zip(rows) {
        let line = after_word(row, VERBATIM);
        listing += &line.map_or("\n".into(), |line| format!("{line}\n"));
        rest += &line.map_or_else(|| format!("{row}\n"), |_| "\n".into());
        let is_remark = row.trim_start_matches(is_blank).chars().next().is_none_or(|it| it == '\'');
        if line.is_none()
            && !is_remark
            && after_word(row, "category").is_none()
            && strays.is_empty()
        {
            let error =
                Diagnostic::error("a source with verbatim rows can have no other statements");
            strays.push(error.at(number, row, 0..row.len()).help("put it in a verbatim line"));
        }
    }
    Some(if strays.is_empty() { Ok((listing, rest)) } else { Err(strays) })
}
