//! Lays a program's statements out in rows.

use std::collections::BTreeMap;

use super::nesting;
use super::spell::{self, Speller};
use crate::machine::remarks;
use crate::syntax::Form;
use crate::token::{DO, FOR, GOSUB, IF, LOOP, RESTORE, TRAP};
use crate::tools::crunch::flow::Step;
use crate::tools::crunch::text;

const INDENT: &str = "    ";
/// Loops that are never closed would push the rest off the page.
const DEEPEST: usize = 12;
const DATA_WIDTH: usize = 72;

pub struct Writer<'a> {
    steps: &'a [Step],
    speller: Speller,
    /// Every IF stays in one row, since its exact form matters.
    keeps_ifs: bool,
    /// Every line has its number for a label, and DATA stays in it.
    keeps_numbers: bool,
    /// For each line that is jumped to.
    labels: BTreeMap<u16, String>,
    text: String,
    depth: usize,
    /// That of the innermost IF, which no NEXT inside it takes back.
    floor: usize,
}

impl<'a> Writer<'a> {
    pub fn new(steps: &'a [Step], is_rigid: bool, keeps_numbers: bool) -> Self {
        let mut labels = BTreeMap::new();
        for step in steps.iter().filter(|step| step.statement.keyword != Some(RESTORE)) {
            for line in step.statement.lines() {
                let kind = match step.statement.keyword {
                    _ if step.text.contains(&GOSUB) => "routine",
                    Some(TRAP) => "handler",
                    _ if line.number == steps[0].line => "start",
                    _ => "line",
                };
                let name =
                    if kind == "start" { kind.into() } else { format!("{kind}_{}", line.number) };
                labels.entry(line.number).or_insert(name);
            }
        }
        let (speller, keeps_ifs) = (Speller::of(steps), is_rigid || keeps_numbers);
        Self {
            steps,
            speller,
            keeps_ifs,
            keeps_numbers,
            labels,
            text: String::new(),
            depth: 1,
            floor: 1,
        }
    }

    /// One line for a reader alone, with the numbers of any others.
    pub fn readable(line: &'a [Step]) -> String {
        let mut writer = Self { keeps_ifs: false, ..Self::new(line, false, true) };
        writer.block(line);
        writer.text
    }

    pub fn text(mut self) -> String {
        let loops = nesting::loops(self.steps);
        for line in self.steps.chunk_by(|_, next| !next.starts_line) {
            let (number, start) = (line[0].line, line[0].address);
            self.depth =
                1 + loops.iter().filter(|it| *it.start() < start && it.contains(&start)).count();
            if self.keeps_numbers || self.labels.contains_key(&number) {
                self.put_label(&self.label(number));
            }
            self.block(line);
        }
        if !self.keeps_numbers {
            self.all_data();
        }
        self.text
    }

    fn label(&self, line: u16) -> String {
        self.labels
            .get(&line)
            .filter(|_| !self.keeps_numbers)
            .cloned()
            .unwrap_or_else(|| line.to_string())
    }

    fn put_label(&mut self, label: &str) {
        let gap = if self.text.is_empty() || self.text.ends_with(":\n") { "" } else { "\n" };
        self.text += &format!("{gap}{label}:\n");
    }

    fn row(&mut self, text: &str) {
        self.text += &format!("{}{}\n", INDENT.repeat(self.depth.min(DEEPEST)), text.trim_end());
    }

    /// Empty for one that does nothing in its place.
    fn spelt(&self, step: &Step) -> String {
        match step.statement.form {
            Form::Data(_) if self.keeps_numbers && !step.is_branch => {
                format!("data {}", spell::items(step).join(", "))
            }
            Form::Rem(_) | Form::Data(_) => String::new(),
            _ if step.statement.keyword == Some(RESTORE) && !self.keeps_numbers => {
                self.speller.statement(step, |line| format!("data_{line}"))
            }
            _ => self.speller.statement(step, |line| self.label(line)),
        }
    }

    /// A remark, or text that the machine never reads.
    fn comment(&mut self, step: &Step) {
        let unread = match &step.statement.form {
            Form::Rem(remark) if step.starts_line && remarks::is_setting(&step.text) => {
                let remark: Vec<_> = remark.iter().map(|byte| byte & 0x7F).collect();
                return self.row(&format!("rem {}", spell::string(remark.trim_ascii())));
            }
            Form::Rem(remark) => remark,
            Form::Empty => &step.written[..],
            _ => text::parse(&step.written).junk.map_or(&[][..], |junk| junk.of(&step.written)),
        };
        if !unread.trim_ascii().is_empty() && !step.is_faulty() {
            self.row(&format!("' {}", spell::string(unread.trim_ascii())));
        }
    }

    /// Statements that reach to the end of their line, or to an ELSE.
    fn block(&mut self, steps: &[Step]) {
        for (index, step) in steps.iter().enumerate() {
            match &step.statement.form {
                Form::If(_) if self.keeps_ifs || self.floor > DEEPEST => {
                    return self.one_row(&steps[index..]);
                }
                Form::If(_) => return self.condition(&steps[index..]),
                Form::Else if !steps[index..].iter().any(is_counted) => {
                    return self.unreachable(&steps[index + 1..]);
                }
                Form::Next(counters) => {
                    self.depth = self.depth.saturating_sub(counters.len().max(1)).max(self.floor)
                }
                Form::Loop(_) => self.depth = (self.depth - 1).max(self.floor),
                _ => {}
            }
            let row = self.spelt(step);
            if !row.is_empty() {
                self.row(&row);
            }
            self.comment(step);
            self.depth += usize::from(matches!(step.statement.keyword, Some(FOR | DO)));
        }
    }

    /// What follows an ELSE that no IF takes. Only READ ever gets there.
    fn unreachable(&mut self, steps: &[Step]) {
        for step in steps {
            match (self.spelt(step), &step.statement.form) {
                (row, _) if row.is_empty() => {}
                (row, Form::Data(_)) => self.row(&row),
                (row, _) => self.row(&format!("' never runs: {row}")),
            }
        }
    }

    fn one_row(&mut self, steps: &[Step]) {
        let mut row = String::new();
        for step in steps {
            row += &self.spelt(step);
            row += match () {
                () if step.statement.is_prefix() => " ",
                () if row.ends_with(' ') => ": ",
                () => " : ",
            };
        }
        let is_last_empty =
            steps.last().is_some_and(|last| last.is_branch && self.spelt(last).is_empty());
        self.row(&if is_last_empty { row } else { row.trim_end_matches([' ', ':']).into() });
        steps.iter().for_each(|step| self.comment(step));
    }

    /// An IF and the rest of its line. Its ELSE is the first, which inner IFs share.
    fn condition(&mut self, steps: &[Step]) {
        let split = steps.iter().position(|step| step.statement.form == Form::Else);
        let (arm, otherwise) =
            split.map_or((&steps[1..], &[][..]), |at| (&steps[1..at], &steps[at + 1..]));
        let acting =
            |steps: &[Step]| steps.iter().filter(|step| !self.spelt(step).is_empty()).count();
        let jumps = |step: &Step| matches!(step.statement.form, Form::Goto(_) | Form::Return);
        let last = arm.iter().rfind(|step| !self.spelt(step).is_empty());
        let needs_else = acting(otherwise) > 0 && !last.is_some_and(jumps);
        let is_shared = needs_else && arm.iter().any(|step| step.statement.keyword == Some(IF));
        let test = self.spelt(&steps[0]);
        if let (Some(only), 1, false) = (last, acting(arm), needs_else)
            && !only.statement.is_prefix()
        {
            self.row(&format!("{test} {}", self.spelt(only)));
            arm.iter().for_each(|step| self.comment(step));
            return self.block(otherwise);
        }
        if is_shared {
            return self.shared_else(&steps[..=arm.len()], otherwise);
        }
        self.row(&test);
        self.indented(|writer| writer.block(arm));
        if !needs_else {
            self.row("end if");
            return self.block(otherwise);
        }
        self.row("else");
        self.indented(|writer| writer.block(otherwise));
        self.row("end if");
    }

    /// Several IFs that fail to one place: the innermost arm jumps over it.
    fn shared_else(&mut self, tests: &[Step], otherwise: &[Step]) {
        let label = format!("after_{}_{}", tests[0].line, self.text.len());
        let label = Some(format!("after_{}", tests[0].line))
            .filter(|it| !self.text.contains(it))
            .unwrap_or(label);
        self.nested(tests, &label);
        self.block(otherwise);
        self.text += &format!("{label}:\n");
    }

    fn nested(&mut self, steps: &[Step], label: &str) {
        let Some(at) = steps.iter().position(|step| step.statement.keyword == Some(IF)) else {
            self.block(steps);
            return self.row(&format!("goto {label}"));
        };
        self.block(&steps[..at]);
        self.row(&self.spelt(&steps[at]));
        self.indented(|writer| writer.nested(&steps[at + 1..], label));
        self.row("end if");
    }

    fn indented(&mut self, write: impl FnOnce(&mut Self)) {
        let outer = (self.depth, self.floor);
        (self.depth, self.floor) = (self.depth + 1, self.depth + 1);
        write(self);
        (self.depth, self.floor) = outer;
    }

    /// All the items in their order, at the end, with a label wherever RESTORE leads.
    fn all_data(&mut self) {
        let restores = self.steps.iter().filter(|step| step.statement.keyword == Some(RESTORE));
        let targets: Vec<_> =
            restores.flat_map(|step| step.statement.lines()).map(|it| it.number).collect();
        let (mut row, mut is_first) = (Vec::<String>::new(), true);
        self.depth = 1;
        for step in self.steps {
            if step.starts_line && targets.contains(&step.line) {
                self.data_row(&mut row);
                self.put_label(&format!("data_{}", step.line));
                is_first = false;
            }
            for item in spell::items(step) {
                self.text += if std::mem::take(&mut is_first) { "\n" } else { "" };
                if row.iter().chain([&item]).map(|it| it.len() + 2).sum::<usize>() > DATA_WIDTH {
                    self.data_row(&mut row);
                }
                row.push(item);
            }
        }
        self.data_row(&mut row);
    }

    fn data_row(&mut self, items: &mut Vec<String>) {
        if !items.is_empty() {
            self.row(&format!("data {}", std::mem::take(items).join(", ")));
        }
    }
}

/// The search for a LOOP counts these, even where they cannot run.
fn is_counted(step: &Step) -> bool {
    matches!(step.statement.keyword, Some(DO | LOOP))
}
