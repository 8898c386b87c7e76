//! The caddie command: judges code-golf entries and reports their size.
//!
//! The modules are layers, listed here from the top down. Each imports only from those below it,
//! and `docs/design.md` says what each is for.

mod cli;

mod app;

mod render;

mod tools;

mod gate;

mod page;

mod judge;

mod credit;
mod explore;
mod proof;

mod engines;

mod course;

mod support;

use std::process::ExitCode;

use clap::Parser;

use crate::engines::javascript::quickjs;
use crate::engines::python::sandbox;

fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|first| first == quickjs::ARGUMENT) {
        quickjs::run();
        return ExitCode::SUCCESS;
    }
    if std::env::args_os().nth(1).is_some_and(|first| first == sandbox::ARGUMENT) {
        sandbox::run();
        return ExitCode::FAILURE;
    }
    support::cleanup::on_interruption();
    let exit = cli::Cli::parse().run().unwrap_or_else(|error| cli::terminal::error(&error));
    ExitCode::from(exit as u8)
}
