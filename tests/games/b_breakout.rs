//! `b-breakout.bas`. The snapshots are our own output, and only detect change: what shows that the
//! game is right is the comparison with Haegar's original.

use insta::assert_snapshot;
use plus4::{Model, Stick};

use crate::rig::{self, Rig};

const GAME: &str = "b-breakout";
const BRICK: u8 = 204;

fn start() -> Rig {
    let mut rig = Rig::load(GAME, Model::Plus4);
    tick(&mut rig);
    rig
}

/// Runs until the ball and paddle have moved, and the stick has been read.
fn tick(rig: &mut Rig) {
    rig.until(10.0, |rig| (4..=6).contains(&rig.line()));
    rig.until(1.0, |rig| !(4..=6).contains(&rig.line()));
}

/// Towards the row on which the ball will reach the paddle.
fn follow(rig: &Rig) -> Stick {
    let unfolded = (rig.get("y") - 2.0 + rig.get("v") * (rig.get("x") - 1.0)).rem_euclid(39.0);
    let row = 2.0 + if unfolded > 20.0 { 40.0 - unfolded } else { unfolded + 1.0 };
    let near = rig.get("x") < 4.0;
    let target = if near { rig.get("y") + rig.get("v") * (rig.get("x") - 1.0) } else { row };
    match target.clamp(3.0, 22.0) - rig.get("t") {
        ..0.0 => Stick::UP,
        2.0.. => Stick::DOWN,
        _ => Stick::NONE,
    }
}

#[track_caller]
fn play_until(rig: &mut Rig, done: impl Fn(&Rig) -> bool) {
    for _ in 0..10_000 {
        if done(rig) {
            return;
        }
        rig.stick(follow(rig));
        tick(rig);
    }
    panic!("still playing:\n{}", rig.machine.screen_text());
}

/// The screen once the tick has been drawn.
fn drawn(rig: &mut Rig) -> String {
    rig.until(1.0, |rig| rig.line() != 7);
    rig.snapshot()
}

fn bricks(rig: &Rig) -> usize {
    (0..1000).filter(|cell| rig.cell(cell % 40, cell / 40).0 == BRICK).count()
}

fn lose() -> Rig {
    let mut rig = start();
    rig.until(120.0, |rig| rig.shows("PRESS A KEY"));
    rig.frames(5);
    rig
}

#[test]
fn it_is_ten_lines_of_at_most_80_characters() {
    assert_eq!(rig::listing(GAME).lines().count(), 10);
    assert!(rig::longest_line(GAME) <= 80);
}

#[test]
fn it_credits_haegar_while_it_draws_the_field() {
    let mut rig = Rig::load(GAME, Model::C16);
    rig.seconds(1.0);
    assert!(rig.shows("B-BREAKOUT BY HAEGAR"));
}

#[test]
fn it_starts_with_five_lives_and_a_hundred_bricks() {
    let mut rig = start();
    assert_snapshot!("start", drawn(&mut rig));
    assert!(rig.shows("P= 0  L= 5"));
    assert_eq!(bricks(&rig), 100);
}

#[test]
fn a_rally_scores_a_point_a_brick() {
    let mut rig = start();
    play_until(&mut rig, |rig| rig.get("s") == 6.0 && rig.get("x") == 20.0);
    assert_snapshot!("rally", drawn(&mut rig));
    assert!(rig.shows("P= 6  L= 5"));
    assert_eq!(bricks(&rig), 94);
}

#[test]
fn every_frame_shows_the_ball() {
    let mut rig = start();
    for _ in 0..300 {
        rig.frames(1);
        assert!(rig.shows("●"));
    }
}

#[test]
fn a_miss_costs_a_life() {
    let mut rig = start();
    rig.until(30.0, |rig| rig.shows("L= 4"));
    tick(&mut rig);
    assert_snapshot!("lost_life", drawn(&mut rig));
}

#[test]
fn fifty_points_bring_a_second_wall() {
    let mut rig = start();
    play_until(&mut rig, |rig| rig.get("s") == 50.0);
    tick(&mut rig);
    assert_snapshot!("second_wall", drawn(&mut rig));
    // The ball's last place is wiped after the wall is built, as in the original.
    assert_eq!(bricks(&rig), 99);
}

#[test]
fn the_fifth_miss_ends_the_game() {
    assert_snapshot!("game_over", lose().snapshot());
}

#[test]
fn a_key_starts_again() {
    let mut rig = lose();
    rig.tap("x");
    tick(&mut rig);
    assert_snapshot!("restart", drawn(&mut rig));
    assert!(rig.shows("P= 0  L= 5"));
}

#[test]
fn a_ball_that_starts_inside_the_floor_leaves_the_program_whole() {
    let text = |rig: &Rig| (4096..4200).map(|at| rig.machine.peek(at)).collect::<Vec<_>>();
    let mut rig = Rig::load(GAME, Model::Plus4);
    rig.seconds(0.5);
    let before = text(&rig);
    rig.set("y", 24.0);
    rig.until(600.0, |rig| rig.shows("GAME OVER"));
    assert_eq!(text(&rig), before);
}

#[cfg(feature = "shared-tests")]
mod against_the_original {
    use super::*;

    const ORIGINAL: &str = "../shared/conformance/cases/b-breakout/rally.bas";

    /// Where a listing keeps its state, and how to tell its ticks apart.
    struct Version {
        rig: Rig,
        /// The ball's column, row and two directions, the score, the lives and the paddle.
        names: [&'static str; 7],
        /// From the paddle's variable to its top row.
        paddle_offset: f64,
        /// These lines run the rules and read the stick. They take more than a frame, and so do
        /// the others.
        moving: std::ops::RangeInclusive<u16>,
    }

    impl Version {
        fn both(row: u8) -> [Self; 2] {
            let original = std::fs::read_to_string(ORIGINAL).unwrap();
            let mut both = [
                Self {
                    rig: Rig::load(GAME, Model::Plus4),
                    names: ["x", "y", "u", "v", "s", "n", "t"],
                    paddle_offset: 0.0,
                    moving: 4..=6,
                },
                Self {
                    rig: Rig::from_listing(&original, Model::Plus4),
                    names: ["x", "y", "b", "c", "p", "l", "d"],
                    paddle_offset: -2.0,
                    moving: 3..=7,
                },
            ];
            for version in &mut both {
                version.rig.seconds(0.5);
            }
            assert_eq!(both[0].rig.get("y"), both[1].rig.get("y"), "the random starting row");
            both.iter_mut().for_each(|version| version.rig.set("y", row.into()));
            both
        }

        /// Plays a tick, and gives the frames that it took.
        fn tick(&mut self, stick: Stick) -> u64 {
            let before = self.rig.machine.frames();
            self.rig.stick(stick);
            self.rig.until(20.0, |rig| self.moving.contains(&rig.line()));
            self.rig.until(1.0, |rig| !self.moving.contains(&rig.line()));
            self.rig.machine.frames() - before
        }

        fn state(&self) -> [f64; 7] {
            let mut state = self.names.map(|name| self.rig.get(name));
            state[6] += self.paddle_offset;
            state
        }

        /// Everything but the score's row and the paddle's column, which may be half drawn.
        fn field(&self) -> Vec<u8> {
            let cells = (40..1000).filter(|cell| cell % 40 != 1);
            cells.map(|cell| self.rig.cell(cell % 40, cell / 40).0).collect()
        }
    }

    /// Plays both with the same moves, checks each tick and the pace, and gives the score.
    fn compare(row: u8, ticks: u32, mut player: impl FnMut(&Rig) -> Stick) -> f64 {
        let [mut ours, mut his] = Version::both(row);
        let (mut our_frames, mut his_frames) = (0, 0);
        for tick in 0..ticks {
            let stick = player(&ours.rig);
            let frames = (ours.tick(stick), his.tick(stick));
            let place = format!("tick {tick} from row {row}");
            if ours.rig.get("n") == 0.0 {
                assert_eq!(ours.state()[..6], his.state()[..6], "{place}");
                break;
            }
            assert_eq!(ours.state(), his.state(), "{place}");
            assert_eq!(ours.field(), his.field(), "{place}");
            // Past the screen's last byte, the original draws the ball over its own text.
            if his.rig.get("x") + 40.0 * his.rig.get("y") >= 1024.0 {
                assert!(row > 21, "{place}");
                break;
            }
            // A longer wait is the building of a wall.
            if frames.1 < 20 {
                our_frames += frames.0;
                his_frames += frames.1;
            }
        }
        let pace = our_frames as f64 / his_frames as f64;
        assert!((0.9..=1.1).contains(&pace), "from row {row}, a tick takes {pace} of the time");
        ours.rig.get("s")
    }

    #[test]
    fn a_good_game_matches_through_three_walls() {
        assert!(compare(12, 8000, follow) > 100.0);
    }

    #[test]
    fn every_starting_row_matches_with_the_stick_held() {
        for row in 5..25 {
            for stick in [Stick::NONE, Stick::UP, Stick::DOWN] {
                compare(row, 1000, |_| stick);
            }
        }
    }

    #[test]
    fn every_starting_row_matches_with_a_careless_player() {
        let mut random = fastrand::Rng::with_seed(1);
        let slips = [Stick::UP, Stick::DOWN, Stick::UP | Stick::FIRE, Stick::DOWN | Stick::LEFT];
        for row in 5..25 {
            compare(row, 1000, |rig| slips.get(random.usize(..20)).copied().unwrap_or(follow(rig)));
        }
    }
}
