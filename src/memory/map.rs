//! Where BASIC and the system keep things. Words are stored low byte first.

// BASIC's pointers, in the order of the areas they mark.
pub const TEXT_START: u16 = 0x2B;
pub const VARIABLES_START: u16 = 0x2D;
pub const ARRAYS_START: u16 = 0x2F;
pub const ARRAYS_END: u16 = 0x31;
pub const HEAP_BOTTOM: u16 = 0x33;
/// Where the text of the last string made ended. Only PEEK looks at it.
pub const STRING_END: u16 = 0x35;
pub const HEAP_TOP: u16 = 0x37;

// The running program.
/// Set while FOR or DEF reads a name, which then cannot be an integer's or an array's.
pub const PLAIN_NAMES: u16 = 0x10;
/// The file in use by PRINT#, CMD, INPUT# or GET#.
pub const CHANNEL: u16 = 0x13;
/// Holds the address of the next free string temporary.
pub const NEXT_TEMPORARY: u16 = 0x16;
pub const TEMPORARIES: u16 = 0x19;
/// A high byte of 255 means the direct line.
pub const CURRENT_LINE: u16 = 0x39;
pub const TEXT_POINTER: u16 = 0x3B;
pub const DATA_LINE: u16 = 0x3F;
pub const DATA_POINTER: u16 = 0x41;
pub const AUTO_STEP: u16 = 0x73;
pub const STACK_POINTER: u16 = 0x7C;
/// Bit 7 is set while a program runs.
pub const RUN_MODE: u16 = 0x81;
pub const INPUT_BUFFER: u16 = 0x0200;
pub const CONT_LINE: u16 = 0x0259;
/// The last boundary passed. A zero high byte forbids CONT.
pub const RESTART_POINT: u16 = 0x025B;
pub const TRACE: u16 = 0x02EB;
/// 63 makes PEEK read RAM, and 62 ROM.
pub const PEEK_BANK: u16 = 0x0499;
/// What a variable that does not exist reads as.
pub const MISSING_VARIABLE: u16 = 0x04A2;
/// Filler, separator, point and money sign.
pub const PUDEF: u16 = 0x04E7;
pub const ERROR_NUMBER: u16 = 0x04EF;
pub const ERROR_LINE: u16 = 0x04F0;
/// A high byte of 255 means disarmed.
pub const TRAP_LINE: u16 = 0x04F2;
pub const SAVED_TRAP_HIGH: u16 = 0x04F4;
pub const ERROR_POINT: u16 = 0x04F5;
pub const USR_JUMP: u16 = 0x0500;
pub const RND_SEED: u16 = 0x0503;
pub const STACK_LIMIT: u16 = 0x06EC;
pub const STACK_TOP: u16 = 0x07B0;
pub const PROGRAM: u16 = 0x1001;

// Machine code.
/// 0 while the accumulator holds a number, and 255 for a string.
pub const VALUE_TYPE: u16 = 0x0D;
pub const ADDRESS_ARGUMENT: u16 = 0x14;
/// The exponent, four bytes of mantissa, and the sign.
pub const ACCUMULATOR: u16 = 0x61;
/// A string takes the place of the mantissa's last two bytes.
pub const DESCRIPTOR_POINTER: u16 = 0x64;
pub const ROUNDING_BYTE: u16 = 0x70;
/// The addresses of the routines that convert the accumulator to and from an integer.
pub const CONVERSIONS: u16 = 0x02F2;
/// A, X, Y and the status, loaded before SYS and stored after it.
pub const SYS_REGISTERS: u16 = 0x07F2;

// Graphics.
pub const BITMAP_ALLOCATED: u16 = 0x75;
/// Bit 5 bitmap, bit 6 split screen, bit 7 multicolour.
pub const GRAPHIC_MODE: u16 = 0x83;
/// The colour source that a drawing statement last named.
pub const COLOUR_SOURCE: u16 = 0x84;
pub const MULTICOLOUR_1: u16 = 0x85;
pub const FOREGROUND: u16 = 0x86;
/// The screen's width and height in pixels, over 8.
pub const SCALE_FACTORS: u16 = 0x87;
/// Two words: x and y.
pub const PIXEL_CURSOR: u16 = 0x02AD;
pub const CHAR_FONT_PAGE: u16 = 0x02E4;
pub const SCALE: u16 = 0x02E6;
pub const WIDE_LINES: u16 = 0x02E7;
pub const SPLIT_FONT_SOURCE: u16 = 0x07FA;
pub const BITMAP_SCREEN_BASE: u16 = 0x07FB;
pub const LUMINANCES: u16 = 0x1800;
pub const HUES: u16 = 0x1C00;
pub const BITMAP: u16 = 0x2000;

// The system.
pub const PORT_DIRECTION: u16 = 0x00;
pub const STATUS: u16 = 0x90;
pub const INPUT_DEVICE: u16 = 0x98;
pub const OUTPUT_DEVICE: u16 = 0x99;
pub const OPEN_FILE_COUNT: u16 = 0x97;
pub const MESSAGES: u16 = 0x9A;
/// TI: three bytes, high byte first.
pub const JIFFIES: u16 = 0xA3;
pub const VECTORS: u16 = 0x0300;
pub const LIST_VECTOR: u16 = 0x0306;
pub const STOP_VECTOR: u16 = 0x0326;
/// Two low bytes, then two high bytes, counting up to zero.
pub const SOUND_TIMERS: u16 = 0x04FC;
pub const MEMORY_INITIALISED: u16 = 0x0508;
pub const MEMORY_BOTTOM: u16 = 0x0531;
pub const MEMORY_TOP: u16 = 0x0533;
pub const FRAMES_TO_EXTRA_JIFFY: u16 = 0x07FD;

// Files.
/// The descriptor of the copy of DS$. Its length is zero while there is none.
pub const DISK_STATUS: u16 = 0x79;
pub const LOAD_END: u16 = 0x9D;
pub const LAST_DEVICE: u16 = 0xAE;
pub const FILE_NUMBERS: u16 = 0x0509;
pub const FILE_DEVICES: u16 = 0x0513;
pub const FILE_SECONDARIES: u16 = 0x051D;

// The screen editor.
pub const REVERSE: u16 = 0xC2;
pub const END_OF_TEXT_COLUMN: u16 = 0xC3;
/// Where input began. Bit 7 of the row is set when the mark is lost.
pub const MARK_ROW: u16 = 0xC4;
pub const MARK_COLUMN: u16 = 0xC5;
pub const ROW_ADDRESS: u16 = 0xC8;
pub const CURSOR_COLUMN: u16 = 0xCA;
pub const QUOTE_MODE: u16 = 0xCB;
pub const CURSOR_ROW: u16 = 0xCD;
pub const PRINTING: u16 = 0xCE;
pub const INSERT_COUNT: u16 = 0xCF;
pub const ROW_ATTRIBUTE_ADDRESS: u16 = 0xEA;
pub const COLOUR_TABLE: u16 = 0x0113;
pub const TEXT_COLOUR: u16 = 0x053B;
pub const FLASH: u16 = 0x053C;
pub const SCREEN_PAGE: u16 = 0x053E;
pub const LAST_TYPED_ROW: u16 = 0x0549;
pub const WINDOW_BOTTOM: u16 = 0x07E5;
pub const WINDOW_TOP: u16 = 0x07E6;
pub const WINDOW_LEFT: u16 = 0x07E7;
pub const WINDOW_RIGHT: u16 = 0x07E8;
/// Bit 7: no scrolling. Bit 6: wrapping neither links nor opens rows.
pub const SCROLL_MODE: u16 = 0x07E9;
pub const AUTO_INSERT: u16 = 0x07EA;
pub const PREVIOUS_CHARACTER: u16 = 0x07EB;
pub const SCROLL_WHOLE_LINES: u16 = 0x07EC;
/// A bit for each row, set where it continues the row above.
pub const LINKS: u16 = 0x07EE;
pub const FIXED_COLOURS: u16 = 0x07F9;
pub const ATTRIBUTES: u16 = 0x0800;
pub const SCREEN: u16 = 0x0C00;

// The keyboard.
/// 127 while STOP is down.
pub const STOP_KEY: u16 = 0x91;
pub const KEY_HELD: u16 = 0xC6;
pub const KEY_COUNT: u16 = 0xEF;
pub const OUTPUT_PAUSED: u16 = 0xF0;
pub const KEY_BUFFER: u16 = 0x0527;
pub const KEY_LIMIT: u16 = 0x053F;
pub const REPEAT_MODE: u16 = 0x0540;
pub const REPEAT_COUNTER: u16 = 0x0541;
pub const REPEAT_DELAY: u16 = 0x0542;
pub const MODIFIERS: u16 = 0x0543;
pub const CASE_HOLD_OFF: u16 = 0x0544;
pub const DECODE_VECTOR: u16 = 0x0545;
pub const CASE_LOCKED: u16 = 0x0547;
/// How much of a function key's text is still to be typed, and then its offset.
pub const FUNCTION_TEXT_COUNT: u16 = 0x055D;
pub const FUNCTION_LENGTHS: u16 = 0x055F;
pub const FUNCTION_TEXTS: u16 = 0x0567;
pub const KEY_ACCEPTED: u16 = 0x07F6;
pub const PAUSE_DISABLED: u16 = 0x07F7;
