//! A scratch folder in which to run `plus4`.

use std::path::PathBuf;
use std::process::Command;

pub const PLUS4: &str = env!("CARGO_BIN_EXE_plus4");

pub struct Folder(tempfile::TempDir);

pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// A command that runs here, away from the user's display, sound and files.
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(&self.0).env_remove("DISPLAY");
        for name in ["HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"] {
            command.env(name, self.0.path());
        }
        command.env_remove("XDG_CONFIG_HOME");
        command.env("ALSA_CONFIG_PATH", self.path("alsa.conf"));
        command
    }

    pub fn run(&self, program: &str, arguments: &str) -> Outcome {
        let output = self.command(program, arguments).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Outcome { code: output.status.code(), stdout, stderr }
    }

    pub fn plus4(&self, arguments: &str) -> Outcome {
        self.run(PLUS4, arguments)
    }

    /// What a command that must succeed prints.
    pub fn stdout(&self, arguments: &str) -> String {
        let outcome = self.plus4(arguments);
        assert_eq!(outcome.code, Some(0), "{arguments}: {}", outcome.stderr);
        outcome.stdout
    }

    #[track_caller]
    pub fn assert_refused(&self, arguments: &str, reason: &str) {
        let outcome = self.plus4(arguments);
        assert_eq!(outcome.code, Some(2), "{}", outcome.stderr);
        assert!(outcome.stderr.contains(reason), "{}", outcome.stderr);
    }
}
