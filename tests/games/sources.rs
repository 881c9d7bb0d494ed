//! Each larger game is both a `.p4b` source and a `.bas` listing, and the two are the same game.

use std::collections::BTreeSet;

use crate::folder::Folder;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const BY_KEY: &str = "seed 1\nafter 0 type a\n";
const BY_STICK: &str =
    "seed 1\ntext \"to start\" joy1 up\nafter 10 joy1 fire\nafter 10 joy1 none\n";

/// Each game, what starts its autopilot, the line and label of its main loop, and a late pass of it.
const GAMES: [(&str, &str, [&str; 2], u32); 4] = [
    ("breakout", BY_KEY, ["10", "move"], 6000),
    ("forty-bricks", BY_KEY, ["10", "move"], 2000),
    ("brick-game", BY_STICK, ["610", "tick"], 1500),
    ("twelve-walls", BY_STICK, ["3000", "draw_frame"], 9000),
];

fn folder_with(file: &str) -> Folder {
    let folder = Folder::new();
    folder.write(file, std::fs::read(format!("{ROOT}/programs/{file}")).unwrap());
    folder
}

#[test]
fn source_and_listing_show_the_same_screens_and_play_the_same_sounds() {
    for (game, start, places, last) in GAMES {
        let [listing, source] = [("bas", places[0]), ("p4b", places[1])].map(|(ending, place)| {
            let folder = folder_with(&format!("{game}.{ending}"));
            let passes = [1, last / 3, last];
            let shots = passes.map(|pass| format!("line {place} pass {pass} snapshot at-{pass}\n"));
            let script = format!("sounds on\n{start}{}after 0 stop\n", shots.concat());
            folder.write(&format!("{game}.input"), script);
            folder.stdout(&format!("test {game}.{ending} --update"));
            String::from_utf8(folder.read(&format!("{game}.snapshot"))).unwrap()
        });
        assert_eq!(listing, source, "{game}");
    }
}

/// That covers the screens that the autopilot never sees.
#[test]
fn source_and_listing_have_the_same_strings_and_data() {
    for (game, ..) in GAMES {
        let [mut listing, source] = ["bas", "p4b"].map(|ending| {
            let text = std::fs::read_to_string(format!("{ROOT}/programs/{game}.{ending}")).unwrap();
            let is_code = |row: &&str| !row.trim_start().starts_with([';', '\'']);
            let rows = text.lines().filter(is_code).flat_map(|row| row.split("   ' ").next());
            let rows = rows.flat_map(|row| row.split(" rem ").next()?.split(":rem ").next());
            let pieces = rows.flat_map(|row| {
                let data = row.split_once("data ").map(|(_, items)| items);
                row.split('"').skip(1).step_by(2).chain(data).map(String::from)
            });
            pieces.collect::<BTreeSet<_>>()
        });
        // A source has no line numbers to name in an error.
        assert!(listing.remove(" in"));
        assert_eq!(listing, source, "{game}");
    }
}

#[test]
fn every_game_can_be_played_to_its_end() {
    let sources = GAMES.map(|(game, ..)| (game, "p4b"));
    let listings = GAMES.map(|(game, ..)| (game, "bas"));
    for (game, ending) in [("b-breakout", "bas")].into_iter().chain(listings).chain(sources) {
        let folder = folder_with(&format!("{game}.{ending}"));
        folder.write(
            "end",
            std::fs::read(format!("{ROOT}/tests/games/endings/{game}.input")).unwrap(),
        );
        let model = if ["breakout", "forty-bricks"].contains(&game) { "c16" } else { "plus4" };
        // A script whose text never comes fails.
        folder.stdout(&format!(
            "{game}.{ending} --headless --input end --seconds 2000 --model {model}"
        ));
    }
}
