//! Sources, `crunch` and `expand`, each run through the binary.

#[path = "../conformance/case.rs"]
#[expect(dead_code, reason = "only the cases' programs are used here")]
mod case;
mod commands;
mod expanding;
#[path = "../support/folder.rs"]
mod folder;
mod generated;
mod guide;
mod language;
mod recorded;
mod safety;

use folder::{Folder, Outcome};
use serde_json::Value;

fn with(name: &str, text: &str) -> Folder {
    let folder = Folder::new();
    folder.write(name, text);
    folder
}

impl Folder {
    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    #[track_caller]
    fn exits(&self, code: i32, arguments: &str) -> Outcome {
        let outcome = self.plus4(arguments);
        assert_eq!(outcome.code, Some(code), "{arguments}: {}{}", outcome.stdout, outcome.stderr);
        outcome
    }

    #[track_caller]
    fn json(&self, code: i32, arguments: &str) -> Value {
        serde_json::from_str(&self.exits(code, &format!("{arguments} --json")).stdout).unwrap()
    }

    /// The words on the screen when a program has ended.
    #[track_caller]
    fn screen(&self, file: &str) -> String {
        let outcome = self.plus4(&format!("{file} --headless --seconds 200"));
        assert!(matches!(outcome.code, Some(0 | 1)), "{}", outcome.stderr);
        let words = outcome.stdout.split(|it: char| it.is_whitespace() || "│─┌┐└┘".contains(it));
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").to_lowercase()
    }
}

#[track_caller]
fn assert_holds(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
