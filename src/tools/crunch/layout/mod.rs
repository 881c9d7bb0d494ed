//! Lays a graph out in lines. A jump's target must start a line, and an IF takes the rest of its
//! own, so this is a search, in three layers:
//!
//! | | finds |
//! |---|---|
//! | `line` | the ways to write one line that starts at some node |
//! | `pack` | the best series of such lines, with DATA in their gaps |
//! | `order` | an order of the nodes that packs better |
//!
//! Every layer is bounded by a count of its own steps, so the result is the same on any host.

mod emit;
mod line;
mod marks;
mod order;
mod pack;
mod shapes;
mod track;

pub use emit::{Break, emit};
pub use marks::Marked;
pub use order::reorder;
pub use pack::{Aim, Layout, pack};
pub use shapes::Shapes;

/// What one key costs. Time costs up to 1 for every [`CYCLES_PER_KEY`] / 256 cycles.
const KEY: u64 = 256;
/// In the innermost loop, saving this many cycles is worth a key.
const CYCLES_PER_KEY: u64 = 200;

/// What some cycles cost at a place whose heat is from 0 to [`KEY`].
fn time(heat: u64, cycles: u64) -> u64 {
    heat * cycles / CYCLES_PER_KEY
}
