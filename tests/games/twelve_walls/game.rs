//! The game as a whole: lives, the best score, its looks and its pace.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::*;
use crate::rig;

#[test]
fn every_line_can_be_typed() {
    assert!(rig::longest_line(NAME) <= 88);
}

#[test]
fn the_title() {
    insta::assert_snapshot!(Game::title().snapshot());
}

#[test]
fn mid_play() {
    let mut game = Game::on_autopilot(1);
    game.seconds(10.0);
    insta::assert_snapshot!(game.snapshot());
}

#[test]
fn three_lives_and_then_a_new_game_that_remembers_the_best() {
    let mut game = Game::with_bricks(&[((6, 6), NORMAL)]);
    game.hit((6, 6));
    for lives in [3.0, 2.0, 1.0] {
        assert_eq!(game.get("lv"), lives);
        assert_eq!(game.machine.screen_text().matches('&').count() as f64, lives);
        assert!(!game.shows("GAME OVER"));
        game.lose_life();
    }
    game.wait_for("GAME OVER");
    assert!(!game.shows("&"), "a heart is left");
    game.tap("space");
    game.wait_for("BEST 50");
    game.start();
    assert_eq!([game.get("lv"), game.figure("SCORE"), game.figure("BEST")], [3.0, 0.0, 50.0]);
}

#[test]
fn it_plays_on_a_machine_with_no_drive() {
    // plus4 always has a drive 8, but never a drive 9.
    let listing = rig::listing(NAME).replace("open 2,8,", "open 2,9,");
    assert_eq!(listing.matches("open 2,9,").count(), 2);
    let mut game = Game(Rig::from_listing(&listing, Model::Plus4));
    game.wait_for("BEST 0");
    game.start();
    game.set("sc", 50.0);
    game.tap("q");
    game.wait_for("BEST 50");
}

#[test]
fn bounces_make_a_sound() {
    let is_sounding = |game: &Game| game.machine.peek(0xFF11) & 0x70 != 0;
    let mut game = Game::with_bricks(&[((6, 6), NORMAL), ((8, 6), TOUGH)]);
    assert_ne!(game.machine.peek(0xFF11) & 0x0F, 0);
    let shots = [((260.0, 200.0), 0.0), ((340.0, 200.0), 0.0), ((90.0, 300.0), -50.0)];
    for (from, heading) in shots.into_iter().chain([((280.0, 400.0), 180.0)]) {
        game.frames(6);
        assert!(!is_sounding(&game));
        game.bounce(from, heading);
        assert!(is_sounding(&game));
    }
}

/// Eight balls, six capsules and the laser, on the wall that has the most bricks.
#[test]
fn a_crowded_field_drops_no_frame_and_is_drawn_before_the_beam_arrives() {
    let mut game = Game::walls(1).nth(10).unwrap();
    game.tap("space");
    game.key("space", true);
    for (name, value) in [("nb", 8.0), ("nf", 6.0), ("t(3)", 10.0), ("t(4)", 10.0)] {
        game.set(name, value);
    }
    for index in 1..=8 {
        let (x, y) = (f64::from(index) * 50.0, 330.0 - f64::from(index) * 5.0);
        let values = [("x", x), ("y", y), ("u", 0.6), ("v", -0.8), ("fx", x + 10.0), ("fy", y)];
        for (array, value) in values.into_iter().chain([("fk", 5.0)]) {
            game.set(&format!("{array}({index})"), value);
        }
    }
    let first = game.get("fc");
    for frame in 1..=40 {
        game.frames(1);
        assert!(!(3000..3600).contains(&game.line()), "still drawing in frame {frame}");
        assert_eq!(game.get("fc"), first + f64::from(frame));
    }
}

#[test]
fn the_ball_is_drawn_whole_at_its_own_pixel() {
    const WHITE: u8 = 113;
    let mut game = Game::with_bricks(&[]);
    game.shoot((100.0, 430.0), 65.0);
    for _ in 0..40 {
        let (x, y) = game.position();
        game.frames(1);
        let picture = game.machine.picture();
        // The picture's border is 32 by 44 pixels, and the field starts 48 pixels further in.
        let field = (120..184).flat_map(|y| (16..208).map(move |x| (x, y)));
        let pixel = |&(x, y): &(usize, usize)| picture.pixels()[(y + 44) * 384 + x + 80];
        let ball: Vec<_> = field.filter(|at| pixel(at) == WHITE).collect();
        assert_eq!(ball.len(), 21);
        assert_eq!(ball[10], ((x / 2.5) as usize, (y / 2.5) as usize));
    }
}

/// Runs plus4 with `disk` in drive 8, and gives the screen that it ends on.
fn run_with_disk(disk: &Path, script: &str, seconds: &str) -> String {
    let input = tempfile::NamedTempFile::new().unwrap();
    fs::write(&input, script).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_plus4"))
        .arg(format!("{}/programs/{NAME}.bas", env!("CARGO_MANIFEST_DIR")))
        .args(["--headless", "--seconds", seconds, "--disk"])
        .arg(disk)
        .arg("--input")
        .arg(input.path())
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn number_after(word: &str, screen: &str) -> u32 {
    let (_, rest) = screen.rsplit_once(word).unwrap_or_else(|| panic!("no {word}:\n{screen}"));
    rest.chars().take_while(char::is_ascii_digit).collect::<String>().parse().unwrap()
}

fn best_on_title(disk: &Path) -> u32 {
    number_after("BEST ", &run_with_disk(disk, "", "1"))
}

/// Launches three balls without moving the paddle, and gives the score.
fn play_badly(disk: &Path) -> u32 {
    let press = |frame| format!("frame {frame} joy1 fire\nframe {} joy1 none\n", frame + 5);
    let screen = run_with_disk(disk, &[50, 150, 650, 1150].map(press).concat(), "40");
    assert!(screen.contains("GAME OVER"), "{screen}");
    number_after("SCORE ", &screen)
}

#[test]
fn the_best_score_survives_a_restart_and_only_a_better_one_replaces_it() {
    let disk = tempfile::tempdir().unwrap();
    assert_eq!(best_on_title(disk.path()), 0);
    let score = play_badly(disk.path());
    assert!(score > 50);
    assert_eq!(best_on_title(disk.path()), score);

    let file = fs::read_dir(disk.path()).unwrap().next().unwrap().unwrap().path();
    for (before, after) in [(50, score), (123_450, 123_450)] {
        fs::write(&file, format!("V1 {before} \r")).unwrap();
        play_badly(disk.path());
        assert_eq!(best_on_title(disk.path()), after);
    }
    for damaged in ["", "\r", "V1 -1E99\r", "V2 500\r", &"9".repeat(300)] {
        fs::write(&file, damaged).unwrap();
        assert_eq!(best_on_title(disk.path()), 0, "{damaged:?}");
    }
}
