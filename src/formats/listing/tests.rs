//! The dialects' oddities, each with the bytes that its tool would store.

use super::{Listing, Options};
use crate::formats::Program;

/// The lines' bodies, which must be read with nothing to remark on unless `may_guess`.
#[track_caller]
fn bodies(text: &str, may_guess: bool) -> Vec<Vec<u8>> {
    let listing = Listing::read(text, Options::default()).unwrap();
    assert_eq!(!listing.notes.is_empty(), may_guess, "{:?}", listing.notes);
    listing.lines.into_iter().map(|line| line.body).collect()
}

#[test]
fn capital_keywords_can_be_mixed_with_abbreviations() {
    let read = bodies("10 PRINT\"XY\":GOTO20\n20 ?\"Xy\":gO40:pO1,2\n30 FOR i=aTO9:goSub10", true);
    assert_eq!(read[1], b"\x99\"XY\":\x8940:\x971,2");
    assert_eq!(read[2], b"\x81 I\xb2A\xa49:\x8d10");
}

#[test]
fn cbm_prg_studio_has_capital_keywords_and_shifted_capitals_in_strings() {
    assert_eq!(bodies("!- a game\n10 PRINT\"Hi\":gO10", false), [b"\x99\"\xc8I\":\x8910"]);
    assert_eq!(bodies("!- a game\n10 PRINT\"QQ\"", false), [b"\x99\"\xd1\xd1\""]);
}

#[test]
fn a_petcat_dump_keeps_what_was_in_memory() {
    let dump = ";a.prg ==1001==\n   10 print\"{SHIFT-^}~a\rb  \n   20 rem x \n\n";
    assert_eq!(bodies(dump, false), [&b"\x99\"\xde\xffA\rB  "[..], b"\x8f X "]);
}

#[test]
fn a_raw_return_in_a_string_is_kept_unless_returns_end_the_rows() {
    assert_eq!(bodies("10 print\"a\rb\"\n", false), [b"\x99\"A\rB\""]);
    assert_eq!(bodies("10 print\"a\r20 end\r", false), [&b"\x99\"A"[..], b"\x80"]);
}

#[test]
fn spaces_that_end_a_typed_row_are_dropped_with_a_note_if_that_matters() {
    assert_eq!(bodies("10 end  \n", false), [b"\x80"]);
    assert_eq!(bodies("10 print\"a  \n", true), [b"\x99\"A"]);
}

#[test]
fn too_many_repeats_name_the_limit() {
    for repeat in ["{1001 space}", "{down*1001}", "{99999999999999999999999 up}", "{clr,2000 up}"] {
        let error = Program::from_listing(&format!("1 ?\"{repeat}")).unwrap_err();
        assert!(error.to_string().contains("the limit is 1000"), "{error}");
    }
}

#[test]
fn what_is_not_basic_is_called_by_its_name() {
    let refusal = |file: &[u8]| Program::from_prg(file).unwrap_err().to_string();
    assert!(refusal(b"C16-TAPE-RAW\x02\x02\0\0\x04\0\0\0abcd").contains(".tap file"));
    assert!(
        refusal(b"\x00\x30\xa9\x01\x8d\x00\x0c\x60")
            .contains("machine code or data that loads at $3000")
    );
    assert!(refusal(b"\x01\x10\x78\xa9\x01\x8d\x19\xff\x4c\x01\x10").contains("machine code"));
    assert!(refusal(b"\x01\x10\x0b\x10\x0a\x00\x99\"A").contains("cut short"));
}
