//! BASIC 3.5. A statement is parsed and compiled when it is first reached, and its ops are run.

mod cache;
mod compile;
mod draw;
pub mod inspect;
mod run;
mod store;
mod text;
mod using;

pub use cache::{Bookmark, Caches, Resident};
pub use inspect::Value;
pub use run::{
    Basic, Cause, Effect, Fault, Interpreter, Observer, Pause, Sense, Sensed, Site, catch_up,
    program_text, room_for_text,
};
