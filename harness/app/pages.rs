//! From judged entries to their pages, and to the course's site.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

use super::check::HoleRun;
use super::{App, site_folder};
use crate::course::git::history::{History, Walk};
use crate::course::{Course, targets};
use crate::engines::rust::Compiler;
use crate::judge::results::Report;
use crate::page;
use crate::page::PageJob;
use crate::render::site;

impl App {
    /// Judges the whole course, and writes its site into `folder`.
    pub fn write_site(&self, course: &Course, folder: &Path) -> Result<Report> {
        let mut runs = Vec::new();
        let compiler = self.compiler(course);
        for selection in targets::select(course, &[], None)? {
            // A site that lacked a hole would replace one that has it, so a bad hole stops everything.
            let selection = selection?;
            runs.push(HoleRun {
                plan: self.default_plan(course, &compiler, &selection.hole)?,
                selection,
                proves: true,
            });
        }
        let mut report = self.judge_runs(course, &compiler, &runs)?;
        self.build_pages(&compiler, &runs, &mut report)?;
        self.rank(course, &mut report);

        // A shallow clone would credit its oldest commit with all that came before.
        let history = self.read_from_git(course, "the site shows no history", |repository| {
            let read = || History::read(repository, "HEAD", Walk::AllCommits);
            if repository.is_shallow { Ok(None) } else { read().map(Some) }
        });
        let index = site::index(&report, history.flatten().as_ref());
        let mut files = BTreeMap::from([("index.html".to_owned(), index)]);
        for part in &mut report.holes {
            for row in &part.entries {
                if let Some(page) = &row.page {
                    files.insert(
                        site::page_path(&part.hole.name, &row.entry.name),
                        page.html.clone(),
                    );
                }
            }
            part.suite = None;
        }
        site_folder::write(folder, &files)?;
        Ok(report)
    }

    /// Gives each passing entry its page; or, if no build of its module passes, that finding.
    pub(super) fn build_pages(
        &self,
        compiler: &Compiler,
        runs: &[HoleRun],
        report: &mut Report,
    ) -> Result<()> {
        let mut jobs = Vec::new();
        for (part, HoleRun { plan, .. }) in report.holes.iter().zip(runs) {
            for row in part.entries.iter().filter(|row| row.passes()) {
                jobs.push(PageJob { hole: &part.hole, plan, entry: &row.entry });
            }
        }
        let pages = page::build_all(compiler, &jobs, self.observer)?;

        let rows = report.holes.iter_mut().flat_map(|part| &mut part.entries);
        for (row, page) in rows.filter(|row| row.passes()).zip(pages) {
            match page {
                Ok(page) => row.page = Some(page),
                Err(finding) => row.judgement = Some(finding.into()),
            }
        }
        Ok(())
    }
}
