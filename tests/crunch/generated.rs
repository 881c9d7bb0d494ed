//! Seeded programs, each written twice: as a source, and as the obvious listing with a statement a
//! line. The listing, uncrunched, is the judge of everything else.

use fastrand::Rng;
use rayon::prelude::*;

use super::with;

const SEEDS: u64 = 60;
/// Beside a keyword, each of these can form another: `s to p`, `t and`, `f or`.
const NAMES: [&str; 7] = ["s", "p", "t", "f", "e", "n", "o"];
const NUMBERS: [&str; 10] = ["0", "1", "1", "2", "3", "7", "40", "1000", "0.5", "2e2"];
const ITEMS: [&str; 11] =
    ["1", "007", "", "\"a,b\"", "to", "\"hi\"", "x y", "-1.50", "\"12\"", "\"p:q \"", "\"e\""];

struct Writer {
    random: Rng,
    source: String,
    /// With `<<n>>` for the number of label n's line.
    lines: Vec<String>,
    labels: Vec<usize>,
    /// The labels that jumps lead to, and that are still to come.
    ahead: Vec<usize>,
}

impl Writer {
    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.random.usize(..choices.len())]
    }

    fn expression(&mut self, depth: u8) -> String {
        match self.random.u8(..if depth == 0 { 3 } else { 9 }) {
            0 | 1 => self.pick(&NAMES).into(),
            2 => self.pick(&NUMBERS).into(),
            3..=6 => {
                let operator =
                    self.pick(&["+", "-", "-", "*", " and ", " or ", "<", "=", ">=", "<>"]);
                self.expression(depth - 1) + operator + &self.expression(depth - 1)
            }
            _ => {
                let forms = [
                    "(_)",
                    "-_",
                    "int(_)",
                    "abs(_)",
                    "(not _)",
                    "int(rnd(1)*9)+_",
                    "w(_ and 7)",
                    "_/4",
                ];
                self.pick(&forms).replace('_', &self.expression(depth - 1))
            }
        }
    }

    fn condition(&mut self) -> String {
        let test = |it: &mut Self| {
            it.expression(1) + it.pick(&["<", ">", "=", "<>", "<=", ">="]) + &it.expression(0)
        };
        match self.random.u8(..5) {
            0 => test(self) + self.pick(&[" and ", " or "]) + &test(self),
            1 => self.expression(1),
            _ => test(self),
        }
    }

    fn simple(&mut self) -> String {
        let forms = [
            "@=_ and 63",
            "@=@+#",
            "@=@-1",
            "@=-@",
            "@=0",
            "@=#",
            "w(@ and 7)=#",
            "print _;",
            "print \"a:\";@;_;",
            "read q$:print q$\"/\";",
            "if @ then restore",
        ];
        let (form, name, number) = (self.pick(&forms), self.pick(&NAMES), self.pick(&NUMBERS));
        form.replace('@', name).replace('#', number).replace('_', &self.expression(2))
    }

    fn both(&mut self, text: &str) {
        self.source += &format!("{}\n", text.replace("<<", "label").replace(">>", ""));
        self.lines.push(text.into());
    }

    fn new_label(&mut self) -> usize {
        self.labels.push(0);
        self.labels.len() - 1
    }

    fn place(&mut self, label: usize) {
        self.labels[label] = self.lines.len();
    }

    fn target(&mut self) -> String {
        let label = self.new_label();
        self.ahead.push(label);
        format!("<<{label}>>")
    }

    fn arrive(&mut self) {
        for label in std::mem::take(&mut self.ahead) {
            self.source += &format!("label{label}:\n");
            self.place(label);
        }
    }

    fn block_if(&mut self, depth: u8) {
        let end = self.new_label();
        for arm in 0..self.random.u8(1..4) {
            let (condition, next) = (self.condition(), self.new_label());
            self.source += &format!("{}if {condition} then\n", if arm > 0 { "else " } else { "" });
            self.lines.push(format!("if ({condition})=0 then <<{next}>>"));
            self.block(depth - 1);
            self.lines.push(format!("goto <<{end}>>"));
            self.place(next);
        }
        if self.random.bool() {
            self.source += "else\n";
            self.block(depth - 1);
        }
        self.source += "end if\n";
        self.place(end);
    }

    /// Nothing jumps into a loop.
    fn in_loop(&mut self, opening: &str, closing: &str, depth: u8) {
        self.arrive();
        self.both(opening);
        self.block(depth - 1);
        self.arrive();
        self.both(closing);
    }

    fn block(&mut self, depth: u8) {
        for _ in 0..self.random.u8(1..3 + depth) {
            let text = match self.random.u8(if depth == 0 { 5 } else { 0 }..16) {
                0..=2 => {
                    self.block_if(depth);
                    continue;
                }
                3 => {
                    self.in_loop(
                        &format!("for i{depth}=s and 1 to p and 1"),
                        &format!("next i{depth}"),
                        depth,
                    );
                    continue;
                }
                4 => {
                    self.in_loop(
                        &format!("d{depth}=0:do while d{depth}<2:d{depth}=d{depth}+1"),
                        "loop",
                        depth,
                    );
                    continue;
                }
                5 => {
                    format!("if {} then {}:else {}", self.condition(), self.simple(), self.simple())
                }
                6 => format!("if {} then {}", self.condition(), self.target()),
                7 => format!(
                    "on {} and 3 goto {},{}",
                    self.expression(0),
                    self.target(),
                    self.target()
                ),
                8 => format!("data {},{}", self.pick(&ITEMS), self.pick(&ITEMS)),
                9 => format!("if {} then gosub <<0>>", self.condition()),
                10 => {
                    self.arrive();
                    continue;
                }
                _ => self.simple(),
            };
            self.both(&text);
        }
    }
}

/// A source, and its listing.
fn program(seed: u64) -> (String, String) {
    let (random, source) = (Rng::with_seed(seed), String::new());
    let mut writer =
        Writer { random, source, lines: Vec::new(), labels: vec![0], ahead: Vec::new() };
    writer.both("s=1:p=2:t=3:f=0:e=5:n=0:o=1");
    writer.block(3);
    writer.arrive();
    writer.both(&format!("print {}:end", NAMES.join(";")));
    writer.ahead.push(0);
    writer.arrive();
    writer.both("t=t+1:print \"r\";:return");
    writer.both(&format!("data {}", ["9"; 30].join(",")));
    let mut listing: String =
        writer.lines.iter().enumerate().map(|(at, line)| format!("{at} {line}\n")).collect();
    for (label, line) in writer.labels.iter().enumerate() {
        listing = listing.replace(&format!("<<{label}>>"), &line.to_string());
    }
    (writer.source, listing)
}

#[test]
fn a_generated_program_does_the_same_in_every_form() {
    (0..SEEDS).into_par_iter().for_each(|seed| {
        let (source, listing) = program(seed);
        let folder = with("a.bas", &listing);
        folder.write("a.p4b", &source);
        // An error's message names a line.
        let screen = |file| folder.screen(file).split("error in").next().map(String::from);
        let (expected, width) = (screen("a.bas"), [80, 120, 250][seed as usize % 3]);
        for (call, result) in [
            (format!("crunch a.p4b --width {width} -o b.bas"), "b.bas"),
            (format!("crunch a.bas --width {width} -o c.bas"), "c.bas"),
            ("expand b.bas -o d.p4b".into(), "d.p4b"),
        ] {
            let outcome = folder.plus4(&call);
            let has_fallen_back =
                ["fails the trial", "verbatim"].iter().any(|it| outcome.stderr.contains(it));
            assert!(
                outcome.code == Some(0) && !has_fallen_back,
                "{seed}: {call}\n{}\n{source}",
                outcome.stderr
            );
            assert_eq!(screen(result), expected, "{seed}: {call}\n{source}");
        }
        // Too little room makes it try every style and order, and it runs whether it fits or not.
        folder.write("e.p4b", format!("category pur-80\n{source}"));
        assert_eq!(screen("e.p4b"), expected, "{seed}\n{source}");
    });
}
