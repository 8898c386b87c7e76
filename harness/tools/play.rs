//! A game between people and the computer, with an entry playing along if there is one.

use caddie::{Game, Random, Referee, Rules, minimax, script};
use clap::ValueEnum;

use crate::engines::{AnyEngine, Notation};
use crate::judge::kinds::game::answer_text;

#[derive(Clone, Copy, ValueEnum)]
pub enum Opponent {
    Random,
    Minimax,
}

pub struct PlaySession<'a> {
    pub game: Game,
    /// An entry that plays along, and must agree with the referee.
    engine: Option<Box<dyn AnyEngine + 'a>>,
    /// Who plays all but the `person`.
    opponent: Option<(Opponent, Random)>,
    person: usize,
    /// The clicks that placed a piece, and any on which the entry went wrong.
    clicks: Vec<usize>,
}

/// The answers, in words, to a click on which the entry went wrong.
pub struct Disagreement {
    pub expected: String,
    pub got: String,
}

impl<'a> PlaySession<'a> {
    pub fn new(game: Game, engine: Option<Box<dyn AnyEngine + 'a>>) -> Self {
        Self { game, engine, opponent: None, person: 0, clicks: Vec::new() }
    }

    /// Has the computer play every player but `person`.
    pub fn against(&mut self, opponent: Opponent, seed: u64, person: usize) {
        self.opponent = Some((opponent, Random::new(seed)));
        self.person = person;
    }

    pub fn is_over(&self) -> bool {
        self.game.turn().is_none()
    }

    /// The game so far as a line of a script, unless it has no click.
    pub fn script_line(&self) -> Option<String> {
        (!self.clicks.is_empty()).then(|| script::game_line(self.game.rules(), &self.clicks))
    }

    /// The computer's click, if it is the computer's turn.
    pub fn computers_click(&mut self) -> Option<usize> {
        if self.game.turn()? == self.person {
            return None;
        }
        let position = Referee::after(self.game.rules(), &self.clicks);
        match self.opponent.as_mut()? {
            (Opponent::Minimax, _) => minimax(&position),
            (Opponent::Random, random) => {
                random.pick(&position.legal_clicks().collect::<Vec<_>>()).copied()
            }
        }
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
        let notation = self.engine.as_ref().map_or(Notation::Rust, |engine| engine.notation());
        let got = match got {
            Ok(got) if got == expected => return Ok(got.placed().is_some()),
            Ok(got) => answer_text(rules, notation, got),
            Err(fault) => fault.to_string(),
        };
        Err(Disagreement { expected: answer_text(rules, notation, expected), got })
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
}

/// The click that a line means: a column by its number or letter; a cell by its number; or a row and a column.
pub fn read_move(rules: Rules, line: &str) -> Option<usize> {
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
