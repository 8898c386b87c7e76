//! Solving puzzles, which random clicks never do, by putting the cells right in reading order.

use super::super::game::Effect;
use super::super::{Click, ExploreError};
use super::player::{Player, Style};

impl Player<'_> {
    /// Plays a few random moves, and then tidies towards a board of one value. Half of the time one
    /// cell is to differ, since a board that is nearly solved tests an entry too.
    pub fn play_tidying_game(&mut self) -> Result<(), ExploreError> {
        let cells = self.subject.referee.cells();
        let value = if self.random.one_in(2) { 0 } else { self.random.below(3) as u8 };
        let mut wanted = vec![value; cells];
        if self.random.one_in(2) {
            wanted[self.random.below(cells)] = u8::from(value == 0);
        }
        self.game.begin_any(&mut self.random)?;
        let moves = self.random.below(cells);
        self.play_on(Style::default(), moves)?;

        while let Some(click) = self.tidiest_click(&wanted)? {
            self.try_observed(click)?;
            self.game.keep();
        }
        Ok(())
    }

    /// The move after which the board begins with the most wanted cells, if that is a gain.
    fn tidiest_click(&mut self, wanted: &[u8]) -> Result<Option<Click>, ExploreError> {
        let tidy_cells =
            |board: &[u8]| board.iter().zip(wanted).take_while(|(a, b)| a == b).count();
        let (mut most, mut best) = (tidy_cells(&self.game.position().board), None);
        for click in self.subject.controls.sweep(&mut self.random) {
            if !self.has_room() {
                return Ok(None);
            }
            let is_move = self.game.try_click(click)? == Effect::Move;
            let tidy = tidy_cells(&self.game.trial.after.board);
            if is_move && tidy > most {
                (most, best) = (tidy, Some(click));
            }
        }
        Ok(best)
    }
}
