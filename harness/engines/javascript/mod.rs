//! JavaScript entries, run by QuickJS in a worker. That is caddie itself, started again.

pub mod lexer;
pub mod limits;
mod outline;
pub mod quickjs;
mod rewriting;

use std::process::Command;
use std::{env, io};

use super::worker::Interpreter;
use crate::course::language::Language;

pub struct QuickJs;

impl Interpreter for QuickJs {
    fn language(&self) -> Language {
        Language::JavaScript
    }

    fn command(&self) -> io::Result<Command> {
        // On Linux this is the running program, even if its file has been replaced since.
        let program =
            if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { env::current_exe()? };
        let mut command = Command::new(program);
        command.arg(quickjs::ARGUMENT);
        Ok(command)
    }

    fn trivial_entry(&self) -> &'static str {
        "_ => 0"
    }
}
