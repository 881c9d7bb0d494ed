//! Every entry point of Commodore's ROM that plus4 serves. When the processor comes to one, native
//! code does the routine's work; any other address in ROM halts the machine.

// The KERNAL's jump table, by the names in Commodore's manuals.
pub const DEFINE_KEY: u16 = 0xFF49;
pub const PRINT_ON_SCREEN: u16 = 0xFF4C;
pub const PRINT_IMMEDIATE: u16 = 0xFF4F;
pub const MONITOR: u16 = 0xFF52;
pub const CINT: u16 = 0xFF81;
pub const IOINIT: u16 = 0xFF84;
pub const RAMTAS: u16 = 0xFF87;
pub const RESTOR: u16 = 0xFF8A;
pub const VECTOR: u16 = 0xFF8D;
pub const SETMSG: u16 = 0xFF90;
pub const SECOND: u16 = 0xFF93;
pub const TKSA: u16 = 0xFF96;
pub const MEMTOP: u16 = 0xFF99;
pub const MEMBOT: u16 = 0xFF9C;
pub const SCNKEY: u16 = 0xFF9F;
pub const SETTMO: u16 = 0xFFA2;
pub const ACPTR: u16 = 0xFFA5;
pub const CIOUT: u16 = 0xFFA8;
pub const UNTLK: u16 = 0xFFAB;
pub const UNLSN: u16 = 0xFFAE;
pub const LISTEN: u16 = 0xFFB1;
pub const TALK: u16 = 0xFFB4;
pub const READST: u16 = 0xFFB7;
pub const SETLFS: u16 = 0xFFBA;
pub const SETNAM: u16 = 0xFFBD;
pub const OPEN: u16 = 0xFFC0;
pub const CLOSE: u16 = 0xFFC3;
pub const CHKIN: u16 = 0xFFC6;
pub const CHKOUT: u16 = 0xFFC9;
pub const CLRCHN: u16 = 0xFFCC;
pub const CHRIN: u16 = 0xFFCF;
pub const CHROUT: u16 = 0xFFD2;
pub const LOAD: u16 = 0xFFD5;
pub const SAVE: u16 = 0xFFD8;
pub const SETTIM: u16 = 0xFFDB;
pub const RDTIM: u16 = 0xFFDE;
pub const STOP: u16 = 0xFFE1;
pub const GETIN: u16 = 0xFFE4;
pub const CLALL: u16 = 0xFFE7;
pub const UDTIM: u16 = 0xFFEA;
pub const SCREEN: u16 = 0xFFED;
pub const PLOT: u16 = 0xFFF0;
pub const IOBASE: u16 = 0xFFF3;
/// Where the processor starts, and the jump that follows it.
pub const POWER_ON: u16 = 0xFFF6;
pub const RESET: u16 = 0xFFF9;

// Where the jump table and the KERNAL's vectors lead. A hook chains to one of these.
pub const STOCK_OPEN: u16 = 0xEF53;
pub const STOCK_CLOSE: u16 = 0xEE5D;
pub const STOCK_CHKIN: u16 = 0xED18;
pub const STOCK_CHKOUT: u16 = 0xED60;
pub const STOCK_CLRCHN: u16 = 0xEF0C;
pub const STOCK_CHRIN: u16 = 0xEBE8;
pub const STOCK_CHROUT: u16 = 0xEC4B;
pub const STOCK_STOP: u16 = 0xF265;
/// Where `poke 806,103` sends the test of STOP: past the instruction that reads the key.
pub const STOP_DISABLED: u16 = 0xF267;
pub const STOCK_GETIN: u16 = 0xEBD9;
pub const STOCK_CLALL: u16 = 0xEF08;
pub const STOCK_LOAD: u16 = 0xF04A;
pub const STOCK_SAVE: u16 = 0xF1A4;
pub const STOCK_MONITOR: u16 = 0xF445;
pub const STOCK_BREAK: u16 = 0xF44C;
pub const STOCK_RESET: u16 = 0xF2A4;

// The interrupt handler, in the order in which it runs.
pub const INTERRUPT: u16 = 0xFCB3;
pub const CHOOSE_INTERRUPT_VECTOR: u16 = 0xCE00;
pub const STOCK_INTERRUPT: u16 = 0xCE0E;
pub const STOCK_FRAME: u16 = 0xCE42;
pub const LEAVE_INTERRUPT: u16 = 0xFCBE;
pub const RESTORE_REGISTERS: u16 = 0xFCC3;

// The screen and the keys.
pub const CLEAR_SCREEN: u16 = 0xD888;
pub const CLEAR_WINDOW: u16 = 0xD88B;
pub const SCROLL_UP: u16 = 0xDA89;
pub const CLEAR_ROW: u16 = 0xDAF7;
pub const READ_KEY_ROW: u16 = 0xDB70;
pub const PRINT_HEX: u16 = 0xFB10;

// The routines that boot copies into RAM, to read the RAM under the ROM.
pub const NEXT_CHARACTER: u16 = 0x0473;
pub const THIS_CHARACTER: u16 = 0x0479;
/// It is given the zero-page pointer in A.
pub const FETCH_BY_A: u16 = 0x0494;
/// These have the zero-page pointer in their names.
pub const FETCH_BY_3B: u16 = 0x04A5;
pub const FETCH_BY_22: u16 = 0x04B0;
pub const FETCH_BY_24: u16 = 0x04BB;
pub const FETCH_BY_6F: u16 = 0x04C6;
pub const FETCH_BY_5F: u16 = 0x04D1;
pub const FETCH_BY_64: u16 = 0x04DC;
pub const FETCH_KEEPING_FLAGS: u16 = 0x07D9;

// Going back to BASIC.
pub const COLD_START: u16 = 0x8000;
pub const WARM_START: u16 = 0x8003;
pub const READY: u16 = 0x867E;
/// Raises error X.
pub const ERROR: u16 = 0x8683;
pub const STOCK_ERROR: u16 = 0x8686;
/// READY, past the error vector.
pub const SAY_READY: u16 = 0x8703;
pub const STOCK_PROMPT: u16 = 0x8712;
pub const SYNTAX_ERROR: u16 = 0x94A1;
pub const ILLEGAL_QUANTITY: u16 = 0x991C;
pub const SYS_RETURN: u16 = 0xA7CF;

// Running statements.
pub const PREPARE_RUN: u16 = 0x8BBE;
/// Through the statement vector, which leads to the next.
pub const STATEMENT: u16 = 0x8BD3;
/// Reads the statement's first byte, and goes on to the next.
pub const STOCK_STATEMENT: u16 = 0x8BD6;
/// Runs the statement whose first byte has been read, and goes on to the next.
pub const RUN_STATEMENT: u16 = 0x8BD9;
/// Passes the colon, or the end of the line, at the text pointer.
pub const NEXT_STATEMENT: u16 = 0x8BDC;

// Where BASIC's other vectors lead.
pub const STOCK_TOKENISE: u16 = 0x8956;
pub const STOCK_TOKENISE_EXTENSION: u16 = 0x896A;
pub const STOCK_LIST: u16 = 0x8B6E;
pub const STOCK_LIST_EXTENSION: u16 = 0x8B88;
pub const STOCK_RUN_EXTENSION: u16 = 0x8C8B;

// Reading the program's text.
pub const REQUIRE_CLOSING_BRACKET: u16 = 0x948B;
pub const REQUIRE_OPENING_BRACKET: u16 = 0x948E;
pub const REQUIRE_COMMA: u16 = 0x9491;
/// The character in A.
pub const REQUIRE_CHARACTER: u16 = 0x9493;
pub const EVALUATE_NUMBER: u16 = 0x9314;
pub const EVALUATE_ANY: u16 = 0x932C;
pub const SKIP_AND_EVALUATE_BYTE: u16 = 0x9D81;
pub const EVALUATE_BYTE: u16 = 0x9D84;
pub const ADDRESS_AND_BYTE: u16 = 0x9DD2;
pub const COMMA_AND_BYTE: u16 = 0x9DD8;
pub const COMMA_AND_ADDRESS: u16 = 0x9DDE;
pub const EVALUATE_ADDRESS: u16 = 0x9DE1;

// BASIC's other subroutines.
pub const RELINK: u16 = 0x8818;
pub const PRINT_TEXT: u16 = 0x9088;
pub const FROM_INTEGER: u16 = 0x9471;
pub const TO_INTEGER: u16 = 0x9871;
pub const PRINT_INTEGER: u16 = 0xA45F;

// These stand for places in ROM that depend on what was being done. No program names them.
pub const USR_RETURN: u16 = 0xFCF0;
pub const INTERRUPT_RETURN: u16 = 0xFCF1;
pub const IN_MONITOR: u16 = 0xFCF2;
pub const LINE_TOKENISED: u16 = 0xFCF3;
pub const COMMAND_TOKENISED: u16 = 0xFCF4;
pub const LIST_LINE: u16 = 0xFCF5;
