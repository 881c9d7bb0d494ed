//! The TED: the one chip that makes the picture and the sound, keeps time and reads the keys.

mod chip;
pub mod clock;
pub mod font;
mod log;
mod matrix;
mod palette;
mod picture;
pub mod registers;
pub mod sound;
mod standard;
mod timer;
mod timetable;
pub mod video;

pub use chip::{Ted, Unsupported};
pub use log::FrameLog;
pub use matrix::{Key, Port, Stick};
pub use picture::Picture;
pub use standard::Standard;
