//! Judging in a browser: the entries' own pages, or anyone's.

use std::path::Path;
use std::{fs, iter};

use anyhow::{Context as _, Result, ensure};

use super::App;
use super::check::HoleRun;
use crate::course::targets::Selection;
use crate::course::{Course, Entry, EntryTarget, source};
use crate::judge::results::{Report, SuiteSummary};
use crate::page::PageJob;
use crate::page::browser::{Address, Browser};

impl App {
    /// Judges the entries as usual, then clicks through the page of each that passes.
    pub fn check_in_browser(&self, course: &Course, runs: &[HoleRun]) -> Result<Report> {
        let toolchain = self.toolchain(course)?;
        let browser = Browser::find()?;
        let mut report = self.judge_runs(&toolchain, runs)?;
        self.build_pages(&toolchain, runs, &mut report)?;
        for (part, run) in report.holes.iter_mut().zip(runs) {
            let plan = run.plan.essentials();
            for row in &mut part.entries {
                let Some(page) = &row.page else { continue };
                let job = PageJob { hole: &part.hole, plan: &plan, entry: &row.entry };
                row.judgement = Some(browser.judge_built(&job, page, self.observer)?);
            }
            part.suite = Some(SuiteSummary::of(&plan));
        }
        self.rank(course, &mut report);
        Ok(report)
    }

    /// Clicks through anyone's page, as the one entry of `run`'s hole.
    pub fn check_page(&self, file: &Path, run: HoleRun) -> Result<Report> {
        let hole = run.selection.hole;
        ensure!(
            hole.game_rules().is_some(),
            "--page needs a game hole, and {} is a {} hole",
            hole.name,
            hole.spec.kind.facts().name
        );
        let address = Address::served(file)?;
        let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
        let entry = Entry {
            name: file.file_stem().unwrap_or_default().to_string_lossy().into(),
            path: file.display().to_string(),
            file: None,
            target: EntryTarget::Unnamed,
            source: Ok(
                source::read(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into())
            ),
            notes: None,
        };
        let plan = run.plan.essentials();
        let judgement =
            Browser::find()?.judge(&hole, &plan, &address, self.observer, &entry.path)?;
        let run = HoleRun { selection: Selection { hole, entries: vec![entry] }, plan };
        Ok(Report {
            is_judged: true,
            holes: vec![run.report(iter::once(judgement))],
            ..Report::default()
        })
    }
}
