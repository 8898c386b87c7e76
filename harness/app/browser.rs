//! Judging the entries' own pages in a browser.

use anyhow::Result;

use super::App;
use super::check::HoleRun;
use crate::course::Course;
use crate::engines::Toolchains;
use crate::judge::results::{Report, SuiteSummary};
use crate::page::PageJob;
use crate::page::browser::Browser;

impl App {
    /// Judges the entries as usual, then clicks through the page of each that passes.
    pub fn check_in_browser(
        &self,
        course: &Course,
        toolchains: &Toolchains,
        runs: &[HoleRun],
    ) -> Result<Report> {
        let browser = Browser::find()?;
        let mut report = self.judge_runs(course, toolchains, runs)?;
        self.build_pages(toolchains, runs, &mut report)?;
        for (part, run) in report.holes.iter_mut().zip(runs) {
            let plan = run.plan.essentials();
            for row in &mut part.entries {
                let Some(page) = &row.page else { continue };
                let job = PageJob { hole: &part.hole, plan: &plan, entry: &row.entry };
                let in_browser = browser.judge_built(&job, page, self.observer)?;
                let judgement = row.judgement.get_or_insert_default();
                judgement.played = in_browser.played;
                if let Some(finding) = in_browser.finding {
                    judgement.fail(finding);
                }
            }
            part.suite = Some(SuiteSummary::of(&plan));
        }
        self.rank(course, &mut report);
        Ok(report)
    }
}
