//! A hole's suite and referee, in a form that a page can carry.

use anyhow::{Result, anyhow};
use miniz_oxide::deflate;

use super::module::{ModuleBuilder, ModuleJob};
use crate::course::{Hole, REFEREE};
use crate::engines::rust::Compiler;
use crate::judge::TestPlan;
use crate::support::observer::Observer;

/// A page knows no entry's hash beforehand, so this seeds the games that a hash would.
const SEED: u64 = 0;

pub struct PageSuite {
    /// Each case as its length in 32 bits and then its numbers in 16, the low byte first; deflated.
    pub cases: Vec<u8>,
    /// In a board hole, the referee as a page's module.
    pub referee: Option<Vec<u8>>,
}

impl PageSuite {
    pub fn new(
        compiler: &Compiler,
        hole: &Hole,
        plan: &TestPlan,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let mut bytes = Vec::new();
        for position in 0..plan.len() {
            let numbers = plan.case(position, SEED).numbers();
            bytes.extend((numbers.len() as u32).to_le_bytes());
            bytes.extend(numbers.into_iter().flat_map(u16::to_le_bytes));
        }
        let mut referee = None;
        if let Some(source) = hole.referee() {
            let path = format!("{}/{REFEREE}", hole.folder);
            let job = ModuleJob { plan, source, is_proved: false, observer, task: &path };
            let built = ModuleBuilder::new(compiler.get()?, observer)?.build(&job)?;
            let module = built.map_err(|finding| {
                anyhow!("{path}: the referee fails when built for a page: {}", finding.message)
            })?;
            referee = Some(module.wasm);
        }
        Ok(Self { cases: deflate::compress_to_vec(&bytes, 6), referee })
    }
}
