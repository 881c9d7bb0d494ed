//! Noticing that a program has hooked a part of BASIC that plus4 does natively.

use super::{Basic, Flow};
use crate::cpu::vectors::{self, RUN_EXTENSION, STATEMENT, STOP, TERM};
use crate::kernal::keyboard::DECODER;
use crate::memory::{Watch, map};

/// The routine that reads program text, which extensions of BASIC patch.
const TEXT_READER_SIZE: usize = 33;

impl Basic {
    /// Halts unless these vectors, which the real BASIC is about to take, are as they were.
    #[inline(always)]
    pub(super) fn require_stock<const N: usize>(&mut self, taken: [u16; N]) -> Flow {
        vectors::require_stock(&self.bus.ram, taken).map_err(|stop| self.exit(stop))
    }

    /// The hooks that would act on every statement, or on any key.
    #[inline(always)]
    pub(super) fn require_stock_statements(&mut self) -> Flow {
        let ram = &self.bus.ram;
        if ram.array(map::TEXT_READER) != [0; TEXT_READER_SIZE] {
            return Err(self.halt("patching the routine at $0473 (1139) that reads BASIC's text"));
        } else if ram.word(map::DECODE_VECTOR) != DECODER {
            return Err(self.exit(vectors::refuse(ram, "key-decoding", map::DECODE_VECTOR)));
        }
        self.require_stock([STATEMENT, TERM, RUN_EXTENSION, STOP])
    }

    /// Makes a change to any of those send the next boundary the careful way.
    pub(super) fn watch_statement_hooks(&mut self) {
        self.bus.ram.watch(map::TEXT_READER, TEXT_READER_SIZE, Watch::Code);
        for vector in [STATEMENT, TERM, RUN_EXTENSION, STOP, map::DECODE_VECTOR] {
            self.bus.ram.watch(vector, 2, Watch::Code);
        }
    }
}
