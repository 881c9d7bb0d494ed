//! Each way of writing a listing gives the same bytes, or a message that says why not.

use super::{Folder, prg};

const CLEAN: &str = "10 print\"{clear}{down}{down}hi {pound}\";{pi}^2\n20 goto10\n";
const BYTES: &[u8] =
    b"\x01\x10\x14\x10\x0a\x00\x99\"\x93\x11\x11HI \\\";\xff\xae2\x00\x1c\x10\x14\x00\x8910\x00\x00\x00";

fn built(file: impl AsRef<[u8]>, options: &str) -> Vec<u8> {
    let folder = Folder::new();
    folder.write("a.bas", file);
    folder.stdout(format!("build a.bas -o a.prg {options}").trim_end());
    folder.read("a.prg")
}

#[test]
fn every_dialect_gives_the_same_bytes() {
    for listing in [
        CLEAN,
        ";a ==1001==\n   10 print\"{clr}{2 down}hi \\\";~^2\n   20 goto10",
        "!- studio\r\n10 ?\"{147}{down*2}hi {pound}\";{pi}^2\r\n20 gO10",
        "10 PRINT\"{CLR}{2DOWN}HI £\";π↑2\r20 GOTO10\r\x1a",
        "start tok64 a\n10 PRINT\"{clear}{down*2}\\\n  hi {pound}\";{pi}^2\n20 GOTO10\nstop tok64",
        "#RetroDevStudio.MetaData.BASIC:4097,BASIC V3.5,uppercase\n\
         10 PRINT\"\u{eed3}\u{ee91}\u{ee91}HI £\";{PI}\u{ee1e}2\n20 GOTO10",
        "\u{feff}My game\n\n20 stop\n10\u{a0}print“{$93}{17}{17}hi\u{a0}£”;π^2\n\t20\tgoto10\n",
    ] {
        assert_eq!(built(listing, ""), BYTES, "{listing}");
    }
}

#[test]
fn other_encodings_are_read_by_their_mark_or_their_name() {
    let utf16 = "\u{feff}".encode_utf16().chain(CLEAN.encode_utf16());
    assert_eq!(built(utf16.flat_map(u16::to_be_bytes).collect::<Vec<_>>(), ""), BYTES);
    let latin = b"10 print\"{clr}{down*2}hi \xa3\";~^2\n20 goto10";
    assert_eq!(built(latin, "--encoding windows-1252"), BYTES);
    let petscii = b"10 ?\"\x93\x11\x11HI \\\";\xff^2\r20 G\xcf10\r";
    assert_eq!(built(petscii, "--encoding petscii"), BYTES);
}

#[test]
fn options_settle_what_a_listing_leaves_open() {
    assert_eq!(built("1 print\"A\"", ""), prg("1 print\"{193}\""));
    assert_eq!(built("1 print\"A\"", "--case ignored"), prg("1 print\"{65}\""));
    assert_eq!(built("1 print\"{pink}\"", "--colour-names c64"), prg("1 print\"{150}\""));
    assert_eq!(built("1 print\"{pink}{gray}\"", ""), prg("1 print\"{150}{152}\""));
    let folder = Folder::new();
    folder.write("a.bas", "1 print\"{pink}\"");
    assert!(folder.plus4("list a.bas").stderr.contains("--colour-names"));
}

#[test]
fn a_mistake_is_shown_with_its_place_and_its_fix() {
    let folder = Folder::new();
    folder.write("a.bas", "10 end\n20 print\"{dwon}\"");
    insta::assert_snapshot!(folder.plus4("list a.bas").stderr, @r#"
    plus4: error: unknown macro {dwon}
     --> a.bas:2:10
      |
    2 | 20 print"{dwon}"
      |          ^^^^^^
      |
      = help: did you mean {down}?
    "#);
}

#[test]
fn what_cannot_be_read_is_refused() {
    let too_big: String = (0..700).map(|line| format!("{line} rem{{a*99}}\n")).collect();
    let folder = Folder::new();
    for (file, reason) in [
        (&b"10 end\nprint 1\n20 end"[..], "no line number"),
        (b"10 print\"\xa3\"", "--encoding"),
        (b"64000 end", "63999"),
        (b"", "no numbered BASIC line"),
        (too_big.as_bytes(), "too big for memory"),
        (&vec![b' '; 5 << 20], "over 4 MiB"),
    ] {
        folder.write("a.bas", file);
        folder.assert_refused("list a.bas", reason);
    }
}

#[test]
fn list_prints_in_full_or_as_short_as_can_be() {
    let folder = Folder::new();
    folder.write("a.prg", prg("10 fori=1to9:poke1,i:print\"{down*3}\"tab(2):next:gosub10"));
    let full = "10 fori=1to9:poke1,i:print\"{down*3}\"tab(2):next:gosub10\n";
    assert_eq!(folder.stdout("list a.prg"), full);
    let short = folder.plus4("list --short a.prg");
    assert_eq!(short.stdout, "10fOi=1to9:pO1,i:?\"{down*3}\"tA2):nE:goS10\n");
    assert_eq!(short.stderr, "the longest is line 10, with 36 characters\n");
}

#[test]
fn a_program_file_is_moved_and_keeps_the_bytes_after_it() {
    let folder = Folder::new();
    folder.write("a.prg", b"\x01\x40\x07\x40\x0a\x00\x80\x00\x00\x00\xa9\x60");
    folder.write("a.bas", folder.stdout("list a.prg"));
    folder.stdout("build a.bas -o b.prg");
    assert_eq!(folder.read("b.prg"), b"\x01\x10\x07\x10\x0a\x00\x80\x00\x00\x00\xa9\x60");
}

#[test]
fn a_row_that_only_looks_numbered_gets_a_warning() {
    let folder = Folder::new();
    for (row, warns) in [("3d maze", true), ("12,13", true), ("1 0 end", true), ("1 a(1)=2", false)]
    {
        folder.write("a.bas", format!("{row}\n20 end"));
        assert_eq!(folder.plus4("list a.bas").stderr.contains("no statement"), warns, "{row}");
    }
}
