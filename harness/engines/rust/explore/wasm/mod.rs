//! The referee as wasm: reading its code, probing it, mutating it and running it.

mod machine;
mod mutants;
mod outline;
mod probes;

use walrus::ir::Value;
use walrus::{ConstExpr, DataKind, Module, ModuleConfig};

pub use self::machine::{Machine, Program, Trap};
pub use self::mutants::{Mutant, mutants};
pub use self::probes::Probe;
use super::ExploreError;

/// The stack that [`COMPILER_FLAGS`] ask for: what the judge gives, and room for the probes below
/// it.
const STACK_BYTES: usize = (2 << 20) + 4 * probes::MOST_PROBES;

/// What rustc needs, beyond the common flags, to build a referee for exploring. The names of the
/// functions stay, since they tell the referee's code from the standard library's.
pub const COMPILER_FLAGS: &[&str] = &[
    "-Copt-level=3",
    "-Cstrip=debuginfo",
    "-Csymbol-mangling-version=v0",
    "-Clink-arg=-zstack-size=2113536",
];

/// A referee's module, ready to run with and without probes.
pub struct Builds {
    pub plain: Program,
    pub probed: Program,
    /// What each probe measures. The branches come first.
    pub probes: Vec<Probe>,
    pub branches: usize,
}

impl Builds {
    pub fn new(wasm: &[u8]) -> Result<Self, ExploreError> {
        let mut module = parse(wasm)?;
        let state_start = end_of_constants(&module);
        let outline = outline::Outline::of(&module);
        let probes = probes::insert(&mut module, &outline)?;
        Ok(Self {
            plain: Program::load(wasm, state_start, 0)?,
            probed: Program::load(&module.emit_wasm(), state_start, probes.len())?,
            branches: outline.branches.len().min(probes.len()),
            probes,
        })
    }
}

fn parse(wasm: &[u8]) -> Result<Module, ExploreError> {
    let mut config = ModuleConfig::new();
    config.generate_name_section(false).generate_producers_section(false);
    config.parse(wasm).map_err(ExploreError::unreadable)
}

/// The address after the stack and the read-only data. All that a referee remembers lies beyond it.
fn end_of_constants(module: &Module) -> usize {
    for data in module.data.iter() {
        if data.name.as_deref() == Some(".rodata")
            && let DataKind::Active { offset, .. } = &data.kind
            && let ConstExpr::Value(Value::I32(start)) = offset
            && *start as usize == STACK_BYTES
        {
            return STACK_BYTES + data.value.len();
        }
    }
    STACK_BYTES
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_flags_ask_for_the_stack_that_is_assumed() {
        let flag = format!("-Clink-arg=-zstack-size={STACK_BYTES}");
        assert!(COMPILER_FLAGS.contains(&flag.as_str()));
    }

    #[test]
    fn bytes_that_are_no_module_are_unreadable() {
        assert!(matches!(Builds::new(b"not wasm"), Err(ExploreError::Unreadable(_))));
    }
}
