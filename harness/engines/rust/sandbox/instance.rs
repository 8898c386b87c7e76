//! One running copy of a module: its store, its memory and the host's side of its import.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use caddie::Fault;
use wasmi::{
    Caller, Extern, ExternType, Func, Memory, Module, Store, StoreLimits, StoreLimitsBuilder,
    TrapCode, TypedFunc, WasmParams, WasmResults,
};

use super::matcher::Matcher;
use super::{BYTES_PER_FUEL, GAME_FUEL, LoadedModule, MemoryProfile};

pub type Function<Arguments, Results> = TypedFunc<Arguments, Results>;

/// What the host keeps beside an instance.
struct Host {
    matcher: Matcher,
    forced_match: Option<bool>,
    limits: StoreLimits,
    memory: Option<Memory>,
    /// Why `is_match` stopped the module.
    fault: Option<Fault>,
}

pub struct Instance {
    // Declared before `buffer`, so that it is dropped first.
    store: Store<Host>,
    buffer: Buffer,
    exports: wasmi::Instance,
    translation: Arc<Module>,
}

/// The bytes behind an imported memory. Reusing them spares the page faults of a new allocation.
struct Buffer(*mut [u8]);

impl Buffer {
    fn new(translation: &Module, profile: MemoryProfile) -> Self {
        let imports_memory = translation.imports().any(|import| import.ty().memory().is_some());
        let size = if imports_memory { profile.memory_bytes } else { 0 };
        Self(Box::into_raw(vec![0; size].into_boxed_slice()))
    }
}

// SAFETY: it owns its bytes, and moves between threads only with the store that uses them.
unsafe impl Send for Buffer {}

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: the pointer came from a box, and any store that used it has been dropped.
        drop(unsafe { Box::from_raw(self.0) });
    }
}

impl Instance {
    /// It takes over the patterns, the buffer and the translation of any `old` instance of the module.
    pub fn new(module: &LoadedModule, old: Option<Self>) -> Result<Self, Fault> {
        let (matcher, buffer, translation) = match old {
            Some(old) => (old.store.into_data().matcher, old.buffer, old.translation),
            None => {
                let translation = module.translations.unused()?;
                (Matcher::default(), Buffer::new(&translation, module.memory_profile), translation)
            }
        };
        let limits = StoreLimitsBuilder::new().memory_size(module.memory_profile.memory_bytes);
        let limits = limits.trap_on_grow_failure(true).build();
        let forced_match = module.forced_match;
        let host = Host { matcher, forced_match, limits, memory: None, fault: None };
        let mut store = Store::new(translation.engine(), host);
        store.limiter(|host| &mut host.limits);

        let mut memory = None;
        let mut imports = Vec::<Extern>::new();
        for import in translation.imports() {
            imports.push(match import.ty() {
                ExternType::Memory(shape) if memory.is_none() => {
                    // SAFETY: only this store gets the buffer, and `Instance` drops the store first.
                    let bytes = unsafe { &mut *buffer.0 };
                    let made = Memory::new_static(&mut store, *shape, bytes);
                    (*memory.insert(made.map_err(|_| module.out_of_memory())?)).into()
                }
                _ => Func::wrap(&mut store, is_match).into(),
            });
        }
        // The linker adds a start function, which zeroes the statics.
        store.set_fuel(GAME_FUEL).expect("fuel is on");
        let exports = wasmi::Instance::new(&mut store, &translation, &imports)
            .map_err(|_| module.out_of_memory())?;
        store.data_mut().memory = memory.or_else(|| exports.get_memory(&store, "memory"));
        Ok(Self { store, buffer, exports, translation })
    }

    pub fn function<P: WasmParams, R: WasmResults>(
        &self,
        name: &str,
    ) -> Result<TypedFunc<P, R>, Fault> {
        let missing = |_| Fault::Refused(format!("the module lacks the scaffold's `{name}`"));
        self.exports.get_typed_func(&self.store, name).map_err(missing)
    }

    /// Empty for a module that keeps its memory to itself.
    pub fn memory(&self) -> &[u8] {
        self.store.data().memory.map_or(&[], |memory| memory.data(&self.store))
    }

    pub fn has_called_is_match(&self) -> bool {
        self.store.data().matcher.was_used()
    }

    pub fn memory_mut(&mut self) -> &mut [u8] {
        self.store.data().memory.map_or(&mut [], |memory| memory.data_mut(&mut self.store))
    }

    /// Calls a function of its `module` with at most `fuel`, and says how much it used.
    pub fn call<P: WasmParams, R: WasmResults>(
        &mut self,
        module: &LoadedModule,
        function: &TypedFunc<P, R>,
        arguments: P,
        fuel: u64,
    ) -> (Result<R, Fault>, u64) {
        let size_before = self.memory().len();
        self.store.set_fuel(fuel).expect("fuel is on");
        let result = function.call(&mut self.store, arguments);
        let used = fuel - self.store.get_fuel().expect("fuel is on");
        // Getting memory is free, so that an entry can have all of its 64 MiB in every game.
        let refund = (self.memory().len() - size_before) as u64 / u64::from(BYTES_PER_FUEL);
        if self.has_called_is_match() && !module.has_called_is_match.load(Relaxed) {
            module.has_called_is_match.store(true, Relaxed);
        }
        let result = result.map_err(|error| match self.store.data_mut().fault.take() {
            Some(fault) => fault,
            None => module.fault_of(error.as_trap_code()),
        });
        (result, used.saturating_sub(refund))
    }
}

/// The bytes at an address that the module gave, if they are all there.
pub fn bytes_at(memory: &[u8], address: u32, length: u32) -> Option<&[u8]> {
    memory.get(address as usize..)?.get(..length as usize)
}

fn is_match(
    mut caller: Caller<Host>,
    pattern: u32,
    pattern_length: u32,
    text: u32,
    text_length: u32,
) -> Result<u32, wasmi::Error> {
    let mut fuel = caller.get_fuel()?;
    let memory = caller.data().memory.ok_or(TrapCode::MemoryOutOfBounds)?;
    let (memory, host) = memory.data_and_store_mut(&mut caller);
    let arguments =
        bytes_at(memory, pattern, pattern_length).zip(bytes_at(memory, text, text_length));
    let (pattern, text) = arguments.ok_or(TrapCode::MemoryOutOfBounds)?;
    let answer = host.matcher.is_match(pattern, text, &mut fuel).map_err(|fault| {
        host.fault = Some(fault);
        TrapCode::UnreachableCodeReached
    })?;
    caller.set_fuel(fuel)?;
    let answer = answer.ok_or(TrapCode::OutOfFuel)?;
    Ok(caller.data().forced_match.unwrap_or(answer).into())
}
