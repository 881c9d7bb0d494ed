//! A disk as its directory shows it: a title and some named files. Where their sectors lie is the
//! business of [`Image`].

mod image;
mod map;
mod read;
mod relative;
mod write;

pub use image::{Block, Format, Image, SECTOR_SIZE};
pub use read::Damage;

use super::diagnostic::Level;
use super::{Diagnostic, notation};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, LazyLock};

/// A sector holds 256 bytes, of which two link to the next.
pub const BLOCK_SIZE: usize = 254;
pub const MAX_NAME: usize = 16;
/// The most files that a disk or tape image may list. A real disk holds 144 or 296.
pub const MAX_FILES: usize = 512;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Disk {
    pub title: Vec<u8>,
    /// The disk's id, a space and the format's: `AB 2A`.
    pub id: [u8; 5],
    /// In the order of the directory.
    pub files: Vec<File>,
    /// The blocks that are free or belong to a file.
    pub blocks: usize,
    /// How many files the directory can hold.
    pub entries: usize,
    /// Why the directory cannot be read to its end.
    pub damage: Option<String>,
    /// The sectors that all this was read from, if it was.
    pub image: Option<Image>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct File {
    /// In PETSCII.
    pub name: Vec<u8>,
    pub kind: Kind,
    /// Shared, so that a machine is cheap to clone.
    pub bytes: Arc<[u8]>,
    /// The size that the directory gives.
    pub blocks: usize,
    pub closed: bool,
    pub locked: bool,
    /// Zero unless the file is relative.
    pub record_length: u8,
    /// Why the file cannot be read to its end.
    pub damage: Option<Damage>,
}

/// A file's type, numbered as in a directory entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Deleted,
    Sequential,
    Program,
    User,
    Relative,
    Partition,
}

impl Kind {
    pub const ALL: [Self; 6] = {
        use Kind::*;
        [Deleted, Sequential, Program, User, Relative, Partition]
    };

    pub fn label(self) -> &'static str {
        ["DEL", "SEQ", "PRG", "USR", "REL", "CBM"][self as usize]
    }
}

impl File {
    pub fn new(name: &[u8], kind: Kind, bytes: &[u8]) -> Self {
        let name = stored_name(name);
        let blocks = bytes.len().div_ceil(BLOCK_SIZE).max(1);
        let (bytes, closed, locked) = (bytes.into(), true, false);
        Self { name, kind, bytes, blocks, closed, locked, record_length: 0, damage: None }
    }

    /// In a pattern, `?` stands for any one character and `*` for all the rest.
    pub fn matches(&self, pattern: &[u8]) -> bool {
        let mut name = self.name.iter();
        for &wanted in pattern.iter().take(MAX_NAME) {
            match (wanted, name.next()) {
                (b'*', _) => return true,
                (_, Some(&letter)) if wanted == letter || wanted == b'?' => {}
                _ => return false,
            }
        }
        name.next().is_none()
    }

    /// The name in listing notation, with its quotes.
    pub fn quoted_name(&self) -> String {
        format!("\"{}\"", notation::from_petscii(&self.name))
    }
}

impl Default for Disk {
    /// An empty directory, with the room of a disk of 35 tracks.
    fn default() -> Self {
        let (title, id, files) = (b"PLUS4".into(), *b"P4 2A", Vec::new());
        Self { title, id, files, blocks: 664, entries: 144, damage: None, image: None }
    }
}

impl Disk {
    /// A newly formatted disk of 35 tracks. Every machine starts with one, so they share it.
    pub fn blank() -> Self {
        static IMAGE: LazyLock<Image> =
            LazyLock::new(|| Image::blank(Format::D64, &Disk::default()));
        Self { image: Some(IMAGE.clone()), ..Self::default() }
    }

    /// What to tell of a directory that can be read only in part.
    pub fn warning(&self) -> Option<Diagnostic> {
        let message = format!("the disk image is damaged: {}", self.damage.as_ref()?);
        let help = "the files before that place can be read; plus4 never writes to this image";
        Some(Diagnostic::new(Level::Warning, message).help(help))
    }

    pub fn free_blocks(&self) -> usize {
        self.blocks.saturating_sub(self.files.iter().map(|file| file.blocks).sum())
    }

    /// The directory's lines as the drive sends them, each a number and a text.
    pub fn directory(&self, wanted: impl Fn(&File) -> bool) -> Vec<(u16, Vec<u8>)> {
        const REVERSE_ON: u8 = 18;
        let number = |blocks: usize| u16::try_from(blocks).unwrap_or(u16::MAX);
        let title = [&[REVERSE_ON, b'"'], &padded(&self.title, MAX_NAME)[..], b"\" ", &self.id];
        let files = self.files.iter().filter(|file| wanted(file)).map(|file| {
            let indent = 4usize.saturating_sub(file.blocks.to_string().len());
            let text = [
                &b"   "[..indent],
                &padded(&[b"\"", &file.name[..], b"\""].concat(), MAX_NAME + 2),
                if file.closed { b" " } else { b"*" },
                file.kind.label().as_bytes(),
                if file.locked { b"<" } else { b" " },
            ];
            (number(file.blocks), padded(&text.concat(), 27))
        });
        let free = (number(self.free_blocks()), padded(b"BLOCKS FREE.", 25));
        [(0, title.concat())].into_iter().chain(files).chain([free]).collect()
    }
}

/// What a directory keeps of a name: 16 characters at most, and none from a shifted space on.
pub fn stored_name(name: &[u8]) -> Vec<u8> {
    name.iter().copied().take(MAX_NAME).take_while(|&byte| byte != image::SHIFTED_SPACE).collect()
}

fn padded(text: &[u8], width: usize) -> Vec<u8> {
    let mut text = text.to_vec();
    text.resize(width.max(text.len()), b' ');
    text
}
