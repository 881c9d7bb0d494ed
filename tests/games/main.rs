//! The bundled games, played through the machine.

mod b_breakout;
mod rig;
