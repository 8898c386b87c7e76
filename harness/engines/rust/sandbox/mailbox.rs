//! An entry's module as an engine. The other side is `assets/rust/judge-runtime.rs`.
//!
//! Clicks and answers pass through a mailbox in the module's memory, so that a whole game costs two
//! calls. A new game mostly starts by copying back the memory as it was when the first one had started.

use caddie::{Answer, BoardEngine, Engine, Fault, Move, Position, WinnerEngine};
use wasmi::TypedFunc;

use super::instance::{Instance, ReusableParts, bytes_at};
use super::{GAME_FUEL, LoadedModule};
use crate::engines::rust::compile::scaffold;
use crate::engines::{AnyEngine, play_one};
use crate::support::text;

/// The mailbox's fields, as offsets in words of four bytes.
const PANIC_MESSAGE: usize = 0;
const PRINTED: usize = 2;
pub const ANSWERED: usize = 4;
pub const WORDS: usize = 5;
const CLICKS_PER_CALL: usize = 256;
pub const MAILBOX_WORDS: usize = WORDS + 3 * CLICKS_PER_CALL;

/// With more memory than this, a new instance is about as quick as copying.
const MOST_BYTES_TO_COPY: usize = 4 << 16;

pub struct EntryEngine<'a> {
    program: &'a LoadedModule,
    running: Option<Running<'a>>,
    /// In a board hole, how many cells the board has.
    cells: usize,
    /// What the current game may still use.
    fuel_left: u64,
    fuel_used: u64,
}

struct Running<'a> {
    instance: Instance<'a>,
    start: TypedFunc<(), ()>,
    run: TypedFunc<u32, ()>,
    /// The mailbox's address.
    mailbox: usize,
    /// Nothing but memory changes in a module, unless it traps.
    started: Option<Started>,
}

/// The memory once a game has been started, and the fuel that this took.
struct Started {
    memory: Vec<u8>,
    fuel: u64,
}

impl<'a> Running<'a> {
    fn new(program: &'a LoadedModule, parts: ReusableParts) -> Result<Self, Fault> {
        let mut instance = Instance::new(program, parts)?;
        let mailbox =
            instance.call(&instance.function::<(), u32>("mailbox")?, (), GAME_FUEL).0? as usize;
        let memory = instance.memory();
        if memory.len() < mailbox + 4 * MAILBOX_WORDS {
            return Err(Fault::Refused("the module has no room for the scaffold".into()));
        }

        Ok(Self {
            start: instance.function("start")?,
            run: instance.function("run")?,
            instance,
            mailbox,
            started: None,
        })
    }

    /// Goes back to the start of a game, if that can be done in place, and gives the fuel of starting.
    fn restart(&mut self) -> Option<u64> {
        let memory = self.instance.memory_mut();
        let started =
            self.started.as_ref().filter(|started| started.memory.len() == memory.len())?;
        memory.copy_from_slice(&started.memory);
        Some(started.fuel)
    }

    fn words(&mut self) -> &mut [[u8; 4]] {
        &mut self.instance.memory_mut()[self.mailbox..].as_chunks_mut().0[..MAILBOX_WORDS]
    }

    fn write_board(&mut self, board: &[u8]) {
        for (word, &value) in self.words()[WORDS..].iter_mut().zip(board) {
            *word = u32::from(value).to_le_bytes();
        }
    }

    fn text(&mut self, field: usize) -> String {
        let [address, length] =
            [field, field + 1].map(|word| u32::from_le_bytes(self.words()[word]));
        let bytes = bytes_at(self.instance.memory(), address, length.min(1 << 20));
        String::from_utf8_lossy(bytes.unwrap_or_default()).into_owned()
    }
}

impl<'a> EntryEngine<'a> {
    pub fn new(program: &'a LoadedModule) -> Self {
        Self { program, running: None, cells: 0, fuel_left: 0, fuel_used: 0 }
    }

    fn running(&mut self) -> Result<&mut Running<'a>, Fault> {
        self.running.as_mut().ok_or_else(super::not_started)
    }

    fn begin(&mut self) -> Result<(), Fault> {
        if let Some(fuel) = self.running.as_mut().and_then(Running::restart) {
            self.fuel_left = self.program.game_fuel - fuel;
            self.fuel_used += fuel;
            return Ok(());
        }
        let old = self.running.take();
        // An entry that has grown its memory in a game will do so again, which makes a copy useless.
        let may_copy = old.is_none();
        let parts = old.map_or_else(
            || ReusableParts::new(self.program.memory_profile),
            |old| old.instance.into_parts(),
        );
        self.running = Some(Running::new(self.program, parts)?);
        self.fuel_left = self.program.game_fuel;
        self.call(|running, fuel| running.instance.call(&running.start, (), fuel))?;

        let fuel = self.program.game_fuel - self.fuel_left;
        let running = self.running()?;
        let memory = running.instance.memory();
        // The first use of a pattern costs more fuel than a later one.
        if may_copy && memory.len() <= MOST_BYTES_TO_COPY && !running.instance.has_called_is_match()
        {
            running.started = Some(Started { memory: memory.to_vec(), fuel });
        }
        Ok(())
    }

    fn call(
        &mut self,
        call: impl FnOnce(&mut Running<'a>, u64) -> (Result<(), Fault>, u64),
    ) -> Result<(), Fault> {
        let fuel = self.fuel_left;
        let (result, used) = call(self.running()?, fuel);
        self.fuel_left -= used;
        self.fuel_used += used;
        let running = self.running()?;
        result.map_err(|fault| {
            running.started = None;
            match (fault, running.text(PANIC_MESSAGE)) {
                (Fault::Panic(_), message) if !message.is_empty() => {
                    Fault::Panic(text::clipped(&message, 500))
                }
                (fault, _) => fault,
            }
        })
    }

    /// Calls the runtime's `run`, with the fuel that so many more clicks bring.
    fn run(&mut self, argument: usize, clicks: usize) -> Result<(), Fault> {
        self.fuel_left += clicks as u64 * self.program.click_fuel;
        self.call(|running, fuel| running.instance.call(&running.run, argument as u32, fuel))
    }

    /// Plays more clicks of the current game.
    pub fn play_on(&mut self, clicks: &[usize], answers: &mut Vec<Answer>) -> Result<(), Fault> {
        clicks.chunks(CLICKS_PER_CALL).try_for_each(|some| self.play_some(some, answers))
    }

    /// Plays at most [`CLICKS_PER_CALL`] clicks.
    fn play_some(&mut self, clicks: &[usize], answers: &mut Vec<Answer>) -> Result<(), Fault> {
        let words = self.running()?.words();
        words[ANSWERED] = [0; 4];
        for (slot, &click) in words[WORDS..].chunks_exact_mut(3).zip(clicks) {
            slot[0] = (click as u32).to_le_bytes();
        }
        let result = self.run(clicks.len(), clicks.len());
        let words = self.running()?.words();
        let answered = clicks.len().min(u32::from_le_bytes(words[ANSWERED]) as usize);
        answers.extend(words[WORDS..].as_chunks().0[..answered].iter().map(|slot| {
            match slot.map(|word| u32::from_le_bytes(word) as usize) {
                [0, _, _] => Answer::Ignored,
                [tag, cell, player] => Answer::Placed(Move { cell, player, won: tag > 1 }),
            }
        }));
        result
    }
}

impl AnyEngine for EntryEngine<'_> {
    fn take_printed(&mut self) -> String {
        let Some(running) = &mut self.running else { return String::new() };
        let flush = running.instance.function::<(), ()>("flush");
        match flush.and_then(|flush| running.instance.call(&flush, (), GAME_FUEL).0) {
            Ok(()) => scaffold::relocate(&running.text(PRINTED)),
            Err(_) => String::new(),
        }
    }
}

impl Engine for EntryEngine<'_> {
    fn start(&mut self) -> Result<(), Fault> {
        self.begin()
    }

    fn play(&mut self, click: usize) -> Result<Answer, Fault> {
        play_one(click, |clicks, answers| self.play_on(clicks, answers))
    }

    fn play_game(&mut self, clicks: &[usize], answers: &mut Vec<Answer>) -> Result<(), Fault> {
        self.begin()?;
        self.play_on(clicks, answers)
    }

    fn fuel_used(&self) -> u64 {
        self.fuel_used
    }
}

impl WinnerEngine for EntryEngine<'_> {
    fn start(&mut self) -> Result<(), Fault> {
        self.begin()
    }

    fn winner(&mut self, cells: &[u8]) -> Result<usize, Fault> {
        self.running()?.write_board(cells);
        // One instance answers about every board, so each board counts as a game.
        self.fuel_left = self.program.game_fuel;
        self.run(1, 1)?;
        Ok(u32::from_le_bytes(self.running()?.words()[WORDS]) as usize)
    }

    fn fuel_used(&self) -> u64 {
        self.fuel_used
    }
}

impl BoardEngine for EntryEngine<'_> {
    fn set_up(&mut self, board: &[u8]) -> Result<(), Fault> {
        self.begin()?;
        self.cells = board.len();
        self.running()?.write_board(board);
        Ok(())
    }

    fn click(&mut self, cell: usize) -> Result<Position, Fault> {
        self.run(cell, 1)?;
        let cells = self.cells;
        let words = self.running()?.words();
        let number = |word: &[u8; 4]| u32::from_le_bytes(*word) as usize;
        Ok(Position {
            board: words[WORDS..][..cells].iter().map(number).collect(),
            status: number(&words[ANSWERED]),
        })
    }

    fn fuel_used(&self) -> u64 {
        self.fuel_used
    }
}
