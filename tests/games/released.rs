//! What release 0.1.0 stored: its games with their scripts and snapshots, and a best score.

use std::process::Command;

const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/games/released");

fn plus4(arguments: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_plus4")).args(arguments).output().unwrap();
    let told = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success(), "{told}");
    told
}

#[test]
fn its_snapshots_still_pass() {
    let result: serde_json::Value =
        serde_json::from_str(&plus4(&["test", RELEASED, "--json"])).unwrap();
    let tests = result["tests"].as_array().unwrap();
    assert_eq!(tests.iter().filter(|test| test["status"] == "passed").count(), 5);
}

#[test]
fn its_best_score_is_read_by_todays_twelve_walls() {
    let (disk, name) = (tempfile::tempdir().unwrap(), "twelve-walls.hi.seq");
    std::fs::copy(format!("{RELEASED}/{name}"), disk.path().join(name)).unwrap();
    let disk = disk.path().to_str().unwrap();
    let screen = plus4(&["twelve-walls", "--headless", "--seconds", "1", "--disk", disk]);
    assert!(screen.contains("BEST 150"), "{screen}");
}
