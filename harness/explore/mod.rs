//! Generating a board hole's suite by exploring its referee.
//!
//! There are five stages. `survey` learns what sort of game it is, and `states` lists its states if
//! they are few. `search` collects games in which the referee does something new. `suite` chooses
//! among them and adds ignored clicks. `hunt` measures the suite against mutants of the referee.
//!
//! All effort is counted as work, whose unit is the fuel of one wasm instruction, and never as
//! time.

mod budget;
mod exploration;
mod game;
mod grid;
mod hash;
mod hunt;
mod observe;
mod replay;
mod search;
mod states;
mod suite;
mod survey;
mod wasm;

use std::ops::ControlFlow;

use caddie::Random;

use self::budget::Budget;
pub use self::exploration::{Exploration, ExploreError, ExploredGame, Purpose};
use self::game::ProbedGame;
use self::grid::Grid;
use self::replay::Replays;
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

/// A clicked cell.
type Click = u16;

/// A referee, as [`compile`] builds it, and the terms of its hole.
pub struct Referee<'a> {
    pub wasm: &'a [u8],
    pub rows: usize,
    pub columns: usize,
    /// The value of each cell before the first click.
    pub start: &'a [u8],
    /// How many statuses there are.
    pub statuses: usize,
    /// The fuel that an average click may use.
    pub click_fuel: u64,
}

impl Referee<'_> {
    fn cells(&self) -> usize {
        self.rows * self.columns
    }

    /// The most that a game of so many clicks may use.
    fn fuel_for(&self, clicks: usize) -> u64 {
        GAME_FUEL.saturating_add(self.click_fuel.saturating_mul(clicks as u64))
    }
}

/// The referee, and all that is known of it before the search.
struct Subject<'a> {
    referee: &'a Referee<'a>,
    builds: Builds,
    grid: Grid,
    survey: Survey,
}

/// Generates a referee's suite. `progress` is told how much is done, and of how much.
pub fn explore(
    referee: &Referee,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Exploration, ExploreError> {
    progress(0, FINISHED);
    let builds = Builds::new(referee.wasm)?;
    let grid = Grid::new(referee.rows, referee.columns);
    let survey = Survey::take(&mut ProbedGame::new(referee, &builds)?, &grid, referee.statuses)?;
    let tour = states::tour(&mut ProbedGame::new(referee, &builds)?, grid.cells())?;
    let states = tour.as_ref().map(|tour| tour.states);
    let budget = Budget::new(grid.cells(), states.is_some());
    let subject = Subject { referee, builds, grid, survey };

    let corpus = search::search(&subject, budget.search, |done| {
        progress((done * AFTER_SEARCH as u64 / budget.search) as usize, FINISHED);
    })?;
    let mut games = suite::assemble(&subject, &corpus, tour, &budget)?;
    let essential = suite::put_essentials_first(&mut games);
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
        games,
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

impl Stage {
    fn random(self, task: usize) -> Random {
        Random::stream(self as u64, task as u64)
    }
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
