//! From a course's commits to its entries' timelines, and to the golfers' standings.

use anyhow::Result;

use super::App;
use super::check::HoleRun;
use crate::course::git::history::{History, Version, Walk};
use crate::course::git::{Repository, UNSHALLOW};
use crate::course::inherited::Inherited;
use crate::course::targets::Selection;
use crate::course::{Course, Entry, Hole};
use crate::engines::verdict::{Judgement, Verdict};
use crate::judge::results::Report;
use crate::judge::standings::{self, Standing};
use crate::judge::timeline::Timeline;
use crate::judge::{Depth, EntryJudge, TestPlan};
use crate::render::history::EntryHistory;

/// A course's commits, and what is needed to credit them.
pub(super) struct Past {
    history: History,
    inherited: Inherited,
}

impl Past {
    pub(super) fn read(course: &Course, repository: &Repository) -> Result<Self> {
        let history = History::read(repository, "HEAD", Walk::AllCommits)?;
        Ok(Self { history, inherited: Inherited::of(course) })
    }

    fn versions(&self, hole: &Hole, entry: &Entry) -> Vec<Version<'_>> {
        self.history.versions(&hole.name, &entry.file_name())
    }

    /// Gives each ranked entry of a report on `runs` its timeline, judged.
    pub(super) fn add_timelines(
        &self,
        judge: &EntryJudge,
        runs: &[HoleRun],
        report: &mut Report,
    ) -> Result<()> {
        for (part, run) in report.holes.iter_mut().zip(runs) {
            for row in part.entries.iter_mut().filter(|row| row.entry.is_ranked()) {
                let versions = self.versions(&part.hole, &row.entry);
                let mut verdicts = judge_versions(judge, &run.plan, &row.entry, &versions)?;
                // The prover, or its page, may have failed a source that the suite passes.
                for (version, verdict) in versions.iter().zip(&mut verdicts) {
                    if let (Some(finding), Ok(source)) = (row.finding(), &row.entry.source)
                        && version.source == source
                    {
                        *verdict = finding.verdict;
                    }
                }
                row.timeline = Timeline::new(&versions, &verdicts, &self.inherited);
            }
        }
        Ok(())
    }
}

fn judge_versions(
    judge: &EntryJudge,
    plan: &TestPlan,
    entry: &Entry,
    versions: &[Version],
) -> Result<Vec<Verdict>> {
    let as_entry = |version: &Version| Entry {
        path: format!("{} as of {}", entry.path, &version.commit.id[..7]),
        name: version.name.into(),
        ..entry.rewritten(version.source.into())
    };
    let entries: Vec<_> = versions.iter().map(as_entry).collect();
    Ok(judge.judge_each(plan, &entries, Depth::Suite)?.iter().map(Judgement::verdict).collect())
}

impl App {
    /// The history of each selected entry. Only `judges_versions` needs a compiler.
    pub fn histories(
        &self,
        course: &Course,
        selections: Vec<Selection>,
        judges_versions: bool,
    ) -> Result<Vec<EntryHistory>> {
        let past = self.require_past(course)?;
        let compiler = self.compiler(course);
        let judge = self.judge(&compiler);
        let mut histories = Vec::new();
        for Selection { hole, mut entries } in selections {
            let mut plan = None;
            if judges_versions {
                plan = Some(self.default_plan(course, &compiler, &hole)?);
            }
            entries.sort_by_key(|entry| {
                (entry.language, !entry.is_ranked(), hole.rank_by.key(entry.score()))
            });
            for entry in entries {
                let versions = past.versions(&hole, &entry);
                let verdicts = match &plan {
                    Some(plan) => judge_versions(&judge, plan, &entry, &versions)?,
                    None => Vec::new(),
                };
                let steps = Timeline::new(&versions, &verdicts, &past.inherited).steps;
                histories.push(EntryHistory { hole: hole.name.clone(), entry, steps });
            }
        }
        Ok(histories)
    }

    /// Judges the whole course and its past, as the site does.
    pub fn standings(&self, course: &Course) -> Result<Vec<Standing>> {
        let past = self.require_past(course)?;
        let compiler = self.compiler(course);
        let runs = self.proving_runs(course, &compiler, &[], None)?;
        let mut report = self.check(course, &compiler, &runs)?;
        past.add_timelines(&self.judge(&compiler), &runs, &mut report)?;
        Ok(standings::of(&report))
    }

    fn require_past(&self, course: &Course) -> Result<Past> {
        let repository = course.repository()?;
        if repository.is_shallow {
            self.observer
                .warn(&format!("this clone is shallow, so the history is cut short; {UNSHALLOW}"));
        }
        Past::read(course, repository)
    }
}
