//! `--watch`: reads the program again whenever its file is saved. Crunching a source takes a
//! while, so that is done on another thread, and the old version plays on meanwhile.

use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};

use crate::cli::source::{self, Source, SourceOptions};
use crate::host::watch::Watch;

pub struct Reload {
    file: PathBuf,
    options: SourceOptions,
    watch: Watch,
    reading: Option<JoinHandle<Result<Source>>>,
}

impl Reload {
    pub fn new(file: &Path, options: &SourceOptions) -> Self {
        Self { file: file.into(), options: options.clone(), watch: Watch::new(file), reading: None }
    }

    /// A new version, once it has been read. A save that comes meanwhile is read next.
    pub fn poll(&mut self) -> Option<Result<Source>> {
        if self.reading.is_none() && self.watch.was_saved() {
            let (file, options) = (self.file.clone(), self.options.clone());
            self.reading = Some(thread::spawn(move || source::read(&file, &options)));
        }
        let read = self.reading.take_if(|reading| reading.is_finished())?.join();
        Some(read.unwrap_or_else(|_| Err(anyhow!("reading {:?} failed", self.file))))
    }
}
