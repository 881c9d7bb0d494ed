//! The likely cause of a syntax error: a slip of the finger, or a habit from another language.

use crate::token::{self, ELSE, EQUAL, GOTO, IF, INPUT, THEN};

/// `offset` is where in the tokenised `body` the machine gives up.
pub fn for_syntax_error(body: &[u8], offset: usize) -> Option<String> {
    let (before, after) = body.split_at_checked(offset)?;
    let start = before.iter().rposition(|byte| [b':', THEN, ELSE].contains(byte));
    let statement = before[start.map_or(0, |at| at + 1)..].trim_ascii();
    let hint = match (statement, after) {
        (_, [ELSE, ..]) => "ELSE needs a colon before it",
        ([.., EQUAL], [EQUAL, ..]) | ([.., EQUAL, EQUAL], _) => "one = both assigns and compares",
        (_, [b'!', EQUAL, ..]) => "not equal is written <>",
        (_, [b'\'', ..]) => "a string takes double quotes, and a remark starts with REM",
        ([INPUT, .., b'"'], [b',', ..]) => "INPUT's prompt ends with a semicolon",
        ([IF, .., b'0'..=b'Z' | b')' | b'"'], [] | [b':' | token::END.., ..])
            if !statement.contains(&GOTO) =>
        {
            "IF needs THEN after its condition"
        }
        _ => return nearest_keyword(statement).map(|word| format!("did you mean {word}?")),
    };
    Some(hint.into())
}

fn nearest_keyword(statement: &[u8]) -> Option<&'static str> {
    let name = statement.split(|byte| !byte.is_ascii_uppercase()).next()?;
    let name = str::from_utf8(name).ok().filter(|name| name.len() > 2)?;
    let mut keywords = (token::END..=u8::MAX).filter_map(token::keyword);
    keywords.find(|keyword| keyword.len() > 3 && strsim::damerau_levenshtein(name, keyword) == 1)
}
