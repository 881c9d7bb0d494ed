//! Packs a program into short lines, and tries that it still does the same.
//!
//! | | |
//! |---|---|
//! | `flow` | takes the lines apart into a graph, and finds what the program depends on |
//! | `algebra`, `rewrite`, `names` | shorten its statements |
//! | `layout` | puts them in lines again |
//! | `squeeze` | tries those in several styles |
//! | `trial` | runs the result beside the plain program |

pub(crate) mod algebra;
mod flow;
mod layout;
mod names;
mod rewrite;
mod squeeze;
mod text;

pub(crate) use flow::Need;
pub(crate) use names::{Key, all_names};
pub(crate) use squeeze::{Cruncher, Goal, Packed, Plain, Refusal};
