//! The contest guide, followed from its first draft to its ZIP, and the language's example.

use super::{assert_holds, with};

fn blocks(page: &'static str, language: &str) -> Vec<&'static str> {
    page.split("```").filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

#[test]
fn the_guide_works_as_written() {
    let guide = include_str!("../../docs/contest.md");
    let ([draft, mended_row], [script]) = (&blocks(guide, "p4b")[..], &blocks(guide, "text")[..])
    else {
        panic!("the guide should have two sources and a script");
    };
    let folder = with("catch.p4b", draft);
    assert_holds(&folder.stdout("check catch.p4b"), "catch.p4b:29:17");
    let spelt = draft.replace("scroe", "score");
    folder.write("catch.p4b", &spelt);
    assert_holds(&folder.exits(1, "soak catch.p4b --runs 50").stdout, "row 24");
    let faulty_row = spelt.lines().find(|row| row.contains("bat = bat")).unwrap();
    folder.write("catch.p4b", spelt.replace(faulty_row, mended_row.trim_end()));
    folder.stdout("soak catch.p4b --runs 50");

    folder.write("catch.input", script);
    assert_holds(&folder.stdout("profile catch.p4b --input catch.input"), "34      22.");
    folder.stdout("test catch.p4b --update");
    folder.stdout("test catch.p4b");
    let report = folder.exits(0, "crunch catch.p4b --input catch.input -o catch.bas").stderr;
    report
        .lines()
        .take_while(|row| !row.starts_with("tried"))
        .for_each(|row| assert_holds(guide, row));
    assert_holds(&folder.stdout("pack catch.p4b --input catch.input"), "for PUR-80");
}

#[test]
fn the_languages_example_crunches() {
    let folder = with("a.p4b", blocks(include_str!("../../docs/source.md"), "p4b")[0]);
    assert_holds(&folder.exits(0, "crunch a.p4b").stderr, "every statement was reached");
}
