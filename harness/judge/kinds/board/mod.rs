//! Judging a board hole: after each click, board and status must be its referee's.

mod failure;
mod hole;
pub mod random;
mod suite;
mod tester;

use std::sync::Arc;

use anyhow::{Result, ensure};
use caddie::{BoardEngine, BoardRules, Fault, Random};

use self::failure::WrongPosition;
pub use self::failure::{compared_boards, position_text};
pub use self::hole::RefereedHole;
use self::tester::GameTester;
use super::{Generated, KindJudge, TestError, Tester};
use crate::course::Case;
use crate::course::Hole;
use crate::course::kinds::BoardHole;
use crate::course::scripts::Scripts;
use crate::engines::AnyEngine;
use crate::engines::Toolchains;
use crate::engines::rust::referee::RefereeSource;
use crate::explore::Exploration;
use crate::judge::options::Portion;
use crate::judge::replay::{Answers, Replay};
use crate::support::observer::Observer;

/// How many games an entry's hash seeds.
const ENTRY_SEEDED: usize = 300;

/// The most clicks of a random game where clicks are more than cells, and so fill no board.
const LONG_RANDOM_GAME: usize = 200;

pub struct RefereedJudge {
    hole: Arc<RefereedHole>,
    /// Absent where no generated game is to be played.
    exploration: Option<Exploration>,
    /// Its games.
    games: Arc<[Case]>,
}

impl RefereedJudge {
    pub fn new(
        hole: &Hole,
        board: &BoardHole,
        portion: Portion,
        toolchains: &Toolchains,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let source = RefereeSource::new(toolchains.rust()?, hole, board);
        let refereed = RefereedHole::load(&source)?;
        let exploration = match portion {
            Portion::None => None,
            _ => Some(suite::explore(&source, &refereed, &hole.name, observer)?),
        };
        let games = exploration.iter().flat_map(|found| suite::cases(&found.games));
        let games = games.map(|generated| generated.case).collect();
        Ok(Self { hole: Arc::new(refereed), exploration, games })
    }

    /// The most clicks of a random game from a start.
    fn random_clicks(&self) -> usize {
        let rules = self.hole.rules();
        let least = if rules.inputs().are_plain() { 0 } else { LONG_RANDOM_GAME };
        (2 * rules.cells() + 20).clamp(least, BoardRules::MAX_CLICKS)
    }
}

impl KindJudge for RefereedJudge {
    fn whole_suite(&self) -> Generated {
        self.exploration
            .as_ref()
            .map(|found| suite::whole(found, &self.hole.hole))
            .unwrap_or_default()
    }

    fn essential_suite(&self) -> Generated {
        self.exploration.as_ref().map(suite::essential).unwrap_or_default()
    }

    fn click_work(&self) -> u64 {
        random::work_per_move(&self.hole, self.random_clicks())
    }

    fn entry_seeded_count(&self) -> usize {
        ENTRY_SEEDED
    }

    /// Every second game branches off one of the suite's, and so comes near its rare positions.
    fn seeded_case(&self, seed: u64, index: u64) -> Case {
        let mut random = Random::stream(seed, index);
        let (start, mut opening) =
            match (index % 2 == 1).then(|| random.pick(&self.games)).flatten() {
                Some(game) => (game.start(), game.clicks()),
                None => (self.hole.random_start(&mut random), Vec::new()),
            };
        opening.truncate(opening.len() - random.below(opening.len().min(8) + 1));
        let length = self.random_clicks().max(opening.len() + self.random_clicks() / 4);
        let length = length.min(BoardRules::MAX_CLICKS);
        Case::of_game(start, &random::game(&self.hole, start, &opening, length, &mut random))
    }

    fn seeded_clicks(&self) -> usize {
        let clicks: usize = self.games.iter().map(Case::questions).sum();
        self.random_clicks() + clicks / self.games.len().max(1)
    }

    fn check_status(&self, case: &Case, stated: usize) -> Result<()> {
        let actual = self
            .hole
            .positions(case.start(), &case.clicks())?
            .last()
            .map_or(0, |position| position.status);
        let names = &self.hole.hole.statuses;
        ensure!(
            actual == stated,
            "the script says `={stated}` ({}), but by the referee this game ends at `={actual}` ({})",
            names[stated],
            names[actual]
        );
        Ok(())
    }

    fn check_referee(&self, case: &Case) -> Result<()> {
        self.hole.positions(case.start(), &case.clicks()).map(drop)
    }

    fn missing_statuses(&self, scripts: &Scripts) -> Vec<String> {
        let comes_up = |status: usize, case: &Case| {
            let positions = self.hole.positions(case.start(), &case.clicks()).unwrap_or_default();
            positions.iter().any(|position| position.status == status)
        };
        (self.exploration.iter().flat_map(|found| &found.missing_statuses))
            .filter(|&&status| !scripts.cases.iter().any(|game| comes_up(status, &game.case)))
            .map(|&status| self.hole.hole.statuses[status].clone())
            .collect()
    }

    fn tester(&self) -> Box<dyn Tester + '_> {
        Box::new(BoardTester { judge: self, tester: GameTester::new(&self.hole) })
    }

    fn replay(
        &self,
        engine: &mut dyn AnyEngine,
        case: &Case,
        replay: &mut Replay,
    ) -> Result<(), Fault> {
        let (hole, clicks) = (&self.hole.hole, case.clicks());
        let lost = |error: anyhow::Error| Fault::Lost(error.to_string());
        let positions = self.hole.positions(case.start(), &clicks).map_err(lost)?;
        let rules = self.hole.judge(case.start()).map_err(lost)?.rules().clone();
        let mut before = rules.first_position();
        replay.start = self.hole.shown_start(case.start());
        engine.set_up(rules.start())?;
        replay.printed_at_start = engine.take_printed();
        for (number, (&click, expected)) in (1..).zip(clicks.iter().zip(positions)) {
            let step = replay.begin_step(Some(failure::click_text(&hole.rules, number, click)));
            let got = engine.click(click)?;
            step.boards = compared_boards(&expected, &got);
            step.answers = Some(Answers {
                expected: position_text(hole, &before, &expected),
                got: position_text(hole, &before, &got),
                agree: got == expected,
            });
            step.printed = engine.take_printed();
            before = expected;
        }
        Ok(())
    }
}

struct BoardTester<'a> {
    judge: &'a RefereedJudge,
    tester: GameTester<'a>,
}

impl Tester for BoardTester<'_> {
    fn test(&mut self, engine: &mut dyn AnyEngine, case: &Case) -> Result<(), TestError> {
        let played = self.tester.play(engine, case.start(), &case.clicks());
        let Some(game) = played.map_err(TestError::Hole)? else { return Ok(()) };
        let (hole, suite) = (self.judge.hole.clone(), self.judge.games.clone());
        Err(TestError::Engine(Box::new(WrongPosition { hole, suite, game })))
    }
}
