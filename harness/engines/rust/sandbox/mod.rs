//! Running a stranger's module within limits. Nothing outside this folder knows wasmi.

mod entry;
mod instance;
#[path = "../../../assets/rust/mailbox.rs"]
pub mod mailbox;
mod matcher;
mod page;
#[path = "../../../assets/rust/page-answer.rs"]
pub mod page_answer;
pub mod pattern;
mod translations;

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use caddie::Fault;
use wasmi::{ExternType, TrapCode};

pub use self::entry::EntryEngine;
pub use self::instance::{Function, Instance};
pub use self::matcher::Matcher;
pub use self::page::PageEngine;
use self::translations::Translations;
use crate::engines::{AnyEngine, LoadedEntry};
use crate::support::{parallel, text};

/// The fuel for starting a game, on top of that for its clicks: about a second.
pub const GAME_FUEL: u64 = 2_000_000_000;
/// Filling or copying this many bytes takes about as long as one instruction.
const BYTES_PER_FUEL: u32 = 6;

/// The stack of the judge's module: what the contract promises, and as much again. It also takes most
/// of the 64 KiB page that the statics are on, since each game restores all that lies beyond it.
pub const STACK_BYTES: usize = (2 << 20) + (58 << 10);
/// A stack of 1 MiB holds 65,536 frames of the smallest size.
const CALL_DEPTH: usize = 100_000;

/// How much memory a module gets.
#[derive(Clone, Copy)]
pub struct MemoryProfile {
    pub memory_bytes: usize,
    pub call_depth: usize,
    /// Room for the runtime's own stack, which holds wasm's locals.
    pub locals_bytes: usize,
}

impl MemoryProfile {
    /// What the contract promises, and a margin.
    pub const FULL: Self =
        Self { memory_bytes: 80 << 20, call_depth: CALL_DEPTH, locals_bytes: 16 << 20 };
    /// Twice that, for a referee that is explored: its allocator rounds up, and probes add locals.
    pub const EXPLORING: Self =
        Self { memory_bytes: 160 << 20, locals_bytes: 32 << 20, ..Self::FULL };
    /// With calls no deeper than a browser takes them. A proof holds a module to this.
    pub const PROVING: Self =
        Self { call_depth: CALL_DEPTH / 16, locals_bytes: 1 << 20, ..Self::FULL };
}

/// A module that is ready to run, on any number of threads.
pub struct LoadedModule {
    translations: Translations,
    memory_profile: MemoryProfile,
    game_fuel: u64,
    /// The fuel that each click adds to a game's.
    click_fuel: u64,
    /// How many bytes, from the memory's start, a new game may find as the last one left them.
    unread_bytes: usize,
    has_called_is_match: AtomicBool,
    /// What `is_match` answers, whatever it is asked, in a run that tests whether that matters.
    forced_match: Option<bool>,
    /// The instances of engines that have gone, if later ones may use them.
    idle: Option<Mutex<Vec<entry::Running>>>,
}

impl LoadedModule {
    pub fn load(
        wasm: &[u8],
        memory_profile: MemoryProfile,
        click_fuel: u64,
    ) -> Result<Self, Fault> {
        let translations = Translations::new(wasm, memory_profile);
        for import in translations.unused()?.imports() {
            let is_allowed = match import.ty() {
                ExternType::Memory(_) => true,
                ExternType::Func(_) => import.name().contains("is_match"),
                _ => false,
            };
            if !is_allowed {
                let name = import.name();
                let cause = format!("the module imports `{name}`, and only `is_match` is allowed");
                return Err(Fault::Refused(cause));
            }
        }
        Ok(Self {
            translations,
            memory_profile,
            game_fuel: GAME_FUEL,
            click_fuel,
            unread_bytes: 0,
            has_called_is_match: AtomicBool::new(false),
            forced_match: None,
            idle: None,
        })
    }

    /// The same, with another amount of fuel for starting a game.
    pub fn with_game_fuel(self, game_fuel: u64) -> Self {
        Self { game_fuel, ..self }
    }

    /// The same, for a module that never reads what earlier calls have left on its stack.
    pub fn of_safe_code(self) -> Self {
        Self { unread_bytes: STACK_BYTES, ..self }
    }

    /// The same, for a hole's own program, which gets many short-lived engines.
    pub fn with_reuse(self) -> Self {
        Self { idle: Some(Mutex::default()), ..self }
    }

    /// The same, with `is_match` always giving `answer`.
    pub fn with_forced_match(self, answer: bool) -> Self {
        Self { forced_match: Some(answer), ..self }
    }

    fn out_of_memory(&self) -> Fault {
        self.fault_of(Some(TrapCode::GrowthOperationLimited))
    }

    fn fault_of(&self, trap: Option<TrapCode>) -> Fault {
        match trap {
            Some(TrapCode::OutOfFuel) => Fault::Limit(format!(
                "runs out of fuel, as an endless loop does: one game may use {} million, and {} more for each click",
                text::grouped(self.game_fuel / 1_000_000),
                text::grouped(self.click_fuel)
            )),
            Some(TrapCode::GrowthOperationLimited | TrapCode::OutOfSystemMemory) => Fault::Limit(
                format!("needs more than {} MiB of memory", self.memory_profile.memory_bytes >> 20),
            ),
            Some(TrapCode::StackOverflow) => {
                Fault::Limit("overflows the stack: its recursion goes too deep".into())
            }
            Some(TrapCode::MemoryOutOfBounds) => Fault::Limit(format!(
                "overflows its {} MiB of stack, or reaches outside its memory",
                STACK_BYTES >> 20
            )),
            Some(trap) => Fault::Panic(format!("aborts: {trap}")),
            None => Fault::Panic("aborts".into()),
        }
    }
}

impl LoadedEntry for LoadedModule {
    fn new_engine(&self) -> Box<dyn AnyEngine + '_> {
        Box::new(EntryEngine::new(self))
    }

    /// As many as there are cores, unless their memories and their referees' would not fit in 512 MB.
    fn threads(&self) -> usize {
        parallel::cores().min(3)
    }

    fn has_called_is_match(&self) -> bool {
        self.has_called_is_match.load(Relaxed)
    }
}

fn not_started() -> Fault {
    Fault::Lost("no game has been started".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_import_other_than_is_match_is_refused() {
        let wasm = wat::parse_str(r#"(module (import "env" "exit" (func)))"#).unwrap();
        let refusal = "the module imports `exit`, and only `is_match` is allowed";
        let fault = LoadedModule::load(&wasm, MemoryProfile::FULL, 0).err();
        assert_eq!(fault, Some(Fault::Refused(refusal.into())));
    }
}
