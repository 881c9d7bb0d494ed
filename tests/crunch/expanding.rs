//! `expand`.

use super::{assert_holds, with};

#[test]
fn a_ten_liner_becomes_rows_blocks_and_labels() {
    let listing = "0fOi=.to2:rEa$:ifi=1tH?a$\"!\":goS2:eL?\"-\n1nE:ifi<0gO:dAx,\"y,\",z\n2?i*2-1:reT:rem end\n";
    let expected = "category pur-80\n\nstart:\n    for i = 0 to 2\n        read a$\n        if i = 1 then\n            \
                    print a$; \"!\"\n            gosub routine_2\n        else\n            print \"-\"\n        \
                    end if\n    next\n    if i < 0 then goto start\n\nroutine_2:\n    print i*2 - 1\n    \
                    return\n    ' end\n\n    data x, \"y,\", z\n";
    assert_eq!(with("a.bas", listing).stdout("expand a.bas"), expected);
}

#[test]
fn tricks_survive_the_way_there_and_back() {
    for (listing, is_readable) in [
        ("0n=n+1:?n;:on-(n<3)gO,:ifn=3tHifn>5tH?\"a\":eL?\"b", true),
        ("0fOl=0to1:reS1+l:rEa$:?a$:nE\n1dAit's\n2dA$ff", true),
        ("0tR2:ifatH?1:?2:eL?1/a:?3\n1eN\n2a=1:resUnE", true),
        ("0gO2:my game (c) me\n1?1\n2ab=1:abc=2:?1e3ab;.", true),
        ("0?fR(0)pE(4110)", false),
        ("0?1:gO7", false),
    ] {
        let folder = with("a.bas", listing);
        folder.exits(0, "expand a.bas -o a.p4b");
        assert_eq!(folder.json(0, "crunch a.p4b -o b.bas")["category"], "pur-80");
        assert_eq!(folder.screen("b.bas"), folder.screen("a.bas"), "{listing}");
        assert_eq!(!folder.text("a.p4b").contains("verbatim"), is_readable, "{listing}");
    }
}

#[test]
fn a_game_that_can_run_off_the_screen_still_expands() {
    let folder = with("a.bas", "0p=4000:do:pOp,81:p=p+jO(1)/9:loO\n");
    assert_eq!(folder.exits(0, "expand a.bas -o a.p4b").stderr, "");
    assert_holds(&folder.exits(0, "crunch a.p4b").stderr, "ran off the screen");
    assert_holds(&folder.exits(0, "crunch a.bas").stderr, "byte for byte");
}

#[test]
fn full_lines_fit_again_without_being_kept_verbatim() {
    let line = |n: usize| {
        let code = format!("{n}a=a+1:ifa<{n}tH{}:eLb=b+a:?b\"", n / 2);
        format!("{code}{}\n", "x".repeat(80 - code.len()))
    };
    let folder = with("a.bas", &(0..10).map(line).collect::<String>());
    assert_eq!(folder.exits(0, "expand a.bas -o a.p4b").stderr, "");
    assert_holds(&folder.exits(0, "crunch a.p4b").stderr, "fits PUR-80");
}

#[test]
fn a_loop_is_indented_as_far_as_its_last_end() {
    for (listing, depths) in [
        ("0 do:a=a+1:if a<3 then loop\n1 print a", "1 2 2 1"),
        ("0 for i=1 to 3:if i=1 then next\n1 print i:next\n2 print", "1 2 2 1 1"),
        ("0 for j=1 to 2:for k=1 to 2\n1 print:next j\n2 print", "1 2 2 1 1"),
        ("0 for i=1 to 2\n1 print", "1 1"),
    ] {
        let source = with("a.bas", listing).stdout("expand a.bas");
        let depth = |row: &str| ((row.len() - row.trim_start().len()) / 4).to_string();
        let found: Vec<_> = source.lines().filter(|it| it.starts_with(' ')).map(depth).collect();
        assert_eq!(found.join(" "), depths, "{source}");
    }
}

#[test]
fn a_source_is_replaced_only_on_request() {
    let folder = with("a.bas", "0 print 1");
    folder.write("a.p4b", "print 2");
    assert_holds(&folder.exits(2, "expand a.bas -o a.p4b").stderr, "--force");
    assert_eq!(folder.text("a.p4b"), "print 2");
    folder.exits(0, "expand a.bas -o a.p4b --force");
    assert_holds(&folder.text("a.p4b"), "print 1");
}
