//! A hole's suite and referee, in a form that a page can carry.

use anyhow::{Result, anyhow};
use miniz_oxide::deflate;

use super::module::{ModuleBuilder, ModuleJob};
use crate::course::kinds::Kind;
use crate::course::{Hole, REFEREE};
use crate::engines::Toolchains;
use crate::judge::TestPlan;
use crate::support::observer::Observer;

/// A page knows no entry's hash beforehand, so this seeds the games that a hash would.
const SEED: u64 = 0;

pub struct PageSuite {
    /// Each case as its start's number and its length in 32 bits, and then its numbers in 16, the
    /// low byte first; deflated.
    pub cases: Vec<u8>,
    /// In a board hole, the referee and any deal, each as a page's module.
    pub referee: Option<Vec<u8>>,
    pub deal: Option<Vec<u8>>,
}

impl PageSuite {
    pub fn new(
        toolchains: &Toolchains,
        hole: &Hole,
        plan: &TestPlan,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let mut bytes = Vec::new();
        for position in 0..plan.len() {
            let case = plan.case(position, SEED);
            let numbers = case.numbers();
            bytes
                .extend([case.start(), numbers.len()].map(|it| (it as u32).to_le_bytes()).concat());
            bytes.extend(numbers.into_iter().flat_map(u16::to_le_bytes));
        }
        let (mut referee, mut deal) = (None, None);
        if let Kind::Board(board) = &hole.spec.kind {
            let (builder, source) =
                (ModuleBuilder::new(toolchains.rust()?, observer)?, &board.referee);
            if let Some(source) = board.deal_entry() {
                deal = Some(builder.deal(hole, &source)?.wasm);
            }
            let path = format!("{}/{REFEREE}", hole.folder);
            let job = ModuleJob { plan, source, is_proved: false, observer, task: &path };
            let module = builder.build(&job)?.map_err(|finding| {
                anyhow!("{path}: the referee fails when built for a page: {}", finding.message)
            })?;
            referee = Some(module.wasm);
        }
        Ok(Self { cases: deflate::compress_to_vec(&bytes, 6), referee, deal })
    }
}
