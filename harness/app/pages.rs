//! What `pages` and `check --browser` share: from judged entries to their pages.

use anyhow::Result;

use crate::app::{Round, examining};
use crate::cli::terminal;
use crate::engines::rust::compile::Toolchain;
use crate::page::bindgen::Kit;
use crate::page::{
    Order, {self},
};
use crate::render::{EntryReport, Report};

/// Gives each passing entry of `report` its page; or, if no build of its module passes, that finding.
pub fn build_pages(toolchain: &Toolchain, rounds: &[Round], report: &mut Report) -> Result<()> {
    let passes = |row: &EntryReport| row.finding().is_none();
    let mut orders = Vec::new();
    for (part, Round { exam, .. }) in report.holes.iter().zip(rounds) {
        orders.extend(part.entries.iter().filter(|row| passes(row)).map(|row| Order {
            hole: &part.hole,
            exam,
            entry: &row.entry,
        }));
    }
    if orders.is_empty() {
        return Ok(());
    }
    let kit = Kit::get(toolchain, &|step| terminal::note(step))?;
    let pages = examining(toolchain, |examiner| {
        page::build_all(toolchain, &kit, &orders, examiner.progress)
    })?;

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
