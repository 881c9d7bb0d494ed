//! What plus4 has to say to the player while the program has the screen.

use std::time::{Duration, Instant};

const READING_TIME: Duration = Duration::from_secs(4);
const MOST_FLASHED: usize = 2;

#[derive(Default)]
pub struct Notices {
    /// Why the program is not running as it should.
    pinned: Option<String>,
    flashed: Vec<(String, Instant)>,
}

impl Notices {
    /// Shows a message for a few seconds.
    pub fn flash(&mut self, message: &str) {
        self.flashed.push((message.into(), Instant::now()));
        if self.flashed.len() > MOST_FLASHED {
            self.flashed.remove(0);
        }
    }

    /// Shows a message until the next restart.
    pub fn pin(&mut self, message: String) {
        self.pinned = Some(message);
    }

    /// Everything on show, followed by `modes`.
    pub fn text<'a>(&'a self, modes: impl Iterator<Item = &'a str>) -> String {
        let fresh = self.flashed.iter().filter(|(_, since)| since.elapsed() < READING_TIME);
        let messages = self.pinned.iter().chain(fresh.map(|(message, _)| message));
        messages.map(String::as_str).chain(modes).collect::<Vec<_>>().join("\n")
    }
}
