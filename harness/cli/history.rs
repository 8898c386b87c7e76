//! `caddie history`

use anyhow::Result;

use super::arguments::Targets;
use crate::app::App;
use crate::cli::exit::Exit;
use crate::cli::terminal;
use crate::course::git::history::{History, Walk};
use crate::course::git::{
    Repository, {self},
};
use crate::course::targets::Selection;
use crate::render::Format;
use crate::render::history::{
    EntryHistory, {self},
};

/// Show how the scores fell, from git
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    targets: Targets,

    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Args {
    pub fn run(self, app: &App) -> Result<Exit> {
        let course = app.own_course(&self.targets.targets)?;
        let mut exit = Exit::Success;
        let (selections, _) = terminal::keep_going(self.targets.select(&course)?, &mut exit);
        let repository = Repository::around(course.folder()?)?;
        if repository.is_shallow {
            terminal::warn(format!(
                "this clone is shallow, so the history is cut short; {}",
                git::UNSHALLOW
            ));
        }
        let history = History::read(&repository, "HEAD", Walk::AllCommits)?;

        let mut histories = Vec::new();
        for Selection { hole, mut entries } in selections {
            entries.sort_by_key(|entry| {
                (entry.language, !entry.is_ranked(), hole.rank_by.key(entry.score()))
            });
            let entry_history = |entry: crate::course::Entry| EntryHistory {
                steps: history.steps(&hole.name, &entry),
                hole: hole.name.clone(),
                entry,
            };
            histories.extend(entries.into_iter().map(entry_history));
        }
        terminal::print(history::render(&histories, self.format))?;
        Ok(exit)
    }
}
