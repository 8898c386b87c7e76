//! `caddie standings`

use anyhow::Result;

use crate::app::App;
use crate::cli::exit::Exit;
use crate::cli::terminal;
use crate::render::{Format, standings};

/// Rank the golfers across all holes and languages, from git
#[derive(clap::Args)]
pub struct Args {
    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Args {
    pub fn run(self, app: &App) -> Result<Exit> {
        let standings = app.standings(&app.own_course(&[])?)?;
        terminal::print(standings::render(&standings, self.format))?;
        Ok(Exit::Success)
    }
}
