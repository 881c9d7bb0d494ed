//! The bundled games, played through the machine.

mod b_breakout;
mod brick_game;
mod rig;
