//! Random play on a referee, which alone knows what a move is: a click that changes something.

use caddie::{BoardEngine, Position, Random};

use super::RefereedHole;
use crate::engines::rust::referee::RefereeEngine;
use crate::judge::kinds::HOST_CLICK_WORK;

/// One ignored click in this many stays in a random game.
const KEPT_ONE_IN: usize = 16;

/// A game that is under way on the referee.
pub struct Playout<'a> {
    hole: &'a RefereedHole,
    referee: RefereeEngine<'a>,
    pub position: Position,
    /// Every click so far, those that were ignored too.
    clicks: Vec<usize>,
    cells: Vec<usize>,
}

impl<'a> Playout<'a> {
    pub fn after(hole: &'a RefereedHole, opening: &[usize]) -> anyhow::Result<Self> {
        let (rules, mut referee, mut positions) = (hole.rules(), hole.referee(), Vec::new());
        referee
            .click_through(rules.start(), opening, &mut positions)
            .map_err(|fault| hole.blame(opening, &fault))?;
        let position = positions.pop().unwrap_or_else(|| rules.first_position());
        Ok(Self {
            hole,
            referee,
            position,
            clicks: opening.to_vec(),
            cells: (0..rules.cells()).collect(),
        })
    }

    /// Clicks the cells in a random order until one changes something, and gives that cell.
    pub fn make_move(&mut self, random: &mut Random) -> anyhow::Result<Option<usize>> {
        random.shuffle(&mut self.cells);
        for &cell in &self.cells {
            self.clicks.push(cell);
            let position =
                self.referee.click(cell).map_err(|fault| self.hole.blame(&self.clicks, &fault))?;
            if position != self.position {
                self.position = position;
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }
}

/// `opening`, and then random moves with a few ignored clicks, to the game's end or to `length` clicks.
/// Where the referee fails, the game ends with that click, so that judging it shows the failure.
pub fn game(
    hole: &RefereedHole,
    opening: &[usize],
    length: usize,
    random: &mut Random,
) -> Vec<usize> {
    let mut game = opening.to_vec();
    let Ok(mut playout) = Playout::after(hole, opening) else { return game };
    while game.len() < length {
        let known = playout.clicks.len();
        let made = playout.make_move(random);
        let Some((&last, ignored)) = playout.clicks[known..].split_last() else { break };
        game.extend(ignored.iter().filter(|_| random.one_in(KEPT_ONE_IN)).take(3));
        game.push(last);
        if !matches!(made, Ok(Some(_))) {
            break;
        }
    }
    game.truncate(length);
    game
}

/// The work, in fuel, of finding one move of a random game of at most `length`, and of refereeing it.
pub fn work_per_move(hole: &RefereedHole, length: usize) -> u64 {
    let Ok(mut playout) = Playout::after(hole, &[]) else { return HOST_CLICK_WORK };
    let mut random = Random::new(0);
    let moves = (0..length).take_while(|_| matches!(playout.make_move(&mut random), Ok(Some(_))));
    let moves = moves.count().max(1) as u64;
    let finding = playout.referee.fuel_used() + HOST_CLICK_WORK * playout.clicks.len() as u64;
    // Refereeing plays the move again, and that is most of the cost of finding it.
    2 * finding / moves
}
