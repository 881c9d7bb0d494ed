//! What a test can hold besides screens, and how a failure is shown.

use super::snapshots::changed;
use super::{Folder, assert_holds, with};

/// A folder whose listing has been changed since its snapshot was written.
fn spoiled(before: &str, after: &str) -> Folder {
    let folder = with(before, "");
    folder.stdout("test a.bas --update");
    folder.write("a.bas", after);
    folder
}

#[test]
fn shows_is_exact_to_the_statement() {
    let listing =
        |n: u8| format!("10 for i=1 to {n}:next\n20 print\"over\"\n30 print\"title\"\n40 goto 40");
    let folder = with(&listing(1), "shows \"over\" snapshot a\nafter 0 stop");
    folder.stdout("test . --update");
    assert!(!folder.text("a.snapshot").contains("TITLE"));
    for n in 2..=20 {
        folder.write("a.bas", listing(n));
        folder.stdout("test .");
    }
}

#[test]
fn sounds_are_held_in_order_whatever_the_pace() {
    let tune = |wait, note| {
        format!("10 vol 7:sound 1,500,2:for i=1 to {wait}:next:sound 2,{note},3:poke 65294,9")
    };
    let folder = with(&tune(1, 600), "sounds on");
    folder.stdout("test . --update");
    let snapshot = folder.text("a.snapshot");
    assert!(snapshot.starts_with("plus4 snapshot 1.1\n"));
    assert_holds(
        &snapshot,
        "[sounds]\n1 vol 7\n2 sound 1,500,2\n3 sound 2,600,3\n4 poke 65294,9\n",
    );
    changed(0, &tune(1, 600), &tune(99, 600), "sounds on");
    changed(0, &tune(1, 600), &tune(1, 601), "");
    let told = changed(1, &tune(1, 600), &tune(1, 601), "snapshot first\nsounds on");
    assert_holds(&told, "snapshot end: sounds\n    - 3 sound 2,600,3\n    + 3 sound 2,601,3\n");
}

#[test]
fn sounds_beyond_those_listed_still_count() {
    let many = |last| format!("10 for i=1 to 1100:sound 1,i/2,0:next:sound 1,{last},0");
    assert_holds(&changed(1, &many(1), &many(2), "sounds on"), "- and 101 more, with checksum");
}

#[test]
fn a_pace_is_held_within_its_tolerance() {
    let game =
        |set_up, work| format!("10 for i=1 to {set_up}:next\n20 for i=1 to {work}:next:goto 20");
    let script = |tolerance| format!("pace 20{tolerance}\nline 20 pass 30 stop");
    changed(0, &game(1, 200), &game(2000, 201), &script(""));
    let told = changed(1, &game(1, 200), &game(1, 220), &script(""));
    assert_holds(&told, "snapshot end: pace\n    - 20 ");
    assert_holds(&told, "% slower");
    assert_holds(&changed(1, &game(1, 200), &game(1, 150), &script(" within 15%")), "% faster");
    changed(0, &game(1, 200), &game(1, 220), &script(" within 15%"));
}

#[test]
fn colours_are_named() {
    let told =
        spoiled("10 poke 2500,50:color 4,3,1", "10 poke 2500,214:color 4,6,7").exits(1, "test .");
    assert_holds(&told, "red 3 became flashing blue 5\n");
    assert_holds(&told, "red 1 became green 7\n");
}

#[test]
fn a_snapshot_passes_only_on_its_own_video_standard() {
    let folder = with("10 print 1", "");
    folder.stdout("test . --update --ntsc");
    folder.stdout("test . --ntsc");
    assert_holds(&folder.exits(1, "test ."), "was it written with --ntsc?");
}

#[test]
fn a_long_difference_is_collapsed() {
    let fill = |code| format!("10 for i=0 to 999:poke 3072+i,{code}:next:getkey k$");
    let told = spoiled(&fill(1), &fill(2)).exits(1, "test .");
    assert_holds(&told, "text, row 2, columns 0-39\n");
    assert_holds(&told, "and in rows 3-24\n");
    assert!(told.lines().count() < 16, "{told}");
}

#[test]
fn a_picture_has_the_expected_screen_the_actual_one_and_their_difference() {
    let font = "poke 65298,0:poke 65299,48:poke 12296,165:poke 3072,1";
    for (start, change) in [
        ("color 0,3,2:print\"{cyan}a{reverse on}b\"", "poke 3113,81"),
        ("graphic 1,1:color 1,5,4:circle 1,99,99,50", "draw 1,9,9"),
        ("graphic 4,1:box 2,3,3,40,50,,1:char,0,0,\"\":poke 4000,1", "draw 1,4,9"),
        (font, "poke 3113,1"),
    ] {
        let listings = [format!("10 {start}:getkey k$"), format!("10 {start}:{change}:getkey k$")];
        let folder = spoiled(&listings[0], &listings[1]);
        assert_holds(&folder.exits(1, "test a.bas --pictures out"), "a.bas.end.png");
        let (width, pixels) = rgb(&folder.read("out/a.bas.end.png"));
        let panel = |panel: usize| -> Vec<[u8; 3]> {
            pixels
                .chunks(width)
                .skip(16)
                .flat_map(|row| &row[panel * 392..][..384])
                .copied()
                .collect()
        };
        for (index, listing) in listings.iter().enumerate() {
            folder.write("b.bas", listing);
            folder.stdout("b.bas --headless --png b.png");
            assert!(panel(index) == rgb(&folder.read("b.png")).1, "{listing}");
        }
        let differing: Vec<bool> =
            panel(0).iter().zip(panel(1)).map(|(old, new)| *old != new).collect();
        assert!(differing.contains(&true), "{change}");
        assert!(panel(2).iter().map(|&pixel| pixel == [255, 0, 255]).eq(differing));
    }
}

fn rgb(file: &[u8]) -> (usize, Vec<[u8; 3]>) {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width;
    (width as usize, bytes.as_chunks().0.to_vec())
}

#[test]
fn github_gets_an_annotation_at_the_row_at_fault() {
    let folder = with("10 a=1", "# 100%\n\nidle expect a=2");
    folder.write("b,c.bas", "\n10 a=1\n20 print\"::error::\";1/0");
    let told = folder.exits(1, "test . --github");
    let (log, annotations) =
        told.split_once(&format!("::{}::\n", &told[17..told.find('\n').unwrap()])).unwrap();
    assert!(log.starts_with("::stop-commands::") && log.ends_with("0 passed, 2 failed\n"), "{log}");
    let annotations: Vec<&str> = annotations.lines().collect();
    assert_eq!(annotations.len(), 2);
    assert!(annotations[0].starts_with("::error file=a.input,line=3,title="), "{told}");
    assert!(annotations[1].starts_with("::error file=b%2Cc.bas,line=3,title="), "{told}");
    assert_holds(annotations[1], "::?DIVISION BY ZERO ERROR IN 20%0A  20 print");
}

#[test]
fn junit_has_a_case_for_each_program() {
    let folder = with("10 end", "");
    folder.stdout("test . --update");
    folder.write("b&c.bas", "10 print\"<x>\";1/0");
    folder.write("d.bas", "no listing");
    folder.exits(2, "test a.bas b&c.bas d.bas --junit out.xml");
    let xml = folder.text("out.xml");
    assert_holds(&xml, r#"<testsuite name="plus4" tests="3" failures="1" errors="1">"#);
    assert_holds(&xml, r#"name="a.bas" file="a.bas"/>"#);
    assert_holds(
        &xml,
        "name=\"b&#38;c.bas\" file=\"b&#38;c.bas\">\n      <failure message=\"?DIVISION BY",
    );
    assert_holds(&xml, "10 print&#34;&#60;x&#62;&#34;;1/0");
    folder.assert_refused("test . --junit a.bas", "write the XML to another");
    assert_eq!(folder.text("a.bas"), "10 end");
}
