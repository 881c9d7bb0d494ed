//! Runs the programs that were recorded on a real Plus/4's ROMs, and compares the results.

mod case;
mod facts;
mod released;
mod states;

use std::process::Command;

use case::{Case, Facts};
use rayon::prelude::*;

const FONT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/conformance/test-font.bin");
/// A run's time may be off by 2%, of a quarter of a second if it is shorter than that.
const TOLERANCE: f64 = 0.02;
const SHORTEST_TIMED_RUN: f64 = 0.25;
/// Of the runs that are long enough to time.
const MEDIAN_TOLERANCE: f64 = 0.0015;

#[derive(PartialEq)]
struct Outcome {
    ram: Vec<u8>,
    report: serde_json::Value,
    png: Option<Vec<u8>>,
    screen: String,
}

fn run(case: &Case, options: &[&str]) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(&case.name), &case.program).unwrap();
    std::fs::write(folder.path().join("input"), &case.script).unwrap();
    let picture: &[&str] = if case.facts.contains_key("picture") { &["--png", "png"] } else { &[] };
    let output = Command::new(env!("CARGO_BIN_EXE_plus4"))
        .current_dir(&folder)
        .args([&case.name, "--headless", "--seconds", "700", "--charset", FONT])
        .args(["--input", "input", "--ram", "ram", "--report", "report"])
        .args([picture, options].concat())
        .output()
        .unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(0 | 1)), "{}: {complaint}", case.name);
    let read = |name| std::fs::read(folder.path().join(name));
    Outcome {
        ram: read("ram").unwrap(),
        report: serde_json::from_slice(&read("report").unwrap()).unwrap(),
        png: read("png").ok(),
        screen: String::from_utf8(output.stdout).unwrap(),
    }
}

struct Verdict {
    differences: Option<String>,
    /// As a share of the recorded time, if that is long enough to tell.
    time_error: Option<f64>,
}

fn judge(case: &Case) -> Verdict {
    let outcome = run(case, &[]);
    let mut found: Facts = facts::of_memory(&outcome.ram);
    found.insert("stopped".into(), outcome.report["stopped"].as_str().unwrap().into());
    found.insert("steps".into(), outcome.report["steps"].to_string());
    found.extend(outcome.png.iter().map(|png| ("picture".into(), facts::of_picture(png))));
    let exact = case.facts.iter().filter(|(name, _)| *name != "seconds");
    let mut wrong: Vec<String> = exact
        .filter(|&(name, value)| found[name] != *value)
        .map(|(name, _)| name.clone())
        .collect();

    let recorded: f64 = case.facts["seconds"].parse().unwrap();
    let seconds = outcome.report["seconds"].as_f64().unwrap();
    if (seconds - recorded).abs() > TOLERANCE * recorded.max(SHORTEST_TIMED_RUN) {
        wrong.push(format!("pace ({seconds} s against {recorded} s)"));
    }
    if run(case, &["--no-caches"]) != outcome {
        wrong.push("the run without caches".into());
    }
    let (name, screens) = (&case.name, format!("{}plus4:\n{}", case.screen, outcome.screen));
    let differences = format!("{name} differs in {}. Real:\n{screens}", wrong.join(", "));
    Verdict {
        differences: (!wrong.is_empty()).then_some(differences),
        time_error: (recorded >= SHORTEST_TIMED_RUN).then(|| (seconds / recorded - 1.0).abs()),
    }
}

#[test]
fn every_case_has_the_real_machines_state_and_time() {
    let cases: Vec<Case> = case::groups().iter().flat_map(|group| case::read(group)).collect();
    let verdicts: Vec<Verdict> = cases.par_iter().map(judge).collect();
    let failures: Vec<&str> = verdicts.iter().filter_map(|it| it.differences.as_deref()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));

    let mut errors: Vec<f64> = verdicts.iter().filter_map(|it| it.time_error).collect();
    errors.sort_by(f64::total_cmp);
    let median = errors[errors.len() / 2];
    assert!(median <= MEDIAN_TOLERANCE, "the median error in time is {:.3}%", median * 100.0);
}
