//! `plus4 profile`.

use serde_json::json;

use super::{assert_holds, column, with};

const LOOP: &str = "10 for i=1 to 50\n20 a=sin(i):gosub 50\n30 next\n40 end\n50 return\n60 print";

#[test]
fn each_line_has_its_passes_and_its_share_of_the_runs_time() {
    let profile = with(LOOP, "").json(0, "profile a.bas");
    let lines = &profile["lines"];
    assert_eq!(column(lines, "passes"), json!([1, 50, 50, 1, 50, 0]));
    assert_eq!(column(lines, "statements"), json!([1, 100, 50, 1, 50, 0]));
    let number = |value: &serde_json::Value| value.as_f64().unwrap();
    let total: f64 = column(lines, "milliseconds").as_array().unwrap().iter().map(number).sum();
    let seconds = number(&profile["run"]["seconds"]);
    assert!((total / 1e3 - seconds).abs() < 0.002, "{total} ms of {seconds} s");
    assert!(number(&lines[1]["share"]) > 0.8);
    assert!((number(&lines[1]["passes_per_second"]) * seconds - 50.0).abs() < 0.1);
}

#[test]
fn waiting_for_a_key_is_not_counted() {
    let folder = with("10 getkey k$\n20 a=1", "frame 500 type x");
    let profile = folder.json(0, "profile a.bas --input a.input");
    assert_eq!(column(&profile["lines"], "passes"), json!([1, 1]));
    assert!(
        profile["seconds"].as_f64() < Some(0.1) && profile["run"]["seconds"].as_f64() > Some(10.0)
    );
}

#[test]
fn the_table_stands_beside_the_listing_even_after_an_error() {
    let told = with("10 a=1/0\n20 end", "").exits(1, "profile a.bas");
    assert_holds(&told, "100.0%        1");
    assert_holds(&told, "  10 a=1/0\n         -                            20 end\n");
    assert_holds(&told, "?DIVISION BY ZERO ERROR IN 10");
}
