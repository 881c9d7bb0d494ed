//! Reads `cases/GROUP.txt`. The first character of a line says what it is:
//!
//! - `=` starts a case and names its file;
//! - `|` is a line of that file, and `>` one of its input script, with `\hh` for an odd byte;
//! - `:` is a row of the real machine's final screen, for people to read;
//! - `?` lists what the real machine did: its time and steps, and the CRC-32 of each part of memory.

use std::collections::BTreeMap;
use std::path::Path;

use plus4::Program;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/conformance/cases");

pub type Facts = BTreeMap<String, String>;

#[derive(Default)]
pub struct Case {
    pub name: String,
    pub program: Vec<u8>,
    pub script: Vec<u8>,
    pub screen: String,
    pub facts: Facts,
}

impl Case {
    /// `None` for the few listings in an encoding that only the command line reads.
    pub fn to_program(&self) -> Option<Program> {
        match self.name.ends_with(".prg") {
            true => Program::from_prg(&self.program).ok(),
            false => Program::from_listing(str::from_utf8(&self.program).ok()?).ok(),
        }
    }
}

pub fn groups() -> Vec<String> {
    let name = |path: &Path| path.file_stem().unwrap().to_str().unwrap().to_owned();
    std::fs::read_dir(FOLDER).unwrap().map(|entry| name(&entry.unwrap().path())).collect()
}

pub fn read(group: &str) -> Vec<Case> {
    let path = format!("{FOLDER}/{group}.txt");
    let mut cases: Vec<Case> = Vec::new();
    for line in std::fs::read_to_string(path).unwrap().lines().filter(|line| !line.is_empty()) {
        let (mark, text) = (&line[..1], line.get(2..).unwrap_or_default());
        if mark == "=" {
            cases.push(Case { name: text.into(), ..Case::default() });
            continue;
        }
        let case = cases.last_mut().unwrap();
        match mark {
            "|" => case.program.extend(unescape(text)),
            ">" => case.script.extend(unescape(text)),
            ":" => case.screen += &format!("{text}\n"),
            _ => case.facts = text.split(' ').map(fact).collect(),
        }
    }
    // The last newline was never the file's own, and in a `.prg` or UTF-16 it would count.
    for case in &mut cases {
        case.program.pop();
    }
    cases
}

fn fact(text: &str) -> (String, String) {
    let (name, value) = text.split_once('=').unwrap();
    (name.into(), value.into())
}

fn unescape(text: &str) -> Vec<u8> {
    let mut parts = text.split('\\');
    let mut bytes = parts.next().unwrap().as_bytes().to_vec();
    for part in parts {
        bytes.push(u8::from_str_radix(&part[..2], 16).unwrap());
        bytes.extend(&part.as_bytes()[2..]);
    }
    bytes.push(b'\n');
    bytes
}
