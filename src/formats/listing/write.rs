//! Writes a program as a listing that reads back to the same bytes, however odd they are.

use super::{DIRECTIVE, Listing, MAX_LINE_NUMBER, Options};
use crate::formats::notation::{self, MAX_REPEAT};
use crate::formats::program::{END_LINK, Line, Program};
use crate::token::{self, Keywords};

const BYTES_PER_ROW: usize = 24;

pub fn write(program: &Program, keywords: Keywords) -> String {
    let lines: Vec<_> = program.lines().collect();
    let typable = |line: &Line| line.number <= MAX_LINE_NUMBER && !line.body.is_empty();
    let mut text = String::new();
    if !lines.iter().all(typable) || !lines.is_sorted_by(|a, b| a.number < b.number) {
        text += &format!("{DIRECTIVE} verbatim\n");
    }
    text.extend(lines.iter().map(|line| row(line, keywords)));
    if program.tail() != END_LINK || lines.is_empty() {
        for bytes in program.tail().chunks(BYTES_PER_ROW) {
            let hex: String = bytes.iter().map(|byte| format!(" {byte:02x}")).collect();
            text += &format!("{DIRECTIVE} end{hex}\n");
        }
    }
    match Listing::read(&text, Options::default()) {
        Ok(read) if read.program == *program && read.notes.is_empty() => text,
        _ => format!("{DIRECTIVE} case shifted\n{text}"),
    }
}

/// The fewest characters that type exactly this line, with its number: what the 10Liner contest counts.
pub fn shortest_length(line: &Line) -> usize {
    line.number.to_string().len() + token::typed_length(line.body)
}

fn row(line: &Line, keywords: Keywords) -> String {
    let mut characters = Vec::new();
    for (byte, spelling) in line.body.iter().zip(token::spell(line.body, keywords)) {
        match spelling {
            Some(keys) => characters.extend(keys.into_iter().map(notation::write)),
            None => characters.push(format!("{{byte {byte}}}")),
        }
    }
    // Spaces at either end of a row are not read.
    for end in [0, characters.len().saturating_sub(1)] {
        if characters.get(end).is_some_and(|character| character == " ") {
            characters[end] = "{space}".into();
        }
    }
    let runs = characters.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(MAX_REPEAT));
    let body = runs.map(|run| match run[0].strip_suffix('}') {
        Some(name) if run.len() > 2 => format!("{name}*{}}}", run.len()),
        _ => run.concat(),
    });
    let needs_gap =
        keywords == Keywords::InFull || line.body.first().is_some_and(u8::is_ascii_digit);
    format!("{}{}{}\n", line.number, if needs_gap { " " } else { "" }, body.collect::<String>())
}
