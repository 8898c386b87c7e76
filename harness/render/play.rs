//! What `play` shows: the board, whose turn it is, and the result.

use caddie::{Colour, Game, Status};

use super::board;
use super::board::{PIECE_STYLES, Piece};
use super::finding::field;
use crate::course::kinds::{BoardHole, GameHole, HoleKind, Shape};
use crate::course::{Hole, Theme};
use crate::engines::verdict::MarkedBoard;
use crate::support::escape::printable;
use crate::support::style::BAD;
use crate::support::text;
use crate::tools::play::{BoardSession, Disagreement, GameSession, NoMove, Session};

/// How one kind of session is shown.
pub trait View<S> {
    /// The board, and the result once there is one.
    fn position(&self, session: &S) -> String;

    fn prompt(&self, session: &S) -> String;

    /// Announces a click of the computer's, before it is played.
    fn announcement(&self, session: &S, click: usize) -> String;

    /// What can be typed for a move.
    fn hint(&self) -> &str;

    /// What is said of a click that changes nothing.
    fn ignored(&self) -> &'static str;
}

pub struct GameView {
    shape: Shape,
    pieces: Vec<Piece>,
    /// Each player's name, in the player's colour.
    names: Vec<String>,
    hint: String,
}

impl GameView {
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
        } else if hole.shape().has_squares {
            format!("a square from a1 to {}", GameHole(rules).clicks_text(&[rules.cells() - 1]))
        } else {
            format!("a cell from 1 to {}, or a row and a column", rules.cells())
        };
        Self { shape: hole.shape(), pieces, names, hint }
    }
}

impl View<GameSession<'_>> for GameView {
    fn position(&self, GameSession { game, .. }: &GameSession) -> String {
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

    fn prompt(&self, GameSession { game, .. }: &GameSession) -> String {
        format!(
            "{}, your move ({}, undo or quit): ",
            self.names[game.turn().unwrap_or(0)],
            self.hint
        )
    }

    fn announcement(&self, GameSession { game, .. }: &GameSession, click: usize) -> String {
        let click = GameHole(game.rules()).clicks_text(&[click]);
        format!("{} plays {click}.\n", self.names[game.turn().unwrap_or(0)])
    }

    fn hint(&self) -> &str {
        &self.hint
    }

    fn ignored(&self) -> &'static str {
        "There is no room there. Choose another.\n"
    }
}

pub struct BoardView<'a> {
    hole: &'a BoardHole,
    pieces: Vec<Piece>,
    hint: String,
}

impl<'a> BoardView<'a> {
    pub fn new(hole: &'a BoardHole, theme: &Theme) -> Self {
        let last = caddie::script::squares_text(&hole.rules, &[hole.rules.cells() - 1]);
        Self {
            hole,
            pieces: board::pieces_by_value(&theme.marks),
            hint: format!("a square from a1 to {last}"),
        }
    }

    fn status(&self, session: &BoardSession) -> String {
        printable(&self.hole.statuses[session.last_positions().1.status])
    }
}

impl View<BoardSession<'_>> for BoardView<'_> {
    fn position(&self, session: &BoardSession) -> String {
        let (before, now) = session.last_positions();
        let drawn =
            board::drawn(self.hole.shape(), &MarkedBoard::of_change(before, now), &self.pieces);
        let result = if session.is_over() { self.status(session) + "\n" } else { String::new() };
        format!("\n{drawn}\n{result}")
    }

    fn prompt(&self, session: &BoardSession) -> String {
        format!("{} ({}, undo or quit): ", self.status(session), self.hint)
    }

    fn announcement(&self, session: &BoardSession, click: usize) -> String {
        let square = caddie::script::squares_text(&self.hole.rules, &[click]);
        format!("{}: the computer plays {square}.\n", self.status(session))
    }

    fn hint(&self) -> &str {
        &self.hint
    }

    fn ignored(&self) -> &'static str {
        "That changes nothing. Choose another.\n"
    }
}

/// A hole's description, if it has one, as lines of plain text.
pub fn description(theme: &Theme) -> String {
    theme
        .description
        .iter()
        .flat_map(|text| text.trim().lines())
        .map(|line| printable(line) + "\n")
        .collect()
}

pub fn no_move(line: &str, why: &NoMove, hint: &str) -> String {
    let line = printable(line);
    match why {
        NoMove::Unreadable => format!("`{line}` is no move. Type {hint}.\n"),
        NoMove::LandsOn(square) => format!(
            "`{line}` is no move: that piece lands on {square}. A square's row counts from the bottom.\n"
        ),
    }
}

pub fn disagreement(shape: Shape, Disagreement { expected, got, boards }: &Disagreement) -> String {
    format!(
        "{BAD}The entry is wrong here.{BAD:#}\n{}{}{}",
        board::side_by_side(shape, boards),
        field("referee", expected),
        field("entry", got)
    )
}
