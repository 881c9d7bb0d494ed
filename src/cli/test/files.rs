//! Which programs are tested, and which script and snapshot belong to each.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use crate::cli::headless::read_script;
use crate::cli::source::{self, SourceOptions};
use crate::host::input::extension;
use crate::tools::script::{Action, Event, Trigger};

#[derive(Clone)]
pub struct Test {
    pub program: PathBuf,
    /// Neither need exist.
    pub script: PathBuf,
    pub snapshot: PathBuf,
}

pub fn find(paths: &[PathBuf], options: &SourceOptions) -> Result<Vec<Test>> {
    // Each program, and whether it was asked for by name.
    let mut programs = BTreeMap::new();
    for path in paths {
        ensure!(path.exists(), "there is no {path:?}; name a program, or a folder of them");
        if path.is_dir() {
            search(path)?.into_iter().for_each(|found| _ = programs.entry(found).or_insert(false));
        } else {
            programs.insert(path.clone(), true);
        }
    }
    let test = |(program, is_named): (PathBuf, bool)| {
        let [script, snapshot] = ["input", "snapshot"].map(|ending| program.with_extension(ending));
        let [source, listing] = ["p4b", "bas"].map(|ending| program.with_extension(ending));
        let usual = Test { program, script, snapshot };
        match extension(&usual.program).as_str() {
            "p4b" => Some(for_source(usual, &listing, options)),
            "bas" if !is_named && source.is_file() => {
                let theirs =
                    for_source(Test { program: source, ..usual.clone() }, &listing, options);
                (theirs.snapshot != usual.snapshot).then_some(usual)
            }
            _ => Some(usual),
        }
    };
    Ok(programs.into_iter().filter_map(test).collect())
}

fn search(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_hidden = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".");
    let (entries, mut programs) = (WalkDir::new(folder).into_iter(), Vec::new());
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.file_name())) {
        let file = entry.with_context(|| format!("cannot search {folder:?}"))?.into_path();
        if ["bas", "p4b"].contains(&extension(&file).as_str()) && file.is_file() {
            programs.push(file);
        }
    }
    let help = "and no .p4b; name a folder with some";
    ensure!(!programs.is_empty(), "there is no .bas file in {folder:?}, {help}");
    Ok(programs)
}

/// A source has `NAME.p4b.input` and `NAME.p4b.snapshot` if they exist, or if `NAME.input` and
/// `NAME.snapshot` belong to a listing beside it. They do unless that listing was made from the
/// source: it is the same program, or the script is in terms that only the source has.
fn for_source(usual: Test, listing: &Path, options: &SourceOptions) -> Test {
    let [script, snapshot] = ["input", "snapshot"].map(|it| usual.program.with_added_extension(it));
    let read = |path: &Path| {
        let source = source::read(path, options).ok()?;
        let events = usual.script.exists().then(|| read_script(&usual.script, &source.map).ok());
        Some((source.program, events.unwrap_or(Some(Vec::new()))))
    };
    let has_own_files = script.exists() || snapshot.exists();
    let (shares_script, shares_snapshot) = match listing.is_file().then(|| read(listing)) {
        None => (true, !snapshot.exists()),
        Some(None) => (false, false),
        Some(Some((_, None))) => {
            let is_sources = read(&usual.program).is_some_and(|(_, events)| events.is_some());
            (is_sources, is_sources && !has_own_files)
        }
        Some(Some((listed, Some(events)))) => {
            let names_lines = events.iter().any(names_line);
            let is_same = read(&usual.program).is_some_and(|(crunched, _)| crunched == listed);
            (!names_lines, !names_lines && is_same && !has_own_files)
        }
    };
    Test {
        script: if shares_script && !script.exists() { usual.script } else { script },
        snapshot: if shares_snapshot { usual.snapshot } else { snapshot },
        program: usual.program,
    }
}

/// To a source, the number would be that of a row.
fn names_line(event: &Event) -> bool {
    matches!(event.trigger, Trigger::Line { .. }) || matches!(event.action, Action::Pace(Some(_)))
}

/// `--junit game.bas`, with the report's name forgotten, must not cost the user a program.
pub fn protect(output: &Path, tests: &[Test]) -> Result<()> {
    let mut inputs = tests.iter().flat_map(|test| [&test.program, &test.script, &test.snapshot]);
    let is_input = inputs.any(|input| same_file::is_same_file(input, output).unwrap_or(false))
        || ["bas", "p4b", "prg", "input", "snapshot"].contains(&extension(output).as_str());
    ensure!(!is_input, "{output:?} is a test's own file; write the XML to another");
    Ok(())
}

/// Pictures lie in `folder` as their programs lie in theirs, and never outside it.
pub fn picture(folder: &Path, program: &Path, snapshot: &str) -> PathBuf {
    let inner = program.components().filter(|part| matches!(part, Component::Normal(_)));
    folder.join(inner.collect::<PathBuf>()).with_added_extension(format!("{snapshot}.png"))
}
