//! Judging entries: compile, play, and remember the verdict.

pub mod evidence;
pub mod plan;
pub mod run;

use anyhow::Result;

pub use self::plan::{Depth, SuiteOptions, TestPlan};
use self::run::TestRun;
use crate::course::Entry;
use crate::engines::rust::compile::{
    Build, Compiled, Toolchain, {self},
};
use crate::engines::rust::sandbox::EntryEngine;
use crate::engines::verdict::{Finding, Judgement, Verdict};
use crate::support::cache::{
    Key, {self},
};
use crate::support::parallel;

/// How many games shrinking a failure may try in the sandbox: some tens of milliseconds.
pub const SHRINK_TRIES: usize = 4_000;

/// Told the task in hand, how many of its steps are done, and of how many.
pub type Progress<'a> = &'a (dyn Fn(&str, usize, usize) + Sync);

/// An entry, and what it must pass.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub plan: &'a TestPlan,
    pub entry: &'a Entry,
}

pub struct EntryJudge<'a> {
    pub toolchain: &'a Toolchain,
    pub progress: Progress<'a>,
}

/// What can be done for a job before its games are played.
enum Chore<'a> {
    Compile(&'a TestPlan, &'a str),
    Generate(&'a TestPlan),
}

impl EntryJudge<'_> {
    pub fn judge(&self, plan: &TestPlan, entry: &Entry) -> Result<Judgement> {
        Ok(self.judge_all(&[Job { plan, entry }])?.remove(0))
    }

    /// Compiles the entries side by side, then gives each in turn all the cores.
    pub fn judge_all(&self, jobs: &[Job]) -> Result<Vec<Judgement>> {
        let keys: Vec<_> = jobs.iter().map(|job| self.key(job)).collect();
        let known: Vec<Option<Judgement>> = keys.iter().map(|key| key.load()).collect();

        // Jobs with one key are judged once. `compare` has two for each untouched entry.
        let earlier_twin = |index: usize| keys[..index].iter().position(|key| *key == keys[index]);

        let mut chores = Vec::new();
        for (index, job) in jobs.iter().enumerate() {
            if known[index].is_some() || earlier_twin(index).is_some() {
                continue;
            }
            chores.extend(job.entry.source.iter().map(|source| Chore::Compile(job.plan, source)));
            if !chores.iter().any(
                |chore| matches!(chore, Chore::Generate(plan) if std::ptr::eq(*plan, job.plan)),
            ) {
                chores.push(Chore::Generate(job.plan));
            }
        }
        let (toolchain, progress) = (self.toolchain, self.progress);
        let done = parallel::map_with_progress(
            &chores,
            |done| progress("compiling", done, chores.len()),
            |chore| match chore {
                Chore::Compile(plan, source) => {
                    Some(compile::compile(toolchain, source, plan.spec, Build::Quick))
                }
                Chore::Generate(plan) => {
                    plan.prepare();
                    None
                }
            },
        );
        let mut modules = done.into_iter().flatten();

        let mut judgements = Vec::new();
        for (index, (job, known)) in jobs.iter().zip(known).enumerate() {
            let known = known.or_else(|| judgements.get(earlier_twin(index)?).cloned());
            judgements.push(match (known, &job.entry.source) {
                (Some(judgement), _) => judgement,
                (None, Err(reason)) => Finding::new(Verdict::Refused, reason).into(),
                (None, Ok(source)) => {
                    let module = modules.next().expect("each such job had a chore")?;
                    let judgement = self.examine(job, source, module)?;
                    // A limit that stopped the compiler may be the doing of a busy machine.
                    if judgement.verdict() != Verdict::Limit || judgement.played.games > 0 {
                        keys[index].store(&judgement);
                    }
                    judgement
                }
            });
        }
        Ok(judgements)
    }

    fn key(&self, Job { plan, entry }: &Job) -> Key {
        Key::of((
            "verdict",
            &self.toolchain.identity,
            plan.key(),
            &entry.source,
            plan.requires_is_match(&entry.name),
        ))
    }

    /// Plays the quick build. It has less room than the contract promises and keeps no message, so
    /// if it traps, the full build decides.
    fn examine(&self, job: &Job, source: &str, quick: Compiled) -> Result<Judgement> {
        let judgement = self.play(job, source, quick, Build::Quick)?;
        if judgement.verdict() != Verdict::Panic {
            return Ok(judgement);
        }
        let full = compile::compile(self.toolchain, source, job.plan.spec, Build::Full)?;
        self.play(job, source, full, Build::Full)
    }

    fn play(
        &self,
        Job { plan, entry }: &Job,
        source: &str,
        module: Compiled,
        build: Build,
    ) -> Result<Judgement> {
        let program = match module.and_then(|wasm| build.load(&wasm, plan.spec)) {
            Ok(program) => program,
            Err(finding) => return Ok(finding.into()),
        };
        let test_run = TestRun {
            plan,
            fingerprint: cache::fingerprint(source),
            threads: program.memory_profile().threads(),
            shrink_tries: SHRINK_TRIES,
            progress: &|done, total| (self.progress)(&entry.target, done, total),
        };
        let mut judgement = test_run.judge(|| EntryEngine::new(&program))?;
        let has_played = judgement.passes() && judgement.played.games > 0;
        if has_played && plan.requires_is_match(&entry.name) && !program.has_called_is_match() {
            let message =
                "never calls `is_match`, which `must_call_is_match` in hole.toml asks of it";
            judgement.finding = Some(Finding::new(Verdict::Refused, message));
        }
        Ok(judgement)
    }
}
