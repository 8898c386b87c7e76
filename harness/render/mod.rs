//! Results as text, JSON, Markdown, JUnit and the site. Nothing here reads or writes anything.

mod board;
pub mod comparison;
mod diff;
pub mod finding;
pub mod history;
mod json;
pub mod junit;
pub mod page_sizes;
pub mod play;
pub mod replay;
pub mod report;
pub mod site;
pub mod standings;
mod suite;
mod table;
pub mod watch;

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Markdown,
}

/// How much a report for people says about the suite. JSON always has all of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    None,
    OneLine,
    Verbose,
}
