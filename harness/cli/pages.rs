//! `caddie pages`

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;

use crate::app::pages::build_pages;
use crate::app::{
    Context, Round, {self},
};
use crate::cli::exit::Exit;
use crate::cli::terminal;
use crate::course::targets;
use crate::render::{Format, site};
use crate::support::text;

/// Write a tiny web page for each passing entry, and the course's site
#[derive(clap::Args)]
pub struct Args {
    /// Where to write index.html and HOLE/ENTRY.html
    #[arg(long, value_name = "DIR", default_value = "site")]
    out: PathBuf,

    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let course = context.course(&[])?;
        let round = |selection: Result<targets::Selection>| {
            let selection = selection?;
            Ok(Round { plan: app::default_plan(&course, &selection.hole)?, selection })
        };
        // A site that lacked a hole would replace one that has it, so a bad hole stops everything.
        let rounds = targets::select(&course, &[], None)?
            .into_iter()
            .map(round)
            .collect::<Result<Vec<_>>>()?;
        let toolchain = context.toolchain(&course)?;
        let mut report = app::judge_rounds(&toolchain, &rounds)?;
        build_pages(&toolchain, &rounds, &mut report)?;

        let history = course.root.as_deref().and_then(app::history_if_any);
        let mut files =
            BTreeMap::from([("index.html".to_owned(), site::index(&report, history.as_ref()))]);
        for part in &mut report.holes {
            let pages =
                part.entries.iter().filter_map(|row| Some((&row.entry.name, row.page.as_ref()?)));
            files.extend(
                pages.map(|(name, page)| {
                    (site::page_path(&part.hole.name, name), page.html.clone())
                }),
            );
            part.suite = None;
        }
        crate::app::site_folder::write(&self.out, &files)?;

        terminal::print(report.render(self.format))?;
        terminal::note(format!(
            "wrote {}; open {}",
            text::counted(files.len() - 1, "page"),
            self.out.join("index.html").display()
        ));
        Ok(Exit::from_passed(report.passes()))
    }
}
