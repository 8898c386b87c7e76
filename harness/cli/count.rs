//! `caddie count`

use anyhow::Result;

use super::rewriting::transformed;
use crate::app::{
    Context, Targets, {self},
};
use crate::cli::exit::Exit;
use crate::cli::terminal;
use crate::course::Entry;
use crate::course::targets::Selection;
use crate::engines::rust::source::minify::minify;
use crate::render::{EntryReport, Format, HoleReport, Report};

/// Report the sizes of entries, without a compiler
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    targets: Targets,

    /// Count what `caddie minify` would make of each entry
    #[arg(long)]
    minified: bool,

    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let course = context.course(&self.targets.targets)?;
        let mut exit = Exit::Success;
        let selections = app::keep_going(self.targets.select(&course)?, &mut exit);
        let count = |Selection { hole, entries }| {
            HoleReport::new(hole, None, entries.into_iter().map(|entry| self.row(entry)).collect())
        };
        let report = Report { rust: None, holes: selections.into_iter().map(count).collect() };
        terminal::print(report.render(self.format))?;
        Ok(exit.max(Exit::from_passed(report.passes())))
    }

    fn row(&self, entry: Entry) -> EntryReport {
        match transformed(&entry, if self.minified { minify } else { |source| Ok(source.into()) }) {
            Ok(counted) => EntryReport::new(counted, None),
            Err(finding) => EntryReport::new(entry, Some(finding.into())),
        }
    }
}
