//! What can be done with a machine besides playing on it. None of it touches the host.

pub mod capture;
pub mod check;
pub mod condition;
pub mod crunch;
pub mod debug;
pub mod expand;
pub mod pack;
pub mod page;
pub mod player;
pub mod profile;
pub mod recording;
pub mod report;
pub mod script;
pub mod snapshot;
pub mod soak;
pub mod source;
pub mod trace;
