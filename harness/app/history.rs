//! From a course's commits to its entries' timelines, and to the golfers' standings.

use anyhow::Result;

use super::App;
use super::check::HoleRun;
use crate::course::git::UNSHALLOW;
use crate::course::git::log::Log;
use crate::course::inherited::Inherited;
use crate::course::targets::{self, Selection};
use crate::course::{Course, Hole};
use crate::credit::standings::{self, Standing};
use crate::credit::{HoleFile, Ledger, Scoring};
use crate::judge::results::Report;
use crate::judge::{Depth, EntryJudge, TestPlan};
use crate::render::history::EntryHistory;

/// What has landed in a course, and which of it came with caddie.
pub(super) struct Past<'a> {
    ledger: Ledger<'a>,
    inherited: Inherited,
}

impl<'a> Past<'a> {
    pub(super) fn new(course: &Course, log: &'a Log) -> Result<Self> {
        let ledger = Ledger::new(log, course, &course.repository()?.prefix);
        Ok(Self { ledger, inherited: Inherited::of(course) })
    }

    fn scoring(&self, hole: &Hole) -> Option<Scoring<'_>> {
        Scoring::new(&self.ledger, hole, &self.inherited)
    }

    /// Gives each ranked entry of a report on `runs` its timeline of landings, judged. Gives the
    /// standings too, if the report `is_whole`.
    pub(super) fn add_timelines(
        &self,
        judge: &EntryJudge,
        runs: &[HoleRun],
        report: &mut Report,
        is_whole: bool,
    ) -> Result<Vec<Standing>> {
        let mut scorings = Vec::new();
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
            scorings.push(scoring);
        }
        Ok(if is_whole { standings::of(&scorings) } else { Vec::new() })
    }
}

/// Gives `scoring` the verdicts of `files`. One that the prover refutes does not pass.
fn judge_files(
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
        let compiler = self.compiler(course);
        let mut histories = Vec::new();
        for Selection { hole, mut entries } in selections {
            let Some(mut scoring) = past.scoring(&hole) else { continue };
            if judges_versions {
                let plan = self.default_plan(course, &compiler, &hole)?;
                let files = entries.iter().flat_map(|entry| scoring.files_of(entry)).collect();
                judge_files(&self.judge(&compiler), &hole, &plan, files, &mut scoring)?;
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

    /// Judges all that has landed, as the site does. A bad hole stops it, or the sums would mislead.
    pub fn standings(&self, course: &Course) -> Result<Vec<Standing>> {
        let log = self.require_log(course)?;
        let past = Past::new(course, &log)?;
        let compiler = self.compiler(course);
        let mut scorings = Vec::new();
        for selection in targets::select(course, &[], None)? {
            let hole = selection?.hole;
            let plan = self.default_plan(course, &compiler, &hole)?;
            let Some(mut scoring) = past.scoring(&hole) else { continue };
            judge_files(&self.judge(&compiler), &hole, &plan, scoring.contenders(), &mut scoring)?;
            scorings.push(scoring);
        }
        Ok(standings::of(&scorings))
    }

    fn require_log(&self, course: &Course) -> Result<Log> {
        let repository = course.repository()?;
        if repository.is_shallow {
            self.observer
                .warn(&format!("this clone is shallow, so the history is cut short; {UNSHALLOW}"));
        }
        Log::read(repository, "HEAD")
    }
}
