//! The commands for contest entrants and for CI, each run through the binary.

mod check;
mod conditions;
#[path = "../support/folder.rs"]
mod folder;
mod pack;
mod profile;
mod released;
mod review;
mod scripts;
mod snapshots;
mod soak;
mod sources;

use folder::Folder;
use serde_json::Value;

/// A folder that holds `a.bas` and, unless it is empty, `a.input`.
fn with(listing: &str, script: &str) -> Folder {
    let folder = Folder::new();
    folder.write("a.bas", listing);
    if !script.is_empty() {
        folder.write("a.input", script);
    }
    folder
}

impl Folder {
    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// What a command prints, given that it must exit with `code`.
    #[track_caller]
    fn exits(&self, code: i32, arguments: &str) -> String {
        let outcome = self.plus4(arguments);
        assert_eq!(outcome.code, Some(code), "{}{}", outcome.stdout, outcome.stderr);
        outcome.stdout + &outcome.stderr
    }

    #[track_caller]
    fn json(&self, code: i32, arguments: &str) -> Value {
        let outcome = self.plus4(&format!("{arguments} --json"));
        assert_eq!(outcome.code, Some(code), "{}{}", outcome.stdout, outcome.stderr);
        serde_json::from_str(&outcome.stdout).unwrap()
    }
}

/// One field of each object in an array.
fn column(rows: &Value, field: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[track_caller]
fn assert_holds(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
