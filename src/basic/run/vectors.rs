//! Noticing that a program has hooked a part of BASIC that plus4 does natively.

use super::{Exit, Flow};
use crate::cpu::vectors::{self, RUN_EXTENSION, STATEMENT, STOP, TERM};
use crate::kernal::keyboard::DECODER;
use crate::memory::{Ram, Watch, map};

/// The routine that reads program text, which extensions of BASIC patch.
const TEXT_READER_SIZE: usize = 33;

/// The hooks that would act on every statement, or on any key.
#[inline(always)]
pub fn require_stock_statements(ram: &Ram) -> Flow {
    if ram.array(map::TEXT_READER) != [0; TEXT_READER_SIZE] {
        let what = "patching the routine at $0473 (1139) that reads BASIC's text";
        return Err(Exit::not_offered(what));
    } else if ram.word(map::DECODE_VECTOR) != DECODER {
        return Err(vectors::refuse(ram, "key-decoding", map::DECODE_VECTOR).into());
    }
    Ok(vectors::require_stock(ram, [STATEMENT, TERM, RUN_EXTENSION, STOP])?)
}

/// Makes a change to any of those send the next boundary the careful way.
pub fn watch_statement_hooks(ram: &mut Ram) {
    ram.watch(map::TEXT_READER, TEXT_READER_SIZE, Watch::Code);
    for vector in [STATEMENT, TERM, RUN_EXTENSION, STOP, map::DECODE_VECTOR] {
        ram.watch(vector, 2, Watch::Code);
    }
}
