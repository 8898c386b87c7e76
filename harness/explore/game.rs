//! A game in progress on the probed referee, in which a click can be tried before it is kept.

use anyhow::{Result, bail};
use caddie::{Random, Start};

use super::wasm::Machine;
use super::{Arena, Click, RefereeFails, Starts, hash};
use crate::engines::rust::sandbox::GAME_FUEL;
use crate::engines::starts::Dealt;

/// How many times dearer the probes can make a referee.
const PROBE_OVERHEAD: u64 = 5;
/// Beyond this many bytes of saved states, going back means replaying.
const HISTORY_BYTES: usize = 8 << 20;
/// How many cells are compared at once.
const BLOCK_CELLS: usize = 8;

/// The host's share of the work, in fuel: to make an instance, to call it, and to keep a click.
const INSTANCE_WORK: u64 = 1_000_000;
const CALL_WORK: u64 = 300;
const KEEP_WORK: u64 = 400;
/// The same for reading one cell of a board that has changed.
const CELL_WORK: u64 = 3;
/// More memory than this does not stay in a processor's cache.
const CACHED_BYTES: usize = 256 << 10;
/// Memory that is used for the first time is this much dearer.
const NEW_MEMORY_FACTOR: u64 = 8;

/// The work of copying or comparing some memory.
fn memory_work(bytes: usize) -> u64 {
    (if bytes <= CACHED_BYTES { bytes / 8 } else { bytes / 2 }) as u64
}

/// What a click does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effect {
    /// Nothing at all.
    #[default]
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
#[derive(Default)]
pub struct Trial {
    pub click: Click,
    pub effect: Effect,
    pub changed: Vec<usize>,
    pub after: GameState,
}

/// A position that a game can go back to.
#[derive(Clone)]
pub struct Snapshot {
    /// How many clicks led to it.
    played: usize,
    position: GameState,
    memory: Vec<u8>,
}

pub struct ProbedGame<'a> {
    arena: Arena<'a>,
    /// It has the probes and the state as the trial left them.
    pub machine: Machine<'a>,
    pub start: Dealt,
    /// The clicks that were kept.
    pub clicks: Vec<Click>,
    /// The first position, some of those on the way, and the present one.
    history: Vec<Snapshot>,
    /// The machine's own form of the present board.
    board_words: Vec<u8>,
    pub trial: Trial,
    /// Whether the machine is in another state than the present position's.
    is_ahead: bool,
    /// All that has been done so far, in fuel or its equivalent.
    pub work: u64,
}

impl<'a> ProbedGame<'a> {
    /// A game from the first start.
    pub fn new(arena: Arena<'a>) -> Result<Self> {
        let start = &arena.referee.dealer.deal(&1.into())?;
        let mut machine =
            Machine::start(arena.module, start.board.len(), PROBE_OVERHEAD * GAME_FUEL)
                .map_err(|_| RefereeFails::after(start, &[]))?;
        machine.set_board(&start.board);
        let position =
            GameState { board: start.board.to_vec(), fuel: machine.used, ..GameState::default() };
        let trial = Trial { after: position.clone(), ..Trial::default() };
        Ok(Self {
            arena,
            start: start.clone(),
            clicks: Vec::new(),
            history: vec![Snapshot { played: 0, position, memory: machine.state().to_vec() }],
            board_words: machine.board().to_vec(),
            trial,
            is_ahead: false,
            work: INSTANCE_WORK
                + machine.used
                + NEW_MEMORY_FACTOR * memory_work(machine.state().len()),
            machine,
        })
    }

    fn present(&self) -> &Snapshot {
        self.history.last().expect("the first position is kept")
    }

    pub fn position(&self) -> &GameState {
        &self.present().position
    }

    /// A hash of the machine's state, and of a status.
    pub fn state_hash(&mut self, status: usize) -> u64 {
        self.work += self.machine.state().len() as u64;
        hash::of_bytes(status as u64, self.machine.state())
    }

    /// The kept clicks, and then the trial's.
    pub fn clicks_with_trial(&self) -> Vec<Click> {
        [&self.clicks[..], &[self.trial.click]].concat()
    }

    /// Plays a click, which the next trial takes back unless it is kept.
    pub fn try_click(&mut self, click: Click) -> Result<Effect> {
        self.trial.click = click;
        if self.is_ahead {
            self.restore();
        }
        let Snapshot { played, position: before, memory } = &self.history[self.history.len() - 1];
        let (trial, referee) = (&mut self.trial, self.arena.referee);
        let allowed = PROBE_OVERHEAD * (GAME_FUEL + referee.click_fuel * (*played as u64 + 1));
        self.machine.clear_probes();
        let status = self.machine.click(click, allowed.saturating_sub(before.fuel));
        let Some(status) = status.ok().filter(|&status| status < referee.rules.statuses()) else {
            bail!(RefereeFails::after(&self.start, &self.clicks_with_trial()));
        };
        let state = self.machine.state();
        self.is_ahead = memory != state;
        let bytes = state.len() + 4 * self.machine.probes().len();
        self.work += self.machine.used + CALL_WORK + memory_work(bytes);

        trial.changed.clear();
        trial.after.board.copy_from_slice(&before.board);
        let highest = referee.rules.highest_value();
        if self.is_ahead && !read_changes(&self.board_words, self.machine.board(), highest, trial) {
            bail!(RefereeFails::after(&self.start, &self.clicks_with_trial()));
        }
        if !trial.changed.is_empty() {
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
        Ok(trial.effect)
    }

    /// Makes the trial part of the game.
    pub fn keep(&mut self) {
        let memory = self.machine.state().to_vec();
        if self.history.len() > 1 && self.history.len() * memory.len() > HISTORY_BYTES {
            self.history.pop();
        }
        self.work += KEEP_WORK + memory_work(memory.len());
        self.clicks.push(self.trial.click);
        let (played, position) = (self.clicks.len(), self.trial.after.clone());
        self.history.push(Snapshot { played, position, memory });
        self.board_words.copy_from_slice(self.machine.board());
        self.is_ahead = false;
    }

    /// Begins a new game, unless this one has that start already.
    pub fn begin(&mut self, start: &Dealt) {
        if start.board == self.start.board && start.start == self.start.start {
            return;
        }
        self.history.truncate(1);
        self.restore();
        self.machine.set_board(&start.board);
        self.start = start.clone();
        self.history[0].position.board.copy_from_slice(&start.board);
        self.history[0].memory.copy_from_slice(self.machine.state());
        self.clicks.clear();
        self.return_to_present();
    }

    /// Begins a new game, on any start.
    pub fn begin_any(&mut self, random: &mut Random) -> Result<()> {
        let dealer = self.arena.referee.dealer;
        self.deal(&match self.arena.starts {
            Starts::Numbered => dealer.any_number(random).into(),
            Starts::Drawn => dealer.any_drawn(random),
        })?;
        self.go_to(&[])
    }

    /// Deals a start, and begins a game on it.
    pub fn deal(&mut self, start: &Start) -> Result<()> {
        let start = self.arena.referee.dealer.deal(start)?;
        self.work += start.work;
        self.begin(&start);
        Ok(())
    }

    /// What the referee's memory costs the judge, which starts afresh for each game.
    pub fn start_work(&self) -> u64 {
        NEW_MEMORY_FACTOR * memory_work(self.history[0].memory.len())
    }

    /// Makes `clicks` the game, without replaying those that it begins with already.
    pub fn go_to(&mut self, clicks: &[Click]) -> Result<()> {
        let shared = shared_length(&self.clicks, clicks);
        self.history.truncate(self.history.partition_point(|past| past.played <= shared));
        self.clicks.truncate(self.present().played);
        self.return_to_present();
        for &click in &clicks[self.clicks.len()..] {
            self.try_click(click)?;
            self.keep();
        }
        Ok(())
    }

    pub fn snapshot(&mut self) -> Snapshot {
        self.work += KEEP_WORK + memory_work(self.present().memory.len());
        self.present().clone()
    }

    /// Goes to the snapshot that was taken after `clicks`, from the present start.
    pub fn resume(&mut self, clicks: &[Click], snapshot: &Snapshot) {
        self.work += KEEP_WORK + memory_work(snapshot.memory.len() + 4 * clicks.len());
        self.history.truncate(1);
        self.history.push(snapshot.clone());
        clicks.clone_into(&mut self.clicks);
        self.return_to_present();
    }

    fn return_to_present(&mut self) {
        self.restore();
        self.board_words.copy_from_slice(self.machine.board());
        self.work += CALL_WORK;
    }

    fn restore(&mut self) {
        let memory = &self.history[self.history.len() - 1].memory;
        self.machine.restore(memory);
        self.work += memory_work(memory.len());
        self.is_ahead = false;
    }
}

/// Brings a trial's board up to date, and lists the cells that differed. False if one is too high.
fn read_changes(old_words: &[u8], new_words: &[u8], highest: usize, trial: &mut Trial) -> bool {
    // A click changes few cells, so whole blocks are passed over. Any cells beyond them are read.
    let (old_blocks, new_blocks) =
        (old_words.as_chunks::<{ 4 * BLOCK_CELLS }>().0, new_words.as_chunks().0);
    let words = new_words.as_chunks().0;
    for block in 0..=old_blocks.len() {
        if block < old_blocks.len() && old_blocks[block] == new_blocks[block] {
            continue;
        }
        let first = block * BLOCK_CELLS;
        for (cell, &word) in (first..).zip(words[first..].iter().take(BLOCK_CELLS)) {
            let value = u32::from_le_bytes(word);
            if value != u32::from(trial.after.board[cell]) {
                if value as usize > highest {
                    return false;
                }
                trial.after.board[cell] = value as u8;
                trial.changed.push(cell);
            }
        }
    }
    true
}

/// How many clicks two games begin with in common.
pub fn shared_length(one: &[Click], other: &[Click]) -> usize {
    one.iter().zip(other).take_while(|(one, other)| one == other).count()
}
