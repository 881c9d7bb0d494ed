//! Playing through the binary: in a pseudo-terminal, in a window under Xvfb, and through a sound
//! server. Tests wait for what they expect to see, so a busy machine only makes them slower.

mod film;
#[path = "../support/folder.rs"]
mod folder;
#[cfg(unix)]
mod keeping;
#[cfg(unix)]
mod looks;
#[cfg(feature = "system-tests")]
mod system_sound;
#[cfg(feature = "system-tests")]
mod system_window;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod tty;

use folder::Folder;
#[cfg(unix)]
use folder::PLUS4;

/// Voice 1 at 110,840.5 / (1023 - 770) hertz, for ten minutes.
const TONE: (&str, f64) = ("1 vol 8:sound 1,770,36000", 438.105);

impl Folder {
    /// One that holds `game.bas`.
    fn with(listing: &str) -> Self {
        let folder = Self::new();
        folder.write("game.bas", listing);
        folder
    }

    /// Checks that `game.input` brings a headless run to the RAM in `played.ram`, and gives the
    /// screen that the run prints.
    #[cfg(unix)]
    fn replay(&self) -> String {
        let screen = self.stdout("game.bas --headless --input game.input --ram replayed.ram");
        assert!(self.read("played.ram") == self.read("replayed.ram"), "the replay went astray");
        screen
    }
}

#[cfg(unix)]
#[track_caller]
fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = std::time::Instant::now();
    while !is_so() {
        assert!(start.elapsed().as_secs() < 60, "waited in vain for {what}");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
}

#[cfg(unix)]
fn colour(ted: u8) -> vt100::Color {
    let [red, green, blue] = plus4::Picture::rgb(ted);
    vt100::Color::Rgb(red, green, blue)
}

/// The pitch of a tone sampled at 48 kHz. Cycles far from the median are gaps, and are left out.
fn pitch(samples: &[f32]) -> f64 {
    let rises = (1..samples.len()).filter(|&at| samples[at - 1] < 0.0 && samples[at] >= 0.0);
    let rises: Vec<usize> = rises.collect();
    let mut cycles: Vec<usize> = rises.windows(2).map(|pair| pair[1] - pair[0]).collect();
    cycles.sort_unstable();
    let median = cycles[cycles.len() / 2];
    cycles.retain(|cycle| cycle.abs_diff(median) <= 1);
    48_000.0 * cycles.len() as f64 / cycles.iter().sum::<usize>() as f64
}

#[test]
fn a_call_that_cannot_be_played_says_why() {
    let folder = Folder::with(TONE.0);
    for (arguments, remedy) in [
        ("game.bas --terminal", "needs a terminal"),
        ("game.bas --speed 0", "such as 2 or 0.5, or max"),
        ("game.bas --record ./game.bas", "is the program itself"),
        ("game.bas --record nowhere/game.input", "folder does not exist"),
        ("missing.bas --watch", "cannot read"),
        #[cfg(target_os = "linux")]
        ("game.bas", "--headless"),
    ] {
        folder.assert_refused(arguments, remedy);
    }
    assert_eq!(folder.read("game.bas"), TONE.0.as_bytes());
}

#[test]
fn the_help_starts_with_examples_and_the_long_help_has_the_rest() {
    let folder = Folder::new();
    let [short, long] = ["--help", "--help-all"].map(|flag| folder.stdout(flag));
    assert!(short.starts_with("plus4  ") && short.lines().count() < 24, "{short}");
    assert!(long.contains("--colour-names") && long.contains("completions"), "{long}");
    assert!(folder.stdout("help build").contains("--output"));
}
