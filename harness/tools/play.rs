//! A game at the terminal: what is typed goes in, and what to show comes out.

use caddie::{Colour, Engine, Game, Random, Referee, Rules, Status, minimax, script};
use clap::ValueEnum;

use crate::course::Hole;
use crate::judge::evidence::answer_text;
use crate::render::board::{
    PIECE_STYLES, Piece, {self},
};
use crate::render::finding::field;
use crate::support::text::{BAD, printable};

#[derive(Clone, Copy, ValueEnum)]
pub enum Opponent {
    Random,
    Minimax,
}

pub struct PlaySession<'a> {
    game: Game,
    pieces: Vec<Piece>,
    /// An entry that plays along, and must agree with the referee.
    engine: Option<&'a mut dyn Engine>,
    /// Who plays all but the `person`.
    opponent: Option<(Opponent, Random)>,
    person: usize,
    /// The clicks that placed a piece, and any on which the entry went wrong.
    clicks: Vec<usize>,
}

/// The entry has disagreed with the referee; the text tells how.
pub struct Disagreement(pub String);

impl<'a> PlaySession<'a> {
    pub fn new(hole: &Hole, game: Game, engine: Option<&'a mut dyn Engine>) -> Self {
        let piece = |player| {
            let colour = game.colour(player);
            let index = Colour::ALL.iter().position(|&other| other == colour).unwrap_or(0);
            let initial = colour.to_string().to_uppercase().chars().next().unwrap_or('?');
            Piece {
                mark: hole.theme.marks.get(index).copied().unwrap_or(initial),
                style: PIECE_STYLES[index],
            }
        };
        let pieces = (0..game.rules().players()).map(piece).collect();
        Self { game, pieces, engine, opponent: None, person: 0, clicks: Vec::new() }
    }

    /// Has the computer play every player but `person`.
    pub fn against(&mut self, opponent: Opponent, seed: u64, person: usize) {
        (self.opponent, self.person) = (Some((opponent, Random::new(seed))), person);
    }

    pub fn is_over(&self) -> bool {
        self.game.turn().is_none()
    }

    /// The game so far as a line of a script, unless it has no click.
    pub fn script_line(&self) -> Option<String> {
        (!self.clicks.is_empty()).then(|| script::game_line(self.game.rules(), &self.clicks))
    }

    fn name(&self, player: usize) -> String {
        let Piece { mark, style } = self.pieces[player];
        let colour = self.game.colour(player).to_string();
        format!("{style}{}{} ({mark}){style:#}", colour[..1].to_uppercase(), &colour[1..])
    }

    /// The board, and the result once there is one.
    pub fn view(&self) -> String {
        let digits = self.game.board().digits();
        let before = self.game.history().iter().rev().nth(1).map_or(digits, |board| board.digits());
        let last = (0..digits.len()).filter(|&cell| digits[cell] != before[cell]).collect();
        let (marked, result) = match self.game.status() {
            Status::Won { player, line } => (line, format!("{} wins.\n", self.name(player))),
            Status::Draw => (last, "It is a draw.\n".into()),
            _ => (last, String::new()),
        };
        format!("\n{}\n{result}", board::drawn(self.game.rules(), digits, &marked, &self.pieces))
    }

    pub fn prompt(&self) -> String {
        format!(
            "{}, your move ({}, undo or quit): ",
            self.name(self.game.turn().unwrap_or(0)),
            move_hint(self.game.rules())
        )
    }

    /// The computer's click, if it is the computer's turn.
    pub fn computers_click(&mut self) -> Option<(usize, String)> {
        let player = self.game.turn().filter(|&player| player != self.person)?;
        let position = Referee::after(self.game.rules(), &self.clicks);
        let click = match self.opponent.as_mut()? {
            (Opponent::Minimax, _) => minimax(&position)?,
            (Opponent::Random, random) => {
                *random.pick(&position.legal_clicks().collect::<Vec<_>>())?
            }
        };
        Some((click, format!("{} plays {}.\n", self.name(player), click + 1)))
    }

    /// Plays a click, and says whether it placed a piece.
    pub fn click(&mut self, click: usize) -> Result<bool, Disagreement> {
        let (rules, expected) = (self.game.rules(), self.game.click(click));
        let got = self.engine.as_mut().map_or(Ok(expected), |engine| {
            // Playing the whole game again is what lets an entry follow an undo.
            engine.play_game(&self.clicks, &mut Vec::new()).and_then(|()| engine.play(click))
        });
        if got != Ok(expected) || expected.placed().is_some() {
            self.clicks.push(click);
        }
        let got = match got {
            Ok(got) if got == expected => return Ok(got.placed().is_some()),
            Ok(got) => answer_text(rules, got),
            Err(fault) => fault.to_string(),
        };
        let fields = field("referee", &answer_text(rules, expected)) + &field("entry", &got);
        Err(Disagreement(format!("{BAD}The entry is wrong here.{BAD:#}\n{fields}")))
    }

    /// Takes back the last piece that a person played and all since, unless there is none.
    pub fn undo(&mut self) -> bool {
        let players = self.game.rules().players();
        let by_person = (0..self.clicks.len())
            .rfind(|turn| self.opponent.is_none() || turn % players == self.person);
        let Some(kept) = by_person else { return false };
        for _ in self.clicks.drain(kept..) {
            self.game.undo();
        }
        true
    }

    /// The click that a line means, or why it means none.
    pub fn read_move(&self, line: &str) -> Result<usize, String> {
        read_move(self.game.rules(), line).ok_or_else(|| {
            format!("`{}` is no move. Type {}.", printable(line), move_hint(self.game.rules()))
        })
    }
}

fn move_hint(rules: Rules) -> String {
    match rules.gravity() {
        true => format!("a column from 1 to {}", rules.columns()),
        false => format!("a cell from 1 to {}, or a row and a column", rules.cells()),
    }
}

/// A column by its number or letter; a cell by its number; or a row and a column.
fn read_move(rules: Rules, line: &str) -> Option<usize> {
    let number = |word: &str, most: usize| {
        word.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < most)
    };
    let column = |word: &str| match word.as_bytes() {
        [letter @ b'a'..=b'z'] => {
            Some(usize::from(letter - b'a')).filter(|&column| column < rules.columns())
        }
        _ => number(word, rules.columns()),
    };
    match line.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect::<Vec<_>>()[..] {
        [word] if rules.gravity() => column(word),
        [word] => number(word, rules.cells()),
        [row, word] => {
            Some(rules.click_for(number(row, rules.rows())? * rules.columns() + column(word)?))
        }
        _ => None,
    }
}
