//! Crunches every recorded program, and runs the result apart from the trial.

use rayon::prelude::*;

use super::Folder;
use super::case::{self, Case};

/// Of the recorded cases, as a share.
const MOST_REFUSED: f64 = 0.01;

/// Whether it was refused.
fn crunch(case: &Case) -> bool {
    let (folder, name) = (Folder::new(), &case.name);
    folder.write(name, &case.program);
    folder.write("input", &case.script);
    let outcome = folder.plus4(&format!("crunch {name} --width 80 --input input -o out.prg"));
    if outcome.code != Some(0) {
        assert!(outcome.stderr.contains("note: the program"), "{name}: {}", outcome.stderr);
        assert!(outcome.code == Some(1) && !folder.path("out.prg").exists(), "{name}");
        return true;
    }
    let screen = |file: &str| folder.plus4(&format!("{file} --headless --input input")).stdout;
    // Steps and frames come at other places in a crunched program, and a recording has no screen if
    // that depends on the pace.
    let script = String::from_utf8_lossy(&case.script);
    let is_paced = script.lines().any(|row| row.starts_with("step") || row.starts_with("frame"));
    if !is_paced && case.facts.contains_key("screen") {
        assert_eq!(screen("out.prg"), screen(name), "{name}");
    }
    false
}

#[test]
fn every_recorded_program_stays_the_same_or_is_refused_with_a_reason() {
    let cases: Vec<_> = case::groups().iter().flat_map(|group| case::read(group)).collect();
    let refused: Vec<_> =
        cases.par_iter().filter(|case| crunch(case)).map(|case| &case.name).collect();
    assert!(refused.len() as f64 <= MOST_REFUSED * cases.len() as f64, "{refused:?}");
}
