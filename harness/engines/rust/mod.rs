//! Rust entries: compiled to wasm by rustc, and run in a sandbox.

pub mod compile;
mod printing;
pub mod referee;
pub mod sandbox;
pub mod source;

use anyhow::Result;

use self::compile::Toolchain;
use self::printing::PrintingEntry;
use self::sandbox::{EntryEngine, LoadedModule};
use super::verdict::Verdict;
use super::{AnyEngine, Build, Loaded, LoadedEntry};
use crate::course::HoleSpec;

pub fn load(toolchain: &Toolchain, source: &str, spec: &HoleSpec, build: Build) -> Result<Loaded> {
    let load = |build: Build| compile::load(toolchain, source, spec, build);
    let module = match build {
        Build::Quick => match load(Build::Quick)? {
            // Unrolled code may be too large for the compiler or the sandbox.
            Err(finding) if finding.verdict != Verdict::CompileError => load(Build::Full)?,
            module => module,
        },
        Build::Full | Build::Printing => load(Build::Full)?,
    };
    Ok(match module {
        Err(finding) => Err(finding),
        Ok(full) if build == Build::Printing => match load(Build::Printing)? {
            Ok(printing) => Ok(Box::new(PrintingEntry { full, printing })),
            // A compiler may lack the feature that keeps what is printed.
            Err(_) => Ok(Box::new(full)),
        },
        Ok(module) => Ok(Box::new(module)),
    })
}

impl LoadedEntry for LoadedModule {
    fn new_engine(&self) -> Box<dyn AnyEngine + '_> {
        Box::new(EntryEngine::new(self))
    }

    fn threads(&self) -> usize {
        self.memory_profile().threads()
    }

    fn is_provisional(&self) -> bool {
        self.is_quick()
    }

    fn has_called_is_match(&self) -> bool {
        self.has_called_is_match()
    }
}
