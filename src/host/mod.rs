//! Everything that touches the computer plus4 runs on: files, the window, sound and the terminal.

pub mod atomic;
pub mod capture;
pub mod input;
pub mod play;
pub mod process;
#[cfg(feature = "window")]
pub mod speaker;
pub mod storage;
pub mod terminal;
#[cfg(feature = "window")]
pub mod window;
