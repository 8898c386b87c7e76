//! Rust entries: compiled to wasm by rustc, and run in a sandbox.

pub mod compile;
pub mod referee;
pub mod sandbox;
pub mod source;

use std::sync::OnceLock;

use anyhow::Result;

use self::compile::Toolchain;
use self::sandbox::{EntryEngine, LoadedModule, MemoryProfile};
use super::verdict::Verdict;
use super::{AnyEngine, Build, Loaded, LoadedEntry};
use crate::course::HoleSpec;

/// A compiler that is looked for when it is first needed, so that JavaScript needs none.
pub struct Compiler {
    find: Box<dyn Fn() -> Result<Toolchain> + Send + Sync>,
    found: OnceLock<Toolchain>,
}

impl Compiler {
    pub fn new(find: impl Fn() -> Result<Toolchain> + Send + Sync + 'static) -> Self {
        Self { find: Box::new(find), found: OnceLock::new() }
    }

    pub fn get(&self) -> Result<&Toolchain> {
        if let Some(toolchain) = self.found.get() {
            return Ok(toolchain);
        }
        let toolchain = (self.find)()?;
        Ok(self.found.get_or_init(|| toolchain))
    }

    /// Its version, if it has been needed.
    pub fn version(&self) -> Option<String> {
        Some(self.found.get()?.version.clone())
    }
}

pub fn load(toolchain: &Toolchain, source: &str, spec: &HoleSpec, build: Build) -> Result<Loaded> {
    let load = |build: Build| -> Result<Loaded> {
        let module = compile::compile(toolchain, source, spec, build)?
            .and_then(|wasm| build.load(&wasm, spec));
        Ok(module.map(|module| Box::new(module) as _))
    };
    match build {
        Build::Quick => match load(Build::Quick)? {
            // Unrolled code may be too large for the compiler or the sandbox.
            Err(finding) if finding.verdict != Verdict::CompileError => load(Build::Full),
            loaded => Ok(loaded),
        },
        Build::Full => load(Build::Full),
        // The plain build comes first, since it alone holds the entry to stable Rust. It also serves
        // where a compiler lacks the feature that keeps what is printed.
        Build::Printing => match load(Build::Full)? {
            Ok(plain) => Ok(load(Build::Printing)?.or(Ok(plain))),
            failed => Ok(failed),
        },
    }
}

impl LoadedEntry for LoadedModule {
    fn new_engine(&self) -> Box<dyn AnyEngine + '_> {
        Box::new(EntryEngine::new(self))
    }

    fn threads(&self) -> usize {
        self.memory_profile().threads()
    }

    /// The quick build has less memory than the contract promises, keeps no message, and may use more
    /// fuel than the full one.
    fn is_provisional(&self) -> bool {
        self.memory_profile() == MemoryProfile::Small
    }

    fn has_called_is_match(&self) -> bool {
        self.has_called_is_match()
    }
}
