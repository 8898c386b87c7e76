//! What `play` shows: the board, whose turn it is, and the result.

use caddie::{Colour, Game, Status};

use super::board;
use super::board::{PIECE_STYLES, Piece};
use super::finding::field;
use crate::course::Hole;
use crate::course::kinds::Shape;
use crate::engines::verdict::MarkedBoard;
use crate::support::escape::printable;
use crate::support::style::BAD;
use crate::support::text;
use crate::tools::play::Disagreement;

pub struct PlayView {
    shape: Shape,
    pieces: Vec<Piece>,
    /// Each player's name, in the player's colour.
    names: Vec<String>,
    /// What can be typed for a move.
    hint: String,
}

impl PlayView {
    pub fn new(hole: &Hole, game: &Game) -> Self {
        let rules = game.rules();
        let (mut pieces, mut names) = (Vec::new(), Vec::new());
        for player in 0..rules.players() {
            let colour = game.colour(player);
            let index = Colour::ALL.iter().position(|&other| other == colour).unwrap_or(0);
            let name = text::capitalised(&colour.to_string());
            let initial = name.chars().next().unwrap_or('?');
            let mark = hole.theme.marks.get(index).copied().unwrap_or(initial);
            let style = PIECE_STYLES[index];
            pieces.push(Piece { mark, style });
            names.push(format!("{style}{name} ({mark}){style:#}"));
        }
        let hint = if rules.gravity() {
            format!("a column from 1 to {}", rules.columns())
        } else {
            format!("a cell from 1 to {}, or a row and a column", rules.cells())
        };
        Self { shape: hole.shape(), pieces, names, hint }
    }

    /// The board, and the result once there is one.
    pub fn position(&self, game: &Game) -> String {
        let digits = game.board().digits();
        let before = game.history().iter().rev().nth(1).map_or(digits, |board| board.digits());
        let last = (0..digits.len()).filter(|&cell| digits[cell] != before[cell]).collect();
        let (marked, result) = match game.status() {
            Status::Won { player, line } => (line, format!("{} wins.\n", self.names[player])),
            Status::Draw => (last, "It is a draw.\n".into()),
            _ => (last, String::new()),
        };
        let board = MarkedBoard { digits: digits.to_vec(), marked };
        format!("\n{}\n{result}", board::drawn(self.shape, &board, &self.pieces))
    }

    pub fn prompt(&self, game: &Game) -> String {
        format!(
            "{}, your move ({}, undo or quit): ",
            self.names[game.turn().unwrap_or(0)],
            self.hint
        )
    }

    /// Announces a click of the computer's, before it is played.
    pub fn announcement(&self, game: &Game, click: usize) -> String {
        format!("{} plays {}.\n", self.names[game.turn().unwrap_or(0)], click + 1)
    }

    pub fn no_move(&self, line: &str) -> String {
        format!("`{}` is no move. Type {}.\n", printable(line), self.hint)
    }
}

pub fn disagreement(Disagreement { expected, got }: &Disagreement) -> String {
    format!(
        "{BAD}The entry is wrong here.{BAD:#}\n{}{}",
        field("referee", expected),
        field("entry", got)
    )
}
