//! `plus4 list FILE`: print a program as text, or a disk's directory.

use super::output::print;
use super::source::{self, SourceOptions};
use crate::formats::listing::{Case, ColourNames};
use crate::formats::{disk::Disk, listing, notation};
use crate::host::process::tell;
use crate::token::Keywords;
use anyhow::Result;
use clap::builder::PossibleValue;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// A listing, .prg or .p00 file, or a .d64, .d81 or .t64 image
    file: PathBuf,
    /// Print the shortest typing of the same tokens, as 10Liner entries are written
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
        return print(&directory(&disk));
    }
    let program = source::open(&options.file, &options.source)?.program;
    if !options.short {
        return print(&listing::write(&program, Keywords::InFull));
    }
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

impl clap::ValueEnum for Case {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Shifted, Self::Ignored, Self::Strings]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self {
            Self::Shifted => (
                "shifted",
                "A shifted letter, as in petcat: a graphic, or the end of an abbreviation",
            ),
            Self::Ignored => {
                ("ignored", "The same as a small letter, as in LIST output and magazines")
            }
            Self::Strings => (
                "strings",
                "A shifted letter inside quotes, and the same as a small one elsewhere, as in tok64",
            ),
        };
        Some(PossibleValue::new(name).help(help))
    }
}

impl clap::ValueEnum for ColourNames {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Plus4, Self::C64]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self {
            Self::Plus4 => ("plus4", "As `petcat -w3` writes them: 151, 153, 155 and 154"),
            Self::C64 => ("c64", "As tools for the C64 have them: 150, 154, 153 and 31"),
        };
        Some(PossibleValue::new(name).help(help))
    }
}
