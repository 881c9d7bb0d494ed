//! What the real machine spends on each thing it does, in processor cycles.
//!
//! The figures are fitted to a cycle-exact emulator of a PAL Plus/4, so a constant means
//! something only together with the others, and a few are negative: each takes back a part of
//! another that does not apply. Nothing here affects what a program computes, only when.
//! `tools/fit.py` fits them anew.

pub mod arithmetic;
pub mod expressions;
pub mod files;
pub mod graphics;
pub mod interrupt;
pub mod machine_code;
pub mod prompt;
pub mod screen;
pub mod statements;
pub mod strings;
pub mod text;
pub mod using;
pub mod variables;

pub type Cycles = i32;

/// Tabulates a cost for every value of a byte.
macro_rules! table {
    (|$byte:ident| $cost:expr) => {{
        let (mut table, mut $byte) = ([0; 256], 0 as Cycles);
        while $byte < 256 {
            table[$byte as usize] = $cost;
            $byte += 1;
        }
        table
    }};
}
use table;
