//! From a course's commits to its entries' timelines.

use std::cmp::Reverse;

use anyhow::Result;

use super::App;
use super::check::HoleRun;
use crate::course::git::UNSHALLOW;
use crate::course::git::log::Log;
use crate::course::inherited::Inherited;
use crate::course::targets::Selection;
use crate::course::{Course, Hole};
use crate::credit::news::News;
use crate::credit::standings::{self, Standings};
use crate::credit::{HoleFile, Ledger, Scoring};
use crate::judge::results::Report;
use crate::judge::{Depth, EntryJudge, TestPlan};
use crate::render::history::EntryHistory;

/// What has landed in a course, and which of it came with caddie.
pub(super) struct Past<'a> {
    pub(super) log: &'a Log,
    pub(super) ledger: Ledger<'a>,
    inherited: Inherited,
}

impl<'a> Past<'a> {
    pub(super) fn new(course: &Course, log: &'a Log) -> Result<Self> {
        let ledger = Ledger::new(log, course, &course.repository()?.prefix);
        Ok(Self { log, ledger, inherited: Inherited::of(course) })
    }

    /// `None` for a hole of which the ledger knows nothing.
    pub(super) fn scoring(&self, hole: &Hole) -> Option<Scoring<'_>> {
        Some(Scoring::new(&self.ledger, self.ledger.hole(&hole.name)?, hole, &self.inherited))
    }

    /// Gives each ranked entry of a report on `runs` its timeline of landings, judged. Gives what
    /// the golfers have done too, which is all of it only if the report is of the whole course.
    pub(super) fn add_timelines(
        &self,
        judge: &EntryJudge,
        runs: &[HoleRun],
        report: &mut Report,
    ) -> Result<(Standings, Vec<News>)> {
        let (mut leaderboards, mut news) = (Vec::new(), Vec::new());
        for (part, run) in report.holes.iter_mut().zip(runs) {
            let Some(mut scoring) = self.scoring(&part.hole) else { continue };
            let mut files = scoring.contenders();
            if !part.is_whole {
                let own: Vec<_> =
                    part.entries.iter().flat_map(|row| scoring.files_of(&row.entry)).collect();
                files.retain(|file| own.contains(file));
            }
            judge_files(judge, &part.hole, &run.plan, files, &mut scoring)?;
            // Its page may have failed a source that the judge passes.
            for row in &part.entries {
                let verdict = row.finding().map(|finding| finding.verdict);
                scoring.verdicts.extend(HoleFile::of_entry(&row.entry).zip(verdict));
            }
            for row in part.entries.iter_mut().filter(|row| row.entry.is_ranked()) {
                row.timeline = scoring.timeline(&row.entry);
                row.timeline.steps.retain(|step| step.has_landed);
            }
            leaderboards.extend(scoring.leaderboards(&part.hole.name, None));
            news.extend(scoring.news(&part.hole.name));
        }
        news.sort_by_key(|item| Reverse(item.landing));
        Ok((standings::of(leaderboards), news))
    }
}

/// Gives `scoring` the verdicts of `files`. One that the prover refutes does not pass.
pub(super) fn judge_files(
    judge: &EntryJudge,
    hole: &Hole,
    plan: &TestPlan,
    files: Vec<HoleFile>,
    scoring: &mut Scoring,
) -> Result<()> {
    let as_entry =
        |file: &HoleFile| file.to_entry(format!("a past version of {}/{}", hole.name, file.name()));
    let entries: Vec<_> = files.iter().map(as_entry).collect();
    for (file, judgement) in
        files.into_iter().zip(judge.judge_each(plan, &entries, Depth::Proof)?)
    {
        scoring.verdicts.insert(file, judgement.verdict());
    }
    Ok(())
}

impl App {
    /// The history of each selected entry. Only `judges_versions` needs a compiler.
    pub fn histories(
        &self,
        course: &Course,
        selections: Vec<Selection>,
        judges_versions: bool,
    ) -> Result<Vec<EntryHistory>> {
        let log = self.require_log(course)?;
        let past = Past::new(course, &log)?;
        let toolchains = self.toolchains(course);
        let mut histories = Vec::new();
        for Selection { hole, mut entries } in selections {
            let Some(mut scoring) = past.scoring(&hole) else { continue };
            if judges_versions {
                let plan = self.default_plan(course, &toolchains, &hole)?;
                let files = entries.iter().flat_map(|entry| scoring.files_of(entry)).collect();
                judge_files(&self.judge(&toolchains), &hole, &plan, files, &mut scoring)?;
            }
            entries.sort_by_key(|entry| {
                (entry.language, !entry.is_ranked(), hole.rank_by.key(entry.score()))
            });
            for entry in entries {
                let steps = scoring.timeline(&entry).steps;
                let (hole, rank_by) = (hole.name.clone(), hole.rank_by);
                histories.push(EntryHistory { hole, rank_by, entry, steps });
            }
        }
        Ok(histories)
    }

    pub(super) fn require_log(&self, course: &Course) -> Result<Log> {
        let repository = course.repository()?;
        if repository.is_shallow {
            self.observer
                .warn(&format!("this clone is shallow, so the history is cut short; {UNSHALLOW}"));
        }
        Log::read(repository, "HEAD")
    }
}
