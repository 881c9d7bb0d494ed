//! The TED: the one chip that makes the picture and the sound, keeps time and reads the keys.

mod chip;
pub mod clock;
pub mod font;
mod matrix;
mod picture;
pub mod registers;
pub mod sound;
mod timer;
pub mod video;

pub use chip::{FrameLog, Ted, Unsupported};
pub use matrix::{Key, Port, Stick};
pub use picture::Picture;
