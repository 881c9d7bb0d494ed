//! What a source means, and its mistakes.

use super::{assert_holds, with};

#[track_caller]
fn assert_prints(source: &str, expected: &str) {
    let folder = with("a.p4b", source);
    folder.exits(0, "crunch a.p4b");
    assert_eq!(folder.screen("a.p4b"), format!("{expected} ready."), "{source}");
}

#[test]
fn every_character_of_a_name_counts_and_case_does_not() {
    let source = "score=1 : scores=2 : SCORE$=\"x\" : score(1)=4 : time=5 : total_%=6\n\
                  def fn score(front) = front*score\n\
                  print Score; scores; score$ score(1) time total_%; fn score(7)";
    assert_prints(source, "1 2 x 4 5 6 7");
}

#[test]
fn constants_are_worked_out_with_the_machines_arithmetic() {
    let source = "read a, b, c$, d, e\nprint a; b; c$; d; e; 10 - MINUS; MINUS^2\n\
                  third = 1/3 : print third = THIRD_\n\
                  const WIDTH = $28 * %10\nconst MINUS = -5\nconst THIRD_ = 1/3\n\
                  const HI$ = \"a,\" + chr$(66)\ndata WIDTH, MINUS, HI$, $ff, %101";
    assert_prints(source, "80 -5 a,b 255 5 15 25 -1");
}

#[test]
fn a_negative_constant_is_no_relative_coordinate() {
    let source = "const UP = -5\ngraphic 1 : locate 20, 20 : locate 9 + UP, -5 : y = rdot(1)\n\
                  locate UP + 9, +1 : graphic 0 : print y; rdot(0); rdot(1)";
    assert_prints(source, "15 4 16");
}

#[test]
fn block_ifs_nest_and_a_one_row_if_ends_with_its_row() {
    let source = "for n = 1 to 4\n if n = 1 then\n print \"a\";\n else if n < 4 then ' comment\n\
                  if n = 2 then\n print \"b\";\n end if\n print \"c\";\n else\n print \"d\";\n end if\n\
                  if n = 3 then print \"e\"; : print \"f\"; else print \"'\";\n print n\nnext n";
    assert_prints(source, "a' 1 bc' 2 cef 3 d' 4");
}

#[test]
fn a_label_stands_wherever_a_line_number_does() {
    let source = "trap caught\nrestore second\nread n\non n gosub one, two\nif n then past else one\n\
                  one: print \"one\" : return\ntwo: print \"two\" : return\npast: n = 1/0\n\
                  caught: resume again\nagain: run last\nlast: print n\ndata 1\nsecond: data 2";
    assert_prints(source, "two 0");
}

#[test]
fn numbered_labels_let_a_line_be_worked_out() {
    let source = "for n = 1 to 0 step -1\nrestore 100 + n\nread a$\nprint a$\nnext\n\
                  100: data first\n101: data second";
    assert_prints(source, "second first");
}

#[test]
fn resume_next_goes_on_inside_a_block() {
    let source = "trap caught\nif n then\nprint \"no\"\nelse\nn = 1/0\nprint \"yes\"\nend if\nend\n\
                  caught: resume next";
    assert_prints(source, "yes");
}

#[test]
fn a_statement_longer_than_a_line_is_split() {
    let long = "abcdefghij".repeat(20);
    let source = format!("text$ = \"{long}\"\nprint \"{}\"; len(text$)", "{right}".repeat(120));
    assert_prints(&source, "200");
}

#[test]
fn remarks_are_dropped_but_for_those_to_plus4() {
    let listing = with("a.p4b", "rem plus4 cpu 4\nrem gone\nprint 1 ' gone").stdout("list a.p4b");
    assert_eq!(listing, "0 print1\n1 rem plus4 cpu 4\n");
}

#[test]
fn asserts_add_nothing_and_hold_only_on_their_own_way() {
    let source = "for n = 1 to 3\nif n = 2 then\nassert n = 2\nprint n\nassert n = 2\nelse\n\
                  assert n <> 2\nend if\nif n = 3 then assert n > 2\ngosub note\nassert done = n\n\
                  next n\nassert n = LAST\nend\nnote: done = n : return\nconst LAST = 4\n";
    let folder = with("a.p4b", source);
    let bare: Vec<_> = source.lines().filter(|row| !row.contains("assert")).collect();
    folder.write("bare.p4b", bare.join("\n"));
    assert_eq!(folder.stdout("list a.p4b"), folder.stdout("list bare.p4b"));
    folder.exits(0, "a.p4b --headless");
    for (row, right, wrong) in [
        (7, "n <> 2", "n = 1"),
        (9, "n > 2", "n > 3"),
        (11, "done = n\nn", "done = 1\nn"),
        (13, "LAST = 4", "LAST = 5"),
    ] {
        folder.write("a.p4b", source.replace(right, wrong));
        assert_holds(
            &folder.exits(1, "a.p4b --headless").stderr,
            &format!("assert in row {row} failed"),
        );
    }
}

#[test]
fn every_mistake_is_given_at_its_row_in_one_run() {
    let rows = [
        ("category pur-90", "no such category"),
        ("const MOST = speed", "`speed` is not a constant"),
        ("const MOST = 1", "defined twice"),
        ("start: MOST = 3", "cannot be assigned to"),
        ("start: print", "label `start` is defined twice"),
        ("goto strat", "did you mean `start`?"),
        ("len = 3", "`len` is a keyword"),
        ("name$ = 5", "type mismatch"),
        ("x = (1 + 2", "the brackets do not pair up"),
        ("if x == 1 then print", "a single ="),
        ("if x != 1 then print", "<>"),
        ("x += 1", "`x = x + 1`"),
        ("while x < 3", "`do while ...`"),
        ("data MOST / 0", "cannot be worked out"),
        ("10 print", "no line numbers"),
        ("end if", "closes no block IF"),
        ("else", "belongs to no block IF"),
        ("print \"{nonsense}\"", "unknown macro"),
        ("restore x + 1", "no numbers to work out"),
        ("print nmae$", "`nmae$` is read, but never set"),
        ("if x then", "never closed"),
    ];
    let told = with("a.p4b", &rows.map(|row| row.0).join("\n")).exits(2, "crunch a.p4b").stderr;
    let told = told.replace("\nwarning: ", "\nerror: ");
    let messages: Vec<_> = told.split("\nerror: ").collect();
    assert_eq!(messages.len(), rows.len(), "{told}");
    for (index, (message, row)) in messages.iter().zip(rows).enumerate() {
        assert_holds(message, row.1);
        assert_holds(message, &format!("a.p4b:{}:", index + 1));
    }
}

#[test]
fn there_can_be_as_many_names_as_the_machine_has_and_no_more() {
    let source = |count| (0..count).map(|n| format!("name{n} = {n}\n")).collect::<String>();
    assert_prints(&(source(950) + "print name0; name949"), "0 949");
    with("a.p4b", &source(951)).assert_refused("crunch a.p4b", "a.p4b:951:1");
}

#[test]
fn a_source_reads_the_same_however_it_was_saved() {
    let clean = "start:\n  print \"it's\" ' note\n  goto start\n";
    let expected = with("a.p4b", clean).stdout("list a.p4b");
    let curled = "START:\n\tPRINT “it's” ‘ nöte\n\u{a0}GoTo Start";
    for text in
        [&format!("\u{feff}{}", clean.replace('\n', "\r\n")), &clean.replace('\n', "\r"), curled]
    {
        assert_eq!(with("A.P4B", text).stdout("list A.P4B"), expected, "{text:?}");
    }
    with("a.p4b", "' nothing\n").assert_refused("list a.p4b", "no statement");
}

#[test]
fn an_item_of_data_is_worked_out_if_it_has_only_constants() {
    let source = "const W = 40\nfor i = 1 to 7 : read a$ : print a$ : next\n\
                  data -W, W + 1, (W - 1) * 2, -$10, w 1, w-x, 1+1\n";
    assert_eq!(with("a.p4b", source).screen("a.p4b"), "-40 41 78 -16 w 1 w-x 1+1 ready.");
}
