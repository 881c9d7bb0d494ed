//! What the registers did during one frame, from which its picture and sound are made.

use serde::{Deserialize, Serialize};

use super::{Standard, registers as reg};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct FrameLog {
    pub standard: Standard,
    /// As they stood at the top of the frame.
    #[serde(with = "serde_bytes")]
    pub registers: [u8; reg::COUNT],
    pub writes: Vec<RegisterWrite>,
    pub flash_on: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct RegisterWrite {
    pub tick: u16,
    pub register: u8,
    pub value: u8,
}

impl FrameLog {
    pub(super) fn is_sound(&self) -> bool {
        self.writes.iter().all(|write| usize::from(write.register) < reg::COUNT)
    }
}
