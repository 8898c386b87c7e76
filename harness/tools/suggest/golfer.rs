//! Sharing the time between rounds of edits and the checks of their result.
//!
//! The search goes ahead on the filter's word. The suite and the prover catch up now and then, and
//! if either finds a fault, the search goes back to before the edit that made it.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::filter::Filter;
use super::prover::Prover;
use super::rounds::{RoundKind, Rounds};
use super::trail::{Assurance, Trail, Version};
use super::{PAUSE, Standing, Task};
use crate::course::scripts::Scripts;
use crate::course::source::Score;
use crate::engines::verdict::{Finding, Judgement, Proof};
use crate::judge::TestPlan;
use crate::judge::options::{Depth, SuiteOptions};
use crate::tools::syntax::minify::minify;

/// A result without a proof plays this many times the games of the suite, if there is time.
const DEEPER: u32 = 20;
/// The search goes on for this many times as long as a suite takes before it runs another.
const SEARCH_PER_SUITE: u32 = 6;
/// An entry within both of these gets its first round whatever the clock says, since that costs about
/// as much as compiling and judging a slower one. They are counts, so a busy machine gets a result too.
const QUICK_FUEL: u64 = 500_000_000;
const QUICK_BYTES: usize = 1_000;

pub struct Golfer<'a> {
    task: &'a Arc<Task>,
    standing: &'a Standing,
    trail: Trail,
    filter: Filter<'a>,
    rounds: Rounds,
    prover: Prover,
    search_start: Instant,
    suite_time: Duration,
    /// Why the entry's own version fails, if it does.
    fault: Option<Finding>,
}

impl<'a> Golfer<'a> {
    /// Works until there is nothing more to do, which may be long after the deadline.
    pub fn run(task: &'a Arc<Task>, standing: &'a Standing) -> Result<Result<(), Finding>> {
        let mut golfer = Self {
            task,
            standing,
            trail: Trail::new(task.entry.source.clone().unwrap_or_default(), task.rank_by),
            filter: Filter::new(task),
            rounds: Rounds::new(),
            prover: Prover::default(),
            search_start: task.started,
            suite_time: Duration::ZERO,
            fault: None,
        };
        let has_time = !task.time.is_zero();
        let judgement = golfer.check_start()?;
        if let Some(finding) = judgement.finding {
            return Ok(Err(finding));
        }
        let is_quick =
            judgement.played.fuel < QUICK_FUEL && golfer.trail.current().len() < QUICK_BYTES;
        standing.allow_overrun(has_time && is_quick);
        golfer.search_start = Instant::now();
        let mut may_search = has_time && golfer.filter.calibrate(golfer.trail.current())?;
        loop {
            may_search = may_search && golfer.search()? != RoundKind::Exhausted;
            standing.allow_overrun(false);
            golfer.check_result()?;
            if !may_search || golfer.fault.is_some() || !golfer.has_time_for_more() {
                break;
            }
        }
        Ok(golfer.fault.map_or(Ok(()), Err))
    }

    /// Judges the minified entry, and the entry as it is only if that is no use.
    fn check_start(&mut self) -> Result<Judgement> {
        let own = self.trail.current();
        let is_shorter = |new: &String| self.task.rank_by.beats(Score::of(new), Score::of(own));
        if let Some(minified) = minify(own).ok().filter(is_shorter) {
            self.trail.extend([Version::given(minified, "minify")]);
            let judgement = self.run_suite(1)?;
            if judgement.passes() {
                return Ok(judgement);
            }
            self.trail.cut(1);
        }
        self.run_suite(0)
    }

    /// Plays rounds until it is time for the last checks, and gives the last round's outcome.
    fn search(&mut self) -> Result<RoundKind> {
        let halfway = self.task.started + self.task.time / 2;
        let (mut next_suite, mut has_been_stuck) = (Instant::now(), false);
        loop {
            let round_start = Instant::now();
            let is_bold = self.prover.proof_time.is_some();
            let outcome = self.rounds.play(&mut self.trail, &self.filter, is_bold)?;
            self.standing.count(self.rounds.compiled, self.search_start.elapsed());
            has_been_stuck |= outcome != RoundKind::Shortening;

            let next_round_end = Instant::now() + round_start.elapsed();
            let is_last = next_round_end + self.reserve() >= self.task.deadline();
            if is_last || outcome != RoundKind::Shortening || Instant::now() >= next_suite {
                self.check_shortest()?;
                next_suite = Instant::now() + self.suite_time * SEARCH_PER_SUITE;
            }
            self.standing.allow_overrun(false);
            self.collect_proof()?;
            // The first proof allows bold edits, and shows how long the last will take.
            let wants_first_proof = !self.prover.has_given_up && !is_bold;
            if outcome != RoundKind::Shortening && is_bold
                || wants_first_proof && (has_been_stuck || Instant::now() >= halfway)
            {
                self.offer_to_prover();
            }
            if is_last || self.fault.is_some() {
                return Ok(outcome);
            }
            if outcome == RoundKind::Exhausted {
                if !self.prover.is_busy() && is_bold == self.prover.proof_time.is_some() {
                    return Ok(outcome);
                }
                thread::sleep(PAUSE);
            }
        }
    }

    /// Whether a proof has come so much sooner than expected that another version could get one.
    fn has_time_for_more(&self) -> bool {
        let left = self.task.deadline().saturating_duration_since(Instant::now());
        self.prover.proof_time.is_some_and(|proof_time| left > 4 * (self.suite_time + proof_time))
    }

    /// The time to keep for checking the result.
    fn reserve(&self) -> Duration {
        let shortest = self.trail.shortest();
        if shortest == 0 || self.trail.versions()[shortest].assurance == Assurance::Proved {
            return Duration::ZERO;
        }
        let last_check = self.prover.proof_time.unwrap_or(self.suite_time * DEEPER);
        self.suite_time + last_check.min(self.task.time / 4)
    }

    /// Runs the suite on the shortest version, and on the next shortest for as long as they fail.
    fn check_shortest(&mut self) -> Result<()> {
        while self.fault.is_none() && !self.trail.has_passed_suite(self.trail.shortest()) {
            let place = self.trail.shortest();
            let is_late = Instant::now() >= self.task.deadline();
            let was_allowed = self.standing.may_overrun();
            self.standing.allow_overrun(was_allowed || !is_late);
            let judgement = self.run_suite(place)?;
            self.standing.allow_overrun(was_allowed);
            if let Some(finding) = judgement.finding {
                self.go_back(place, finding)?;
            }
        }
        Ok(())
    }

    fn run_suite(&mut self, place: usize) -> Result<Judgement> {
        let started = Instant::now();
        let judgement = self.judge(&self.task.plan, place)?;
        if judgement.passes() {
            self.suite_time = started.elapsed();
            self.assure(place, Assurance::Suite { more_games: 0 });
        }
        Ok(judgement)
    }

    fn judge(&self, plan: &TestPlan, place: usize) -> Result<Judgement> {
        let entry = &self.task.entry;
        let version = match place {
            0 => entry.clone(),
            _ => entry.rewritten(self.trail.versions()[place].source.clone()),
        };
        self.task.judge().judge(plan, &version)
    }

    fn assure(&mut self, place: usize, assurance: Assurance) {
        self.trail.assure(place, assurance);
        self.standing.update(&self.trail);
    }

    fn offer_to_prover(&mut self) {
        let version = &self.trail.versions()[self.trail.shortest_past_suite()];
        if version.assurance != Assurance::Proved {
            self.prover.offer(self.task, &version.source);
        }
    }

    fn collect_proof(&mut self) -> Result<()> {
        let Some((source, judgement)) = self.prover.poll()? else { return Ok(()) };
        let Some(place) = self.trail.place_of(&source) else { return Ok(()) };
        if let Some(finding) = judgement.finding {
            self.go_back(place, finding)?;
        } else if judgement.proof == Some(Proof::Proved) {
            self.assure(place, Assurance::Proved);
        } else if let Some(bold_step) = self.trail.bold_step(place) {
            self.undo(bold_step);
        }
        Ok(())
    }

    /// Proves the result if that can be done, and otherwise plays more games.
    fn check_result(&mut self) -> Result<()> {
        loop {
            self.collect_proof()?;
            self.check_shortest()?;
            let place = self.trail.shortest();
            let Assurance::Suite { more_games } = self.trail.versions()[place].assurance else {
                return Ok(());
            };
            if place == 0 || self.fault.is_some() {
                return Ok(());
            }
            let is_provable = self.prover.proof_time.is_some();
            if is_provable || !self.prover.has_given_up {
                self.offer_to_prover();
            }
            let wants_games = more_games < DEEPER as usize * self.task.plan.len();
            if self.prover.is_busy() && (is_provable || !wants_games) {
                thread::sleep(PAUSE);
            } else if wants_games {
                self.play_more(place, more_games)?;
            } else {
                return Ok(());
            }
        }
    }

    /// Plays as many new games as the suite has.
    fn play_more(&mut self, place: usize, played: usize) -> Result<()> {
        let (random, seed) = (self.task.plan.len(), played as u64 + 1);
        let options = SuiteOptions { depth: Depth::None, random, seed, ..SuiteOptions::default() };
        match self.judge(&self.task.plan.with(Scripts::default(), options), place)?.finding {
            Some(finding) => self.go_back(place, finding)?,
            None => self.assure(place, Assurance::Suite { more_games: played + random }),
        }
        Ok(())
    }

    /// Undoes the edit that gave the version at `place` its fault, and all edits since.
    fn go_back(&mut self, place: usize, finding: Finding) -> Result<()> {
        self.filter.learn(&finding)?;
        let culprit = match self.filter.first_failing(&self.trail.versions()[..=place])? {
            Some(culprit) => culprit,
            // The game does not show which, so go halfway back to a version that was no worse.
            None => {
                let passed = (0..place).rfind(|&before| self.trail.has_passed_suite(before));
                (passed.unwrap_or(0) + place).div_ceil(2)
            }
        };
        self.undo(culprit);
        if culprit == 0 {
            self.fault = Some(finding);
        }
        Ok(())
    }

    fn undo(&mut self, place: usize) {
        self.rounds.forbid(&self.trail.versions()[place]);
        self.trail.cut(place);
        self.standing.update(&self.trail);
    }
}
