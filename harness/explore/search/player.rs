//! Playing moves at random, in several styles, with an observer looking on.

use caddie::Random;

use super::super::game::{Effect, ProbedGame};
use super::super::observe::{Corpus, Observer};
use super::super::{Click, ExploreError, MOST_CLICKS, Subject};
use super::edit::cell_near;

/// How often a style's preferred click is tried before any click will do.
const PREFERRED_TRIES: usize = 4;
/// How many clicks in a row that only change hidden state are played in the hope of a move.
const MOST_HIDDEN_CLICKS: usize = 8;
/// However dear the referee, a game is cut short once a task has used this many allowances.
const MOST_ALLOWANCES: u64 = 3;

/// Which clicks are tried first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Preference {
    #[default]
    None,
    /// Those within a few cells of this one, which crowds the pieces together.
    Near(Click),
    /// The one that continues every second click in a straight line, which ends many games early.
    Straight,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub preference: Preference,
    /// Whether a move that ends the game is played only if there is no other.
    pub avoids_endings: bool,
    /// Whether clicks that are no moves are observed too, which is slow since there are many.
    pub observes_ignored: bool,
    /// A click that is saved for later.
    pub withheld: Option<Click>,
}

pub struct Player<'a> {
    pub subject: &'a Subject<'a>,
    pub game: ProbedGame<'a>,
    pub observer: Observer<'a>,
    /// Turning this off saves work where only the games matter.
    pub is_observed: bool,
    pub random: Random,
    allowance: u64,
    /// Every cell, in the order in which they were last tried.
    cells: Vec<Click>,
}

impl<'a> Player<'a> {
    pub fn new(
        subject: &'a Subject,
        known: &'a Corpus,
        random: Random,
        allowance: u64,
    ) -> Result<Self, ExploreError> {
        let game = ProbedGame::new(subject.referee, &subject.builds)?;
        let cells = (0..subject.grid.cells() as Click).collect();
        let allowance = game.work + allowance;
        let observer = Observer::new(subject, known);
        Ok(Self { subject, game, observer, is_observed: true, random, allowance, cells })
    }

    pub fn work(&self) -> u64 {
        self.game.work + self.observer.notes.work
    }

    pub fn has_work_left(&self) -> bool {
        self.work() < self.allowance
    }

    /// Whether a click can be kept, and still leave room to try another.
    pub fn has_room(&self) -> bool {
        self.game.clicks.len() + 1 < MOST_CLICKS && self.work() < MOST_ALLOWANCES * self.allowance
    }

    pub fn random_style(&mut self) -> Style {
        let preference = match self.random.below(6) {
            0 => Preference::Near(self.random_cell()),
            1 => Preference::Straight,
            _ => Preference::None,
        };
        let avoids_endings = preference != Preference::Straight && self.random.one_in(2);
        Style {
            preference,
            avoids_endings,
            observes_ignored: self.random.one_in(8),
            withheld: None,
        }
    }

    pub fn random_cell(&mut self) -> Click {
        self.random.below(self.cells.len()) as Click
    }

    /// Tries a click, and observes it whatever it does.
    pub fn try_observed(&mut self, click: Click) -> Result<Effect, ExploreError> {
        let effect = self.game.try_click(click)?;
        if self.is_observed {
            self.observer.observe(&self.game);
        }
        Ok(effect)
    }

    pub fn trial_is_ending(&self) -> bool {
        self.subject.survey.is_ending[self.game.trial.after.status]
    }

    /// Plays until the game ends, or for `most` moves.
    pub fn play_on(&mut self, style: Style, most: usize) -> Result<(), ExploreError> {
        for _ in 0..most {
            // Showing that a game is over takes a click on every cell, so mostly it is assumed.
            if !self.play_move(style)? || self.trial_is_ending() && !self.random.one_in(8) {
                break;
            }
        }
        Ok(())
    }

    /// Plays a move, unless there is none.
    pub fn play_move(&mut self, style: Style) -> Result<bool, ExploreError> {
        for _ in 0..MOST_HIDDEN_CLICKS {
            if !self.has_room() {
                break;
            }
            let Some(effect) = self.find_move(style)? else { break };
            self.game.keep();
            if effect == Effect::Move {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Leaves the best click that it finds as the game's trial, and gives its effect.
    fn find_move(&mut self, style: Style) -> Result<Option<Effect>, ExploreError> {
        for _ in 0..PREFERRED_TRIES {
            let Some(click) = self.preferred_click(style.preference) else { break };
            if self.try_in_style(click, style)? == Effect::Move && self.suits(style) {
                return Ok(Some(Effect::Move));
            }
        }
        let (mut moves, mut last_move, mut last_hidden) = (0, None, None);
        let cells = self.cells.len();
        for tried in 0..cells {
            self.cells.swap(tried, tried + self.random.below(cells - tried));
            let click = self.cells[tried];
            match self.try_in_style(click, style)? {
                Effect::Ignored => {}
                Effect::Hidden => last_hidden = Some(click),
                Effect::Move => {
                    (moves, last_move) = (moves + 1, Some(click));
                    // A move that took long to find may be the only one, which is worth knowing.
                    if self.suits(style) && (moves > 1 || tried < cells / 3) {
                        return Ok(Some(Effect::Move));
                    }
                }
            }
        }
        let Some(click) = last_move.or(last_hidden) else { return Ok(None) };
        let effect = self.game.try_click(click)?;
        if self.is_observed && moves == 1 && style.withheld.is_none() {
            self.observer.observe_only_move(&self.game);
        }
        Ok(Some(effect))
    }

    fn try_in_style(&mut self, click: Click, style: Style) -> Result<Effect, ExploreError> {
        if style.withheld == Some(click) {
            return Ok(Effect::Ignored);
        }
        let effect = self.game.try_click(click)?;
        if self.is_observed && (effect == Effect::Move || style.observes_ignored) {
            self.observer.observe(&self.game);
        }
        Ok(effect)
    }

    fn suits(&self, style: Style) -> bool {
        !(style.avoids_endings && self.trial_is_ending())
    }

    fn preferred_click(&mut self, preference: Preference) -> Option<Click> {
        let (grid, random) = (&self.subject.grid, &mut self.random);
        match (preference, &self.game.clicks[..]) {
            (Preference::Near(centre), _) => Some(cell_near(grid, centre, 4, random)),
            (Preference::Straight, &[.., first, _, second, _]) if !random.one_in(12) => {
                let next = (2 * second).checked_sub(first)?;
                (usize::from(next) < self.cells.len()).then_some(next)
            }
            (Preference::Straight, &[.., previous, _]) => {
                Some(cell_near(grid, previous, 1, random))
            }
            _ => None,
        }
    }
}
