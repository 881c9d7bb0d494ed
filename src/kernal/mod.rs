//! The operating system, written natively: the screen editor, the keyboard, the interrupt and
//! files. It keeps its state where the original does, in RAM, because programs POKE it there.

pub mod boot;
pub mod entry;
pub mod files;
pub mod function_keys;
pub mod interrupt;
pub mod keyboard;
pub mod quiet;
pub mod screen;
