//! Assembling the suite from the corpus, a tour of the states, and games played for the purpose.

mod choice;
mod essentials;
mod extras;
mod tree;

use std::collections::HashSet;

pub use self::essentials::put_essentials_first;
use anyhow::Result;

use self::tree::Tree;
use super::budget::{Budget, Cost};
use super::game::ProbedGame;
use super::observe::Corpus;
use super::search::Player;
use super::states::Tour;
use super::{Stage, Starts, Subject, SuiteGame, in_parallel};

/// Two shares of the suite, in percent.
const IGNORED_PERCENT: u64 = 7;
const BURST_PERCENT: u64 = 7;
/// However small the suite, it has a burst of each sort.
const FEWEST_BURST_CLICKS: u64 = 12_000;
/// What a fresh start costs an entry, in fuel. In JavaScript and Python it is far more than a click.
const GAME_FUEL: u64 = 150_000;

/// How many tasks share the playing of each sort of extra game.
const TASKS: usize = 4;

/// Plays the extra game with some number.
type Extra = fn(&mut Player, usize) -> extras::Played;

pub fn assemble(
    subject: &Subject,
    corpus: &Corpus,
    tour: Option<Tour>,
    budget: &Budget,
) -> Result<Vec<SuiteGame>> {
    let whole = budget.suite;
    let game_fuel = GAME_FUEL + ProbedGame::new(subject.arena)?.start_work();
    let mut tree = Tree::new(budget.examples(), &subject.survey.is_ending, game_fuel);
    choice::choose_examples(subject, corpus, budget.records, &mut tree)?;
    let mut games =
        tree.take_games(subject.arena.controls, &mut subject.arena.random(Stage::Suite, 0));

    let (ignored, bursts) = (whole.percent(IGNORED_PERCENT), whole.percent(BURST_PERCENT));
    let taken = budget.examples().minus(tree.room);
    let rest = whole.minus(taken).minus(ignored).minus(bursts).at_most(budget.whole_games);
    let fewest = if subject.arena.starts == Starts::Drawn { 0 } else { FEWEST_BURST_CLICKS };
    let bursts = Cost { clicks: bursts.clicks.max(fewest), ..bursts };
    let extras: [(Extra, Cost); 3] = [
        (extras::with_ignored_clicks, ignored),
        (extras::with_burst, bursts),
        (extras::whole_game, rest),
    ];
    let work = budget.extras / (extras.len() * TASKS) as u64;
    let batches = in_parallel(extras.len() * TASKS, |task| {
        let (play, room) = extras[task / TASKS];
        let mut room = room.percent(100 / TASKS as u64);
        let random = subject.arena.random(Stage::Suite, 1 + task);
        let mut player = Player::new(subject, corpus, random, work)?;
        player.is_observed = false;
        let mut games = Vec::new();
        while !room.is_spent() {
            let play = if player.has_work_left() { play } else { extras::blind_game };
            let (game, fuel) = play(&mut player, task % TASKS + games.len() * TASKS)?;
            let fuel = fuel + game_fuel + game.start.work;
            room = room.minus(Cost { clicks: game.clicks.len() as u64, fuel });
            games.push(game);
        }
        Ok(games)
    })?;
    games.extend(batches.into_iter().flatten());

    games.extend(tour.into_iter().flat_map(|tour| tour.games));
    let mut seen = HashSet::new();
    games.retain(|game| {
        !game.clicks.is_empty() && seen.insert((game.start.board.clone(), game.clicks.clone()))
    });
    Ok(games)
}
