//! The text in the editor, what is wrong with it, and the program that it makes.

use serde::{Deserialize, Serialize};

use super::files::without_flags;
use super::text::{EditorSpan, Text};
use crate::formats::diagnostic::Level;
use crate::formats::{Diagnostic, Listing, Program};
use crate::machine::Machine;
use crate::memory::Model;
use crate::ted::Standard;
use crate::tools::check::{self, Category, Verdict};
use crate::tools::page::Setup;
use crate::tools::source::{self, Options, SourceMap};

/// The list would be of no use any longer, and slow to draw.
const MOST_FINDINGS: usize = 200;
/// These depend on how well a source is crunched.
const OF_SIZE: [&str; 2] = ["too-many-lines", "line-too-long"];

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Document {
    /// Its ending says whether the text is a source or a listing.
    pub name: String,
    pub text: String,
    /// The packed image that it came on, if that holds other files too.
    pub disk: Option<String>,
}

/// A document, and what the user has chosen for it.
#[derive(Deserialize)]
pub struct Work {
    #[serde(flatten)]
    document: Document,
    category: Option<Category>,
    standard: Option<Standard>,
}

#[derive(Serialize)]
pub struct Finding {
    level: &'static str,
    message: String,
    help: Option<String>,
    place: Option<EditorSpan>,
}

/// A document that can be run.
pub struct Built {
    pub stem: String,
    pub text: Text,
    pub listing: Listing,
    pub map: SourceMap,
    /// The one that was chosen, or else the strictest that it fits.
    pub category: Option<Category>,
    /// The first of `check`'s errors, for which `pack` would refuse it.
    pub error: Option<String>,
    /// About to run it.
    pub machine: Machine,
}

impl Document {
    pub fn is_source(&self) -> bool {
        self.name.to_lowercase().ends_with(".p4b")
    }

    /// The name without its ending.
    pub fn stem(&self) -> &str {
        self.name.rsplit_once('.').map_or(&self.name, |(stem, _)| stem)
    }

    /// A name under which the tools read the text as what it is, whatever the user calls it.
    pub fn file_name(&self) -> &'static str {
        if self.is_source() { "text.p4b" } else { "text.bas" }
    }
}

impl Work {
    /// All that can be said without the search for the shortest lines.
    pub fn quick_findings(&self) -> Vec<Finding> {
        let mut verdict = self.verdict(&Options { quick: true, ..self.options() });
        if self.document.is_source() {
            verdict.problems.retain(|problem| !OF_SIZE.contains(&problem.kind));
        }
        findings(&verdict, &Text::new(&self.document.text))
    }

    pub fn build(&self) -> (Vec<Finding>, Option<Built>) {
        let (document, options) = (&self.document, self.options());
        let text = Text::new(&document.text);
        let Ok(opened) = source::open(document.file_name(), document.text.as_bytes(), &options)
        else {
            return (findings(&self.verdict(&options), &text), None);
        };
        let verdict = check::opened(&opened, self.category);
        let mut findings = findings(&verdict, &text);
        let machine = match machine_for(&opened.program, self.standard, document.disk.as_deref()) {
            Ok(machine) => machine,
            Err(why) => {
                findings.insert(0, Finding::of(&Diagnostic::error(why), &text));
                return (findings, None);
            }
        };
        let error = verdict.problems.iter().find(|problem| problem.is_error());
        let built = Built {
            stem: document.stem().into(),
            text,
            listing: check::typed(&opened.program, opened.listing.as_ref()),
            map: opened.map,
            category: verdict.category.or(verdict.categories.first().copied()),
            error: error.map(|problem| problem.diagnostic.message.clone()),
            machine,
        };
        (findings, Some(built))
    }

    fn options(&self) -> Options {
        Options { category: self.category, ..Options::default() }
    }

    fn verdict(&self, options: &Options) -> Verdict {
        check::file(self.document.file_name(), self.document.text.as_bytes(), options)
    }
}

impl Built {
    /// A machine at READY, to show while there is no program.
    pub fn nothing() -> Self {
        let machine = Machine::new(Model::Plus4);
        let listing = check::typed(&machine.program(), None);
        let (text, map) = (Text::new(""), SourceMap::of_listing(&listing));
        Self { stem: String::new(), text, listing, map, category: None, error: None, machine }
    }
}

pub fn machine_for(
    program: &Program,
    standard: Option<Standard>,
    disk: Option<&str>,
) -> Result<Machine, String> {
    let mut machine = Machine::new(Model::Plus4);
    standard.into_iter().for_each(|standard| machine.choose_standard(standard));
    machine.load(program).map_err(|error| error.to_string())?;
    disk.map(|disk| Setup::insert_disk(&mut machine, disk)).transpose()?;
    Ok(machine)
}

fn findings(verdict: &Verdict, text: &Text) -> Vec<Finding> {
    let mut all: Vec<_> = verdict.problems.iter().map(|it| &it.diagnostic).collect();
    all.sort_by_key(|diagnostic| diagnostic.level != Level::Error);
    let shown = all.into_iter().chain(&verdict.notes).take(MOST_FINDINGS);
    shown.map(|diagnostic| Finding::of(diagnostic, text)).collect()
}

impl Finding {
    fn of(diagnostic: &Diagnostic, text: &Text) -> Self {
        let level = match diagnostic.level {
            Level::Error => "error",
            Level::Warning => "warning",
            Level::Note => "note",
        };
        let Diagnostic { message, help, excerpt, .. } = without_flags(diagnostic.clone());
        Self { level, message, help, place: excerpt.map(|it| text.place(it.line, it.span)) }
    }
}
