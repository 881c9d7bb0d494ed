//! Calling machine code, and the ROM routines that it calls. A routine's figure includes its
//! return, but not what the editor, the files or the arithmetic charge for themselves.

use super::Cycles;

pub const SYS: Cycles = 21;
pub const SYS_RETURN: Cycles = 22;
pub const USR: Cycles = 423;

pub const TAKE_INTERRUPT: Cycles = 7;
pub const SAVE_REGISTERS: Cycles = 35;
pub const TEST_RASTER: Cycles = 2;
pub const SELECT_BANK: Cycles = 8;
pub const RESTORE_REGISTERS: Cycles = 22;

pub const THROUGH_VECTOR: Cycles = 5;
/// A round figure for the routines that have not been timed.
pub const ROUTINE: Cycles = 20;
/// The editor's figures include a way in from BASIC, which machine code does not take.
pub const PRINT_ON_SCREEN: Cycles = -46;
pub const CHOOSE_OUTPUT: Cycles = 14;
pub const PRINT_IMMEDIATE: Cycles = 116;
pub const IMMEDIATE_BYTE: Cycles = 18;
pub const PRINT_HEX: Cycles = 79;
pub const NO_KEY: Cycles = 24;
pub const KEY: Cycles = 48;
pub const BUFFERED_KEY: Cycles = 17;
pub const TEST_STOP: Cycles = 14;
pub const SCAN_KEYS: Cycles = 75;
pub const PLACE_CURSOR: Cycles = 211;
pub const READ_CURSOR: Cycles = 18;
pub const READ_CLOCK: Cycles = 33;
pub const SET_CLOCK: Cycles = 22;
pub const ADVANCE_CLOCK: Cycles = 102;
pub const CONSTANTS: Cycles = 13;
/// READST, SETLFS and SETNAM.
pub const FILE_DETAILS: Cycles = 18;
pub const DEFAULT_DEVICES: Cycles = 28;
pub const FORGET_FILES: Cycles = 33;

/// The figures for an expression include a way in from a statement, which a routine does not take.
pub const EVALUATE: Cycles = -83;

pub const FETCH: Cycles = 23;
pub const FETCH_BY_A: Cycles = 27;
pub const FETCH_KEEPING_FLAGS: Cycles = 28;

/// The part of a boundary's cost that comes after the statement vector.
pub const DISPATCH: Cycles = 37;
/// A hook that has read a statement's first byte has also paid for calling the reader.
pub const CALL_READER: Cycles = 6;

/// Storing an extension's token, and moving each byte of the rest of the line down.
pub const EXTENSION_KEYWORD: Cycles = 500;
pub const BYTE_MOVED: Cycles = 35;

// The monitor, apart from what it prints.
pub const MONITOR_COMMAND: Cycles = 200;
pub const HEX_DIGIT: Cycles = 145;
/// Any other character of a command that is read.
pub const SEPARATOR: Cycles = 45;
pub const SHOW_REGISTERS: Cycles = 1800;
pub const SHOW_ADDRESS: Cycles = 180;
pub const DUMP_LINE: Cycles = 1885;
pub const DISASSEMBLE: Cycles = 1445;
pub const OPERAND_BYTE: Cycles = 200;
/// The assembler tries each opcode in turn.
pub const OPCODE_TRIED: Cycles = 170;
pub const FILL_BYTE: Cycles = 67;
pub const TRANSFER_BYTE: Cycles = 109;
pub const COMPARE_BYTE: Cycles = 104;
pub const HUNT_BYTE: Cycles = 92;
pub const HUNT_MATCH: Cycles = 40;
