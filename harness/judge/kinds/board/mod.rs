//! Judging a board hole: after each click, board and status must be its referee's.

mod failure;
pub mod random;
mod suite;

use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use caddie::{BoardEngine, BoardJudge, BoardRules, Fault, Position, Random, script};

use self::failure::WrongPosition;
pub use self::failure::{compared_boards, position_text};
use super::{Generated, KindJudge, TestError, Tester};
use crate::course::Case;
use crate::course::Hole;
use crate::course::kinds::BoardHole;
use crate::engines::AnyEngine;
use crate::engines::rust::Compiler;
use crate::engines::rust::referee::{LoadedReferee, RefereeEngine, RefereeSource};
use crate::explore::Exploration;
use crate::judge::options::Portion;
use crate::judge::replay::{Answers, Replay};
use crate::support::observer::Observer;

/// How many games an entry's hash seeds.
const ENTRY_SEEDED: usize = 300;

/// A board hole, with its referee ready to run.
pub struct RefereedHole {
    pub hole: BoardHole,
    referee: LoadedReferee,
    /// What messages call the referee's file.
    path: String,
}

impl RefereedHole {
    pub fn load(source: &RefereeSource) -> Result<Self> {
        Ok(Self { hole: source.hole.clone(), referee: source.load()?, path: source.path.clone() })
    }

    pub fn rules(&self) -> &BoardRules {
        &self.hole.rules
    }

    pub fn referee(&self) -> RefereeEngine<'_> {
        self.referee.engine()
    }

    pub fn judge(&self) -> BoardJudge<RefereeEngine<'_>> {
        BoardJudge::new(self.rules().clone(), self.referee())
    }

    /// The referee's position after each click.
    pub fn positions(&self, clicks: &[usize]) -> Result<Vec<Position>> {
        self.judge()
            .positions(clicks)
            .map_err(|failure| self.blame(&failure.clicks, &failure.fault))
    }

    /// The error for a game in which the referee fails.
    fn blame(&self, clicks: &[usize], fault: &Fault) -> anyhow::Error {
        let game = match clicks {
            [] => "before the first click".into(),
            clicks => format!("in the game {}", script::squares_text(self.rules(), clicks)),
        };
        anyhow!("{}: the referee {fault}\n{game}", self.path)
    }
}

pub struct RefereedJudge {
    hole: Arc<RefereedHole>,
    /// Absent where no generated game is to be played.
    exploration: Option<Exploration>,
}

impl RefereedJudge {
    pub fn new(
        hole: &Hole,
        board: &BoardHole,
        portion: Portion,
        compiler: &Compiler,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let source = RefereeSource::new(compiler.get()?, hole, board);
        let refereed = RefereedHole::load(&source)?;
        let exploration = match portion {
            Portion::None => None,
            _ => Some(suite::explore(&source, &refereed, &hole.name, observer)?),
        };
        Ok(Self { hole: Arc::new(refereed), exploration })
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
        random::work_per_move(&self.hole, self.seeded_clicks())
    }

    fn entry_seeded_count(&self) -> usize {
        ENTRY_SEEDED
    }

    /// Every second game branches off one of the suite's, and so comes near its rare positions.
    fn seeded_case(&self, seed: u64, index: u64) -> Case {
        let mut random = Random::stream(seed, index);
        let games = self.exploration.as_ref().filter(|_| index % 2 == 1).map(|found| &found.games);
        let opening =
            games.and_then(|games| random.pick(games)).map_or(&[][..], |game| &game.clicks);
        let dropped = random.below(opening.len().min(8) + 1);
        let opening = &opening[..(opening.len() - dropped).min(self.seeded_clicks())];
        Case::of_clicks(&random::game(&self.hole, opening, self.seeded_clicks(), &mut random))
    }

    fn seeded_clicks(&self) -> usize {
        (2 * self.hole.rules().cells() + 20).min(BoardRules::MAX_CLICKS)
    }

    fn check_status(&self, case: &Case, stated: usize) -> Result<()> {
        let actual =
            self.hole.positions(&case.clicks())?.last().map_or(0, |position| position.status);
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
        self.hole.positions(&case.clicks()).map(drop)
    }

    fn tester(&self) -> Box<dyn Tester + '_> {
        Box::new(BoardTester { hole: &self.hole, judge: self.hole.judge() })
    }

    fn replay(
        &self,
        engine: &mut dyn AnyEngine,
        case: &Case,
        replay: &mut Replay,
    ) -> Result<(), Fault> {
        let (hole, clicks) = (&self.hole.hole, case.clicks());
        let positions =
            self.hole.positions(&clicks).map_err(|error| Fault::Lost(error.to_string()))?;
        let mut before = hole.rules.first_position();
        engine.set_up(hole.rules.start())?;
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
    hole: &'a Arc<RefereedHole>,
    judge: BoardJudge<RefereeEngine<'a>>,
}

impl Tester for BoardTester<'_> {
    fn test(&mut self, engine: &mut dyn AnyEngine, case: &Case) -> Result<(), TestError> {
        match self.judge.play(engine, &case.clicks()) {
            Ok(None) => Ok(()),
            Ok(Some(failure)) => {
                Err(TestError::Engine(Box::new(WrongPosition { hole: self.hole.clone(), failure })))
            }
            Err(failure) => Err(TestError::Hole(self.hole.blame(&failure.clicks, &failure.fault))),
        }
    }
}
