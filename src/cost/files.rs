//! Files. The cycles are round figures, not fitted ones: by default the drive is far faster than a
//! real one. The microseconds are what a 1551 adds to them, on average.

use super::Cycles;

pub const STATEMENT: Cycles = 300;
pub const OPEN: Cycles = 100;
pub const CLOSE: Cycles = 100;
pub const SELECT: Cycles = 100;
pub const BYTE: Cycles = 30;

pub type Microseconds = u32;

pub const BUS_BYTE: Microseconds = 103;
/// Calling the drive to talk or to listen, as each GET# does.
pub const BUS_CALL: Microseconds = 3_000;
pub const SPIN_UP: Microseconds = 1_680_000;
/// How long the motor goes on after the last sector.
pub const RUN_ON: Microseconds = 3_500_000;
pub const LOOK_UP: Microseconds = 110_000;
pub const READ_SECTOR: Microseconds = 120_000;
pub const WRITE_SECTOR: Microseconds = 500_000;
/// Writing a file, apart from its full sectors: the last, its entry and the map.
pub const FINISH: Microseconds = 2_320_000;
pub const SCRATCH_FILE: Microseconds = 2_140_000;
pub const RENAME: Microseconds = 790_000;
pub const COLLECT: Microseconds = 2_160_000;
pub const CLEAR_DIRECTORY: Microseconds = 1_660_000;
pub const FORMAT: Microseconds = 20_450_000;
pub const CREATE_RELATIVE: Microseconds = 3_080_000;
pub const FIND_RECORD: Microseconds = 1_130_000;
/// For each sector that a relative file grows by.
pub const ADD_RECORDS: Microseconds = 400_000;
/// Moving the head by one track, towards a sector that is asked for by its number.
pub const STEP: Microseconds = 20_000;
/// Reading or writing a sector by its number.
pub const DIRECT_SECTOR: Microseconds = 200_000;
/// Taking or freeing one in the map.
pub const MARK_SECTOR: Microseconds = 300_000;

/// The processor gets about 1.107 cycles in a microsecond. Half an hour is the most that fits.
pub fn waiting(time: Microseconds) -> Cycles {
    (u64::from(time) * 1107 / 1000).try_into().unwrap_or(Cycles::MAX)
}
