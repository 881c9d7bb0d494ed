//! The contest guide, followed from its first listing to its ZIP.

use super::{assert_holds, with};

fn blocks(language: &str) -> Vec<&'static str> {
    let blocks = include_str!("../../docs/contest.md").split("```");
    blocks.filter_map(|block| block.strip_prefix(language)).collect()
}

#[test]
fn the_guide_works_as_written() {
    let ([draft, line_4], [script]) = (&blocks("basic")[..], &blocks("text")[..]) else {
        panic!("the guide should have two listings and a script");
    };
    let folder = with(draft, script);
    assert_holds(&folder.exits(1, "check a.bas --category pur-80"), "`score` holds the keyword OR");
    let renamed = draft.replace("score", "s");
    folder.write("a.bas", &renamed);
    assert_holds(&folder.exits(1, "soak a.bas --runs 50"), "?ILLEGAL QUANTITY ERROR IN 4");
    folder.write("a.bas", renamed + line_4);
    assert_holds(&folder.stdout("soak a.bas --runs 50"), "every line was reached");
    let rate =
        folder.json(0, "profile a.bas --input a.input")["lines"][4]["passes_per_second"].take();
    assert_eq!(rate.as_f64().map(f64::round), Some(20.0));
    folder.stdout("test a.bas --update");
    folder.stdout("test a.bas");
    assert_holds(&folder.stdout("pack a.bas --category pur-80 --input a.input"), "for PUR-80");
}
