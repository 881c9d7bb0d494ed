//! `plus4 list FILE`: print a program as text, or a disk's directory.

use super::output::{print, shown};
use super::source::{self, SourceOptions};
use crate::formats::{disk::Disk, listing, notation};
use crate::host::process::tell;
use crate::token::Keywords;
use crate::tools::check;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// A .p4b source, a listing, a .prg or .p00 file, or a .d64, .d81 or .t64 image
    file: PathBuf,
    /// Print the shortest typing, abbreviated and without needless spaces, as 10Liner entries are written
    #[arg(long)]
    short: bool,
    #[command(flatten)]
    source: SourceOptions,
}

pub fn run(options: Options) -> Result<()> {
    if options.source.program.is_none()
        && !options.short
        && let Some(disk) = source::image(&options.file)?
    {
        if let Some(warning) = disk.warning() {
            tell(&warning.render(&shown(&options.file)));
        }
        return print(&directory(&disk));
    }
    let source = source::open(&options.file, &options.source)?;
    if !options.short {
        return print(&listing::write(&source.program, Keywords::InFull));
    }
    let typed = check::typed(&source.program, source.listing.as_ref());
    let program = check::without_spaces(&typed).unwrap_or_else(|| {
        tell("the spaces stay, since the program relies on the addresses of its own bytes");
        source.program
    });
    let printed = print(&listing::write(&program, Keywords::Abbreviated));
    let lengths = program.lines().map(|line| (listing::shortest_length(&line), line.number));
    if let Some((length, number)) = lengths.max() {
        tell(&format!("the longest is line {number}, with {length} characters"));
    }
    printed
}

/// Names are in listing notation, which is how `--program` takes them.
fn directory(disk: &Disk) -> String {
    let row = |(number, text): (u16, Vec<u8>)| {
        let text = notation::from_petscii(&text);
        format!("{number} {}\n", text.trim_start_matches("{reverse on}").trim_end())
    };
    disk.directory(|_| true).into_iter().map(row).collect()
}
