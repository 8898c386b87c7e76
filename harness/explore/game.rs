//! A game in progress on the probed referee, in which a click can be tried before it is kept.

use super::wasm::{Builds, Machine, Trap};
use super::{Click, ExploreError, GAME_FUEL, Referee};

/// How many times dearer the probes can make a referee.
pub const PROBE_OVERHEAD: u64 = 5;
const LARGEST_VALUE: u32 = 9;
/// Beyond this many bytes of saved states, going back means replaying.
const HISTORY_BYTES: usize = 8 << 20;

/// The host's share of the work, in fuel: to make an instance, to call it, and to keep a click.
pub const INSTANCE_WORK: u64 = 1_000_000;
pub const CALL_WORK: u64 = 300;
const KEEP_WORK: u64 = 400;
/// The same for reading one cell of a board that has changed.
const CELL_WORK: u64 = 3;
/// Copying or comparing this many bytes is one unit of work.
const BYTES_PER_WORK: usize = 8;

/// What a click does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Nothing at all.
    Ignored,
    /// It changes only what the referee keeps to itself.
    Hidden,
    /// It changes the board or the status.
    Move,
}

/// A game as it stands after some clicks.
#[derive(Clone, Default)]
pub struct GameState {
    pub board: Vec<u8>,
    pub status: usize,
    /// For how many moves the status has stayed as it is.
    pub streak: usize,
    /// All the fuel that the game has used.
    pub fuel: u64,
}

/// The click that was tried last, and what came of it.
pub struct Trial {
    pub click: Click,
    pub effect: Effect,
    pub changed: Vec<usize>,
    pub after: GameState,
}

pub struct ProbedGame<'a> {
    referee: &'a Referee<'a>,
    machine: Machine<'a>,
    /// The clicks that were kept.
    pub clicks: Vec<Click>,
    /// The position before each of them, and the present one.
    positions: Vec<GameState>,
    /// The referee's state in each position. Some are dropped, but never the first or the last.
    states: Vec<Option<Vec<u8>>>,
    /// The machine's own form of the present board.
    board_words: Vec<u8>,
    pub trial: Trial,
    /// Whether the machine is still in the state that the trial left.
    is_ahead: bool,
    /// All that has been done so far, in fuel or its equivalent.
    pub work: u64,
}

impl<'a> ProbedGame<'a> {
    pub fn new(referee: &'a Referee, builds: &'a Builds) -> Result<Self, ExploreError> {
        let machine = Machine::start(&builds.probed, referee, PROBE_OVERHEAD * GAME_FUEL)
            .map_err(|Trap| ExploreError::fails(&[]))?;
        let start =
            GameState { board: referee.start.to_vec(), fuel: machine.used, ..GameState::default() };
        let trial =
            Trial { click: 0, effect: Effect::Ignored, changed: Vec::new(), after: start.clone() };
        Ok(Self {
            referee,
            clicks: Vec::new(),
            positions: vec![start],
            states: vec![Some(machine.state().to_vec())],
            board_words: machine.board().to_vec(),
            trial,
            is_ahead: false,
            work: INSTANCE_WORK + machine.used,
            machine,
        })
    }

    pub fn position(&self) -> &GameState {
        &self.positions[self.clicks.len()]
    }

    /// The probes and the state as the trial left them.
    pub fn machine(&self) -> &Machine<'a> {
        &self.machine
    }

    /// The kept clicks, and then the trial's.
    pub fn clicks_with_trial(&self) -> Vec<Click> {
        [&self.clicks[..], &[self.trial.click]].concat()
    }

    /// Plays a click, which the next trial takes back unless it is kept.
    pub fn try_click(&mut self, click: Click) -> Result<Effect, ExploreError> {
        self.trial.click = click;
        self.run_trial().map_err(|Trap| ExploreError::fails(&self.clicks_with_trial()))?;
        Ok(self.trial.effect)
    }

    fn run_trial(&mut self) -> Result<(), Trap> {
        if self.is_ahead {
            self.restore();
        }
        let played = self.clicks.len();
        let (before, trial) = (&self.positions[played], &mut self.trial);
        let allowed = PROBE_OVERHEAD * self.referee.fuel_for(played + 1);
        self.machine.clear_probes();
        let status = self.machine.click(trial.click, allowed.saturating_sub(before.fuel))?;
        if status >= self.referee.statuses {
            return Err(Trap);
        }
        let state = self.machine.state();
        self.is_ahead = self.states[played].as_deref() != Some(state);
        let bytes = state.len() + 4 * self.machine.probes().len();
        self.work += self.machine.used + CALL_WORK + (bytes / BYTES_PER_WORK) as u64;

        trial.changed.clear();
        trial.after.board.copy_from_slice(&before.board);
        if self.is_ahead && self.machine.board() != self.board_words {
            read_changes(self.machine.board(), trial)?;
            self.work += CELL_WORK * before.board.len() as u64;
        }
        trial.effect = if status != before.status || !trial.changed.is_empty() {
            Effect::Move
        } else if self.is_ahead {
            Effect::Hidden
        } else {
            Effect::Ignored
        };
        let moves = usize::from(trial.effect == Effect::Move);
        trial.after.streak = if status == before.status { before.streak + moves } else { 0 };
        trial.after.status = status;
        trial.after.fuel = before.fuel + self.machine.used;
        Ok(())
    }

    /// Makes the trial part of the game.
    pub fn keep(&mut self) {
        let state = self.machine.state().to_vec();
        let played = self.clicks.len();
        if played > 0 && played * state.len() > HISTORY_BYTES {
            self.states[played] = None;
        }
        self.work += KEEP_WORK + (state.len() / BYTES_PER_WORK) as u64;
        self.clicks.push(self.trial.click);
        self.positions.push(self.trial.after.clone());
        self.states.push(Some(state));
        self.board_words.copy_from_slice(self.machine.board());
        self.is_ahead = false;
    }

    /// Makes `clicks` the game, without replaying those that it begins with already.
    pub fn go_to(&mut self, clicks: &[Click]) -> Result<(), ExploreError> {
        let mut kept = shared_length(&self.clicks, clicks);
        while self.states[kept].is_none() {
            kept -= 1;
        }
        self.clicks.truncate(kept);
        self.positions.truncate(kept + 1);
        self.states.truncate(kept + 1);
        self.restore();
        self.board_words.copy_from_slice(self.machine.board());
        self.work += CALL_WORK;
        for &click in &clicks[kept..] {
            self.try_click(click)?;
            self.keep();
        }
        Ok(())
    }

    fn restore(&mut self) {
        let state = self.states[self.clicks.len()].as_ref().expect("the last state is kept");
        self.machine.restore(state);
        self.is_ahead = false;
    }
}

/// Brings a trial's board up to date, and lists the cells that differed.
fn read_changes(board_words: &[u8], trial: &mut Trial) -> Result<(), Trap> {
    let words = board_words.as_chunks().0;
    for (cell, (&word, old)) in words.iter().zip(&mut trial.after.board).enumerate() {
        let value = u32::from_le_bytes(word);
        if value != u32::from(*old) {
            if value > LARGEST_VALUE {
                return Err(Trap);
            }
            *old = value as u8;
            trial.changed.push(cell);
        }
    }
    Ok(())
}

/// How many clicks two games begin with in common.
pub fn shared_length(one: &[Click], other: &[Click]) -> usize {
    one.iter().zip(other).take_while(|(one, other)| one == other).count()
}
