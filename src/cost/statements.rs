//! Statements, apart from their text, operands and arguments.

use super::Cycles;
use crate::error::Error;

pub const ASSIGN: Cycles = 411;
pub const LET: Cycles = 13;
pub const DIM: Cycles = 8;
pub const DIM_VARIABLE: Cycles = 348;
pub const DIM_ARRAY: Cycles = 542;
pub const DEF: Cycles = 1055;
pub const REM: Cycles = 132;
pub const DATA: Cycles = 136;

pub const IF_TRUE: Cycles = 22;
pub const IF_FALSE: Cycles = 49;
pub const THEN: Cycles = 44;
/// GOTO's cost includes finding the routine for its token, and `then10` has none.
pub const THEN_LINE_NUMBER: Cycles = -42;
pub const STATEMENT_PASSED: Cycles = 140;
/// The search stops part of the way through the last STATEMENT_PASSED.
pub const ELSE_FOUND: Cycles = -25;
pub const GOTO: Cycles = 332;
pub const GOSUB: Cycles = 146;
pub const RETURN: Cycles = 308;
pub const ON: Cycles = 58;
pub const ON_ENTRY_PASSED: Cycles = 40;

pub const FRAME_PASSED: Cycles = 61;
pub const FOR: Cycles = 1339;
/// FOR's cost includes fetching a step of 1, and one that is given pays as an operand.
pub const STEP: Cycles = -79;
/// The search for an open loop ends on the frame that it finds, which is not passed in full.
pub const FOR_REOPENED: Cycles = -37;
pub const NEXT: Cycles = 922;
pub const NEXT_NAME: Cycles = 315;
/// `nextj,i` pays for a whole NEXT twice, but the statement is entered only once.
pub const NEXT_FURTHER_NAME: Cycles = -71;
pub const NEXT_ENDS: Cycles = 43;
pub const DO: Cycles = 244;
pub const DO_WITH_CONDITION: Cycles = 116;
pub const DO_SKIPS: Cycles = 49;
pub const LOOP: Cycles = 195;
pub const LOOP_WITH_CONDITION: Cycles = 67;
pub const LOOP_REPEATS: Cycles = 23;
pub const EXIT: Cycles = 316;
pub const LEAVE: Cycles = 55;
pub const LEAVE_LINE: Cycles = 186;

pub const READ: Cycles = 27;
pub const READ_NUMBER: Cycles = 883;
pub const READ_STRING: Cycles = 1035;
pub const DATA_COLON_PASSED: Cycles = 147;
pub const DATA_LINE_PASSED: Cycles = 252;
pub const RESTORE: Cycles = 70;
pub const RESTORE_LINE: Cycles = 161;
pub const INPUT: Cycles = 200;
pub const GET_STRING: Cycles = 1308;
pub const GET_NUMBER: Cycles = 1090;
pub const GET_KEY: Cycles = 110;

pub const PRINT: Cycles = 55;
pub const PRINT_STRING: Cycles = 130;
pub const PRINT_NUMBER: Cycles = 440;
pub const PRINT_BYTE: Cycles = 47;
pub const PRINT_GAP: Cycles = 28;
pub const SEMICOLON: Cycles = 20;
pub const COMMA: Cycles = 70;
pub const TAB_OR_SPC: Cycles = 54;

pub const POKE: Cycles = 21;
pub const WAIT: Cycles = 136;
pub const WAIT_POLL: Cycles = 50;
pub const VOL: Cycles = 60;
pub const SOUND: Cycles = 125;
pub const SOUND_DURATION: Cycles = 50;
pub const KEY: Cycles = 1350;

pub const TRAP: Cycles = 70;
pub const RESUME: Cycles = 180;
pub const RESUME_NEXT: Cycles = 430;
pub const CLR: Cycles = 280;
pub const RUN: Cycles = 15;
pub const READY: Cycles = 352;
/// A statement that fails has been charged for the rest of its work, which it never does.
pub const REPORT: Cycles = -400;
pub const TRAPPED: Cycles = 200;
pub const PRINT_LINE_NUMBER: Cycles = 850;

/// The messages lie end to end, and the machine walks through all that come first.
pub fn find_message(error: Error) -> Cycles {
    let earlier = (1..error.number()).filter_map(Error::numbered);
    earlier.map(|error| 23 * error.message().len() as Cycles).sum()
}
