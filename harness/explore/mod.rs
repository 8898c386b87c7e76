//! Generating a board hole's suite by exploring its referee.
//!
//! There are five stages. `survey` learns what sort of game it is, and `states` lists its states if
//! they are few. `search` collects games in which the referee does something new. `suite` chooses
//! among them and adds ignored clicks. `hunt` measures the suite against mutants of the referee.
//!
//! All effort is counted as work, whose unit is the fuel of one wasm instruction, and never as
//! time.

mod budget;
mod controls;
mod exploration;
mod game;
mod grid;
mod hash;
mod hunt;
mod observe;
mod replay;
mod search;
mod starts;
mod states;
mod suite;
mod survey;
mod wasm;

use std::ops::ControlFlow;

use caddie::{Inputs, Random};

use self::budget::Budget;
use self::controls::Controls;
use self::exploration::SuiteGame;
pub use self::exploration::{Exploration, ExploreError, ExploredGame, Purpose};
use self::game::ProbedGame;
use self::grid::Grid;
use self::replay::Replays;
use self::starts::Start;
use self::survey::Survey;
use self::wasm::Builds;
pub use self::wasm::compile;
use crate::engines::rust::sandbox::GAME_FUEL;
use crate::support::parallel;

const MOST_CLICKS: usize = 1000;

/// Progress is told in thousandths. These are how many are done when each long stage ends.
const AFTER_SEARCH: usize = 680;
const AFTER_SUITE: usize = 760;
const FINISHED: usize = 1000;

/// An input and its roll, as the referee gets them.
type Click = u16;

/// Gives the board of the start with some number, and the fuel that it took, unless the deal fails.
pub type Deal<'a> = &'a (dyn Fn(usize) -> Option<(Vec<u8>, u64)> + Sync);

/// A referee, as [`compile`] builds it, and the terms of its hole.
pub struct Referee<'a> {
    pub wasm: &'a [u8],
    pub rows: usize,
    pub columns: usize,
    pub highest_value: u8,
    pub inputs: &'a Inputs,
    /// The boards of the first starts. There may be none if there is a deal, which makes the rest.
    pub levels: &'a [Vec<u8>],
    pub deal: Option<Deal<'a>>,
    /// How many statuses there are.
    pub statuses: usize,
    /// The fuel that an average click may use.
    pub click_fuel: u64,
    /// Another seed gives another suite, which shows how much the search owes to luck.
    pub seed: u64,
}

impl Referee<'_> {
    fn cells(&self) -> usize {
        self.rows * self.columns
    }

    /// The most that a game of so many clicks may use.
    fn fuel_for(&self, clicks: usize) -> u64 {
        GAME_FUEL.saturating_add(self.click_fuel.saturating_mul(clicks as u64))
    }

    fn random(&self, stage: Stage, task: usize) -> Random {
        Random::stream(self.seed << 8 | stage as u64, task as u64)
    }
}

/// The referee, and all that is known of it before the search.
struct Subject<'a> {
    referee: &'a Referee<'a>,
    builds: Builds,
    controls: Controls<'a>,
    first_start: Start,
    survey: Survey,
}

impl Subject<'_> {
    fn new_game(&self) -> Result<ProbedGame<'_>, ExploreError> {
        ProbedGame::new(self.referee, &self.builds, &self.first_start)
    }
}

/// Generates a referee's suite. `progress` is told how much is done, and of how much.
pub fn explore(
    referee: &Referee,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Exploration, ExploreError> {
    progress(0, FINISHED);
    let builds = Builds::new(referee.wasm)?;
    let grid = Grid::new(referee.rows, referee.columns);
    let (controls, first_start) =
        (Controls { grid: &grid, inputs: referee.inputs }, referee.start(1)?);
    let new_game = || ProbedGame::new(referee, &builds, &first_start);
    let survey = Survey::take(&mut new_game()?, referee, controls)?;
    let tour = states::tour(&mut new_game()?, referee)?;
    let states = tour.as_ref().map(|tour| tour.states);
    let has_chance = referee.deal.is_some() || referee.inputs.dice() > 1;
    let budget = Budget::new(grid.cells(), survey.values.len(), has_chance, states.is_some());
    let subject = Subject { referee, builds, controls, first_start, survey };

    let corpus = search::search(&subject, budget.search, |done| {
        progress((done * AFTER_SEARCH as u64 / budget.search) as usize, FINISHED);
    })?;
    let mut games = suite::assemble(&subject, &corpus, tour, &budget)?;
    let essential = suite::put_essentials_first(&mut games, referee.random(Stage::Essentials, 0));
    let replays = Replays::of(&subject, &games)?;
    progress(AFTER_SUITE, FINISHED);

    let hunt = hunt::hunt(&subject, &games, &replays, &budget, |done, all| {
        progress(AFTER_SUITE + (FINISHED - AFTER_SUITE) * done / all, FINISHED);
    })?;
    let hunt_replays = Replays::of(&subject, &hunt.games)?;
    games.extend(hunt.games);
    progress(FINISHED, FINISHED);

    let branches = subject.builds.branches;
    let is_reached = |&branch: &usize| replays.reach(branch) || hunt_replays.reach(branch);
    let is_missing = |&status: &usize| !replays.show(status) && !hunt_replays.show(status);
    Ok(Exploration {
        games: games.into_iter().map(ExploredGame::from).collect(),
        essential,
        branches,
        branches_reached: (0..branches).filter(is_reached).count(),
        mutants: hunt.mutants,
        mutants_caught: hunt.caught,
        missing_statuses: (1..referee.statuses).filter(is_missing).collect(),
        states,
    })
}

/// The users of random numbers, which each have a seed of their own.
#[derive(Clone, Copy)]
enum Stage {
    Survey,
    Search,
    Suite,
    Essentials,
    Mutants,
    Hunt,
}

/// Runs tasks on all cores, and gives their results in order, or the first error in that order.
fn in_parallel<T: Send>(
    tasks: usize,
    run: impl Fn(usize) -> Result<T, ExploreError> + Sync,
) -> Result<Vec<T>, ExploreError> {
    let mut results = Vec::with_capacity(tasks);
    let error = parallel::in_order(tasks, parallel::cores(), run, |result| match result {
        Ok(result) => {
            results.push(result);
            ControlFlow::Continue(())
        }
        Err(error) => ControlFlow::Break(error),
    });
    error.map_or(Ok(results), Err)
}
