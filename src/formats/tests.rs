//! Properties of the readers and writers, on seeded random input. `PROPTEST_CASES` runs more.

use super::disk::{Disk, File, Format, Image, Kind};
use super::listing::{self, Options};
use super::{Listing, Program, archive};
use crate::token::{self, Keywords};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use proptest::{collection::vec, sample::select};

/// Pieces of listings, right and wrong.
#[rustfmt::skip]
const SCRAPS: &[&str] = &[
    "\n10 ", "\n20", "\r", "\n", " ", "\"", ":", "rem", "data", "fO", "PRINT", "to", "t", "o", "?",
    "{", "}", "*3", "{down}", "{pink}", "{blu}", "{0}", "{byte 34}", "{255}", "π", "é", "\\", "~",
    "\u{ee92}", "\u{feff}", "\0", "\x1b", "\n;plus4: verbatim", "\n;plus4: end 00 00 07", "\n#lower",
    "\nstart tok64 x", "\n;x ==1001==",
];

/// Any bytes, with many of those that change how the rest is read.
fn body() -> impl Strategy<Value = Vec<u8>> {
    let special = select([&b"\": TOFRNDGE1"[..], &[token::REM, token::DATA]].concat());
    vec(prop_oneof![1..=255u8, special], 0..40)
}

fn program() -> impl Strategy<Value = Program> {
    let tail = prop_oneof![Just(Vec::new()), vec(any::<u8>(), 0..60)];
    (vec((any::<u16>(), body()), 0..5), tail).prop_map(|(lines, tail)| {
        let lines = lines.iter().map(|(number, body)| (*number, &body[..])).collect();
        Program::link(lines, &[&[0, 0], &tail[..]].concat()).unwrap()
    })
}

fn format() -> impl Strategy<Value = Format> {
    select(vec![Format::D64, Format::D81])
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_program_lists_and_builds_back_to_the_same_bytes(program in program()) {
        for keywords in [Keywords::InFull, Keywords::Abbreviated] {
            let text = listing::write(&program, keywords);
            prop_assert_eq!(Program::from_listing(&text), Ok(program.clone()), "{}", text);
        }
        prop_assert_eq!(Program::from_prg(&program.to_prg()), Ok(program));
    }

    #[test]
    fn the_shortest_typing_crunches_to_the_same_tokens(typed in "[A-Z0-9=+:\"?( ]{0,40}") {
        let body = token::crunch(typed.as_bytes());
        let spelled: Option<Vec<_>> = token::spell(&body, Keywords::Abbreviated).into_iter().collect();
        let short = spelled.unwrap().concat();
        prop_assert!(short.len() <= typed.len());
        prop_assert_eq!(token::crunch(&short), body);
    }

    #[test]
    fn any_text_is_read_or_refused_in_plain_words(scraps in vec(select(SCRAPS), 0..30)) {
        let messages = match Listing::read(&format!("1 {}", scraps.concat()), Options::default()) {
            Ok(listing) => listing.notes,
            Err(error) => vec![*error.0],
        };
        for message in messages {
            prop_assert!(message.render("x").chars().all(|c| c == '\n' || !c.is_control()));
        }
    }

    #[test]
    fn an_image_holds_what_was_last_written(
        format in format(),
        steps in vec((b'A'..b'P', prop::option::weighted(0.8, vec(any::<u8>(), 1..800))), 0..30),
    ) {
        let mut image = Image::blank(format, &Disk::default());
        let (blocks, mut expected) = (image.disk()?.blocks, Vec::<File>::new());
        for (name, bytes) in steps {
            expected.retain(|file| file.name != [name]);
            match bytes.map(|bytes| File::new(&[name], Kind::Sequential, &bytes)) {
                Some(file) => image.write(&file).map(|()| expected.push(file))?,
                None => image.remove(&[name])?,
            }
        }
        let mut disk = Image::new(image.bytes().into())?.disk()?;
        disk.files.sort_by_key(|file| file.name.clone());
        expected.sort_by_key(|file| file.name.clone());
        prop_assert_eq!((disk.files, disk.blocks), (expected, blocks));
    }

    #[test]
    fn writing_to_a_damaged_image_harms_no_readable_file(
        edits in vec((0..512usize, prop_oneof![0..40u8, any::<u8>()]), 0..40),
    ) {
        const DIRECTORY_TRACK: usize = 357 * 256;
        let mut image = Image::blank(Format::D64, &Disk::default());
        for name in b'A'..b'H' {
            image.write(&File::new(&[name], Kind::Program, &[name; 600]))?;
        }
        let mut bytes = image.bytes().to_vec();
        edits.into_iter().for_each(|(at, byte)| bytes[DIRECTORY_TRACK + at] = byte);
        let (mut image, new) = (Image::new(bytes)?, File::new(b"NEW", Kind::User, &[7; 900]));
        if let Ok(before) = image.disk() && image.write(&new).is_ok() {
            let after = image.disk()?.files;
            let mut sound = before.files.iter().filter(|file| file.damage.is_none()).chain([&new]);
            prop_assert!(sound.all(|file| after.contains(file)));
        }
    }

    #[test]
    fn a_tape_image_gives_no_more_than_it_holds(table in vec(prop_oneof![0..3u8, any::<u8>()], 96..300)) {
        let mut bytes = [&b"C64"[..], &[0; 61], &table].concat();
        bytes[34] = 3;
        let files = archive::read_t64(&bytes)?.files;
        prop_assert!(files.iter().all(|file| file.bytes.len() <= bytes.len() + 2));
    }
}
