//! The forms in which programs are kept: text listings, program files, and tape and disk images.
//! Everything here works on bytes in memory.

pub mod archive;
pub mod diagnostic;
pub mod disk;
pub mod foreign;
pub mod listing;
pub mod notation;
pub mod program;
#[cfg(test)]
mod tests;

pub use diagnostic::{Diagnostic, ReadError};
pub use listing::Listing;
pub use program::Program;
