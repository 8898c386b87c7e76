//! A page of k in a row in a tab, as an engine: clicks go in, and what the page shows and says comes out.

use std::{iter, mem};

use caddie::{Answer, Fault, Move};

use super::reading::Reading;
use super::tab::{BETWEEN_CELLS, PageState, Tab};
use crate::course::Hole;
use crate::engines::{AnyEngine, Questions, Request, numbers_of};
use crate::page::interface::Interface;

pub struct PageInBrowser<'a> {
    tab: Tab<'a>,
    hole: &'a Hole,
    interface: Interface,
    reading: &'a Reading,
    game: GameSoFar,
}

#[derive(Default)]
struct GameSoFar {
    /// The page as it was last seen, and the board that was read from it.
    state: PageState,
    cells: Vec<u8>,
    /// How each cell looked before the first click.
    empty_looks: Vec<String>,
    clicks: usize,
    is_won: bool,
}

impl<'a> PageInBrowser<'a> {
    pub fn new(tab: Tab<'a>, hole: &'a Hole, reading: &'a Reading) -> Self {
        Self { tab, hole, interface: Interface::of(hole), reading, game: GameSoFar::default() }
    }

    fn play_some(&mut self, clicks: &[usize], answers: &mut Vec<usize>) -> Result<(), Fault> {
        // Before the first click comes one between cells, which must do nothing.
        let is_first = self.game.clicks == 0;
        let mut steps = if is_first { vec![vec![BETWEEN_CELLS]] } else { Vec::new() };
        for &click in clicks {
            self.game.clicks += 1;
            steps.push(vec![self.hole.shape().cell_for(click, self.game.clicks) as isize]);
        }
        let mut states = Vec::new();
        let result = self.tab.drive(&self.reading.task(&steps), &mut states);

        let mut states = states.into_iter();
        if is_first && let Some(start) = states.next() {
            // Text that is there from the start has not appeared.
            self.game.state = PageState { said: Vec::new(), ..start.clone() };
            self.game.empty_looks = start.looks.concat();
            if self.answer(start) != Ok(Answer::Ignored) {
                let cause = "has a piece or a winner before any cell is clicked, at its start or after a click between cells";
                return Err(Fault::Garbled(cause.into()));
            }
        }
        for state in states {
            answers.extend(numbers_of(self.answer(state)?));
        }
        result
    }

    fn digits(&self, state: &PageState) -> Vec<u8> {
        state.looks.iter().flatten().map(|look| self.reading.digit(look)).collect()
    }

    /// What a click did, from how the page has changed.
    fn answer(&mut self, state: PageState) -> Result<Answer, Fault> {
        let garbled = |what: &str| Err(Fault::Garbled(what.into()));
        let mut cells = self.digits(&state);
        if cells.len() != self.game.cells.len() {
            return garbled("changes the shape of its board");
        }
        let mut wins = self.reading.wins(&self.game.state, &state);
        // With `--win`, a page is free to say again who has won.
        if self.game.is_won && self.reading.win.is_some() {
            wins = 0;
        }
        if self.is_cleared(&state) {
            let is_full = self.game.cells.iter().filter(|&&digit| digit == 0).count() <= 1;
            return garbled(match self.game.is_won || wins > 0 || is_full {
                true => {
                    "clears its board after a win or a draw; it must keep the pieces, and ignore further clicks"
                }
                false => "clears its board in mid-game",
            });
        }
        if self.reading.is_learnt {
            self.read_unknown_looks(&state, wins > 0, &mut cells);
        }
        let before = mem::replace(&mut self.game.cells, cells.clone());
        self.game.state = state;
        self.game.is_won |= wins > 0;

        let changed: Vec<_> =
            (0..cells.len()).filter(|&cell| before[cell] != cells[cell]).collect();
        match (&changed[..], wins) {
            ([], 0) => Ok(Answer::Ignored),
            ([], _) => garbled("tells of a win on a click that places no piece"),
            (&[cell], _) if before[cell] != 0 => garbled("changes the colour of a piece"),
            (&[cell], 0 | 1) => Ok(Answer::Placed(Move {
                cell,
                player: usize::from(cells[cell]) - 1,
                won: wins == 1,
            })),
            ([_], _) => garbled("logs WINNER! more than once"),
            _ => garbled("changes more than one cell on a click"),
        }
    }

    /// Whether several pieces have gone, and at most one is left, which may begin a new game.
    fn is_cleared(&self, state: &PageState) -> bool {
        let looks = state.looks.iter().flatten().zip(&self.game.empty_looks);
        let pieces = self.game.cells.iter().filter(|&&digit| digit > 0).count();
        pieces > 2 && looks.filter(|(now, empty)| now != empty).count() <= 1
    }

    /// At the end of a game, a page may light up its pieces in a way that was never learnt.
    fn read_unknown_looks(&self, state: &PageState, has_just_won: bool, cells: &mut [u8]) {
        let before = &self.game.cells;
        let pieces = before.iter().filter(|&&digit| digit > 0).count();
        if !(has_just_won || self.game.is_won || pieces + 1 >= cells.len()) {
            return;
        }
        for (cell, &digit) in cells.iter_mut().zip(before).filter(|(cell, _)| **cell == 0) {
            *cell = digit;
        }
        let is_new = |&cell: &usize| {
            cells[cell] == 0 && state.looks[0][cell] != self.game.state.looks[0][cell]
        };
        let new: Vec<_> = (0..cells.len()).filter(is_new).collect();
        if let ([cell], true) = (&new[..], cells == before && !self.game.is_won) {
            cells[*cell] = (pieces % self.reading.pieces.len()) as u8 + 1;
        }
    }

    /// Outside a game hole only caddie's pages are judged, since the answer is read from their words.
    fn winner(&mut self, cells: &[u8]) -> Result<usize, Fault> {
        // Each click gives a cell its next value, and the last value is followed by 0.
        let values = self.hole.spec.kind.piece_values() + 1;
        let mut step = Vec::new();
        for (cell, (&wanted, &shown)) in cells.iter().zip(&self.game.cells).enumerate() {
            let clicks = (values + usize::from(wanted) - usize::from(shown)) % values;
            step.extend(iter::repeat_n(cell as isize, clicks));
        }
        let mut states = Vec::new();
        self.tab.drive(&self.reading.task(&[step]), &mut states)?;
        let state = states.pop().filter(|state| self.digits(state) == cells);
        let state =
            state.ok_or_else(|| Fault::Garbled("does not show the board that was set".into()))?;
        self.game.cells = cells.to_vec();
        self.interface.message_number(&state.status)
    }
}

impl AnyEngine for PageInBrowser<'_> {
    fn ask(&mut self, request: &Request, answers: &mut Vec<usize>) -> Result<(), Fault> {
        if request.start.is_some() {
            let cells = vec![0; self.hole.shape().cells()];
            self.game = GameSoFar { cells, ..GameSoFar::default() };
            self.tab.start_game()?;
        }
        match &request.questions {
            Questions::Moves(clicks) => self.play_some(clicks, answers),
            Questions::Winners(boards) => {
                for cells in boards {
                    answers.push(self.winner(cells)?);
                }
                Ok(())
            }
            Questions::Positions(_) => unreachable!("a board hole's page has an engine of its own"),
        }
    }
}
