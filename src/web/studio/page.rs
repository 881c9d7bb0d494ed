//! The studio as one file, with the games, and the player for the pages that it writes.

use serde::Serialize;

use crate::play::games::{self, Game};
use crate::ted::Standard;
use crate::tools::page::{Template, built};

const TITLE: &str = "plus4 studio";
const SOURCES: [(&str, &str); 5] = [
    ("b-breakout", include_str!("../../../programs/b-breakout.p4b")),
    ("breakout", include_str!("../../../programs/breakout.p4b")),
    ("forty-bricks", include_str!("../../../programs/forty-bricks.p4b")),
    ("brick-game", include_str!("../../../programs/brick-game.p4b")),
    ("twelve-walls", include_str!("../../../programs/twelve-walls.p4b")),
];

#[derive(Serialize)]
struct Data<'a> {
    core: &'a str,
    player: Template,
    games: Vec<Example>,
    standard: Option<Standard>,
}

#[derive(Serialize)]
struct Example {
    title: &'static str,
    about: &'static str,
    name: String,
    text: &'static str,
}

pub fn studio_page(standard: Option<Standard>) -> String {
    let source = |&(name, text): &(&str, _)| {
        let &Game { title, about, .. } = games::find(name)?;
        Some(Example { title, about, name: format!("{name}.p4b"), text })
    };
    let listing = games::find("b-breakout").map(|game| Example {
        title: "A listing",
        about: "B-Breakout as its ten lines are typed in",
        name: format!("{}.bas", game.name),
        text: game.listing,
    });
    let (studio, games) =
        (built::studio(), SOURCES.iter().filter_map(source).chain(listing).collect());
    studio.filled(TITLE, &Data { core: &studio.core, player: built::player(), games, standard })
}

pub fn is_studio_page(file: &[u8]) -> bool {
    String::from_utf8_lossy(file).contains(&format!("<title>{TITLE}</title>"))
}
