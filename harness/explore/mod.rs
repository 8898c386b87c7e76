//! Generating a board hole's suite by exploring its referee.
//!
//! There are four stages. `survey` learns what sort of game it is, and `states` lists its states if
//! they are few. `search` collects games in which the referee does something new, and `suite` chooses
//! among them and adds ignored clicks. They run once from the numbered starts, which are all that a
//! page or a program can be asked. Where a hole has a generator, they run again from drawn starts.
//!
//! All effort is counted as work, whose unit is the fuel of one wasm instruction, and never as
//! time.

mod budget;
mod controls;
mod exploration;
mod game;
mod grid;
mod hash;
mod observe;
mod search;
mod states;
mod suite;
mod survey;
mod wasm;

use std::ops::ControlFlow;

use anyhow::Result;
use caddie::{BoardRules, Random};

use self::budget::Allowance;
pub use self::budget::Effort;
use self::controls::Controls;
pub use self::exploration::{Exploration, RefereeFails, SuiteGame};
use self::grid::Grid;
use self::survey::Survey;
use self::wasm::ProbedModule;
pub use self::wasm::compile;
use crate::engines::starts::Dealer;
use crate::support::parallel;

const MOST_CLICKS: usize = BoardRules::MAX_CLICKS;

/// An input and its roll, as the referee gets them.
type Click = u16;

/// A referee, as [`compile`] builds it, and the rules of its hole.
pub struct Referee<'a> {
    pub wasm: &'a [u8],
    pub rules: &'a BoardRules,
    /// How many of the first starts are levels.
    pub levels: usize,
    pub dealer: &'a Dealer,
    /// The fuel that an average click may use.
    pub click_fuel: u64,
    /// Another seed gives another suite, which shows how much the search owes to luck.
    pub seed: u64,
}

/// The starts that one run of the stages plays from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Starts {
    Numbered,
    Drawn,
}

/// The referee, and the games that one run of the stages may play on it.
#[derive(Clone, Copy)]
struct Arena<'a> {
    referee: &'a Referee<'a>,
    module: &'a ProbedModule,
    controls: Controls<'a>,
    starts: Starts,
}

impl Arena<'_> {
    fn has_many_starts(self) -> bool {
        self.starts == Starts::Drawn || self.referee.rules.starts() > 1
    }

    fn random(self, stage: Stage, task: usize) -> Random {
        let seed = self.referee.seed << 8 | (self.starts as u64) << 4 | stage as u64;
        Random::stream(seed, task as u64)
    }
}

/// The same, and all that is known of it before the search.
struct Subject<'a> {
    arena: Arena<'a>,
    survey: Survey,
}

/// Generates a referee's suite. `progress` is told how much is done, and of how much.
pub fn explore(
    referee: &Referee,
    effort: Effort,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Exploration> {
    let (rules, module) = (referee.rules, &ProbedModule::new(referee.wasm)?);
    let grid = &Grid::new(rules.rows(), rules.columns());
    let controls = Controls { grid, inputs: rules.inputs() };
    let arena = Arena { referee, module, controls, starts: Starts::Numbered };
    let numbered = Subject { arena, survey: Survey::take(arena)? };
    let tour = states::tour(arena)?;
    let states = tour.as_ref().map(|tour| tour.states);
    let [budget, drawn_budget] = [Starts::Numbered, Starts::Drawn].map(|starts| {
        let is_toured = states.is_some() && starts == Starts::Numbered;
        Allowance::new(rules, numbered.survey.values.len(), is_toured).share(rules, starts, effort)
    });
    let all_work = budget.search + drawn_budget.search;
    let tell = |done: u64| progress((done * 1000 / all_work) as usize, 1000);

    let corpus = search::search(&numbered, budget.search, tell)?;
    let mut games = suite::assemble(&numbered, &corpus, tour, &budget)?;
    let essential = suite::put_essentials_first(&mut games, arena.random(Stage::Essentials, 0));
    if drawn_budget.search > 0 {
        let arena = Arena { starts: Starts::Drawn, ..arena };
        // A drawn board may have lines and paths already, which hides those that end a game.
        let Survey { line_length, adjacency, .. } = numbered.survey;
        let survey = Survey { line_length, adjacency, ..Survey::take(arena)? };
        let drawn = Subject { arena, survey };
        let corpus =
            search::search(&drawn, drawn_budget.search, |done| tell(budget.search + done))?;
        games.extend(suite::assemble(&drawn, &corpus, None, &drawn_budget)?);
    }
    Ok(Exploration { games, essential, states })
}

/// The users of random numbers, which each have a seed of their own.
#[derive(Clone, Copy)]
enum Stage {
    Survey,
    Search,
    Suite,
    Essentials,
}

/// Runs tasks on all cores, and gives their results in order, or the first error in that order.
fn in_parallel<T: Send>(tasks: usize, run: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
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
