//! The machine's RAM, which holds all of its state, and the names of the places in it.

pub mod map;
mod ram;

pub use ram::{Changes, Model, Ram, Watch};
