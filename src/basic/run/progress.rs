//! Where BASIC has got to among its ops, and what is waiting for other work to finish.

use serde::{Deserialize, Serialize};

use crate::basic::cache::{OpIndex, Resident};
use crate::cost::Cycles;
use crate::cpu::Processor;

/// Far more than reading the longest line costs.
const LARGEST_PREPAYMENT: u32 = 1 << 24;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Progress<P = OpIndex> {
    pub(super) next: P,
    /// What the op that paused had been charged, so that it does not pay twice.
    pub(super) prepaid: Cycles,
    pub(super) calls: Vec<Call<P>>,
    pub(super) suspended: Vec<Suspended<P>>,
}

/// A call of FN that has not returned yet.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Call<P = OpIndex> {
    pub caller: P,
    pub parameter: u16,
    /// The parameter is an ordinary variable, borrowed for the call.
    pub saved: [u8; 5],
    pub depth: u8,
}

/// Work on one side of the border with machine code that is waiting for the other side.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Suspended<P = OpIndex> {
    /// An expression, for USR's routine.
    Expression { caller: P, text_pointer: u16 },
    /// A routine, for the value of an expression.
    Routine(Processor),
    /// BASIC or a ROM routine, for an interrupt. It had spent `debt` beyond the interrupt's line.
    Interrupted { paused: P, prepaid: Cycles, processor: Processor, debt: Cycles },
}

impl Progress {
    #[inline(always)]
    pub fn is_at(&self, resident: Resident) -> bool {
        self.next == resident.index()
    }

    #[inline(always)]
    pub fn is_in_machine_code(&self) -> bool {
        self.is_at(Resident::MachineCode)
    }
}

impl<P> Progress<P> {
    pub(super) fn map_places<Q>(self, mut rename: impl FnMut(P) -> Q) -> Progress<Q> {
        let next = rename(self.next);
        let calls = self.calls.into_iter().map(|Call { caller, parameter, saved, depth }| Call {
            caller: rename(caller),
            parameter,
            saved,
            depth,
        });
        let calls = calls.collect();
        let suspended = self.suspended.into_iter().map(|suspended| match suspended {
            Suspended::Expression { caller, text_pointer } => {
                Suspended::Expression { caller: rename(caller), text_pointer }
            }
            Suspended::Routine(processor) => Suspended::Routine(processor),
            Suspended::Interrupted { paused, prepaid, processor, debt } => {
                Suspended::Interrupted { paused: rename(paused), prepaid, processor, debt }
            }
        });
        Progress { next, prepaid: self.prepaid, calls, suspended: suspended.collect() }
    }

    pub(super) fn is_sound(&self) -> bool {
        let is_plausible = |prepaid: Cycles| prepaid.unsigned_abs() < LARGEST_PREPAYMENT;
        is_plausible(self.prepaid)
            && self.suspended.iter().all(|suspended| match *suspended {
                Suspended::Interrupted { prepaid, debt, .. } => is_plausible(prepaid) && debt >= 0,
                _ => true,
            })
    }
}
