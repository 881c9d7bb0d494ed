//! What the player sees and hears, and the listing that they read.

use plus4::Picture;

use super::*;
use crate::rig::longest_line;

/// Where the board's first cell is in the picture.
const LEFT: i32 = 32 + 5 * 8;
const TOP: i32 = 44 + 3 * 8;
const BALL_PIXELS: usize = 32;

fn is_lit(picture: &Picture, x: i32, y: i32) -> bool {
    picture.pixels()[(TOP + y) as usize * Picture::WIDTH + (LEFT + x) as usize] & 15 != 0
}

/// The lit pixels of the open board between the bricks and the paddle.
fn lit_in_the_open(rig: &Rig) -> Vec<(i32, i32)> {
    let picture = rig.machine.picture();
    let open = (7 * 8..19 * 8).flat_map(|y| (-1..241).map(move |x| (x, y)));
    open.filter(|&(x, y)| is_lit(&picture, x, y)).collect()
}

#[test]
fn the_title() {
    insta::assert_snapshot!(title().snapshot());
}

/// The ball and the count of bricks are those of the published board after 300 ticks.
#[test]
fn mid_play() {
    let mut rig = autopilot(1);
    rig.until(15.0, |rig| rig.get("tk") == 300.0);
    assert_eq!(read(&rig, ["bx", "by", "br"]), [7, 12, 85]);
    insta::assert_snapshot!(rig.snapshot());
}

#[test]
fn the_picture_shows_the_bricks_and_the_paddle_in_cells_four_pixels_wide() {
    let mut rig = autopilot(2);
    for _ in 0..25 {
        rig.seconds(2.0);
        rig.until(5.0, |rig| (10.0..16.0).contains(&rig.get("by")));
        let picture = rig.machine.picture();
        for (x, y) in (2..7).flat_map(|y| (0..60).map(move |x| (x, y))) {
            assert_eq!(is_lit(&picture, 4 * x + 1, 8 * y + 4), has_brick(&rig, x, y), "{x},{y}");
        }
        let [left, from, to] = read(&rig, ["pp", "op", "np"]);
        let paddle: Vec<_> = (0..240).filter(|&x| is_lit(&picture, x, 19 * 8 + 2)).collect();
        assert_eq!((paddle[0], paddle[paddle.len() - 1]), (left, left + 27));
        assert!((4 * from.min(to)..=4 * from.max(to)).contains(&left));
    }
}

#[test]
fn the_ball_glides_a_little_in_every_frame_and_leaves_no_trail() {
    let mut rig = game(NOVICE);
    rig.until(2.0, |rig| rig.get("tk") == 1.0);
    let mut before = lit_in_the_open(&rig)[0];
    for _ in 0..35 {
        rig.frames(1);
        let pixels = lit_in_the_open(&rig);
        assert_eq!(pixels.len(), BALL_PIXELS);
        let step = (pixels[0].0 - before.0, before.1 - pixels[0].1);
        assert!(matches!(step, (1..=2, 2..=3)), "{step:?}");
        before = pixels[0];
    }
}

#[test]
fn a_ball_lost_in_a_corner_leaves_nothing_below_the_board() {
    for shot in [[1, 19, -1, 1], [58, 19, 1, 1]] {
        let mut rig = game(NOVICE);
        shoot(&mut rig, shot);
        rig.seconds(1.0);
        assert_eq!(rig.machine.screen_text().lines().nth(23).map(str::trim), Some(""));
    }
}

/// A frame ends as the beam returns to the top, and by then the game must be asleep again.
#[test]
fn all_drawing_is_done_while_the_beam_is_off_the_picture() {
    let mut rig = autopilot(2);
    rig.until(80.0, |rig| {
        assert_eq!(rig.line(), SLEEPING_LINE, "at tick {}", rig.get("tk"));
        rig.get("br") == 0.0
    });
    let mut rig = game(EXPERT);
    rig.key("d", true);
    shoot(&mut rig, [5, 19, 1, 1]);
    assert_eq!(rig.line(), SLEEPING_LINE, "at a serve");
}

#[test]
fn only_cells_that_change_are_redrawn() {
    let mut rig = game(EXPERT);
    let drawn = rig.cell(5, 5);
    // Were the board redrawn, this brick would vanish.
    rig.set(&brick(0, 2), 0.0);
    rig.until(3.0, |rig| rig.get("sc") == 5.0);
    rig.frames(5);
    assert_eq!(rig.cell(5, 5), drawn);
}

#[test]
fn walls_bricks_the_paddle_and_a_loss_each_have_their_sound() {
    let (game, mut notes) = (game(EXPERT), Vec::new());
    let voices = |rig: &Rig| rig.machine.peek(0xFF11) & 0x70;
    for shot in [[0, 10, -1, 1], [30, 7, 1, -1], [30, 1, 1, 1], [29, 18, 1, 1], [5, 19, 1, 1]] {
        let mut rig = game.clone();
        assert_eq!(voices(&rig), 0);
        shoot(&mut rig, shot);
        assert!(voices(&rig) != 0 && rig.machine.peek(0xFF11) & 15 != 0, "{shot:?}");
        let note = (voices(&rig), rig.machine.peek(0xFF0E));
        assert!(!notes.contains(&note), "{shot:?}");
        notes.push(note);
    }
}

#[test]
fn every_line_can_be_typed() {
    assert!(longest_line("brick-game") <= 88);
}
