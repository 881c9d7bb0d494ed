//! Notices that a file has been saved, by looking at it now and then.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

const INTERVAL: Duration = Duration::from_millis(80);

/// A file's time and size, if it is there.
type Stamp = Option<(SystemTime, u64)>;

pub struct Watch {
    path: PathBuf,
    reported: Stamp,
    seen: Stamp,
    seen_at: Instant,
}

impl Watch {
    pub fn new(path: &Path) -> Self {
        let seen = stamp(path);
        Self { path: path.into(), reported: seen, seen, seen_at: Instant::now() }
    }

    /// True once for each save. An editor empties or removes a file before it writes it, so a
    /// change counts only when two looks agree.
    pub fn was_saved(&mut self) -> bool {
        if self.seen_at.elapsed() < INTERVAL {
            return false;
        }
        let earlier = std::mem::replace(&mut self.seen, stamp(&self.path));
        self.seen_at = Instant::now();
        self.seen == earlier && std::mem::replace(&mut self.reported, earlier) != earlier
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
