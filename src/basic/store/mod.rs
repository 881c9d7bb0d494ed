//! What a program keeps in RAM besides its text: variables, arrays, strings and the control stack.
//! Nothing is kept anywhere else, so PEEK, POKE and FRE need no help.

pub mod arrays;
pub mod bitmap_area;
pub mod heap;
pub mod names;
pub mod stack;
pub mod variables;
