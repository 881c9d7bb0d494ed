//! The TED: the one chip that makes the picture and the sound, keeps time and reads the keys.

mod chip;
pub mod clock;
mod matrix;
pub mod registers;
mod timer;

pub use chip::{FrameLog, RegisterWrite, Ted, Unsupported};
pub use matrix::{Key, Port, Stick};
