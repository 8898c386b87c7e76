//! Telling what is new about a click, inside the referee and on the board.

mod board;
mod code;
mod corpus;
mod feature;
mod group;
mod notes;
mod shapes;

use self::code::{Occasion, ProbeReader};
pub use self::corpus::{Corpus, Example, Record};
pub use self::feature::{FeatureKind, Measure};
pub use self::group::{ADJACENCIES, Group};
pub use self::notes::Goal;
use self::notes::Notes;
use super::Subject;
use super::game::{Effect, ProbedGame};

/// Watches one task's trials.
pub struct Observer<'a> {
    subject: &'a Subject<'a>,
    probes: ProbeReader<'a>,
    pub notes: Notes<'a>,
}

impl<'a> Observer<'a> {
    pub fn new(subject: &'a Subject, known: &'a Corpus) -> Self {
        Self { subject, probes: ProbeReader::new(&subject.builds.probes), notes: Notes::new(known) }
    }

    /// Notes all about the click that the game has just tried.
    pub fn observe(&mut self, game: &ProbedGame) {
        let (Subject { grid, survey, .. }, notes) = (self.subject, &mut self.notes);
        notes.begin_trial();
        if game.trial.effect != Effect::Move {
            let before = game.position();
            let value = before.board[usize::from(game.trial.click)];
            let could_be_move =
                survey.is_playable[usize::from(value)] && !survey.is_ending[before.status];
            self.probes.read(game, Occasion::NoMove, notes);
            board::note_no_move(game, grid, could_be_move, notes);
            return;
        }

        let is_ending = survey.is_ending[game.trial.after.status];
        self.probes.read(game, if is_ending { Occasion::Ending } else { Occasion::Move }, notes);
        board::note_move(game, grid, notes);
        // Where a move only adds a piece, the counts say no more than the length of the game.
        if is_ending || game.trial.changed.len() > 1 {
            board::note_counts(game, is_ending, notes);
        }
        if let Some(line_length) = survey.line_length {
            shapes::note_lines(game, grid, line_length, notes);
        } else if game.trial.changed.len() == 1 {
            board::note_neighbours(game, grid, is_ending, notes);
        }
        if !is_ending {
            return;
        }
        board::note_ending(game, notes);
        if let Some(adjacency) = survey.adjacency {
            shapes::note_joint(game, grid, adjacency, notes);
            shapes::note_group(game, grid, adjacency, notes);
        } else if survey.line_length.is_none() && game.trial.changed.len() == 1 {
            for adjacency in 0..ADJACENCIES.len() {
                shapes::note_group(game, grid, adjacency, notes);
            }
        }
    }

    /// Notes that the click that the game has just tried is the only move.
    pub fn observe_only_move(&mut self, game: &ProbedGame) {
        self.notes.begin_trial();
        board::note_only_move(game, &self.subject.grid, &mut self.notes);
    }
}
