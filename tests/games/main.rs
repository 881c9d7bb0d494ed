//! The bundled games, played through the machine.

mod b_breakout;
mod breakout;
mod brick_game;
mod court;
mod forty_bricks;
mod released;
mod rig;
mod twelve_walls;
