//! `caddie watch`

use std::sync::mpsc;
use std::thread;

use anyhow::{Context as _, Result};

use crate::app::App;
use crate::app::check::HoleRun;
use crate::cli::exit::Exit;
use crate::cli::terminal;
use crate::course::targets::{
    Selection, {self},
};
use crate::course::{
    Entry, {self},
};
use crate::render;
use crate::tools::saves;
use crate::tools::watch::Watch;

/// Judge an entry each time that it is saved, until Ctrl-C
#[derive(clap::Args)]
pub struct Args {
    /// An entry as hole/entry, a source file, or a hole for all its entries
    target: String,

    /// The hole that a file outside the course is for
    #[arg(long)]
    hole: Option<String>,
}

impl Args {
    pub fn run(self, app: &App) -> Result<Exit> {
        let course = app.course(std::slice::from_ref(&self.target))?;
        let (hole, entry) = targets::select_hole(&course, &self.target, self.hole.as_deref())?;
        let watched = match &entry {
            Some(entry) => entry.file.clone().context(course::NO_FOLDER)?,
            None => course.folder()?.join(&hole.name).join("entries"),
        };
        let toolchain = app.toolchain(&course)?;
        let plan = app.default_plan(&course, &hole)?;

        // The watcher starts first, so that it sees a save made while the record is being found.
        let (sender, saves) = mpsc::channel();
        thread::spawn(move || saves::watch(&watched, &sender));
        terminal::note(format!("watching {}; Ctrl-C stops", self.target));
        let run = HoleRun { selection: Selection { entries: hole.entries.clone(), hole }, plan };
        let report = app.check(&course, &toolchain, std::slice::from_ref(&run))?;
        let record = report.entries().find(|row| row.is_record).map(|row| row.entry.clone());

        let hole = &run.selection.hole;
        let mut watch = Watch::new(app.judge(&toolchain), &run.plan, record);
        for (path, content) in saves {
            let file_name = path.file_name().unwrap_or_default().to_string_lossy();
            let saved = match &entry {
                Some(entry) => Entry { source: course::read_source(&content), ..entry.clone() },
                None => course.entry(&hole.name, &file_name, &content),
            };
            terminal::print(render::watch::save(hole, &watch.judge(saved)?))?;
            if terminal::is_output_closed() {
                break;
            }
        }
        Ok(Exit::Success)
    }
}
