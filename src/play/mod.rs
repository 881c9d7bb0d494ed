//! A person at a machine: keys by meaning, pause, restart, rewind, recording, notices and the
//! overlay. It has no clock, file or device. The window, the terminal and the browser each give a
//! [`Session`] their [`Input`]s, call it once a frame, draw it, and serve its [`Request`]s.

// Only the window uses the canvas and the pointer, and the build that has one finds dead code.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]

mod bindings;
mod canvas;
mod chord;
mod controls;
mod draft;
pub mod games;
mod history;
mod input;
mod lamp;
mod mouse;
mod notices;
pub mod overlay;
mod pacer;
mod paste;
mod request;
mod run;
mod session;

pub use bindings::{Bindings, Role, Shortcut};
pub use canvas::{Canvas, LAMP};
pub use controls::{Arrows, Controls, Given};
pub use input::{Command, HostKey, Input, KeyId, Modifiers};
pub use notices::wrap;
pub use pacer::Pacer;
pub use request::Request;
pub use run::Start;
pub use session::{Session, Settings, Speed};
