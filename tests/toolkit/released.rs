//! Version 0.1.0 wrote the snapshots and the report in `released/`. They are never updated.

use serde_json::Value;

use super::{Folder, assert_holds};

fn copy() -> Folder {
    let folder = Folder::new();
    for entry in std::fs::read_dir("tests/toolkit/released").unwrap().map(Result::unwrap) {
        folder.write(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
    }
    folder
}

#[test]
fn its_snapshots_pass_and_would_be_written_the_same() {
    let folder = copy();
    assert_holds(&folder.stdout("test ."), "3 passed, 0 failed");
    let stored = folder.text("every-event.snapshot");
    std::fs::remove_file(folder.path("every-event.snapshot")).unwrap();
    folder.stdout("test . --update");
    assert_eq!(folder.text("every-event.snapshot"), stored);
}

#[test]
fn its_report_keeps_every_field() {
    let folder = copy();
    folder.stdout("every-event.bas --headless --input every-event.input --var n --var n$ --last-lines 4 --report new.json");
    let [old, new] =
        ["every-event.json", "new.json"].map(|name| folder.text(name).parse::<Value>().unwrap());
    old.as_object()
        .unwrap()
        .iter()
        .for_each(|(field, value)| assert_eq!(&new[field], value, "{field}"));
}
