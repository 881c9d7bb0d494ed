//! Games of different kinds, each with a fault that only a late stage comes to.
//!
//! Each names its fault in its first line. `games/` has more than are listed here, which take longer
//! or are not found reliably, and serve to measure the search by.

use super::{assert_holds, with};

/// With the default settings, except that the search ends at an error in that line.
#[track_caller]
fn assert_found(listing: &str, message: &str) {
    let folder = with(listing, "");
    let line = message.rsplit(' ').next().unwrap();
    let error = folder.json(1, &format!("soak a.bas --until el={line}"))["errors"][0].take();
    assert_eq!(error["message"], message);
    let replay = format!("a.bas --headless --input {}", error["script"].as_str().unwrap());
    assert_holds(&folder.exits(1, &replay), message);
}

macro_rules! games {
    ($($name:ident $message:literal,)*) => {$(
        #[test]
        fn $name() {
            assert_found(include_str!(concat!("games/", stringify!($name), ".bas")), $message);
        }
    )*};
}

games! {
    cannon "?BAD SUBSCRIPT ERROR IN 140",
    crates "?RETURN WITHOUT GOSUB ERROR IN 200",
    crypt "?BAD SUBSCRIPT ERROR IN 130",
    cycles "?ILLEGAL QUANTITY ERROR IN 3",
    daleks "?BAD SUBSCRIPT ERROR IN 170",
    digger "?OUT OF MEMORY ERROR IN 120",
    echo "?BAD SUBSCRIPT ERROR IN 20",
    eggs "?ILLEGAL QUANTITY ERROR IN 200",
    flapper "?ILLEGAL QUANTITY ERROR IN 8",
    gallery "?STRING TOO LONG ERROR IN 10",
    hanoi "?ILLEGAL QUANTITY ERROR IN 50",
    invaders "?OUT OF DATA ERROR IN 20",
    maze "?ILLEGAL QUANTITY ERROR IN 20",
    muncher "?BAD SUBSCRIPT ERROR IN 130",
    painter "?TYPE MISMATCH ERROR IN 14",
    pong "?DIVISION BY ZERO ERROR IN 150",
    road "?ILLEGAL QUANTITY ERROR IN 150",
    slider "?REDIM'D ARRAY ERROR IN 11",
    snake "?STRING TOO LONG ERROR IN 80",
    spells "?TYPE MISMATCH ERROR IN 200",
    stack "?BAD SUBSCRIPT ERROR IN 220",
    sums "?ILLEGAL QUANTITY ERROR IN 60",
    taxi "?DIVISION BY ZERO ERROR IN 9",
    toad "?OUT OF DATA ERROR IN 40",
}

#[test]
#[cfg(feature = "shared-tests")]
fn shared_faults_of_cave_worm() {
    for (name, message) in [
        ("fifth-gem", "?ILLEGAL QUANTITY ERROR IN 8"),
        ("long-life", "?BAD SUBSCRIPT ERROR IN 7"),
        ("second-cave", "?ILLEGAL QUANTITY ERROR IN 3"),
    ] {
        let path = format!("{}/../shared/workshop/bug-{name}.bas", env!("CARGO_MANIFEST_DIR"));
        assert_found(&std::fs::read_to_string(path).unwrap(), message);
    }
}
