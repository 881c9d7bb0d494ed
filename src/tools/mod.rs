//! What can be done with a machine besides playing on it. None of it touches the host.

pub mod check;
pub mod player;
pub mod recording;
pub mod report;
pub mod script;
pub mod snapshot;
pub mod soak;
pub mod trace;
