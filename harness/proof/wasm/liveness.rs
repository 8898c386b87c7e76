//! Which locals still matter at each label. Paths that meet there need not agree on the others.

use rustc_hash::FxHashMap;

use super::instruction::{Instruction, Label};

/// A set of a function's locals.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Locals(Vec<u64>);

impl Locals {
    pub fn contains(&self, local: usize) -> bool {
        (self.0[local / 64] >> (local % 64)) & 1 == 1
    }

    fn set(&mut self, local: usize, is_member: bool) {
        self.0[local / 64] &= !(1 << (local % 64));
        self.0[local / 64] |= u64::from(is_member) << (local % 64);
    }

    fn add(&mut self, others: &Self) {
        self.0.iter_mut().zip(&others.0).for_each(|(word, other)| *word |= other);
    }
}

/// For the place of each label, the locals that may be read from there on before they are set.
pub fn live_locals(
    instructions: &[Instruction],
    labels: &[usize],
    locals: usize,
) -> FxHashMap<usize, Locals> {
    let none = Locals(vec![0; locals.div_ceil(64)]);
    let mut at_labels: FxHashMap<usize, Locals> =
        labels.iter().map(|&place| (place, none.clone())).collect();
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        let mut live = none.clone();
        for (place, instruction) in instructions.iter().enumerate().rev() {
            let (jumps, may_go_on) = successors(instruction);
            if !may_go_on {
                live.clone_from(&none);
            }
            jumps.into_iter().for_each(|label| live.add(&at_labels[&labels[label]]));
            match *instruction {
                Instruction::LocalGet(local) => live.set(local, true),
                Instruction::LocalSet(local) | Instruction::LocalTee(local) => {
                    live.set(local, false)
                }
                _ => {}
            }
            if let Some(known) = at_labels.get_mut(&place).filter(|known| **known != live) {
                known.clone_from(&live);
                has_changed = true;
            }
        }
    }
    at_labels
}

/// Where an instruction may jump, and whether the next one may follow it.
fn successors(instruction: &Instruction) -> (Vec<Label>, bool) {
    match *instruction {
        Instruction::Skip(label) | Instruction::Repeat(label) => (vec![label], false),
        Instruction::SkipUnless(label) => (vec![label], true),
        Instruction::Branch(target) => (vec![target.label], false),
        Instruction::BranchIf(target) => (vec![target.label], true),
        Instruction::BranchTable(ref targets) => {
            (targets.iter().map(|target| target.label).collect(), false)
        }
        Instruction::Return | Instruction::Trap => (Vec::new(), false),
        _ => (Vec::new(), true),
    }
}
