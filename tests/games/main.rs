//! The bundled games, played through the machine.

mod b_breakout;
mod breakout;
mod brick_game;
mod court;
#[path = "../support/folder.rs"]
#[allow(dead_code, reason = "other test programs use the rest")]
mod folder;
mod forty_bricks;
mod released;
mod rig;
mod sources;
mod twelve_walls;
