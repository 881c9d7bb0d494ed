//! BASIC's errors. They are part of the machine's behaviour: programs trap them and read ER.

/// Names each error and lists the messages, in one place and in the order of their numbers.
macro_rules! errors {
    ($($name:ident $message:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub enum Error { $($name),* }
        const ERRORS: &[(Error, &str)] = &[$((Error::$name, $message)),*];
    };
}

errors! {
    TooManyFiles "TOO MANY FILES",
    FileOpen "FILE OPEN",
    FileNotOpen "FILE NOT OPEN",
    FileNotFound "FILE NOT FOUND",
    DeviceNotPresent "DEVICE NOT PRESENT",
    NotInputFile "NOT INPUT FILE",
    NotOutputFile "NOT OUTPUT FILE",
    MissingFileName "MISSING FILE NAME",
    IllegalDeviceNumber "ILLEGAL DEVICE NUMBER",
    NextWithoutFor "NEXT WITHOUT FOR",
    Syntax "SYNTAX",
    ReturnWithoutGosub "RETURN WITHOUT GOSUB",
    OutOfData "OUT OF DATA",
    IllegalQuantity "ILLEGAL QUANTITY",
    Overflow "OVERFLOW",
    OutOfMemory "OUT OF MEMORY",
    UndefinedStatement "UNDEF'D STATEMENT",
    BadSubscript "BAD SUBSCRIPT",
    RedimensionedArray "REDIM'D ARRAY",
    DivisionByZero "DIVISION BY ZERO",
    IllegalDirect "ILLEGAL DIRECT",
    TypeMismatch "TYPE MISMATCH",
    StringTooLong "STRING TOO LONG",
    FileData "FILE DATA",
    FormulaTooComplex "FORMULA TOO COMPLEX",
    CantContinue "CAN'T CONTINUE",
    UndefinedFunction "UNDEF'D FUNCTION",
    Verify "VERIFY",
    Load "LOAD",
    Break "BREAK ",
    CantResume "CAN'T RESUME",
    LoopNotFound "LOOP NOT FOUND",
    LoopWithoutDo "LOOP WITHOUT DO",
    DirectModeOnly "DIRECT MODE ONLY",
    NoGraphicsArea "NO GRAPHICS AREA",
    BadDisk "BAD DISK",
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn numbered(number: u8) -> Option<Self> {
        Some(ERRORS.get(usize::from(number.checked_sub(1)?))?.0)
    }

    pub fn number(self) -> u8 {
        self as u8 + 1
    }

    pub fn message(self) -> &'static str {
        ERRORS[self as usize].1
    }
}

/// Raises `error` unless `condition` holds.
#[inline(always)]
pub fn require(condition: bool, error: Error) -> Result<()> {
    if !condition {
        std::hint::cold_path();
        return Err(error);
    }
    Ok(())
}

/// What to say of a thing that the real machine has and plus4 has not.
pub fn not_offered(what: &str) -> String {
    format!("plus4 does not offer {what}")
}
