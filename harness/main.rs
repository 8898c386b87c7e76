//! The caddie command: judges code-golf entries and reports their size.

mod browser;
mod cache;
mod commands;
mod compile;
mod course;
mod exit;
mod files;
mod gate;
mod git;
mod judging;
mod page;
mod parallel;
mod process;
mod report;
mod sandbox;
mod saves;
mod site;
mod source;
mod suggest;
mod tabletop;
mod templates;
mod terminal;
mod text;
mod verdict;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let exit = commands::Cli::parse().run().unwrap_or_else(|error| terminal::error(&error));
    ExitCode::from(exit as u8)
}
