//! A module in wasmi's own form, once for each of its instances that exist at one time.
//!
//! Each call of a module takes a spin lock of its `wasmi::Engine`. A click is a short call, so threads
//! that shared an engine would spend much of their time on that lock.

use std::sync::{Arc, Mutex};

use caddie::Fault;
use wasmi::{CompilationMode, Config, CustomFuelCosts, Engine, Module};

use super::{BYTES_PER_FUEL, MemoryProfile};
use crate::support::parallel::locked;

pub struct Translations {
    wasm: Vec<u8>,
    config: Config,
    made: Mutex<Vec<Arc<Module>>>,
}

impl Translations {
    pub fn new(wasm: &[u8], memory_profile: MemoryProfile) -> Self {
        let mut config = Config::default();
        config.consume_fuel(true).compilation_mode(CompilationMode::Eager);
        // Translating is free, so it does not matter which game is first to call a function.
        config.fuel_cost(CustomFuelCosts {
            bytes_copied_per_fuel: BYTES_PER_FUEL,
            fuel_per_bytes_translated: 0,
            fuel_per_bytes_validated: 0,
        });
        config
            .set_max_recursion_depth(memory_profile.call_depth)
            .set_max_stack_height(memory_profile.locals_bytes);
        Self { wasm: wasm.into(), config, made: Mutex::default() }
    }

    /// One that no one else holds.
    pub fn unused(&self) -> Result<Arc<Module>, Fault> {
        if let Some(module) = locked(&self.made).iter().find(|it| Arc::strong_count(it) == 1) {
            return Ok(module.clone());
        }
        let module = Module::new(&Engine::new(&self.config), &self.wasm).map_err(|error| {
            Fault::Refused(format!("the judge cannot run this module: {error}"))
        })?;
        let module = Arc::new(module);
        locked(&self.made).push(module.clone());
        Ok(module)
    }
}
