//! A game as people play it: colours, a status, a history and undo.

use std::fmt;

use crate::{Answer, Board, Outcome, Referee, Rules};

/// The colour of a player's pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Colour {
    /// Starts, unless another colour is chosen.
    #[default]
    Yellow,
    /// Follows yellow.
    Red,
    /// Follows red, in games of three or more.
    Green,
    /// Follows green, in games of four.
    Purple,
}

impl Colour {
    /// The colours, in the order of play.
    pub const ALL: [Self; Rules::MAX_PLAYERS] =
        [Self::Yellow, Self::Red, Self::Green, Self::Purple];
}

impl fmt::Display for Colour {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Yellow => "yellow",
            Self::Red => "red",
            Self::Green => "green",
            Self::Purple => "purple",
        })
    }
}

/// The state that a [`Game`] is in.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// No piece has been played.
    Start,
    /// Some have, and the game goes on.
    InProgress,
    /// The last piece made a line.
    Won {
        /// The winner, from 0 in the order of play.
        player: usize,
        /// The cells of the line, or of all lines where that piece made several.
        line: Vec<usize>,
    },
    /// The board is full, and no one has a line.
    Draw,
}

/// A game with a memory.
///
/// ```
/// use caddie::{Colour, Game, Rules, Status};
///
/// let mut game = Game::starting_with(Rules::TIC_TAC_TOE, Colour::Red).unwrap();
/// for cell in [0, 3, 1, 4, 2] {
///     game.click(cell);
/// }
/// assert_eq!(game.status(), Status::Won { player: 0, line: vec![0, 1, 2] });
/// assert_eq!(game.colour(0), Colour::Red);
///
/// game.undo();
/// assert_eq!(game.status(), Status::InProgress);
/// assert_eq!(game.turn(), Some(0));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The place in [`Colour::ALL`] of the colour that starts.
    first_colour: usize,
    referee: Referee,
    /// The cell of each piece, in the order of play.
    cells: Vec<usize>,
    history: Vec<Board>,
}

impl Game {
    /// A game that yellow starts.
    pub fn new(rules: Rules) -> Self {
        let history = vec![Board::new(rules)];
        Self { first_colour: 0, referee: Referee::new(rules), cells: Vec::new(), history }
    }

    /// A game that `colour` starts, or `None` if the game has too few players for that colour.
    pub fn starting_with(rules: Rules, colour: Colour) -> Option<Self> {
        let first_colour = Colour::ALL[..rules.players()].iter().position(|&c| c == colour)?;
        Some(Self { first_colour, ..Self::new(rules) })
    }

    /// The rules being played.
    pub fn rules(&self) -> Rules {
        self.board().rules()
    }

    /// Plays a click. An ignored click changes nothing.
    pub fn click(&mut self, click: usize) -> Answer {
        let answer = self.referee.click(click);
        if let Some(landed) = answer.placed() {
            self.cells.push(landed.cell);
            self.history.push(self.referee.board().clone());
        }
        answer
    }

    /// Takes back the last piece, and gives its cell; `None` at the start.
    pub fn undo(&mut self) -> Option<usize> {
        let cell = self.cells.pop()?;
        self.history.pop();
        self.referee = Referee::after(self.rules(), &self.clicks());
        Some(cell)
    }

    /// The state that the game is in.
    pub fn status(&self) -> Status {
        match (self.referee.outcome(), self.cells.last()) {
            (_, None) => Status::Start,
            (Outcome::Open, _) => Status::InProgress,
            (Outcome::Draw, _) => Status::Draw,
            (Outcome::Won(player), Some(&cell)) => {
                Status::Won { player, line: self.board().lines_through(cell) }
            }
        }
    }

    /// The player to move, or `None` once the game is over.
    pub fn turn(&self) -> Option<usize> {
        (self.referee.outcome() == Outcome::Open).then(|| self.referee.turn())
    }

    /// The colour of `player`, who is counted from 0 in the order of play.
    pub fn colour(&self, player: usize) -> Colour {
        Colour::ALL[(self.first_colour + player) % self.rules().players()]
    }

    /// The board as it is now.
    pub fn board(&self) -> &Board {
        self.referee.board()
    }

    /// The empty board, then the board after each piece.
    pub fn history(&self) -> &[Board] {
        &self.history
    }

    /// The clicks that placed the pieces.
    pub fn clicks(&self) -> Vec<usize> {
        self.cells.iter().map(|&cell| self.rules().click_for(cell)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn played(rules: Rules, clicks: &[usize]) -> Game {
        let mut game = Game::new(rules);
        for &click in clicks {
            game.click(click);
        }
        game
    }

    #[test]
    fn yellow_starts_then_red() {
        let game = Game::new(Rules::CONNECT_FOUR);
        assert_eq!((game.status(), game.turn()), (Status::Start, Some(0)));
        assert_eq!([game.colour(0), game.colour(1)], [Colour::Yellow, Colour::Red]);
    }

    #[test]
    fn only_a_colour_in_the_game_can_start() {
        let game = Game::starting_with(Rules::CONNECT_FOUR, Colour::Red).unwrap();
        assert_eq!([game.colour(0), game.colour(1)], [Colour::Red, Colour::Yellow]);
        assert_eq!(Game::starting_with(Rules::CONNECT_FOUR, Colour::Green), None);
    }

    #[test]
    fn an_ignored_click_changes_nothing() {
        for clicks in [&[2; 6][..], &[0, 1, 0, 1, 0, 1, 0]] {
            let before = played(Rules::CONNECT_FOUR, clicks);
            let mut after = before.clone();
            assert_eq!([after.click(2), after.click(7)], [Answer::Ignored; 2]);
            assert_eq!(after, before);
        }
    }

    #[test]
    fn a_long_line_is_shown_whole() {
        let game = played(Rules::CONNECT_FOUR, &[0, 0, 1, 1, 3, 3, 4, 4, 2]);
        assert_eq!(game.status(), Status::Won { player: 0, line: (35..40).collect() });
        assert_eq!(game.turn(), None);
    }

    #[test]
    fn undo_walks_back_through_the_history() {
        let mut game = played(Rules::TIC_TAC_TOE, &[0, 1, 2, 4, 3, 5, 7, 6, 8]);
        assert_eq!(game.status(), Status::Draw);
        let history = game.history().to_vec();
        assert_eq!(history.len(), 10);
        for board in history[..9].iter().rev() {
            assert!(game.undo().is_some());
            assert_eq!(game.board(), board);
        }
        assert_eq!(game.undo(), None);
        assert_eq!(game, Game::new(Rules::TIC_TAC_TOE));
    }
}
