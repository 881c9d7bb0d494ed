//! The drive's report on the last thing it did, which BASIC shows as DS$.

use crate::formats::disk::Block;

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
    NoUtility,
    NoRecord,
    RecordOverflow,
    FileTooLarge,
    WriteFileOpen,
    NotFound,
    Exists,
    TypeMismatch,
    /// The sector is taken, and this is the next that is free.
    NoBlock(Block),
    IllegalSector(Block),
    NoChannel,
    Full,
    PowerOn,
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
            Self::NoUtility => (39, " FILE NOT FOUND"),
            Self::NoRecord => (50, " RECORD NOT PRESENT"),
            Self::RecordOverflow => (51, "OVERFLOW IN RECORD"),
            Self::FileTooLarge => (52, " FILE TOO LARGE"),
            Self::WriteFileOpen => (60, " WRITE FILE OPEN"),
            Self::NotFound => (62, " FILE NOT FOUND"),
            Self::Exists => (63, " FILE EXISTS"),
            Self::TypeMismatch => (64, " FILE TYPE MISMATCH"),
            Self::NoBlock(_) => (65, "NO BLOCK"),
            Self::IllegalSector(_) => (66, "ILLEGAL TRACK OR SECTOR"),
            Self::NoChannel => (70, "NO CHANNEL"),
            Self::Full => (72, " DISK FULL"),
            Self::PowerOn => (73, "CBM DOS V2.6 TDISK"),
        };
        let (track, sector) = match self {
            Self::Scratched(count) => (count, 0),
            Self::NoBlock((track, sector)) | Self::IllegalSector((track, sector)) => {
                (track.into(), sector)
            }
            _ => (0, 0),
        };
        format!("{number:02},{message},{track:02},{sector:02}\r").into()
    }

    /// Programs bring a missing record or a taken sector about on purpose, to find a free one.
    pub fn is_refusal(self) -> bool {
        !matches!(
            self,
            Self::Ok | Self::Scratched(_) | Self::PowerOn | Self::NoRecord | Self::NoBlock(_)
        )
    }
}

/// Reports `status` unless `condition` holds.
pub fn require(condition: bool, status: Status) -> Result<(), Status> {
    if condition { Ok(()) } else { Err(status) }
}
