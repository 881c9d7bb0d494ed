//! The ways in which a program can depend on how it is written, and not just on what it says.

use rustc_hash::FxHashSet;

use super::Step;
use crate::formats::Program;
use crate::formats::program::{END_LINK, START};
use crate::memory::map;
use crate::syntax::{Class, Expression, Form, Name, Node, Operator, Part, Resume, Takes, Type};
use crate::token::{self, *};
use crate::tools::crunch::algebra::Term;
use crate::tools::crunch::text;

/// The KERNAL's vectors follow.
const BASIC_VECTORS_END: u16 = 0x0312;

/// What has to stay as it is. Each takes in those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Nothing,
    /// Every line keeps its number and its statements.
    Numbers,
    /// Only spaces can go.
    Tokens,
    Bytes,
}

#[derive(Clone, Debug)]
pub struct Hazard {
    pub need: Need,
    pub address: u16,
    /// It completes "the program ...".
    pub reason: String,
}

#[derive(Default)]
pub struct Survey {
    /// The first of those that need the most.
    pub hazard: Option<Hazard>,
    /// Statements can be neither added nor dropped, nor moved to or from THEN and ELSE. RESUME
    /// counts statements, and `if a$` tests whatever the last one left behind.
    pub is_rigid: bool,
    /// EXIT or a DO's condition may search the text for its LOOP.
    pub skips_loops: bool,
    /// An error's line matters, so no line can be split.
    pub reads_line: bool,
    /// Every keyword in it.
    pub keywords: FxHashSet<u8>,
}

impl Survey {
    pub fn of(program: &Program, steps: &[Step]) -> Self {
        let mut survey = Self::default();
        for step in steps {
            survey.note_traits(step);
        }
        let numbers: Vec<_> = program.lines().map(|line| line.number).collect();
        let end = START + (program.bytes().len() - program.tail().len()) as u16;
        if program.tail() != END_LINK {
            survey.note(Need::Bytes, end - 1, "has bytes after its last line");
        }
        if !numbers.is_sorted_by(|a, b| a < b) {
            survey.note(Need::Bytes, START, "has its lines out of order");
        }
        survey.note_traps(steps);
        let mut has_quoted_colon = false;
        for step in steps {
            has_quoted_colon &= step.is_branch;
            survey.note_hazards(step, &numbers, end);
            survey.note_loop_tokens(step, has_quoted_colon);
            has_quoted_colon |= step.text.contains(&b':');
        }
        survey
    }

    pub fn need(&self) -> Need {
        self.hazard.as_ref().map_or(Need::Nothing, |hazard| hazard.need)
    }

    pub fn has(&self, keywords: &[u8]) -> bool {
        keywords.iter().any(|keyword| self.keywords.contains(keyword))
    }

    fn note(&mut self, need: Need, address: u16, reason: impl Into<String>) {
        if need > self.need() {
            self.hazard = Some(Hazard { need, address, reason: reason.into() });
        }
    }

    fn note_traits(&mut self, step: &Step) {
        let code = step.text.iter().zip(token::contexts(&step.text));
        self.keywords.extend(code.filter(|it| it.1 == Context::Code).map(|(&byte, _)| byte));
        let is_string = |condition: &Expression| condition.gives() == Type::String;
        self.is_rigid |= match &step.statement.form {
            Form::Resume(Resume::Same | Resume::Next) => true,
            Form::If(condition) => is_string(&condition.value),
            Form::Do(Some(test)) | Form::Loop(Some(test)) => is_string(&test.condition),
            _ => false,
        };
        self.skips_loops |= matches!(step.statement.form, Form::Exit | Form::Do(Some(_)));
    }

    fn note_hazards(&mut self, step: &Step, numbers: &[u16], end: u16) {
        let Step { statement, address, .. } = step;
        let word = |token| keyword(token).unwrap_or_default();
        if let Some(
            token @ (LIST | DELETE | RENUMBER | HELP | TRON | LOAD | DLOAD | SAVE | DSAVE | VERIFY
            | MONITOR),
        ) = statement.keyword
        {
            self.note(
                Need::Bytes,
                *address,
                format!("uses {}, which involves its own text", word(token)),
            );
        }
        if step.is_faulty() || step.is_branch && statement.form == Form::Else {
            self.note(Need::Tokens, *address, "has a statement that is not well formed");
        }
        if let Form::Data(items) = &statement.form
            && items.iter().any(|it| it.has_junk || !it.is_quoted && it.text.contains(&b'"'))
        {
            self.note(Need::Tokens, *address, "has an item of DATA that is only partly in quotes");
        }
        if statement.lines().iter().any(|line| numbers.binary_search(&line.number).is_err()) {
            self.note(Need::Numbers, *address, "names a line that it does not have");
        }
        let is_computed =
            |part: &Part| matches!(part, Part::Value(it, Takes::Line) if it.as_line().is_none());
        if let (Some(token), true) = (statement.keyword, statement.parts().iter().any(is_computed))
        {
            self.note(Need::Numbers, *address, format!("works out the line for {}", word(token)));
        }
        if text::names(statement).iter().any(|(key, _)| *key == (Class::Simple, Name::EL)) {
            self.reads_line = true;
            self.note(Need::Numbers, *address, "reads EL, the number of a line");
        }
        for expression in statement.expressions() {
            match &expression.node {
                Node::Call(FRE, _) => {
                    self.note(Need::Bytes, *address, "reads FRE, which depends on its size")
                }
                Node::Call(PEEK, given) => self.note_access(*address, &given.items[0], PEEK, end),
                _ => {}
            }
        }
        if let (Some(token @ (POKE | WAIT | SYS)), Some(Part::Value(target, _))) =
            (statement.keyword, statement.parts().first())
        {
            self.note_access(*address, target, token, end);
        }
    }

    /// RESUME puts back the high byte of the trap's line, so a TRAP in a handler half lasts.
    fn note_traps(&mut self, steps: &[Step]) {
        let traps = steps.iter().filter(|step| step.statement.keyword == Some(TRAP));
        let mut pages = traps
            .flat_map(|it| it.statement.lines().pop().map(|line| (it.address, line.number >> 8)));
        if let Some((_, first)) = pages.next()
            && let Some((address, _)) = pages.find(|other| other.1 != first)
            && self.has(&[RESUME])
        {
            self.note(Need::Numbers, address, "has several handlers, whose numbers RESUME can mix");
        }
    }

    /// The trial finds the addresses that are worked out as the program runs.
    fn note_access(&mut self, address: u16, target: &Expression, token: u8, end: u16) {
        let Ok(target) = Term::of(target) else { return };
        let constant = |term: &Term| u16::try_from(term.number()?.floor()).ok();
        let base = match &target {
            Term::Binary(left, Operator::Add, right) => constant(left).or_else(|| constant(right)),
            _ => None,
        };
        let in_text = constant(&target).or(base).filter(|it| (START..end).contains(it));
        let found = in_text.map(|_| "its own text");
        if let Some(what) = found.or_else(|| watched_address(constant(&target)?, token == POKE)) {
            let word = keyword(token).unwrap_or_default();
            self.note(Need::Bytes, address, format!("uses {word} on {what}"));
        }
    }

    /// The search for LOOP counts its token anywhere, and a colon in quotes puts it out of step.
    fn note_loop_tokens(&mut self, step: &Step, is_hidden: bool) {
        let count = step.written.iter().filter(|byte| matches!(**byte, DO | LOOP)).count();
        let meant = usize::from(matches!(step.statement.keyword, Some(DO | LOOP)) && !is_hidden);
        if self.skips_loops && count != meant {
            self.note(Need::Tokens, step.address, "has text that misleads the search for LOOP");
        }
    }
}

/// What a system address tells about a program's text, or does to it.
pub fn watched_address(address: u16, is_write: bool) -> Option<&'static str> {
    let is_word = |first: u16| (first..=first + 1).contains(&address);
    let lines =
        [map::CONT_LINE, map::RESTART_POINT, map::ERROR_LINE, map::TRAP_LINE, map::ERROR_POINT];
    match address {
        map::TEXT_START..map::HEAP_BOTTOM => Some("the pointers to its text and variables"),
        map::HEAP_BOTTOM..map::HEAP_TOP if !is_write => Some("the pointers to its strings"),
        map::CURRENT_LINE..=0x4A => Some("BASIC's place in its text"),
        map::STACK_LIMIT..map::STACK_TOP => Some("BASIC's stack"),
        map::VECTORS..BASIC_VECTORS_END if is_write => {
            Some("BASIC's vectors, through which machine code sees its text")
        }
        map::TRACE if is_write => Some("the flag of TRON"),
        _ if lines.into_iter().any(is_word) => Some("BASIC's place in its text"),
        _ if is_write && (map::KEY_BUFFER..map::KEY_BUFFER + 10).contains(&address) => {
            Some("the key buffer, through which it can type lines")
        }
        map::FUNCTION_TEXT_COUNT if is_write => {
            Some("a function key, through which it can type lines")
        }
        _ => None,
    }
}
