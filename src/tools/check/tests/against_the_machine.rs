//! Seeded random statements are checked and then run, and the two must agree.

use fastrand::Rng;

use super::verdict;
use crate::error::Error;
use crate::tools::check::{Problem, without_spaces};
use crate::{Machine, Model, Program, Status};

/// `#` stands for a number, `@` for a string and `&` for a variable.
#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "& = #", "let a$ = @", "mid$( a$ , # , # ) = @", "ti$ = @", "dim c( # , # )", "print # ; @ , tab( # )",
    "print using \"###\" ; # , #", "for & = # to # step #", "next", "next &", "do while #", "loop until #",
    "goto 30", "go to 30", "gosub 40", "return", "run 30", "on # goto 30 , 30", "on # gosub 40 , 40",
    "if 1 then & = #", "if 1 goto 30", "if 1 then 30", "restore 30", "trap", "read &", "get &",
    "data 1 , \"a b\"", "poke 3072 , #", "sound # , # , 0", "vol #", "color # , # , #",
    "char # , # , # , @ , #", "key # , @", "pudef @", "graphic # , #", "scale #", "locate # , #",
    "draw # , # , # to # ; #", "box # , 1 , 1 , 9 , 9 , # , #", "circle # , 9 , 9 , 2 , , , , , #",
    "sshape & , 1 , 1 , 3 , 3", "gshape s$ , # , # , #", "close #", "end", "stop", "clr", "troff",
    "scnclr", "renumber", "list 30 - 30", "collect d0 , u8", "open # , 3", "print#1 , #",
];
#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "0", "1", "1", "1", "2", "3", "1.5", ".", "5", "8", "9", "17", "25", "40", "256", "1024", "1e38",
    "65536", "32768", "a", "a", "b( # )", "- #", "( # )", "# + #", "# / #", "# * #", "# ^ #", "# < #",
    "# and #", "not #", "@ = @", "len( @ )", "sqr( # )", "log( # )", "exp( # )", "int( # )", "joy( # )",
    "rclr( # )", "instr( @ , @ , # )", "peek( # )", "fn f( # )", "{pi}",
];
#[rustfmt::skip]
const STRINGS: &[&str] = &[
    "a$", "a$", "\"\"", "\"a b\"", "\"123456\"", "@ + @", "chr$( # )", "left$( @ , # )", "mid$( @ , # )",
    "hex$( # )", "err$( # )",
];
const VARIABLES: &[&str] = &["a", "a", "i", "a%", "a$", "b( # )", "ti", "st", "er$"];
const SLIPS: &[&str] =
    &["", "", ",", ";", "(", ")", "=", "x", "to", "1", "\"s\"", "else", "+", "!"];

/// So that the statement has its partners, and nothing to wait for.
const ABOVE: &str = "10 graphic 3:a=1:a$=\"abcdefgh\":def fn f(x)=x:open 1,3:sshape s$,0,0,1,1:gosub 15\n\
                     15 do:for i=1 to 1\n";
const BELOW: &str = "30 end\n35 loop:data 1\n40 return\n";

fn expand(pattern: &str, rng: &mut Rng, depth: u8, words: &mut Vec<String>) {
    for word in pattern.split(' ') {
        let choices = match word {
            "#" => NUMBERS,
            "@" => STRINGS,
            "&" => VARIABLES,
            _ => {
                words.push(word.into());
                continue;
            }
        };
        let choices = if depth > 2 { &choices[..2] } else { choices };
        expand(choices[rng.usize(..choices.len())], rng, depth + 1, words);
    }
}

/// Half of them have a word added, changed or dropped.
fn statement(seed: u64) -> String {
    let (mut rng, mut words) = (Rng::with_seed(seed), Vec::new());
    expand(STATEMENTS[rng.usize(..STATEMENTS.len())], &mut rng, 0, &mut words);
    if rng.bool() {
        let at = rng.usize(1..=words.len());
        let replaced = at..words.len().min(at + rng.usize(..2));
        words.splice(replaced, [SLIPS[rng.usize(..SLIPS.len())].into()]);
    }
    words.join(" ").trim_end().into()
}

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("PROPTEST_CASES").map_or(1000, |count| count.parse().unwrap())
}

fn run(program: &Program) -> Machine {
    let mut machine = Machine::new(Model::Plus4);
    machine.load(program).unwrap();
    while machine.run_frame() == Status::Running && machine.frames() < 200 {}
    machine
}

fn disagreement(statement: &str) -> Option<String> {
    let listing = format!("{ABOVE}20 {statement}\n{BELOW}");
    let machine = run(&Program::from_listing(&listing).unwrap());
    if machine.status() == Status::Running {
        return None;
    }
    let fault = machine.fault().filter(|fault| fault.line() == Some(20));
    let problems = verdict(&listing, None).problems;
    let found = || problems.iter().filter(|problem| problem.line == Some(20));
    let is_syntax = fault.is_some_and(|fault| fault.number() == Some(Error::Syntax.number()));
    // These are errors wherever they stand, although a run need not get to them.
    let may_be_passed = |problem: &Problem| {
        problem.kind == "missing-line" || statement.starts_with("if") || statement.starts_with("do")
    };
    match found().find(|problem| problem.is_error()) {
        Some(alarm) if fault.is_none() && !may_be_passed(alarm) => {
            Some(format!("`{statement}` runs, but check says {}", alarm.diagnostic.message))
        }
        None if is_syntax && found().all(|problem| problem.kind != "syntax") => {
            Some(format!("`{statement}` is a syntax error, which check misses"))
        }
        _ => None,
    }
}

#[test]
fn what_check_calls_an_error_fails_and_it_misses_no_syntax_error() {
    let wrong: Vec<_> = seeds().filter_map(|seed| disagreement(&statement(seed))).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_program_does_the_same_without_its_idle_spaces() {
    for seed in seeds().step_by(5) {
        let text = format!("{ABOVE}20 {}\n{BELOW}", statement(seed));
        let listing = crate::formats::Listing::read(&text, Default::default()).unwrap();
        let Some(tight) = without_spaces(&listing).filter(|_| !text.contains("list")) else {
            continue;
        };
        let outcome = |program| {
            let machine = run(program);
            let variables = ["a", "i", "a%", "a$", "b(1)"].map(|name| machine.variable(name));
            (machine.screen_text(), machine.fault().map(ToString::to_string), variables)
        };
        assert!(tight.bytes().len() < listing.program.bytes().len());
        assert_eq!(outcome(&tight), outcome(&listing.program), "{text}");
    }
}
