//! Python entries, run by the machine's CPython in a worker.
//!
//! `assets/python/driver.py` states the rules, and the [`sandbox`] is the guard.

pub mod find;
pub mod lexer;
pub mod sandbox;

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;
use std::{env, io};

use serde::Deserialize;

use super::worker::{Interpreter, Terms};
use crate::course::language::Language;

const DRIVER: &str = include_str!("../../assets/python/driver.py");

const TERMS: Terms = Terms {
    game_time: Duration::from_secs(10),
    nanoseconds_per_fuel: 5,
    is_exposed: true,
    is_reusable: true,
};

/// An interpreter, as `assets/python/probe.py` describes it.
#[derive(Clone, Debug, Deserialize)]
pub struct Python {
    program: PathBuf,
    /// Such as `3.13.2`.
    pub version: String,
    /// All that its verdicts depend on, for the cache's keys.
    pub identity: String,
    module_folders: Vec<PathBuf>,
    /// The program and its libraries.
    mapped_files: Vec<PathBuf>,
    #[serde(skip)]
    is_unsandboxed: bool,
}

impl Python {
    /// What runs `script`, with nothing of the user's: no variable, no package and no folder.
    fn running(&self, script: &str) -> io::Result<Command> {
        let mut command = if self.is_unsandboxed {
            Command::new(&self.program)
        } else {
            sandbox::command(&self.program, self.module_folders.iter().chain(&self.mapped_files))?
        };
        // The sandbox hides the system's index of libraries.
        let folders = self.mapped_files.iter().filter_map(|file| file.parent());
        let libraries = env::join_paths(folders).map_err(io::Error::other)?;
        command.args(["-S", "-P", "-B", "-X", "utf8", "-c", script]).current_dir("/").env_clear();
        command.env("PYTHONHASHSEED", "0").env("LD_LIBRARY_PATH", libraries);
        command.envs(env::var_os("SYSTEMROOT").map(|root| ("SYSTEMROOT", root)));
        Ok(command)
    }
}

impl Interpreter for Python {
    fn language(&self) -> Language {
        Language::Python
    }

    fn terms(&self) -> Terms {
        TERMS
    }

    fn command(&self) -> io::Result<Command> {
        self.running(DRIVER)
    }

    fn trivial_entry(&self) -> &'static str {
        "lambda _: 0"
    }
}
