//! The pages' cores, as the binary has them.

use serde_json::{Value, json};

use super::{Folder, folder::PLUS4};

/// The result of each call, as `{"Ok": …}` or `{"Err": …}`.
fn ask(page: &str, calls: &[Value]) -> Vec<Value> {
    let sized = |bytes: &[u8]| [&(bytes.len() as u32).to_le_bytes(), bytes].concat();
    let messages = calls.iter().flat_map(|call| sized(&sized(call.to_string().as_bytes())));
    let folder = Folder::new();
    folder.write("calls", messages.collect::<Vec<_>>());
    let mut command = folder.command(PLUS4, &format!("studio --answer {page}"));
    let calls_file = std::fs::File::open(folder.path("calls")).unwrap();
    let output = command.stdin(calls_file).output().unwrap();
    let mut rest = &output.stdout[..];
    let next = |_| {
        let reply;
        (reply, rest) = split(rest);
        serde_json::from_slice(split(reply).0).unwrap()
    };
    calls.iter().map(next).collect()
}

fn split(bytes: &[u8]) -> (&[u8], &[u8]) {
    let (length, rest) = bytes.split_first_chunk().unwrap();
    rest.split_at(u32::from_le_bytes(*length) as usize)
}

fn studio(call: Value) -> Value {
    ask("studio", &[call])[0]["Ok"].take()
}

/// The text that a span of the editor covers.
fn covered(text: &str, span: &Value) -> String {
    let [from, to] = ["from", "to"].map(|end| span[end].as_u64().unwrap() as usize);
    String::from_utf16(&text.encode_utf16().collect::<Vec<_>>()[from..to]).unwrap()
}

/// The frames that have run after ticks at these times.
fn frames_after(options: &str, times: impl Iterator<Item = f64>) -> Value {
    let folder = Folder::new();
    folder.write("a.bas", "10 goto 10");
    let start = json!({"start": {"setup": folder.page_data(&format!("a.bas {options}"))["setup"]}});
    let ticks = times.map(|seconds| json!({"tick": {"seconds": seconds, "inputs": []}}));
    let calls: Vec<_> = [start].into_iter().chain(ticks).collect();
    ask("player", &calls).pop().unwrap()["Ok"]["frame"].take()
}

#[test]
fn the_pace_is_the_televisions_at_any_display_rate() {
    for rate in [30, 60, 144] {
        let two_seconds = || (0..=2 * rate).map(|tick| 7.0 + f64::from(tick) / f64::from(rate));
        assert_eq!(frames_after("", two_seconds()), 100);
        assert_eq!(frames_after("--ntsc", two_seconds()), 120);
    }
}

#[test]
fn the_time_that_a_page_was_hidden_is_not_made_up() {
    assert_eq!(frames_after("", [0.0, 60.0].into_iter()), 2);
}

#[test]
fn a_listing_is_coloured_as_the_machine_reads_it() {
    let text = "; 😀\n10 pO1,score:?\"{red}é\":data a,2:rem to\n{oops";
    let colours = studio(json!({"colours": {"name": "a.bas", "text": text}}));
    let found = colours.as_array().unwrap().iter();
    let found: Vec<_> =
        found.map(|it| format!("{} {}", it["kind"].as_str().unwrap(), covered(text, it))).collect();
    for wanted in [
        "label 10",
        "keyword pO",
        "keyword or",
        "macro {red}",
        "data 2",
        "comment  to",
        "comment ; 😀",
    ] {
        assert!(found.iter().any(|it| it == wanted), "no {wanted:?} in {found:?}");
    }
}

#[test]
fn a_finding_is_placed_in_the_editors_units() {
    let text = "' 😀\nprint 1\ngoto nowhere\n";
    let findings = studio(json!({"check": {"name": "a.p4b", "text": text}}));
    assert_eq!(findings[0]["place"]["row"], 3);
    assert_eq!(covered(text, &findings[0]["place"]), "nowhere");
}

#[test]
fn characters_are_found_however_their_data_is_laid_out() {
    let rows = |name: &str, text: &str, cursor: Option<usize>| -> Vec<Value> {
        let program = json!({"name": name, "text": text});
        let glyphs = studio(json!({"glyphs": {"program": program, "cursor": cursor}}));
        glyphs.as_array().unwrap().iter().map(|glyph| glyph["rows"].clone()).collect()
    };
    let counted = || vec![json!([0, 1, 2, 3, 4, 5, 6, 7])];
    assert_eq!(rows("a.bas", "1?:dA,1,2,3,4,5,6,7:?", None), counted());
    assert_eq!(rows("a.bas", "1 data 65,0,1,2,3,4,5,6,7", None), counted());
    assert_eq!(rows("a.bas", "1 data 300,x,0,1,2,3,4,5,6,7,-1", None), counted());
    assert_eq!(rows("a.bas", "1 data 9,9,0,1,2,3,4\n2 data 5,6,7", Some(11)), counted());
    let binary: String = (0..8).map(|row| format!("data %{row:08b} ' a row\n")).collect();
    assert_eq!(rows("a.p4b", &binary, None), counted());
    assert!(rows("a.bas", "1 rem data 0,1,2,3,4,5,6,7", None).is_empty());
}

#[test]
fn a_link_of_the_first_version_opens() {
    let program = json!({"name": "a.p4b", "text": "print \"é\"\n", "disk": null});
    assert_eq!(
        studio(json!({"follow": {"fragment": "v1.eJxL1CswSeIqKMrMK1FQOrxSiQsAMowFpw"}})),
        program
    );
    let fragment = studio(json!({"link": program}));
    assert_eq!(studio(json!({"follow": {"fragment": fragment}})), program);
}
