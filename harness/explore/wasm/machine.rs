//! Running a build of the referee a click at a time, with its state open to saving and restoring.

use wasmi::{
    Caller, CompilationMode, Config, CustomFuelCosts, Engine, Extern, Func, Instance, Memory,
    Module, Store, StoreLimits, StoreLimitsBuilder, TrapCode, TypedFunc,
};

use super::super::{Click, ExploreError, Matcher, Referee};

/// The judge's limits. The memory is doubled, since the runtime rounds allocations up.
const MEMORY_BYTES: usize = 160 << 20;
const CALL_DEPTH: usize = 100_000;
const LOCALS_BYTES: usize = 32 << 20;
const BYTES_PER_FUEL: u32 = 6;

/// What a call of `is_match` costs, and each byte of its pattern and text.
const MATCH_FUEL: u64 = 200;
const MATCH_FUEL_PER_BYTE: u64 = 8;

/// The module panicked, or went over a limit.
#[derive(Debug)]
pub struct Trap;

/// A module that is ready to run, on any number of threads.
pub struct RefereeBuild {
    module: Module,
    /// The address from which the memory holds the referee's state.
    state_start: usize,
    probes: usize,
}

impl RefereeBuild {
    pub fn load(wasm: &[u8], state_start: usize, probes: usize) -> Result<Self, ExploreError> {
        let mut config = Config::default();
        // Translating is free, so it does not matter which thread is first to call a function.
        config.consume_fuel(true).compilation_mode(CompilationMode::Lazy);
        config.fuel_cost(CustomFuelCosts {
            bytes_copied_per_fuel: BYTES_PER_FUEL,
            fuel_per_bytes_translated: 0,
            fuel_per_bytes_validated: 0,
        });
        config.set_max_recursion_depth(CALL_DEPTH).set_max_stack_height(LOCALS_BYTES);
        let module = Module::new(&Engine::new(&config), wasm).map_err(ExploreError::unreadable)?;
        for name in ["memory", "mailbox", "start", "click"] {
            if module.get_export(name).is_none() {
                return Err(ExploreError::Unreadable(format!("the module lacks `{name}`")));
            }
        }
        Ok(Self { module, state_start, probes })
    }

    /// Loads a mutant of this program.
    pub fn load_mutant(&self, wasm: &[u8]) -> Result<Self, ExploreError> {
        Self::load(wasm, self.state_start, self.probes)
    }
}

/// What the host keeps beside an instance.
struct Host {
    matcher: Matcher,
    limits: StoreLimits,
}

/// One running copy of a program.
pub struct Machine {
    store: Store<Host>,
    memory: Memory,
    click: TypedFunc<u32, u32>,
    /// The address of the runtime's mailbox: a word for the heap's end, and one for each cell.
    mailbox: usize,
    cells: usize,
    state_start: usize,
    probes: usize,
    /// The fuel that the last call used.
    pub used: u64,
}

impl Machine {
    /// Starts a game, with at most `fuel`.
    pub fn start(program: &RefereeBuild, referee: &Referee, fuel: u64) -> Result<Self, Trap> {
        let limits = StoreLimitsBuilder::new().memory_size(MEMORY_BYTES).build();
        let host = Host { matcher: (referee.new_matcher)(), limits };
        let mut store = Store::new(program.module.engine(), host);
        store.limiter(|host| &mut host.limits);
        store.set_fuel(fuel)?;

        let import = Extern::from(Func::wrap(&mut store, is_match));
        let imports = vec![import; program.module.imports().len()];
        let exports = Instance::new(&mut store, &program.module, &imports)?;
        let memory = exports.get_memory(&store, "memory").ok_or(Trap)?;
        let click = exports.get_typed_func(&store, "click")?;
        let mailbox = exports.get_typed_func::<(), u32>(&store, "mailbox")?.call(&mut store, ())?;
        exports.get_typed_func::<(), ()>(&store, "start")?.call(&mut store, ())?;

        let mailbox = mailbox as usize;
        for (cell, &value) in referee.start.iter().enumerate() {
            memory.data_mut(&mut store)[mailbox + 4 + 4 * cell] = value;
        }
        let used = fuel - store.get_fuel()?;
        let RefereeBuild { state_start, probes, .. } = *program;
        Ok(Self {
            store,
            memory,
            click,
            mailbox,
            cells: referee.cells(),
            state_start,
            probes,
            used,
        })
    }

    /// Plays a click with at most `fuel`, and gives the status.
    pub fn click(&mut self, cell: Click, fuel: u64) -> Result<usize, Trap> {
        self.store.set_fuel(fuel)?;
        let status = self.click.call(&mut self.store, cell.into());
        self.used = fuel - self.store.get_fuel()?;
        Ok(status? as usize)
    }

    /// A little-endian word for each cell.
    pub fn board(&self) -> &[u8] {
        &self.memory.data(&self.store)[self.mailbox + 4..][..4 * self.cells]
    }

    /// A little-endian word for each probe.
    pub fn probes(&self) -> &[[u8; 4]] {
        self.memory.data(&self.store)[..4 * self.probes].as_chunks().0
    }

    pub fn clear_probes(&mut self) {
        self.memory.data_mut(&mut self.store)[..4 * self.probes].fill(0);
    }

    /// All that the referee remembers, the board included. It is empty if a mutant has ruined it.
    pub fn state(&self) -> &[u8] {
        let memory = self.memory.data(&self.store);
        let heap_end = u32::from_le_bytes(memory[self.mailbox..].as_chunks().0[0]);
        memory.get(self.state_start..heap_end as usize).unwrap_or_default()
    }

    /// Goes back to a state that this machine has had.
    pub fn restore(&mut self, state: &[u8]) {
        let memory = self.memory.data_mut(&mut self.store);
        memory[self.state_start..][..state.len()].copy_from_slice(state);
    }
}

impl From<wasmi::Error> for Trap {
    fn from(_: wasmi::Error) -> Self {
        Self
    }
}

fn is_match(
    mut caller: Caller<Host>,
    pattern: u32,
    pattern_length: u32,
    text: u32,
    text_length: u32,
) -> Result<u32, wasmi::Error> {
    let bytes = u64::from(pattern_length) + u64::from(text_length);
    let fuel = caller.get_fuel()?.checked_sub(MATCH_FUEL + MATCH_FUEL_PER_BYTE * bytes);
    caller.set_fuel(fuel.ok_or(TrapCode::OutOfFuel)?)?;

    let memory = caller.get_export("memory").and_then(Extern::into_memory);
    let memory = memory.ok_or(TrapCode::MemoryOutOfBounds)?;
    let (memory, host) = memory.data_and_store_mut(&mut caller);
    let bytes_at =
        |address: u32, length: u32| memory.get(address as usize..)?.get(..length as usize);
    let pattern = bytes_at(pattern, pattern_length).ok_or(TrapCode::MemoryOutOfBounds)?;
    let text = bytes_at(text, text_length).ok_or(TrapCode::MemoryOutOfBounds)?;
    let answer = (host.matcher)(pattern, text).ok_or(TrapCode::UnreachableCodeReached)?;
    Ok(answer.into())
}
