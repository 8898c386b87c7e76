//! Assembling the suite from the corpus, a tour of the states, and games played for the purpose.

mod essentials;
mod extras;
mod tree;

use std::cmp::Reverse;
use std::collections::HashSet;

pub use self::essentials::put_essentials_first;
use self::tree::Tree;
use super::budget::{Budget, Cost};
use super::game::PROBE_OVERHEAD;
use super::observe::{Corpus, Example, FeatureKind};
use super::replay::Runner;
use super::search::Player;
use super::states::Tour;
use super::{ExploreError, ExploredGame, Purpose, Stage, Subject, in_parallel};

/// The shares of the suite, in percent. Whole games get all that is left.
const CORPUS_PERCENT: u64 = 70;
const IGNORED_PERCENT: u64 = 7;
const BURST_PERCENT: u64 = 7;
/// The percent of the corpus's share that each kind of feature may take in one turn. The turns are
/// short at first, so that the kinds with few features are complete before the room runs out.
const TURN_PERCENTS: [u64; 5] = [3, 4, 8, 16, 100];
const RECORD_PERCENT: u64 = 8;
/// Lines get a long first turn, as no other game is likely to show that an entry overlooks one.
const LINE_PERCENT: u64 = 60;
/// However small the suite, it has a burst of each sort.
const FEWEST_BURST_CLICKS: u64 = 12_000;

/// How many tasks share the playing of each sort of extra game.
const TASKS: usize = 4;
/// The search for moves may cost this many times the fuel of the extra games, and no more.
const WORK_PER_FUEL: u64 = 8;
/// How many of the corpus's games show what the probes cost.
const SAMPLE_GAMES: usize = 32;

/// Plays the extra game with some number.
type Extra = fn(&mut Player, &Corpus, usize) -> extras::Played;

pub fn assemble(
    subject: &Subject,
    corpus: &Corpus,
    tour: Option<Tour>,
    budget: &Budget,
) -> Result<Vec<ExploredGame>, ExploreError> {
    // From here on, fuel is counted as the probed build uses it.
    let fuel = budget.suite.fuel / 100 * probed_fuel_percent(subject, corpus)?;
    let whole = Cost { fuel, ..budget.suite };
    let mut tree = Tree::new(whole.percent(CORPUS_PERCENT), &subject.survey.is_ending);
    choose_examples(corpus, &mut tree);
    let mut games = tree.take_games(&subject.grid, &mut Stage::Suite.random(0));

    let (ignored, bursts) = (whole.percent(IGNORED_PERCENT), whole.percent(BURST_PERCENT));
    let taken = whole.percent(CORPUS_PERCENT).minus(tree.room);
    let rest = whole.minus(taken).minus(ignored).minus(bursts);
    let bursts = Cost { clicks: bursts.clicks.max(FEWEST_BURST_CLICKS), ..bursts };
    let extras: [(Extra, Cost); 3] = [
        (extras::with_ignored_clicks, ignored),
        (extras::with_burst, bursts),
        (extras::whole_game, rest),
    ];
    let batches = in_parallel(extras.len() * TASKS, |task| {
        let (play, room) = extras[task / TASKS];
        play_extras(subject, corpus, play, room.percent(100 / TASKS as u64), task)
    })?;
    games.extend(batches.into_iter().flatten());

    for clicks in tour.map_or(Vec::new(), |tour| tour.games) {
        games.push(ExploredGame::new(Purpose::EveryState, &clicks));
    }
    let mut seen = HashSet::new();
    games.retain(|game| !game.clicks.is_empty() && seen.insert(game.clicks.clone()));
    Ok(games)
}

/// One task's part of the extra games of one sort.
fn play_extras(
    subject: &Subject,
    corpus: &Corpus,
    play: Extra,
    mut room: Cost,
    task: usize,
) -> Result<Vec<ExploredGame>, ExploreError> {
    let random = Stage::Suite.random(1 + task);
    let mut player = Player::new(subject, corpus, random, WORK_PER_FUEL * room.fuel)?;
    player.is_observed = false;
    let mut games = Vec::new();
    while !room.is_spent() && player.has_work_left() {
        let (game, fuel) = play(&mut player, corpus, task % TASKS + games.len() * TASKS)?;
        room = room.minus(Cost { clicks: game.clicks.len() as u64, fuel });
        games.push(game);
    }
    Ok(games)
}

/// Adds the records, and then the features kind by kind, while the tree has room.
fn choose_examples(corpus: &Corpus, tree: &mut Tree) {
    let mut records: Vec<_> = corpus.records.iter().collect();
    records.sort_by_key(|record| Reverse(record.measure.quantity.weight()));
    let room = tree.room;
    tree.add_within(
        room.percent(RECORD_PERCENT),
        Purpose::Extreme,
        records.iter().map(|record| &record.example),
    );

    for percent in TURN_PERCENTS {
        for kind in FeatureKind::ALL {
            let mut examples: Vec<&Example> = corpus.examples_of(kind).rev().collect();
            // Otherwise the latest come first: they are the rarest, and often show earlier ones
            // too.
            if kind.prefers_short_games() {
                examples.sort_by_key(|example| example.clicks.len());
            }
            let is_line = matches!(kind, FeatureKind::Line | FeatureKind::LineByClick);
            let percent = if is_line { percent.max(LINE_PERCENT) } else { percent };
            tree.add_within(room.percent(percent), kind.purpose(), examples);
        }
    }
}

/// The fuel that games use with probes, in percent of what they use without.
fn probed_fuel_percent(subject: &Subject, corpus: &Corpus) -> Result<u64, ExploreError> {
    let mut runner = Runner::of_referee(subject)?;
    let (mut probed, mut plain) = (1, 1);
    for record in corpus.records.iter().take(SAMPLE_GAMES) {
        let game = ExploredGame::new(Purpose::Extreme, &record.example.clicks);
        probed += record.example.fuel;
        plain += runner.answers(subject.referee, &game.clicks)?.fuel;
    }
    Ok((100 * probed / plain).clamp(100, 100 * PROBE_OVERHEAD))
}
