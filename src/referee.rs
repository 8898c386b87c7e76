//! The plain rules of play, against which every engine is judged.

use crate::{Answer, Board, Engine, Fault, Move, Rules, WinnerEngine};

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// It goes on.
    Open,
    /// This player, from 0, has a line.
    Won(usize),
    /// The board is full, and no one has a line.
    Draw,
}

/// One game, played by the rules.
///
/// ```
/// use caddie::{Answer, Outcome, Referee, Rules};
///
/// let mut referee = Referee::after(Rules::CONNECT_FOUR, &[0, 1, 0, 1, 0, 1, 0]);
/// assert_eq!(referee.outcome(), Outcome::Won(0));
/// assert_eq!(referee.click(3), Answer::Ignored);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Referee {
    board: Board,
    pieces: usize,
    winner: Option<usize>,
}

impl Referee {
    /// A game before its first click.
    pub fn new(rules: Rules) -> Self {
        Self { board: Board::new(rules), pieces: 0, winner: None }
    }

    /// A game in which `clicks` have been played.
    pub fn after(rules: Rules, clicks: &[usize]) -> Self {
        let mut referee = Self::new(rules);
        for &click in clicks {
            referee.click(click);
        }
        referee
    }

    /// Plays a click. One that is out of range is ignored.
    pub fn click(&mut self, click: usize) -> Answer {
        if self.winner.is_some() {
            return Answer::Ignored;
        }
        let Some(cell) = self.board.landing(click) else {
            return Answer::Ignored;
        };
        let player = self.turn();
        let won = self.board.makes_line(cell, player);
        self.board.set(cell, Some(player));
        self.pieces += 1;
        if won {
            self.winner = Some(player);
        }
        Answer::Placed(Move { cell, player, won })
    }

    /// Goes back to before the first click.
    pub fn reset(&mut self) {
        self.board.clear();
        self.pieces = 0;
        self.winner = None;
    }

    /// The pieces played so far.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// How many pieces have been played.
    pub fn pieces(&self) -> usize {
        self.pieces
    }

    /// The player whose piece the next click would place.
    pub fn turn(&self) -> usize {
        self.pieces % self.board.rules().players()
    }

    /// How the game stands.
    pub fn outcome(&self) -> Outcome {
        match self.winner {
            Some(player) => Outcome::Won(player),
            None if self.pieces == self.board.rules().cells() => Outcome::Draw,
            None => Outcome::Open,
        }
    }

    /// The clicks that would place a piece.
    pub fn legal_clicks(&self) -> impl Iterator<Item = usize> {
        (0..self.board.rules().clicks())
            .filter(|&click| self.winner.is_none() && self.board.landing(click).is_some())
    }
}

impl Engine for Referee {
    fn start(&mut self) -> Result<(), Fault> {
        self.reset();
        Ok(())
    }

    fn play(&mut self, click: usize) -> Result<Answer, Fault> {
        Ok(self.click(click))
    }
}

impl WinnerEngine for Referee {
    fn start(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    /// # Panics
    ///
    /// If `cells` is longer than the board, or holds a player that the rules lack.
    fn winner(&mut self, cells: &[u8]) -> Result<usize, Fault> {
        let mut board = Board::new(self.board.rules());
        for (cell, &digit) in cells.iter().enumerate() {
            board.set(cell, usize::from(digit).checked_sub(1));
        }
        Ok(crate::winner::answer(&board))
    }
}
