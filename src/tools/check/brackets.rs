//! `[CLR]` in a string. Some magazines print control characters so, but the machine has square
//! brackets of its own, so a listing's are read as text.

use super::finding::Finding;
use super::subject::{LONGEST_QUOTE, Line, Subject};
use crate::formats::notation::{self, names};
use crate::token::{self, Context};

/// What a prompt says between spaces: `press [space] to start`.
const KEYS: [&str; 7] = ["space", "return", "esc", "help", "stop", "run/stop", "off"];
/// What it says only after a word, since `[down] hello` is more likely a control character.
const EDITING_KEYS: [&str; 6] = ["up", "down", "left", "right", "del", "home"];

pub fn findings(subject: &Subject) -> Vec<Finding> {
    subject.lines.iter().filter_map(first_in).collect()
}

fn first_in(line: &Line) -> Option<Finding> {
    let body = line.stored.body;
    let contexts = token::contexts(body);
    let is_remark =
        |at: usize| body[..at].iter().zip(&contexts).any(|it| it == (&token::REM, &Context::Code));
    let mut openings =
        (0..body.len()).filter(|&at| body[at] == b'[' && contexts[at] == Context::Quoted);
    let (at, inside) = openings.find_map(|at| Some((at, control_name(body, at)?)))?;
    let end = at + body[at..].iter().position(|&byte| byte == b']')?;
    let written = &line.listed.text[line.listed.span(at).start..line.listed.span(end).end];
    let message = format!("{written} is read as text, not as a control character");
    let help = format!("if that is not what is meant, write it in braces: {{{inside}}}");
    (!is_remark(at)).then(|| Finding::warning("bracketed-name", message).help(help).at(line, at))
}

/// What is between the bracket at `at` and its partner, if it names control characters.
fn control_name(body: &[u8], at: usize) -> Option<String> {
    let length = body[at..].iter().take(2 * LONGEST_QUOTE).position(|&byte| byte == b']')?;
    let inside = notation::from_petscii(&body[at + 1..at + length]).to_lowercase();
    let is_name = |part: &str| {
        let uncounted = part.trim_matches(|c: char| c.is_ascii_digit() || "* ".contains(c));
        names::meaning(part.trim()).or_else(|| names::meaning(uncounted)).is_some()
    };
    let (follows_space, precedes_space) =
        (body[..at].ends_with(b" "), body[at + length..].starts_with(b"] "));
    let is_key = KEYS.contains(&&*inside) || matches!(inside.as_bytes(), [b'f', _]);
    let is_prompt = is_key && (follows_space || precedes_space)
        || EDITING_KEYS.contains(&&*inside) && follows_space;
    ((is_name(&inside) || inside.split([',', '/']).all(is_name)) && !is_prompt).then_some(inside)
}
