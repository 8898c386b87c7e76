//! What the measurements share.

use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A scratch folder with a cache of its own, in which caddie works on the repository's course.
pub struct Bench(pub TempDir);

pub fn course() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/golf"))
}

impl Bench {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn caddie(&self, arguments: &str) -> Command {
        self.caddie_under(&[], arguments)
    }

    /// caddie, started by the program and arguments in `launcher`.
    pub fn caddie_under(&self, launcher: &[&str], arguments: &str) -> Command {
        self.caddie_on(course(), launcher, arguments)
    }

    /// The same, on any course.
    pub fn caddie_on(&self, course: &Path, launcher: &[&str], arguments: &str) -> Command {
        let mut words = launcher
            .iter()
            .copied()
            .chain([env!("CARGO_BIN_EXE_caddie")])
            .chain(arguments.split(' '));
        let mut command = Command::new(words.next().unwrap());
        command.args(words).arg("--course").arg(course);
        command.current_dir(&self.0).env("CADDIE_CACHE", self.0.path().join("cache"));
        command
    }
}

/// The entries in the JSON report that a command prints.
pub fn entries(command: &mut Command) -> Vec<Value> {
    let output = command.args(["--format", "json"]).output().unwrap();
    let report: Value =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    report["entries"].as_array().unwrap().clone()
}
