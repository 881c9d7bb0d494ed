//! Disk and tape images: whole ones are read and written, and broken ones refused.

use super::{Folder, prg};

/// Where a `.d64` has track 18, sector 1, and track 17, sector 0.
const DIRECTORY: usize = 358 * 256;
const FIRST_FILE: usize = 336 * 256;

/// A program of 80 blocks, which spans several tracks.
fn long_listing() -> String {
    (0..200).map(|line| format!("{line} rem{}\n", format!("{line:3}!").repeat(24))).collect()
}

fn with_two_programs(image: &str) -> Folder {
    let folder = Folder::new();
    folder.write("one.bas", "10 print1\n");
    folder.write("two.bas", long_listing());
    folder.stdout(&format!("build one.bas -o {image}"));
    folder.stdout(&format!("build two.bas -o {image}"));
    folder
}

#[test]
fn building_onto_an_image_keeps_its_other_files() {
    let folder = with_two_programs("a.d64");
    folder.stdout("build one.bas -o a.d64");
    insta::assert_snapshot!(folder.stdout("list a.d64"), @r#"
    0 "one             " p4 2a
    1    "one"              prg
    81   "two"              prg
    582 blocks free.
    "#);
    assert_eq!(folder.stdout("list a.d64 --program T*"), long_listing());
    folder.stdout("build a.d64 -o first.prg");
    assert_eq!(folder.read("first.prg"), prg("10 print1"));
    folder.assert_refused("list a.d64 --program three", "no program called \"three\"");
    folder.assert_refused("build one.bas -o two.bas", ".prg, .d64, .d81 or .html");
}

#[test]
fn a_name_that_was_cut_short_does_not_replace_another_program() {
    let folder = Folder::new();
    folder.write("space-invaders-level1.bas", "10 print1\n");
    folder.write("space-invaders-level2.bas", "10 print2\n");
    folder.stdout("build space-invaders-level1.bas -o a.d64");
    folder.assert_refused("build space-invaders-level2.bas -o a.d64", "give --name");
    let outcome = folder.plus4("build space-invaders-level2.bas -o a.d64 --name space-invaders-l");
    assert!(outcome.stderr.starts_with("replaced"), "{}", outcome.stderr);
    assert_eq!(folder.stdout("list a.d64 --program *"), "10 print2\n");
}

#[test]
fn a_locked_file_is_not_replaced() {
    let folder = with_two_programs("a.d64");
    let mut image = folder.read("a.d64");
    // The type of the first entry, in track 18, sector 1.
    image[0x16602] |= 0x40;
    folder.write("a.d64", image);
    folder.assert_refused("build one.bas -o a.d64", "is locked");
}

#[cfg(unix)]
#[test]
fn an_image_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let folder = with_two_programs("a.d64");
    let allow =
        |mode| std::fs::set_permissions(folder.path("a.d64"), PermissionsExt::from_mode(mode));
    allow(0o600).unwrap();
    folder.stdout("build one.bas -o a.d64");
    assert_eq!(folder.path("a.d64").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    allow(0o444).unwrap();
    folder.assert_refused("build one.bas -o a.d64", "read-only");
}

#[test]
fn wrapped_programs_are_unwrapped() {
    let (folder, program) = (Folder::new(), prg("10 end"));
    folder.write("a.P00", [&b"C64File\0A"[..], &[0; 17], &program].concat());
    assert_eq!(folder.stdout("list a.P00"), "10 end\n");
    // The end address is the wrong one that a common tool writes.
    let entry = b"\x01\x82\x01\x10\xc6\xc3\0\0\x60\0\0\0\0\0\0\0GAME            ";
    folder.write("a.t64", [&b"C64S tape"[..], &[0; 55], entry, &program[2..]].concat());
    assert_eq!(folder.stdout("list a.t64 --program game"), "10 end\n");
}

#[test]
fn a_truncated_file_is_refused() {
    let folder = with_two_programs("a.d64");
    for (name, bytes) in [
        ("b.d64", &folder.read("a.d64")[..100_000]),
        ("b.prg", &prg("10 print1")[..7]),
        ("b.p00", b"C64File\0"),
        ("b.t64", &[&b"C64S"[..], &[9; 70]].concat()),
    ] {
        folder.write(name, bytes);
        folder.assert_refused(&format!("list {name}"), "truncated");
    }
}

#[test]
fn a_broken_chain_is_refused_and_spoils_no_other_file() {
    let folder = with_two_programs("a.d64");
    let relink = |at: usize, link: [u8; 2]| {
        let mut image = folder.read("a.d64");
        image[at..at + 2].copy_from_slice(&link);
        folder.write("b.d64", image);
    };
    relink(FIRST_FILE, [18, 1]);
    folder.assert_refused("b.d64 --headless", "runs into the directory");
    relink(FIRST_FILE, [17, 0]);
    folder.assert_refused("b.d64 --headless", "loops back to track 17, sector 0");
    relink(FIRST_FILE, [36, 0]);
    folder.assert_refused("b.d64 --headless", "leads off the disk");
    assert_eq!(folder.stdout("list b.d64 --program two"), long_listing());
}

#[test]
fn a_damaged_directory_gives_its_files_and_is_never_written_to() {
    let folder = with_two_programs("a.d64");
    let program = "2 dsave\"x\":printds;:scratch\"*\":printds;:header\"x\",d0:printds;\n\
        3 open2,8,2,\"#\":open1,8,15,\"u2 2 0 1 0\":printds:directory";
    folder.write("harm.bas", program);
    for (link, damage) in [
        ([18, 1], "loops back to track 18, sector 1"),
        ([18, 0], "runs into the disk's own map"),
        ([36, 0], "leads off the disk"),
    ] {
        let mut image = folder.read("a.d64");
        image[DIRECTORY..][..2].copy_from_slice(&link);
        folder.write("b.d64", &image);
        assert_eq!(folder.stdout("list b.d64 --program two"), long_listing());
        let outcome = folder.plus4("harm.bas --headless --disk b.d64");
        assert!(outcome.stderr.contains(damage), "{}", outcome.stderr);
        assert!(outcome.stdout.contains(" 26  26  26  26") && outcome.stdout.contains("\"TWO\""));
        folder.assert_refused("build one.bas -o b.d64", damage);
        assert!(folder.read("b.d64") == image);
    }
}

#[test]
fn a_tape_image_s_data_files_are_not_programs() {
    let (folder, program) = (Folder::new(), prg("1 open2,8,2,\"data,s\":input#2,a$:printa$st"));
    let mut header = [&b"C64S tape"[..], &[0; 55]].concat();
    header[34] = 2;
    let data = b"\x01\x81\0\0\x05\0\0\0\x80\0\0\0\0\0\0\0DATA            ";
    let game = b"\x01\x82\x01\x10\xc6\xc3\0\0\x85\0\0\0\0\0\0\0GAME            ";
    folder.write("a.t64", [&header[..], data, game, b"HIGH\r", &program[2..]].concat());
    assert!(folder.stdout("a.t64 --headless").contains("HIGH 64"));
}

#[cfg(feature = "system-tests")]
mod with_other_tools {
    use super::*;

    #[test]
    fn cbmconvert_reads_our_images() {
        for image in ["a.d64", "a.d81"] {
            let folder = with_two_programs(image);
            let outcome = folder.run("cbmconvert", &format!("-N -d {image}"));
            assert_eq!((outcome.code, &outcome.stderr[..]), (Some(0), ""));
            assert_eq!(folder.read("one.prg"), prg("10 print1"));
            assert_eq!(folder.read("two.prg"), prg(&long_listing()));
        }
    }

    /// With -V, cc1541 changes an image only if its map agrees with its files.
    #[test]
    fn cc1541_finds_our_map_valid_and_we_read_what_it_adds() {
        let folder = with_two_programs("a.d64");
        folder.write("three", prg(&long_listing()));
        assert_eq!(folder.run("cc1541", "-q -V -w three a.d64").code, Some(0));
        for name in ["two", "three"] {
            assert_eq!(folder.stdout(&format!("list a.d64 --program {name}")), long_listing());
        }
    }

    #[test]
    fn cbmconvert_reads_our_relative_files() {
        let folder = Folder::new();
        folder
            .write("write.bas", "1 open2,8,2,\"r,l,\"+chr$(254):fori=1to130:print#2,i:next:close2");
        folder.stdout("write.bas --headless --disk a.d64");
        let outcome = folder.run("cbmconvert", "-P -d a.d64");
        assert_eq!((outcome.code, &outcome.stderr[..]), (Some(0), ""));
        folder.stdout("write.bas --headless --disk folder");
        assert!(folder.read("r.r00")[25..] == folder.read("folder/r.r00")[25..]);
    }

    #[test]
    fn we_read_their_files() {
        let folder = Folder::new();
        folder.write("game.prg", prg(&long_listing()));
        for (tool, arguments, file) in [
            ("cc1541", "-q -f game -w game.prg a.d64", "a.d64 --program game"),
            ("cc1541", "-q -f game -w game.prg a.d81", "a.d81 --program game"),
            ("cbmconvert", "-n -D4 b.d64 game.prg", "b.d64 --program game"),
            ("cbmconvert", "-n -P game.prg", "game.p00"),
        ] {
            assert_eq!(folder.run(tool, arguments).code, Some(0));
            assert_eq!(folder.stdout(&format!("list {file}")), long_listing());
        }
    }
}
