//! `brick-game.bas`: starting a game, setting up its board, and playing it a tick at a time.

mod controls;
mod pace;
mod picture;
mod rules;

use plus4::Model;

use crate::rig::Rig;

/// The levels, as the number of times that Right is pressed at the title.
const NOVICE: usize = 0;
const ADVANCED: usize = 1;
const EXPERT: usize = 2;
/// Where the listing waits for the next frame.
const SLEEPING_LINE: u16 = 4020;

fn title() -> Rig {
    let mut rig = Rig::load("brick-game", Model::Plus4);
    rig.until(2.0, |rig| rig.shows("FIRE OR SPACE TO START"));
    rig.frames(2);
    rig
}

/// Leaves the title with Space, and stops before the first tick.
fn start(mut rig: Rig, seed: u32) -> Rig {
    rig.set("sd", seed.into());
    rig.tap("space");
    rig.until(1.0, |rig| rig.shows("GET READY"));
    rig.frames(2);
    rig
}

fn game(level: usize) -> Rig {
    let mut rig = title();
    (0..level).for_each(|_| rig.tap("right"));
    start(rig, 1)
}

fn autopilot(seed: u32) -> Rig {
    let mut rig = title();
    rig.tap("left");
    rig.tap("down");
    start(rig, seed)
}

/// Plays one tick, cutting short the wait before a serve.
fn tick(rig: &mut Rig) {
    let next = rig.get("tk") + 1.0;
    rig.set("hd", 0.0);
    rig.until(1.0, |rig| rig.get("tk") == next);
}

fn read<const N: usize>(rig: &Rig, names: [&str; N]) -> [i32; N] {
    names.map(|name| rig.get(name) as i32)
}

/// The ball's column and row, and its direction across and down.
fn ball(rig: &Rig) -> [i32; 4] {
    read(rig, ["bx", "by", "dx", "dy"])
}

/// Puts the ball somewhere, and plays a tick.
fn shoot(rig: &mut Rig, from: [i32; 4]) -> [i32; 4] {
    for (name, value) in ["bx", "by", "dx", "dy"].into_iter().zip(from) {
        rig.set(name, value.into());
    }
    tick(rig);
    ball(rig)
}

/// Hard on the heels of another loss, the serve has to wait for that one's sound to end.
fn lose_ball(rig: &mut Rig) {
    shoot(rig, [5, 19, 1, 1]);
    rig.until(1.0, |rig| rig.line() == SLEEPING_LINE);
}

/// The element that holds the brick in a cell.
fn brick(x: i32, y: i32) -> String {
    format!("b%({},{})", x / 3, y - 2)
}

fn has_brick(rig: &Rig, x: i32, y: i32) -> bool {
    (2..7).contains(&y) && rig.get(&brick(x, y)) != 0.0
}

/// The first cell of each brick of a whole wall.
fn wall() -> impl Iterator<Item = (i32, i32)> {
    (2..7).flat_map(|y| (0..60).step_by(3).map(move |x| (x, y)))
}

/// A game whose only bricks are those in `cells`.
fn game_with(cells: &[(i32, i32)]) -> Rig {
    let mut rig = game(EXPERT);
    wall().for_each(|(x, y)| rig.set(&brick(x, y), 0.0));
    cells.iter().for_each(|&(x, y)| rig.set(&brick(x, y), 1.0));
    rig.set("br", cells.len() as f64);
    rig
}

/// The score, the bricks left and the best score, as the screen shows them.
fn figures(rig: &Rig) -> Vec<i32> {
    let screen = rig.machine.screen_text();
    screen.lines().nth(1).unwrap().split(' ').filter_map(|word| word.parse().ok()).collect()
}
