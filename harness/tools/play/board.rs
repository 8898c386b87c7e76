//! A game of a board hole, of which caddie knows only what the referee answers.

use anyhow::Result;
use caddie::{BoardEngine, BoardRules, Position, Random, script};

use super::{Disagreement, NoMove, Played, Session};
use crate::course::kinds::HoleKind;
use crate::engines::AnyEngine;
use crate::judge::kinds::board::random::Playout;
use crate::judge::kinds::board::{RefereedHole, compared_boards, position_text};

/// How many moves of a random game are watched to learn whose turn a status is.
const WATCHED_MOVES: usize = 12;

pub struct BoardSession<'a> {
    hole: &'a RefereedHole,
    /// An entry that plays along, and must agree with the referee.
    engine: Option<Box<dyn AnyEngine + 'a>>,
    /// The person's place in the order of play, where the computer has the others.
    person: Option<usize>,
    /// The statuses in which a move can be made, as they first come up. If there are several, each
    /// is one player's turn. Otherwise two players alternate.
    turns: Vec<usize>,
    random: Random,
    /// The clicks that changed something, and any on which the entry went wrong.
    clicks: Vec<usize>,
    /// The first position, and the one after each of those.
    positions: Vec<Position>,
    /// A random move from the last of them, if there is one.
    next_move: Option<usize>,
}

impl<'a> BoardSession<'a> {
    pub fn new(
        hole: &'a RefereedHole,
        engine: Option<Box<dyn AnyEngine + 'a>>,
        seed: u64,
    ) -> Result<Self> {
        let mut session = Self {
            hole,
            engine,
            person: None,
            turns: turns(hole),
            random: Random::new(seed),
            clicks: Vec::new(),
            positions: vec![hole.rules().first_position()],
            next_move: None,
        };
        session.look_for_a_move()?;
        Ok(session)
    }

    pub fn players(&self) -> usize {
        self.turns.len().max(2)
    }

    /// Has the computer play every player but `person`.
    pub fn against_random(&mut self, person: usize) {
        self.person = Some(person);
    }

    /// The position before the last move, and the present one.
    pub fn last_positions(&self) -> (&Position, &Position) {
        let moves = self.clicks.len();
        (&self.positions[moves.saturating_sub(1)], &self.positions[moves])
    }

    /// Whether a person is to move after so many moves.
    fn is_persons_turn(&self, moves: usize) -> bool {
        let status = self.positions[moves].status;
        let player = match self.turns[..] {
            [] | [_] => Some(moves % 2),
            _ => self.turns.iter().position(|&turn| turn == status),
        };
        self.person.zip(player).is_none_or(|(person, player)| person == player)
    }

    fn look_for_a_move(&mut self) -> Result<()> {
        let found = Playout::after(self.hole, &self.clicks)
            .and_then(|mut playout| playout.make_move(&mut self.random));
        self.next_move = found?.filter(|_| self.clicks.len() < BoardRules::MAX_CLICKS);
        Ok(())
    }
}

fn turns(hole: &RefereedHole) -> Vec<usize> {
    let (mut turns, mut random) = (Vec::new(), Random::new(0));
    let Ok(mut playout) = Playout::after(hole, &[]) else { return turns };
    for _ in 0..WATCHED_MOVES {
        let status = playout.position.status;
        if !matches!(playout.make_move(&mut random), Ok(Some(_))) {
            break;
        }
        if !turns.contains(&status) {
            turns.push(status);
        }
    }
    turns
}

impl Session for BoardSession<'_> {
    fn is_over(&self) -> bool {
        self.next_move.is_none()
    }

    fn script_line(&self) -> Option<String> {
        let status = self.last_positions().1.status;
        (!self.clicks.is_empty())
            .then(|| format!("{} ={status}", script::squares_text(self.hole.rules(), &self.clicks)))
    }

    fn computers_click(&mut self) -> Option<usize> {
        self.next_move.filter(|_| !self.is_persons_turn(self.clicks.len()))
    }

    fn click(&mut self, click: usize) -> Result<Played> {
        let before = self.last_positions().1.clone();
        let game = [&self.clicks[..], &[click]].concat();
        let expected = self.hole.positions(&game)?.remove(self.clicks.len());
        let got = self.engine.as_mut().map_or(Ok(expected.clone()), |engine| {
            // Playing the whole game again is what lets an entry follow an undo.
            engine.click_through(self.hole.rules().start(), &self.clicks, &mut Vec::new())?;
            engine.click(click)
        });
        if expected == before && got.as_ref() == Ok(&expected) {
            return Ok(Played::Ignored);
        }
        self.clicks = game;
        self.positions.push(expected.clone());
        self.look_for_a_move()?;

        let words = |position| position_text(&self.hole.hole, &before, position);
        let (got, boards) = match &got {
            Ok(got) if *got == expected => return Ok(Played::Move),
            Ok(got) => (words(got), compared_boards(&expected, got)),
            Err(fault) => (fault.to_string(), Vec::new()),
        };
        Ok(Played::Wrongly(Disagreement { expected: words(&expected), got, boards }))
    }

    fn undo(&mut self) -> Result<bool> {
        let Some(kept) = (0..self.clicks.len()).rfind(|&moves| self.is_persons_turn(moves)) else {
            return Ok(false);
        };
        self.clicks.truncate(kept);
        self.positions.truncate(kept + 1);
        self.look_for_a_move()?;
        Ok(true)
    }

    fn read_move(&self, line: &str) -> Result<usize, NoMove> {
        super::read_cell(self.hole.hole.shape(), line).ok_or(NoMove::Unreadable)
    }
}
