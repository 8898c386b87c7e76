//! The arguments that several commands share.

use anyhow::Result;
use caddie::script::Numbering;

use crate::app::App;
use crate::cli::exit::Exit;
use crate::course::targets::{BrokenHole, Selection};
use crate::course::{Course, Entry, Hole, targets};
use crate::judge::results::Report;

/// Any number of entries.
#[derive(clap::Args)]
pub struct Targets {
    /// Holes, hole/entry names or source files [default: the whole course]
    #[arg(value_name = "TARGET")]
    pub targets: Vec<String>,

    /// The hole that a file outside the course is for
    #[arg(long)]
    pub hole: Option<String>,
}

impl Targets {
    pub fn select(&self, course: &Course) -> Result<Vec<Result<Selection, BrokenHole>>> {
        targets::select(course, &self.targets, self.hole.as_deref())
    }

    /// How a command ends that has judged them. An unjudged entry counts only if it was named.
    pub fn exit(&self, course: &Course, report: &Report) -> Exit {
        let is_named = |entry: &Entry| {
            let select =
                |target: &String| targets::select_entry(course, target, self.hole.as_deref());
            self.targets.iter().flat_map(select).any(|(_, named)| named.target == entry.target)
        };
        if report.unjudged().any(is_named) {
            Exit::MachineFault
        } else {
            Exit::from_passed(report.passes())
        }
    }
}

/// One entry.
#[derive(clap::Args)]
pub struct Target {
    /// An entry as hole/entry, or a source file
    pub target: String,

    /// The hole that a file outside the course is for
    #[arg(long)]
    pub hole: Option<String>,
}

impl Target {
    pub fn open(&self, app: &App) -> Result<(Course, Hole, Entry)> {
        let course = app.course(std::slice::from_ref(&self.target))?;
        let (hole, entry) = targets::select_entry(&course, &self.target, self.hole.as_deref())?;
        Ok((course, hole, entry))
    }
}

/// How a script counts, by the flag `--zero-based`.
pub fn numbering(is_zero_based: bool) -> Numbering {
    if is_zero_based { Numbering::FromZero } else { Numbering::FromOne }
}
