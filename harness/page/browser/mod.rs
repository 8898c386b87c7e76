//! Judging a page in a real browser.

mod address;
mod board;
mod chromium;
mod engine;
mod learning;
mod protocol;
mod reading;
mod tab;

use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context as _, Result};
use caddie::Rules;

pub use self::address::Address;
use self::board::BoardPageInBrowser;
use self::chromium::Chromium;
use self::engine::PageInBrowser;
pub use self::learning::PageHints;
use self::reading::Reading;
use self::tab::Tab;
use super::PageJob;
use crate::course::kinds::Kind;
use crate::engines::AnyEngine;
use crate::engines::verdict::{Finding, Judgement};
use crate::judge::results::Page;
use crate::judge::run::TestRun;
use crate::support::observer::Observer;

/// Each try is a game in the browser, so this is a few seconds.
const SHRINK_TRIES: usize = 150;

pub struct Browser {
    /// The programs to try, in order.
    programs: Vec<PathBuf>,
    /// Started when it is needed, and again after a page has hung.
    chromium: Mutex<Option<Chromium>>,
}

impl Browser {
    /// Finds Chromium. It starts with the first game, and stops with this value.
    pub fn find() -> Result<Self> {
        Ok(Self { programs: chromium::find()?, chromium: Mutex::default() })
    }

    /// Clicks through an entry's own page.
    pub fn judge_built(
        &self,
        job: &PageJob,
        page: &Page,
        observer: &dyn Observer,
    ) -> Result<Judgement> {
        let address = Address::self_contained(&page.html);
        let mut judgement =
            self.judge(job, &address, &Reading::of_built_page(job.hole), observer)?;
        if let Some(finding) = &mut judgement.finding {
            finding.message = format!("its page fails in a browser: {}", finding.message);
        }
        Ok(judgement)
    }

    /// Learns how to read anyone's page, and clicks through it.
    pub fn judge_foreign(
        &self,
        job: &PageJob,
        rules: Rules,
        address: &Address,
        hints: &PageHints,
        observer: &dyn Observer,
    ) -> Result<Judgement> {
        let usual = hints.reading(job.hole)?;
        let learnt = learning::learn(Tab::new(self, address), rules, usual);
        match learnt.with_context(|| format!("cannot read the game in {}", job.entry.path))? {
            Ok(reading) => self.judge(job, address, &reading, observer),
            Err(fault) => Ok(Finding::from(&fault).into()),
        }
    }

    fn judge(
        &self,
        job: &PageJob,
        address: &Address,
        reading: &Reading,
        observer: &dyn Observer,
    ) -> Result<Judgement> {
        let run = TestRun {
            shrink_tries: SHRINK_TRIES,
            observer,
            task: &job.entry.path,
            ..TestRun::quiet(job.plan, 0)
        };
        let mut judgement = run.judge(|| -> Box<dyn AnyEngine> {
            let tab = Tab::new(self, address);
            match &job.hole.spec.kind {
                Kind::Game(_) | Kind::Winner(_) => {
                    Box::new(PageInBrowser::new(tab, job.hole, reading))
                }
                Kind::Board(board) => Box::new(BoardPageInBrowser::new(tab, job.hole, board)),
            }
        })?;
        if let Some(finding) = &mut judgement.finding {
            finding.drop_replay();
        }
        Ok(judgement)
    }
}
