//! The drive's report on the last thing it did, which BASIC shows as DS$.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Ok,
    Scratched(usize),
    WriteError,
    WriteProtected,
    Malformed,
    UnknownCommand,
    CommandTooLong,
    WildcardInNewName,
    NoName,
    WriteFileOpen,
    NotFound,
    Exists,
    TypeMismatch,
    IllegalSector,
    NoChannel,
    Full,
    PowerOn,
    NotReady,
}

impl Status {
    /// The line as it is sent, with its return. Only some messages have a space before them.
    pub fn line(self) -> Vec<u8> {
        let (number, message) = match self {
            Self::Ok => (0, " OK"),
            Self::Scratched(_) => (1, " FILES SCRATCHED"),
            Self::WriteError => (25, " WRITE ERROR"),
            Self::WriteProtected => (26, " WRITE PROTECT ON"),
            Self::Malformed => (30, "SYNTAX ERROR"),
            Self::UnknownCommand => (31, "SYNTAX ERROR"),
            Self::CommandTooLong => (32, "SYNTAX ERROR"),
            Self::WildcardInNewName => (33, "SYNTAX ERROR"),
            Self::NoName => (34, "SYNTAX ERROR"),
            Self::WriteFileOpen => (60, " WRITE FILE OPEN"),
            Self::NotFound => (62, " FILE NOT FOUND"),
            Self::Exists => (63, " FILE EXISTS"),
            Self::TypeMismatch => (64, " FILE TYPE MISMATCH"),
            Self::IllegalSector => (66, "ILLEGAL TRACK OR SECTOR"),
            Self::NoChannel => (70, "NO CHANNEL"),
            Self::Full => (72, " DISK FULL"),
            Self::PowerOn => (73, "CBM DOS V2.6 TDISK"),
            Self::NotReady => (74, "DRIVE NOT READY"),
        };
        let count = if let Self::Scratched(count) = self { count } else { 0 };
        format!("{number:02},{message},{count:02},00\r").into()
    }
}

/// Reports `status` unless `condition` holds.
pub fn require(condition: bool, status: Status) -> Result<(), Status> {
    if condition { Ok(()) } else { Err(status) }
}
