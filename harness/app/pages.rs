//! From judged entries to their pages.

use anyhow::Result;

use super::App;
use super::check::HoleRun;
use crate::engines::Toolchains;
use crate::judge::results::Report;
use crate::page;
use crate::page::PageJob;

impl App {
    /// Gives each passing entry its page; or, if no build of its module passes, that finding.
    pub(super) fn build_pages(
        &self,
        toolchains: &Toolchains,
        runs: &[HoleRun],
        report: &mut Report,
    ) -> Result<()> {
        let mut jobs = Vec::new();
        for (part, HoleRun { plan, .. }) in report.holes.iter().zip(runs) {
            for row in part.entries.iter().filter(|row| row.passes()) {
                jobs.push(PageJob { hole: &part.hole, plan, entry: &row.entry });
            }
        }
        let pages = page::build_all(toolchains, &jobs, self.observer)?;

        let rows = report.holes.iter_mut().flat_map(|part| &mut part.entries);
        for (row, page) in rows.filter(|row| row.passes()).zip(pages) {
            match page {
                Ok(page) => row.page = page,
                Err(finding) => row.judgement = Some(finding.into()),
            }
        }
        Ok(())
    }
}
