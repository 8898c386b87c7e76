//! Making mutants: copies of the referee with one instruction changed.

use caddie::Random;
use walrus::ir::{BinaryOp, Binop, Const, Drop, Instr, Value};

use super::super::ExploreError;
use super::outline::Outline;
use super::probes::number;

/// Larger constants are addresses, and changing one makes a mutant that no entry resembles.
const LARGEST_CONSTANT: i32 = 1 << 16;
/// Mutants wait in memory, so a very large referee gets fewer.
const MOST_BYTES: usize = 64 << 20;

pub struct Mutant {
    pub wasm: Vec<u8>,
    /// The branch that holds the change. Only a game that reaches it can expose the mutant.
    pub branch: usize,
}

/// All of a referee's mutants, or a random sample if there are more than `most`.
pub fn mutants(wasm: &[u8], most: usize, random: &mut Random) -> Result<Vec<Mutant>, ExploreError> {
    let mut module = super::parse(wasm)?;
    let mut changes = Vec::new();
    for (place, branch) in Outline::of(&module).instructions {
        for replacement in replacements(&place.sequence(&module)[place.index].0) {
            changes.push((place, branch, replacement));
        }
    }
    random.shuffle(&mut changes);
    changes.truncate(most.min(MOST_BYTES / wasm.len()));

    let mut mutants = Vec::new();
    for (place, branch, replacement) in changes {
        let original = place.sequence(&module).to_vec();
        let code = replacement.into_iter().map(|instruction| (instruction, Default::default()));
        place.sequence_mut(&mut module).splice(place.index..=place.index, code);
        mutants.push(Mutant { wasm: module.emit_wasm(), branch });
        *place.sequence_mut(&mut module) = original;
    }
    Ok(mutants)
}

/// The pieces of code that could stand for an instruction by mistake.
fn replacements(instruction: &Instr) -> Vec<Vec<Instr>> {
    let discard = || Instr::from(Drop {});
    let long = |value| Instr::from(Const { value: Value::I64(value) });
    match instruction {
        Instr::Const(Const { value: Value::I32(value) })
            if (-LARGEST_CONSTANT..LARGEST_CONSTANT).contains(value) =>
        {
            vec![vec![number(value + 1)], vec![number(value - 1)]]
        }
        Instr::Const(Const { value: Value::I64(value) }) => {
            vec![vec![long(value.wrapping_add(1))], vec![long(value.wrapping_sub(1))]]
        }
        Instr::Binop(Binop { op }) => match mistaken(*op) {
            Some(op) => vec![vec![Binop { op }.into()]],
            None => Vec::new(),
        },
        // The condition is always false, or always true.
        Instr::BrIf(_) | Instr::Select(_) => vec![
            vec![discard(), number(0), instruction.clone()],
            vec![discard(), number(1), instruction.clone()],
        ],
        Instr::Store(_) => vec![vec![discard(), discard()]],
        _ => Vec::new(),
    }
}

/// The operation that is most easily written for another.
fn mistaken(operation: BinaryOp) -> Option<BinaryOp> {
    use BinaryOp::*;
    Some(match operation {
        I32Eq => I32Ne,
        I32Ne => I32Eq,
        I32LtS => I32LeS,
        I32LtU => I32LeU,
        I32LeS => I32LtS,
        I32LeU => I32LtU,
        I32GtS => I32GeS,
        I32GtU => I32GeU,
        I32GeS => I32GtS,
        I32GeU => I32GtU,
        I32Add => I32Sub,
        I32Sub | I32Mul => I32Add,
        I32And | I32Xor => I32Or,
        I32Or => I32And,
        I32Shl => I32ShrU,
        I32ShrU | I32ShrS => I32Shl,
        I32DivU => I32RemU,
        I32RemU => I32DivU,
        I64Eq => I64Ne,
        I64Ne => I64Eq,
        I64Add => I64Sub,
        I64Sub | I64Mul => I64Add,
        I64And | I64Xor => I64Or,
        I64Or => I64And,
        I64Shl => I64ShrU,
        I64ShrU | I64ShrS => I64Shl,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_is_mutated_and_an_address_is_not() {
        assert_eq!(replacements(&number(7)).len(), 2);
        assert!(replacements(&number(2 << 20)).is_empty());
    }
}
