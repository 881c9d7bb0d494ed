//! What the real machine spends on each thing it does, in processor cycles.
//!
//! The figures are fitted to cycle counts of a PAL Plus/4, so a constant means something only
//! together with the others, and a few are negative. Nothing here affects what a program
//! computes, only when.

pub mod arithmetic;
pub mod interrupt;
pub mod screen;

pub type Cycles = i32;
