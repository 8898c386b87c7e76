//! Measuring the suite against mutants of the referee, and hunting for games that expose survivors.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use caddie::Random;

use super::budget::Budget;
use super::observe::Corpus;
use super::replay::{Answers, Replays, Runner};
use super::search::{ALL_EDITS, Player};
use super::wasm::{self, Mutant};
use super::{ExploreError, MOST_CLICKS, Purpose, Stage, Subject, SuiteGame, in_parallel};

/// A mutant that needs this many times the referee's fuel, and the margin, is in an endless loop.
const FUEL_FACTOR: u64 = 10;
const FUEL_MARGIN: u64 = 2_000_000;
/// Most mutants fall to the first few games, so each first gets only this part of an equal share.
const FIRST_LOOK_DIVISOR: u64 = 8;
/// One for each look at it, and two of the referee for its variations.
const INSTANCES_PER_MUTANT: u64 = 4;
/// What the hunt may add to the suite.
const MOST_ADDED_CLICKS: usize = 10_000;

pub struct Hunt {
    pub mutants: usize,
    pub caught: usize,
    /// The games that caught what the suite had not.
    pub games: Vec<SuiteGame>,
}

enum Fate {
    Caught,
    CaughtBy(SuiteGame),
    Survived,
}

/// `progress` is told how many steps are done, and of how many.
pub fn hunt(
    subject: &Subject,
    games: &[SuiteGame],
    replays: &Replays,
    budget: &Budget,
    progress: impl Fn(usize, usize) + Sync,
) -> Result<Hunt, ExploreError> {
    let start_work = Runner::of_referee(subject)?.work;
    let most = budget.mutants.min((budget.hunt / (INSTANCES_PER_MUTANT * start_work)) as usize);
    let mutants =
        wasm::mutants(subject.referee.wasm, most, &mut subject.referee.random(Stage::Mutants, 0))?;
    let start_fuel = FUEL_FACTOR * start_work + FUEL_MARGIN;
    let hunter = Hunter { subject, games, replays, start_fuel };

    let work = budget.hunt / FIRST_LOOK_DIVISOR / mutants.len().max(1) as u64;
    let fates = in_parallel(mutants.len(), |index| hunter.try_mutant(&mutants[index], work, None))?;
    let mut survivors = Vec::new();
    for (mutant, fate) in mutants.iter().zip(fates) {
        if matches!(fate, Fate::Survived) {
            survivors.push(mutant);
        }
    }

    let work = budget.hunt / survivors.len().max(1) as u64;
    let done = AtomicUsize::new(0);
    let fates = in_parallel(survivors.len(), |index| {
        let random = subject.referee.random(Stage::Hunt, index);
        let fate = hunter.try_mutant(survivors[index], work / 2, Some(random));
        progress(done.fetch_add(1, Relaxed) + 1, survivors.len());
        fate
    })?;

    let caught = mutants.len() - survivors.len();
    let mut hunt = Hunt { mutants: mutants.len(), caught, games: Vec::new() };
    let mut added = 0;
    for fate in fates {
        match fate {
            Fate::Caught => hunt.caught += 1,
            Fate::CaughtBy(game) if added + game.clicks.len() <= MOST_ADDED_CLICKS => {
                added += game.clicks.len();
                hunt.caught += 1;
                hunt.games.push(game);
            }
            Fate::CaughtBy(_) | Fate::Survived => {}
        }
    }
    Ok(hunt)
}

struct Hunter<'a> {
    subject: &'a Subject<'a>,
    games: &'a [SuiteGame],
    replays: &'a Replays,
    /// The most that a mutant may use before the first click.
    start_fuel: u64,
}

impl Hunter<'_> {
    /// Spends `work` on the suite's games that reach the mutant's change. Given random numbers, it
    /// then spends as much again on variations of them.
    fn try_mutant(
        &self,
        mutant: &Mutant,
        work: u64,
        random: Option<Random>,
    ) -> Result<Fate, ExploreError> {
        let Subject { referee, builds, .. } = self.subject;
        let build = builds.plain.load_mutant(&mutant.wasm)?;
        let Ok(mut runner) = Runner::new(&build, referee, self.start_fuel) else {
            return Ok(Fate::Caught);
        };
        let work = work + runner.work;

        let mut reaching = Vec::new();
        for (game, replay) in self.games.iter().zip(&self.replays.0) {
            if replay.reaches(mutant.branch) {
                if runner.work < work && is_exposed(&mut runner, game, replay.answers) {
                    return Ok(Fate::Caught);
                }
                reaching.push(game);
            }
        }
        match random {
            Some(random) => self.try_variations(&mut runner, &reaching, work / 2, random),
            None => Ok(Fate::Survived),
        }
    }

    /// Spends `work` on making variations. Playing them on both builds costs about as much.
    fn try_variations(
        &self,
        mutant: &mut Runner,
        parents: &[&SuiteGame],
        work: u64,
        random: Random,
    ) -> Result<Fate, ExploreError> {
        let nothing_known = Corpus::default();
        let mut player = Player::new(self.subject, &nothing_known, random, work)?;
        player.is_observed = false;
        let mut referee = Runner::of_referee(self.subject)?;
        let most_work = referee.work + work;
        while player.has_work_left() && referee.work < most_work {
            // A branch that no game reaches is hunted from any game.
            let parent = player.random.pick(parents).copied().or(player.random.pick(self.games));
            let Some(parent) = parent else { break };
            player.vary(&parent.start, &parent.clicks, &ALL_EDITS)?;
            let mut clicks = player.game.clicks.clone();
            clicks.push(player.random_click());
            clicks.truncate(MOST_CLICKS);

            let game = SuiteGame::new(Purpose::Mutant, &player.game.start, &clicks);
            let answers = referee.answers(self.subject.referee, &game)?;
            if is_exposed(mutant, &game, answers) {
                return Ok(Fate::CaughtBy(game));
            }
        }
        Ok(Fate::Survived)
    }
}

fn is_exposed(mutant: &mut Runner, game: &SuiteGame, expected: Answers) -> bool {
    let answers = mutant.play(&game.start, &game.clicks, FUEL_FACTOR * expected.fuel + FUEL_MARGIN);
    !answers.is_ok_and(|answers| answers.digest == expected.digest)
}
