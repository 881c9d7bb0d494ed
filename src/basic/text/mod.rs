//! The program as bytes in RAM: searching it and editing it.

pub mod edit;
pub mod lines;
pub mod renumber;
pub mod scan;
