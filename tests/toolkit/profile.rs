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
    let gap = (1..=4).map(|line| number(&lines[line]["milliseconds"])).sum::<f64>() / 50.0;
    assert!((number(&lines[1]["passes_per_second"]) * gap / 1e3 - 1.0).abs() < 0.01);
}

#[test]
fn the_pace_leaves_out_set_up_and_title_screens() {
    let game = "20 for j=1 to 40:next:n=n+1:if n and 63 then 20\n30 goto 10";
    let pace = |title: &str| {
        let profile = with(&format!("10 {title}\n{game}"), "").json(0, "profile a.bas");
        profile["lines"][1]["passes_per_second"].as_f64().unwrap()
    };
    let (plain, with_titles) = (pace("j=0"), pace("for j=1 to 3000:next"));
    assert!(
        (10.0..20.0).contains(&plain) && (with_titles / plain - 1.0).abs() < 0.005,
        "{plain} {with_titles}"
    );
}

#[test]
fn an_ntsc_machine_is_profiled_in_its_own_seconds() {
    let folder = with("10 t=ti:goto 10", "");
    let profile = folder.json(0, "profile a.bas --ntsc --seconds 10");
    assert_eq!(
        [&profile["run"]["standard"], &profile["run"]["frames"]],
        [&json!("NTSC"), &json!(600)]
    );
    let line = |field: &str| profile["lines"][0][field].as_f64().unwrap();
    assert!((line("milliseconds") - 10_000.0).abs() < 30.0, "{profile}");
    assert!((line("passes_per_second") * 10.0 / line("passes") - 1.0).abs() < 0.01, "{profile}");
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
