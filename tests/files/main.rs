//! Listings, images, and files from BASIC. Expected bytes follow the formats' descriptions, and
//! expected screens what a Plus/4 with a 1551 shows.

mod images;
mod listings;
mod statements;
mod storage;

use std::path::PathBuf;
use std::process::Command;

/// A scratch folder in which to run `plus4`.
struct Folder(tempfile::TempDir);

struct Outcome {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn run(&self, program: &str, arguments: &str) -> Outcome {
        let mut command = Command::new(program);
        let output = command.args(arguments.split(' ')).current_dir(&self.0).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Outcome { code: output.status.code(), stdout, stderr }
    }

    fn plus4(&self, arguments: &str) -> Outcome {
        self.run(env!("CARGO_BIN_EXE_plus4"), arguments)
    }

    /// What a command that must succeed prints.
    fn stdout(&self, arguments: &str) -> String {
        let outcome = self.plus4(arguments);
        assert_eq!(outcome.code, Some(0), "{arguments}: {}", outcome.stderr);
        outcome.stdout
    }

    #[track_caller]
    fn assert_refused(&self, arguments: &str, reason: &str) {
        let outcome = self.plus4(arguments);
        assert_eq!(outcome.code, Some(2), "{}", outcome.stderr);
        assert!(outcome.stderr.contains(reason), "{}", outcome.stderr);
    }
}

fn prg(listing: &str) -> Vec<u8> {
    plus4::Program::from_listing(listing).unwrap().to_prg()
}
