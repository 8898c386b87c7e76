//! What `pages` and `check --browser` share: from judged entries to their pages.

use anyhow::Result;

use crate::app::{Round, examining};
use crate::cli::terminal;
use crate::engines::rust::compile::Toolchain;
use crate::page::bindgen::BindgenLibrary;
use crate::page::{
    PageJob, {self},
};
use crate::render::{EntryReport, Report};

/// Gives each passing entry of `report` its page; or, if no build of its module passes, that finding.
pub fn build_pages(toolchain: &Toolchain, rounds: &[Round], report: &mut Report) -> Result<()> {
    let passes = |row: &EntryReport| row.finding().is_none();
    let mut jobs = Vec::new();
    for (part, Round { plan, .. }) in report.holes.iter().zip(rounds) {
        jobs.extend(part.entries.iter().filter(|row| passes(row)).map(|row| PageJob {
            hole: &part.hole,
            plan,
            entry: &row.entry,
        }));
    }
    if jobs.is_empty() {
        return Ok(());
    }
    let bindgen = BindgenLibrary::get(toolchain, &|step| terminal::note(step))?;
    let pages =
        examining(toolchain, |judge| page::build_all(toolchain, &bindgen, &jobs, judge.progress))?;

    let rows = report.holes.iter_mut().flat_map(|part| &mut part.entries).filter(|row| passes(row));
    for (row, page) in rows.zip(pages) {
        match page {
            Ok(page) => row.page = Some(page),
            Err(mut finding) => {
                finding.message = format!("its page's module fails: {}", finding.message);
                row.overrule(finding.into());
            }
        }
    }
    Ok(())
}
