//! The entry's module, just started, and how the judge talks to it.

use std::ops::Range;

use caddie::Answer;

use super::budget::Unproved;
use super::logic::Bit;
use super::wasm::{
    DecodedModule, Failure, FirstMemory, Machine, PAGE_BYTES, SIZE_ADDRESS, Value, Values, Writes,
};
use crate::engines::rust::sandbox::{MemoryProfile, mailbox};

pub struct Subject {
    module: DecodedModule,
    profile: MemoryProfile,
    run: usize,
    /// The memory once the game has started.
    pub image: Image,
    mailbox: Range<u32>,
}

/// A whole memory, all of it known.
#[derive(Clone)]
pub struct Image {
    bytes: Vec<u8>,
}

/// What one call of `run` comes to. The rest holds wherever it does not fail.
pub struct Reply {
    pub failures: Vec<Failure>,
    /// When it fails, or leaves the globals or the rest of the mailbox changed.
    pub misbehaves: Bit,
    /// The first three words of the mailbox.
    pub words: [Value; 3],
    pub writes: Writes,
}

impl Image {
    #[inline]
    pub fn byte(&self, address: u32) -> u8 {
        match self.bytes.get(address as usize) {
            Some(&byte) => byte,
            None => {
                let pages = (self.bytes.len() as u64 / PAGE_BYTES).to_le_bytes();
                let place = address.wrapping_sub(SIZE_ADDRESS) as usize;
                pages.get(place).copied().unwrap_or(0)
            }
        }
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }
}

impl FirstMemory for &Image {
    fn known(&mut self, address: u32) -> Option<u8> {
        Some(self.byte(address))
    }

    fn symbolic(&mut self, _: &mut Values, address: u32) -> Value {
        Value::Known(self.byte(address).into())
    }
}

impl Subject {
    /// Instantiates the module and starts a game, as the sandbox does.
    pub fn start(wasm: &[u8], profile: MemoryProfile) -> Result<Self, Unproved> {
        let mut module = DecodedModule::decode(wasm, profile.memory_bytes())?;
        let image = Image { bytes: std::mem::take(&mut module.memory) };
        let mut subject =
            Self { run: module.export("run")?, module, profile, image, mailbox: 0..0 };
        if let Some(function) = subject.module.start {
            subject.call_once(function)?;
        }
        let [Value::Known(address)] = subject.call_once(subject.module.export("mailbox")?)?[..]
        else {
            return Err(Unproved::because("its module has no mailbox"));
        };
        subject.mailbox = address as u32..address as u32 + 4 * mailbox::MAILBOX_WORDS as u32;
        subject.call_once(subject.module.export("start")?)?;
        Ok(subject)
    }

    /// Whether a byte is in the stack or the mailbox. The prover assumes nothing of what those hold
    /// between calls.
    #[inline]
    pub fn is_scratch(&self, address: u32) -> bool {
        (address as usize) < self.profile.stack_bytes() || self.mailbox.contains(&address)
    }

    pub fn machine<M: FirstMemory>(&self, values: Values, first: M) -> Machine<'_, M> {
        Machine::new(&self.module, self.profile, self.image.len(), values, first)
    }

    /// Plays one click.
    pub fn click<M: FirstMemory>(
        &self,
        machine: &mut Machine<M>,
        click: usize,
    ) -> Result<Reply, Unproved> {
        let clicks = [click];
        let known = |(word, value): (usize, usize)| (word, Value::Known(value as u64));
        let mut reply = self.run(machine, mailbox::asking_clicks(&clicks).map(known))?;
        let answered = machine.load(&reply.writes, self.word(mailbox::ANSWERED), 4);
        let has_answered = machine.values.equal(answered, Value::Known(1));
        reply.misbehaves = machine.values.circuit.or(reply.misbehaves, !has_answered);
        Ok(reply)
    }

    /// Asks who has won on a board.
    pub fn ask_winner<M: FirstMemory>(
        &self,
        machine: &mut Machine<M>,
        cells: &[Value],
    ) -> Result<Reply, Unproved> {
        self.run(machine, mailbox::holding_board(cells.iter().copied()))
    }

    /// Calls `run` once these words of the mailbox have been written.
    fn run<M: FirstMemory>(
        &self,
        machine: &mut Machine<M>,
        words: impl Iterator<Item = (usize, Value)>,
    ) -> Result<Reply, Unproved> {
        let mut writes = Writes::default();
        let mut end = mailbox::CONTENTS + mailbox::SLOT_WORDS;
        for (word, value) in words {
            machine.store(&mut writes, self.word(word), 4, value);
            end = end.max(word + 1);
        }
        let call = machine.call(self.run, &[Value::Known(1)], writes)?;

        let mut misbehaves =
            machine.values.circuit.any(call.failures.iter().map(|failure| failure.when));
        for (&after, &before) in call.globals.iter().zip(&self.module.globals) {
            let is_same = machine.values.equal(after, Value::Known(before));
            misbehaves = machine.values.circuit.or(misbehaves, !is_same);
        }
        // The judge keeps other clicks and their answers there.
        if call.writes.touches(self.word(end)..self.mailbox.end) {
            misbehaves = Bit::TRUE;
        }
        let words = [0, 1, 2]
            .map(|index| machine.load(&call.writes, self.word(mailbox::CONTENTS + index), 4));
        Ok(Reply { failures: call.failures, misbehaves, words, writes: call.writes })
    }

    fn word(&self, index: usize) -> u32 {
        self.mailbox.start + 4 * index as u32
    }

    /// Calls a function, and keeps what it does to the memory.
    fn call_once(&mut self, function: usize) -> Result<Vec<Value>, Unproved> {
        let mut machine = self.machine(Values::new(), &self.image);
        let call = machine.call(function, &[], Writes::default())?;
        let pages = machine.load(&call.writes, SIZE_ADDRESS, 2).known();
        let has_kept_globals = call.globals.iter().map(|global| global.known()).eq(self
            .module
            .globals
            .iter()
            .copied()
            .map(Some));
        let (true, true, Some(pages)) = (call.failures.is_empty(), has_kept_globals, pages) else {
            let obstacle = call.failures.into_iter().find_map(|failure| failure.obstacle);
            return Err(obstacle.unwrap_or_else(|| Unproved::because("it traps as it starts")));
        };
        self.image.bytes.resize((pages * PAGE_BYTES) as usize, 0);
        for (address, byte) in call.writes.iter().filter(|&(address, _)| address < SIZE_ADDRESS) {
            self.image.bytes[address as usize] =
                byte.known().expect("nothing is unknown yet") as u8;
        }
        Ok(call.results)
    }
}

impl Reply {
    /// When it is anything but this answer, with `won` in place of the answer's own.
    pub fn differs(&self, values: &mut Values, answer: Answer, won: Bit) -> Bit {
        let [tag, cell, player] = self.words;
        let is_same = match answer.placed() {
            None => values.equal(tag, Value::Known(0)),
            Some(landed) => {
                let same = [
                    (tag, values.of_bits(&[!won, won])),
                    (cell, Value::Known(landed.cell as u64)),
                    (player, Value::Known(landed.player as u64)),
                ]
                .map(|(got, expected)| values.equal(got, expected));
                values.circuit.all(same)
            }
        };
        values.circuit.or(self.misbehaves, !is_same)
    }

    /// Why a difference might be the prover's own doing.
    pub fn obstacle(&self) -> Option<Unproved> {
        self.failures.iter().find_map(|failure| failure.obstacle.clone())
    }
}
