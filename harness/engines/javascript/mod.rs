//! JavaScript entries, run by QuickJS in a worker. That is caddie itself, started again.

pub mod lexer;
pub mod limits;
mod outline;
pub mod quickjs;
mod rewriting;

use std::time::Duration;

use super::worker::Interpreter;
use crate::course::language::Language;
use crate::support::process;

pub fn interpreter() -> Interpreter {
    Interpreter {
        command: Box::new(|| {
            let mut command = process::caddie()?;
            command.arg(quickjs::ARGUMENT).env_clear();
            Ok(command)
        }),
        language: Language::JavaScript,
        trivial_entry: "_ => 0",
        // Steps decide. The clocks are there because a built-in function can take any time.
        game_time: Duration::from_secs(20),
        nanoseconds_per_fuel: 2,
        patience: None,
        can_restart: true,
    }
}
