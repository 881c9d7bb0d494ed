//! Everything that touches the computer plus4 runs on: files, the window, sound and the terminal.

pub mod atomic;
pub mod browse;
pub mod capture;
#[cfg(feature = "window")]
mod clipboard;
pub mod console;
pub mod drafts;
pub mod input;
#[cfg(feature = "window")]
pub mod pads;
pub mod process;
pub mod settings;
#[cfg(feature = "window")]
pub mod speaker;
pub mod states;
pub mod storage;
pub mod terminal;
pub mod watch;
#[cfg(feature = "window")]
pub mod window;
