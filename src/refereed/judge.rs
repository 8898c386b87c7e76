//! Comparing an engine with a board hole's referee, click by click.

use super::{BoardFailure, BoardRules, RefereeFailure};
use crate::{BoardEngine, Fault, Position, RulesError};

/// Plays games on engines and on a referee, and compares every position.
///
/// ```
/// use caddie::{BoardEngine, BoardJudge, BoardRules, Fault, Position};
///
/// /// A click counts its cell up, and from `self.1` back to 0.
/// struct Counters(Vec<usize>, usize);
///
/// impl BoardEngine for Counters {
///     fn set_up(&mut self, board: &[u8]) -> Result<(), Fault> {
///         self.0 = board.iter().map(|&value| value.into()).collect();
///         Ok(())
///     }
///
///     fn click(&mut self, cell: usize) -> Result<Position, Fault> {
///         self.0[cell] = (self.0[cell] + 1) % (self.1 + 1);
///         Ok(Position { board: self.0.clone(), status: 0 })
///     }
/// }
///
/// let mut judge = BoardJudge::new(BoardRules::new(2, 2, 1)?, Counters(Vec::new(), 2));
/// let mut engine = Counters(Vec::new(), 3);
/// assert_eq!(judge.play(&mut engine, &[0, 1, 0])?, None);
///
/// let failure = judge.play(&mut engine, &[0, 1, 0, 3, 0, 2])?.unwrap();
/// assert_eq!(judge.shrink(&mut engine, failure, 100).clicks, [0, 0, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct BoardJudge<R> {
    rules: BoardRules,
    referee: R,
}

impl<R: BoardEngine> BoardJudge<R> {
    /// A judge of games under `rules`, whose right answers come from `referee`.
    pub fn new(rules: BoardRules, referee: R) -> Self {
        Self { rules, referee }
    }

    /// The rules being judged.
    pub fn rules(&self) -> &BoardRules {
        &self.rules
    }

    /// Has later games start on another board. It fails as [`BoardRules::with_start`] does.
    pub fn set_start(&mut self, board: &[u8]) -> Result<(), RulesError> {
        self.rules.set_start(board)
    }

    /// The referee's position after each click.
    pub fn positions(&mut self, clicks: &[usize]) -> Result<Vec<Position>, RefereeFailure> {
        let mut positions = Vec::with_capacity(clicks.len());
        let ending = self.referee.click_through(self.rules.start(), clicks, &mut positions);
        let failure_at = |index: usize, fault| RefereeFailure {
            clicks: clicks.iter().copied().take(index + 1).collect(),
            fault,
        };
        for (index, position) in positions.iter().enumerate() {
            if let Some(cause) = self.rules.objection(position) {
                return Err(failure_at(index, Fault::Garbled(cause)));
            }
        }
        match ending {
            Ok(()) if positions.len() == clicks.len() => Ok(positions),
            Ok(()) => Err(failure_at(positions.len(), unanswered())),
            Err(fault) => Err(failure_at(positions.len(), fault)),
        }
    }

    /// Plays one game, and gives the engine's failure if there is one. A fault at the game's start
    /// counts against the first click.
    pub fn play(
        &mut self,
        engine: &mut (impl BoardEngine + ?Sized),
        clicks: &[usize],
    ) -> Result<Option<BoardFailure>, RefereeFailure> {
        let right = self.positions(clicks)?;
        let mut positions = Vec::with_capacity(clicks.len());
        let ending = engine.click_through(self.rules.start(), clicks, &mut positions);
        for (index, expected) in right.iter().enumerate() {
            let got = match (positions.get(index), &ending) {
                (Some(position), _) if position != expected => Ok(position.clone()),
                (Some(_), Ok(())) => continue,
                (Some(_), Err(_)) if index + 1 < clicks.len() => continue,
                (_, Err(fault)) => Err(fault.clone()),
                (None, Ok(())) => Err(unanswered()),
            };
            return Ok(Some(BoardFailure {
                clicks: clicks[..=index].to_vec(),
                before: right[..index].last().cloned().unwrap_or(self.rules.first_position()),
                expected: expected.clone(),
                got,
            }));
        }
        Ok(None)
    }
}

fn unanswered() -> Fault {
    Fault::Garbled("left a click without an answer".into())
}
