//! The search: rounds of tasks that play new games, vary kept ones and attack records.
//!
//! Every task of a round sees the same corpus, and their finds are merged in a fixed order. So the
//! outcome does not depend on the number of threads.

mod edit;
mod player;
mod tidy;
mod vary;

use caddie::Random;

pub use self::edit::ALL_EDITS;
use self::edit::LOCAL_EDITS;
pub use self::player::{Player, Style};
use super::observe::{Corpus, FeatureKind, Goal, Measure, Record};
use super::{ExploreError, MOST_CLICKS, Stage, Subject, in_parallel};

const TASKS_PER_ROUND: usize = 16;
/// More rounds spread finds sooner, but each task pays for an instance and for cold caches.
const MOST_ROUNDS: u64 = 100;
const SMALLEST_TASK_WORK: u64 = 10_000_000;
/// How many kept games a task varies, if they are cheap enough.
const PARENTS_PER_TASK: u64 = 16;
/// One variation in this many is adopted although it falls just short, to get off a local peak.
const SETBACK_ODDS: usize = 40;

/// What a task hands back.
struct TaskResult {
    found: Corpus,
    attacked: Option<Measure>,
    work: u64,
}

/// Searches until `work` is done, and tells `progress` how much is.
pub fn search(
    subject: &Subject,
    work: u64,
    progress: impl Fn(u64),
) -> Result<Corpus, ExploreError> {
    let task_work = (work / MOST_ROUNDS / TASKS_PER_ROUND as u64).max(SMALLEST_TASK_WORK);
    let mut corpus = Corpus::default();
    let (mut done, mut tasks) = (0, 0);
    while done < work {
        let outcomes = in_parallel(TASKS_PER_ROUND, |index| {
            run_task(subject, &corpus, index, Stage::Search.random(tasks + index), task_work)
        })?;
        for outcome in outcomes {
            if let Some(measure) = outcome.attacked {
                corpus.note_attempt(measure);
            }
            corpus.merge(outcome.found);
            done += outcome.work;
        }
        tasks += TASKS_PER_ROUND;
        progress(done.min(work));
    }
    Ok(corpus)
}

/// Of every eight tasks, one plays new games, three vary kept ones, and four attack records.
/// Where lines win, one of the three moves them about.
fn run_task(
    subject: &Subject,
    corpus: &Corpus,
    index: usize,
    random: Random,
    work: u64,
) -> Result<TaskResult, ExploreError> {
    let mut player = Player::new(subject, corpus, random, work)?;
    let record = if index % 8 >= 4 { corpus.pick_record(&mut player.random) } else { None };
    if let Some(record) = record {
        attack(&mut player, record)?;
    }
    if index % 8 == 1 {
        relocate_lines(&mut player, corpus)?;
    }
    while player.has_work_left() {
        match corpus.pick_example(&mut player.random) {
            Some(example) if !index.is_multiple_of(8) => {
                // Each game gets the same work, so a short one gets many variations.
                let until = player.work() + work / PARENTS_PER_TASK;
                while player.work() < until {
                    player.vary(&example.clicks, &ALL_EDITS)?;
                }
            }
            _ => play_new_game(&mut player)?,
        }
    }
    let (work, attacked) = (player.work(), record.map(|record| record.measure));
    Ok(TaskResult { found: player.observer.notes.found, attacked, work })
}

/// A game that does not end by itself is mostly kept short, since long examples fill the suite.
fn play_new_game(player: &mut Player) -> Result<(), ExploreError> {
    if player.subject.survey.is_puzzle && !player.random.one_in(4) {
        return player.play_tidying_game();
    }
    let cells = player.subject.grid.cells();
    let moves = if player.random.one_in(16) { MOST_CLICKS } else { 2 * cells };
    let style = player.random_style();
    player.game.go_to(&[])?;
    player.play_on(style, moves)
}

/// Moves short games that end in a line all over the board, if there are any.
fn relocate_lines(player: &mut Player, corpus: &Corpus) -> Result<(), ExploreError> {
    while player.has_work_left()
        && let Some(example) = corpus.pick_short_example(FeatureKind::Line, &mut player.random)
    {
        player.relocate(&example.clicks)?;
    }
    Ok(())
}

/// Climbs from a record's game, by adopting each variation that does at least as well.
fn attack(player: &mut Player, record: &Record) -> Result<(), ExploreError> {
    let measure = record.measure;
    let (mut value, mut example) = (record.value, record.example.clone());
    while player.has_work_left() {
        player.observer.notes.goal = Some(Goal { measure, best: None });
        player.vary(&example.clicks, &LOCAL_EDITS)?;
        let goal = player.observer.notes.goal.take();
        let Some(Goal { best: Some((reached, variation)), .. }) = goal else { continue };
        if reached >= value || reached + 1 >= record.value && player.random.one_in(SETBACK_ODDS) {
            (value, example) = (reached, variation);
            if value >= record.value {
                let equalled = Record { measure, value, example: example.clone(), attempts: 0 };
                player.observer.notes.found.add_record(equalled);
            }
        }
    }
    Ok(())
}
