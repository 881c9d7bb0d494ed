//! A folder as a page of the overlay, for opening a file.

use std::path::Path;

use anyhow::{Context, Result};

use super::input;
use crate::play::Request;
use crate::play::overlay::{Choice, Item, Page};

pub const PROGRAMS: [&str; 7] = ["bas", "p4b", "prg", "p00", "t64", "d64", "d81"];
pub const STATE: &str = "state";
/// The end of a longer path says most about it.
const LONGEST_TITLE: usize = 30;

pub fn page(folder: &Path) -> Result<Page> {
    let entries = folder.read_dir().with_context(|| format!("cannot read {folder:?}"))?;
    let mut found = Vec::new();
    for entry in entries.flatten() {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        let extension = input::extension(&path);
        let is_file = [&PROGRAMS[..], &[STATE, "txt"]].concat().contains(&extension.as_str())
            && path.is_file();
        if !name.starts_with('.') && (is_file || path.is_dir()) {
            found.push((is_file, if is_file { name } else { name + "/" }, path));
        }
    }
    found.sort_by_cached_key(|(is_file, name, _)| (*is_file, name.to_lowercase()));
    let item =
        |name: &str, path: &Path| Item::new(name, Choice::Request(Request::Open(path.into())));
    let above = match folder.parent() {
        Some(parent) => vec![item("../", parent)],
        // Windows has a root for each drive.
        None => ('A'..='Z')
            .map(|letter| format!("{letter}:\\"))
            .filter(|root| cfg!(windows) && Path::new(root).is_dir())
            .map(|root| item(&root, Path::new(&root)))
            .collect(),
    };
    let items = above.into_iter().chain(found.iter().map(|(_, name, path)| item(name, path)));
    let title: Vec<char> = folder.to_string_lossy().chars().collect();
    let title = String::from_iter(&title[title.len().saturating_sub(LONGEST_TITLE)..]);
    Ok(Page::new(&title, items.collect()))
}
