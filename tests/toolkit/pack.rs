//! `plus4 pack`.

use std::io::{Cursor, Read};

use super::{Folder, assert_holds, with};

/// Extracts an entry into `out/`.
fn unzip(folder: &Folder, name: &str) {
    let mut zip = zip::ZipArchive::new(Cursor::new(folder.read(name))).unwrap();
    let names = ["a.d64", "a.prg", "a.png", "a.html", "listing.txt", "description.txt"];
    assert!(names.iter().all(|name| zip.index_for_name(name).is_some()));
    for at in 0..zip.len() {
        let mut file = zip.by_index(at).unwrap();
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).unwrap();
        folder.write(&format!("out/{}", file.name().unwrap()), bytes);
    }
}

#[test]
fn an_entry_holds_the_program_its_picture_and_its_papers() {
    let folder = with("0 ?\"{clear}hi\":gEkEk$:?k$:gO", "idle type x\nidle stop");
    let members = "a.d64, a.prg, a.png, a.html, listing.txt, description.txt";
    assert_holds(&folder.stdout("pack a.bas --input a.input"), &format!("for PUR-80: {members}"));
    unzip(&folder, "a.zip");
    let listing = folder.stdout("list a.bas");
    assert_eq!(folder.stdout("list out/a.prg"), listing);
    assert_eq!(folder.stdout("list out/a.d64 --program a"), listing);
    folder.stdout("a.bas --headless --input a.input --png a.png");
    assert_eq!(folder.read("out/a.png"), folder.read("a.png"));
    assert_holds(&folder.text("out/listing.txt"), "    22  0 ?\"{clear}hi\":gEkEk$:?k$:gO\n");
    assert_holds(&folder.text("out/description.txt"), "Category:  PUR-80");
}

#[test]
fn a_source_goes_along_as_the_commented_listing() {
    let (folder, source) =
        (Folder::new(), "' Counts.\ncategory pur-120\nscore = score + 1\nprint score\n");
    folder.write("a.p4b", source);
    assert_holds(&folder.stdout("pack a.p4b"), "for PUR-120");
    unzip(&folder, "a.zip");
    assert_eq!(folder.text("out/a.p4b"), source);
    assert_holds(&folder.text("out/description.txt"), "score\n");
    folder.stdout("build a.p4b -o a.html");
    assert!(folder.read("out/a.html") == folder.read("a.html"));
}

#[test]
fn an_earlier_zip_is_replaced_only_by_name() {
    let folder = with("0 end", "");
    folder.stdout("pack a.bas");
    let first = folder.read("a.zip");
    folder.assert_refused("pack a.bas", "-o \"a.zip\"");
    folder.assert_refused("pack a.bas -o a.bas", "end it in .zip");
    folder.stdout("pack a.bas -o a.zip");
    assert_eq!(folder.read("a.zip"), first);
    folder.write("mine.txt", "My game");
    folder.stdout("pack a.bas -o a.zip --description mine.txt");
    unzip(&folder, "a.zip");
    assert_eq!(folder.text("out/description.txt"), "My game");
}

#[test]
fn an_entry_that_is_broken_is_not_packed() {
    let long = format!("0 rem {}", "x".repeat(80));
    for (listing, reason) in [
        (&long[..], "too long"),
        ("0 goto 5", "line 5"),
        ("0 for i=1 to 0 step-1:a=1/i:next", "DIVISION"),
    ] {
        let folder = with(listing, "");
        assert_holds(&folder.exits(1, "pack a.bas --category pur-80"), reason);
        assert!(!folder.path("a.zip").exists());
    }
}

#[test]
fn a_long_script_is_played_to_its_end() {
    let listing = "0 do:get k$:loop until k$=\"x\":color 4,3:do:loop";
    for script in ["frame 31000 type x\nframe 31010 stop", "after 31000 type x\nafter 10 stop"] {
        let folder = with(listing, script);
        folder.stdout("pack a.bas --input a.input");
        unzip(&folder, "a.zip");
        folder.stdout("a.bas --headless --input a.input --seconds 700 --png late.png");
        folder.stdout("a.bas --headless --seconds 1 --png early.png");
        assert_eq!(folder.read("out/a.png"), folder.read("late.png"));
        assert_ne!(folder.read("out/a.png"), folder.read("early.png"));
    }
}
