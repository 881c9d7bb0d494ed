//! Where unsaved lines are kept: listings in the user's data folder, written as they change.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};

use super::{atomic, input};
use crate::formats::{Program, listing};
use crate::play::Request;
use crate::play::overlay::{Choice, Item, Page};
use crate::token::Keywords;

const LINES_SHOWN: usize = 9;

#[derive(Default)]
pub struct Drafts {
    /// The file with the lines that are in the machine now.
    current: Option<PathBuf>,
    /// What was last written to it.
    listing: String,
}

/// A folder of plus4's among the user's data, which may not exist yet.
pub fn data_folder(name: &str) -> Result<PathBuf> {
    Ok(dirs::data_dir().context("cannot find your data folder")?.join("plus4").join(name))
}

impl Drafts {
    pub fn current(&self) -> Option<&Path> {
        self.current.as_deref()
    }

    pub fn keep(&mut self, program: Option<&Program>) -> Result<()> {
        let Some(program) = program else { return self.current.take().map_or(Ok(()), discard) };
        let path = self.current.take().map_or_else(fresh_path, Ok)?;
        self.listing = listing::write(program, Keywords::InFull);
        atomic::write(self.current.insert(path), self.listing.as_bytes())
    }

    /// Writes the current file again if it has gone, as it does when another plus4 takes it up.
    pub fn renew(&mut self) -> Result<()> {
        let Some(path) = self.current.take_if(|path| !path.exists()) else { return Ok(()) };
        atomic::write(&path, self.listing.as_bytes())?;
        self.current = Some(path);
        Ok(())
    }

    /// Leaves the current file for the user to come back to.
    pub fn set_aside(&mut self) {
        self.current = None;
    }

    /// Goes on with an earlier draft, under a new name, in case another plus4 still writes to it.
    pub fn adopt(&mut self, path: &Path) -> Result<()> {
        let fresh = fresh_path()?;
        self.listing = text(path)?;
        fs::rename(path, &fresh).with_context(|| format!("cannot move {path:?}"))?;
        self.current = Some(fresh);
        Ok(())
    }

    /// `None` if there is no draft to offer.
    pub fn age_of_newest(&self) -> Option<Duration> {
        self.earlier().first().map(|path| age(path))
    }

    /// The drafts that are not in the machine, newest first.
    fn earlier(&self) -> Vec<PathBuf> {
        let entries = data_folder("unsaved").ok().and_then(|folder| folder.read_dir().ok());
        let paths = entries.into_iter().flatten().flatten().map(|entry| entry.path());
        let is_earlier =
            |path: &PathBuf| input::extension(path) == "bas" && self.current() != Some(path);
        let mut paths: Vec<_> = paths.filter(is_earlier).collect();
        paths.sort_by(|one, other| other.cmp(one));
        paths
    }

    pub fn page(&self) -> Page {
        let item = |path: PathBuf| {
            let text = text(&path).ok()?;
            let lines = || text.lines().filter(|row| !row.starts_with(listing::DIRECTIVE));
            Some(Item {
                label: lines().next()?.into(),
                aside: ago(age(&path)),
                detail: lines().take(LINES_SHOWN).collect::<Vec<_>>().join("\n"),
                choice: Choice::Request(Request::RestoreDraft(path.clone())),
                removal: Some(Request::DiscardDraft(path)),
            })
        };
        Page::new("Unsaved lines", self.earlier().into_iter().filter_map(item).collect())
    }
}

pub fn read(path: &Path) -> Result<Program> {
    Program::from_listing(&text(path)?).with_context(|| format!("cannot read {path:?}"))
}

pub fn discard(path: PathBuf) -> Result<()> {
    // Another plus4 may have taken it.
    let removed = if path.exists() { fs::remove_file(&path) } else { Ok(()) };
    removed.with_context(|| format!("cannot remove {path:?}"))
}

fn text(path: &Path) -> Result<String> {
    Ok(encoding_rs::UTF_8.decode(&input::read(path)?).0.into_owned())
}

/// Named for the time, so that names sort by age.
fn fresh_path() -> Result<PathBuf> {
    let folder = data_folder("unsaved")?;
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {folder:?}"))?;
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    Ok(folder.join(format!("{}-{}.bas", now.as_micros(), std::process::id())))
}

fn age(path: &Path) -> Duration {
    let modified = path.metadata().and_then(|metadata| metadata.modified());
    modified.ok().and_then(|time| time.elapsed().ok()).unwrap_or_default()
}

fn ago(age: Duration) -> String {
    match age.as_secs() / 60 {
        0 => "just now".into(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
