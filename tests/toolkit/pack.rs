//! `plus4 pack`.

use std::io::{Cursor, Read};

use super::{Folder, assert_holds, with};

/// Extracts an entry into `out/`.
fn unzip(folder: &Folder, name: &str) {
    let mut zip = zip::ZipArchive::new(Cursor::new(folder.read(name))).unwrap();
    let names = ["a.d64", "a.prg", "a.png", "listing.txt", "description.txt"];
    assert_eq!(zip.len(), names.len());
    for name in names {
        let mut bytes = Vec::new();
        zip.by_name(name).unwrap().read_to_end(&mut bytes).unwrap();
        folder.write(&format!("out/{name}"), bytes);
    }
}

#[test]
fn an_entry_holds_the_program_its_picture_and_its_papers() {
    let folder = with("0 ?\"{clear}hi\":gEkEk$:?k$:gO", "idle type x\nidle stop");
    assert_holds(&folder.stdout("pack a.bas --input a.input"), "for PUR-80");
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
    for (listing, reason) in
        [(&long[..], "too long"), ("0 goto 5", "line 5"), ("0 a=1/0", "DIVISION")]
    {
        let folder = with(listing, "");
        assert_holds(&folder.exits(1, "pack a.bas --category pur-80"), reason);
        assert!(!folder.path("a.zip").exists());
    }
}
