//! The automatic golfer: tries edits in batches, keeps those that pass, and repeats on the result.

mod batch;
mod bold_edits;
mod candidates;
mod edit;
mod token_edits;
mod tree_edits;

use std::collections::HashSet;
use std::time::Instant;

use anyhow::Result;
use caddie::Random;
use caddie::script::Numbering;

use self::batch::BatchFilter;
use self::candidates::Candidate;
use crate::course::Entry;
use crate::course::scripts::ScriptFile;
use crate::course::source::{RankBy, Score};
use crate::engines::Build;
use crate::engines::rust::Compiler;
use crate::engines::rust::source::minify::minify;
use crate::engines::verdict::{Finding, Judgement, Proof};
use crate::judge::options::{Depth, SuiteOptions};
use crate::judge::{EntryJudge, TestPlan};
use crate::support::observer::Silent;
use crate::support::parallel;

/// A result without a proof must survive this many times the games of the default suite.
const DEEPER: usize = 20;
/// How many seeded games the filter plays, beside the scripts.
const FILTER_GAMES: usize = 40;
/// How far above the shortest version the search may wander, in characters.
const MOST_DETOUR: i64 = 4;

pub enum Event<'a> {
    /// One edit on the way to a shorter version.
    Step {
        chars: usize,
        saved: i64,
        what: &'a str,
    },
    Searched {
        candidates: usize,
        seconds: f64,
    },
    Verifying {
        chars: usize,
        games: usize,
    },
    Proved {
        chars: usize,
    },
}

/// A version, and the edit that made it from the one before.
#[derive(Clone)]
struct Step {
    source: String,
    what: String,
}

pub struct Search<'a> {
    judge: EntryJudge<'a>,
    rank_by: RankBy,
    plan: &'a TestPlan,
    entry: &'a Entry,
    tell: &'a dyn Fn(Event),
    /// The filter's plan. It gains each game that shows it to have let a wrong candidate through.
    short_plan: TestPlan,
    build: Build,
    /// Whether the entry has a proof, so that its shorter versions are likely to have one too.
    is_provable: bool,
    /// Each version that passed `plan` and was the shortest so far, from the entry's own.
    bests: Vec<String>,
    /// The steps since the last of those, which have led to nothing shorter yet.
    detour: Vec<Step>,
    /// The edits that have failed, and every source that the search has stood on.
    failed: HashSet<String>,
    visited: HashSet<String>,
    compiled: usize,
    random: Random,
}

impl<'a> Search<'a> {
    /// A search from an entry that passes `plan`.
    pub fn new(
        compiler: &'a Compiler,
        rank_by: RankBy,
        plan: &'a TestPlan,
        entry: &'a Entry,
        tell: &'a dyn Fn(Event),
    ) -> Self {
        Self {
            judge: EntryJudge { compiler, observer: &Silent },
            rank_by,
            plan,
            entry,
            tell,
            short_plan: plan.with(
                plan.scripts.clone(),
                SuiteOptions {
                    depth: Depth::None,
                    random: FILTER_GAMES,
                    ..SuiteOptions::default()
                },
            ),
            build: Build::Quick,
            is_provable: false,
            bests: entry.source.iter().cloned().collect(),
            detour: Vec::new(),
            failed: HashSet::new(),
            visited: HashSet::new(),
            compiled: 0,
            random: Random::new(0),
        }
    }

    /// The shortest version that is proved or survives the deeper run; or how even the entry's own fails.
    ///
    /// Unless `deadline` is `None`, there is at least one round, so a slow machine gets a result too.
    pub fn run(mut self, deadline: Option<Instant>) -> Result<Result<Entry, Finding>> {
        let own = self.judge_and_prove(self.entry)?;
        if let Some(finding) = own.finding {
            return Ok(Err(finding));
        }
        self.is_provable = own.proof == Some(Proof::Proved);

        let started = Instant::now();
        if let Ok(source) = minify(self.current())
            && source != self.current()
        {
            self.advance(vec![Step { source, what: "minify".into() }])?;
        }
        let current = self.current().to_owned();
        if self.passing(&[&current])?.is_empty() {
            self.build = Build::Full;
        }

        // An edit that failed may work once others are made, so a search that is stuck forgets its
        // failures; and after that it steps sideways.
        let mut forgot_at = self.bests.len();
        let mut is_first_round = true;
        while deadline.is_some_and(|deadline| is_first_round || Instant::now() < deadline) {
            is_first_round = false;
            if self.shorten()? {
                continue;
            }
            if forgot_at != self.bests.len() {
                forgot_at = self.bests.len();
                self.failed.clear();
            } else if !self.wander()? {
                if self.detour.is_empty() {
                    break;
                }
                self.detour.clear();
            }
        }
        (self.tell)(Event::Searched {
            candidates: self.compiled,
            seconds: started.elapsed().as_secs_f64(),
        });
        self.verify()
    }

    fn best(&self) -> &str {
        &self.bests[self.bests.len() - 1]
    }

    fn current(&self) -> &str {
        self.detour.last().map_or(self.best(), |step| &step.source)
    }

    /// Tries a round of untried shorter candidates, unless there are none.
    fn shorten(&mut self) -> Result<bool> {
        let source = self.current().to_owned();
        let edits = candidates::edits(&source, self.is_provable)
            .into_iter()
            .filter(|edit| !self.failed.contains(&edit.identity(&source)));
        let round = candidates::of(&source, edits)
            .filter(|candidate| candidate.saved > 0 && !self.visited.contains(&candidate.source));
        let round: Vec<_> = round.take(batch::SIZE * parallel::cores()).collect();
        if round.is_empty() {
            return Ok(false);
        }
        let mut survivors = self.survivors(&source, round)?;
        survivors.sort_by_key(|candidate| -candidate.saved);

        // Edits that work alone mostly work together, so each is tried on top of all before it.
        let (mut chain, mut kept) = (Vec::<Step>::new(), Vec::new());
        for Candidate { edit, .. } in &survivors {
            let together = edit::apply(&source, kept.iter().copied().chain([edit]));
            let last = chain.last().map_or(&source, |step| &step.source);
            if let Some(together) = together.filter(|together| {
                candidates::saving(last, together) > 0 && candidates::parses(together)
            }) {
                chain.push(Step { source: together, what: edit.describe(&source) });
                kept.push(edit);
            }
        }
        if chain.len() > 1 {
            let passing =
                self.passing(&chain.iter().map(|step| step.source.as_str()).collect::<Vec<_>>())?;
            chain.truncate(passing.last().map_or(1, |last| last + 1));
        }
        while !chain.is_empty() && !self.advance(chain.clone())? {
            chain.truncate(chain.len() / 2);
            if chain.is_empty() {
                self.failed.insert(kept[0].identity(&source));
            }
        }
        Ok(true)
    }

    /// Moves to a random version that is about as long, unless there is none.
    fn wander(&mut self) -> Result<bool> {
        let source = self.current().to_owned();
        let slack = MOST_DETOUR + candidates::saving(self.best(), &source);
        let mut edits = candidates::edits(&source, self.is_provable);
        edits.retain(|edit| !self.failed.contains(&edit.identity(&source)));
        self.random.shuffle(&mut edits);
        let is_new = |candidate: &Candidate| {
            (-slack..=0).contains(&candidate.saved) && !self.visited.contains(&candidate.source)
        };
        let round: Vec<_> = candidates::of(&source, edits.into_iter())
            .filter(is_new)
            .take(8 * parallel::cores())
            .collect();
        let is_possible = !round.is_empty();
        if let Some(Candidate { edit, source: next, .. }) =
            self.survivors(&source, round)?.into_iter().max_by_key(|candidate| candidate.saved)
        {
            self.visited.extend([source.clone(), next.clone()]);
            self.detour.push(Step { source: next, what: edit.describe(&source) });
        }
        Ok(is_possible)
    }

    fn survivors(&mut self, source: &str, round: Vec<Candidate>) -> Result<Vec<Candidate>> {
        let passing = self.passing(
            &round.iter().map(|candidate| candidate.source.as_str()).collect::<Vec<_>>(),
        )?;
        let (survivors, failures): (Vec<_>, Vec<_>) =
            round.into_iter().enumerate().partition(|(index, _)| passing.contains(index));
        self.failed.extend(failures.iter().map(|(_, candidate)| candidate.edit.identity(source)));
        Ok(survivors.into_iter().map(|(_, candidate)| candidate).collect())
    }

    /// The places, in order, of the sources that pass the short plan. Each core takes a batch.
    fn passing(&mut self, sources: &[&str]) -> Result<Vec<usize>> {
        self.compiled += sources.len();
        let filter = BatchFilter {
            toolchain: self.judge.compiler.get()?,
            plan: &self.short_plan,
            build: self.build,
        };
        let count = parallel::cores().max(sources.len().div_ceil(batch::SIZE));
        let batches: Vec<Vec<_>> = (0..count)
            .map(|first| sources.iter().copied().skip(first).step_by(count).collect())
            .collect();
        let mut passing = Vec::new();
        for (first, in_batch) in
            parallel::map(&batches, |batch| filter.passing(batch)).into_iter().enumerate()
        {
            passing.extend(in_batch?.into_iter().map(|index| first + index * count));
        }
        passing.sort_unstable();
        Ok(passing)
    }

    fn judge_and_prove(&self, version: &Entry) -> Result<Judgement> {
        let mut judgement = self.judge.judge(self.plan, version)?;
        self.judge.prove(self.plan, version, &mut judgement)?;
        Ok(judgement)
    }

    /// Takes `steps`, if the last of them passes the real plan and is not refuted.
    fn advance(&mut self, steps: Vec<Step>) -> Result<bool> {
        let Some(source) = steps.last().map(|step| step.source.clone()) else { return Ok(false) };
        self.visited.insert(source.clone());
        let version = self.entry.rewritten(source.clone());
        let judgement = if self.is_provable {
            self.judge_and_prove(&version)?
        } else {
            self.judge.judge(self.plan, &version)?
        };
        if let Some(finding) = judgement.finding {
            if let Some(evidence) = finding.evidence {
                let mut scripts = self.short_plan.scripts.clone();
                let file = ScriptFile { shown: "the search".into(), in_course: None };
                scripts.add(
                    file,
                    evidence.moves.as_bytes(),
                    &self.plan.spec.kind,
                    Numbering::FromOne,
                )?;
                self.short_plan = self.plan.with(scripts, self.short_plan.options);
            }
            return Ok(false);
        }
        self.detour.extend(steps);
        if self.rank_by.beats(Score::of(&source), Score::of(self.best())) {
            let mut before = self.best().to_owned();
            for Step { source, what } in std::mem::take(&mut self.detour) {
                (self.tell)(Event::Step {
                    chars: Score::of(&source).chars,
                    saved: candidates::saving(&before, &source),
                    what: &what,
                });
                before = source;
            }
            self.bests.push(source);
        }
        Ok(true)
    }

    fn verify(mut self) -> Result<Result<Entry, Finding>> {
        let games = DEEPER * self.plan.len();
        let deeper = self.plan.with(
            self.plan.scripts.clone(),
            SuiteOptions { random: games, seed: 1, ..SuiteOptions::default() },
        );
        loop {
            let version = self.entry.rewritten(self.best().to_owned());
            let chars = version.score().chars;
            let mut judgement = self.judge_and_prove(&version)?;
            match judgement.proof {
                Some(Proof::Proved) => (self.tell)(Event::Proved { chars }),
                Some(Proof::Unproved(_)) => {
                    (self.tell)(Event::Verifying { chars, games });
                    judgement = self.judge.judge(&deeper, &version)?;
                }
                None => {}
            }
            match judgement.finding {
                None => return Ok(Ok(version)),
                Some(finding) if self.bests.len() == 1 => return Ok(Err(finding)),
                Some(_) => self.bests.truncate(self.bests.len() - 1),
            }
        }
    }
}
