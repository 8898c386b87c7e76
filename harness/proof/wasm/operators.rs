//! The prover's instructions for each wasm operator that does not jump.

use wasmparser::Operator::*;
use wasmparser::{MemArg, Operator};

use super::instruction::Sign::{Signed, Unsigned};
use super::instruction::{Access, Binary, Instruction, Unary};

/// A 32-bit value is held with its upper half zero, so some operators need no instruction.
pub fn translate(operator: &Operator) -> Vec<Instruction> {
    let access = |place: MemArg, bytes| Access { offset: place.offset, bytes };
    let load_signed = |place, bytes, width| {
        let extend = Instruction::Unary(Unary::ExtendSign(8 * bytes), width);
        vec![Instruction::Load(access(place, bytes)), extend]
    };
    let instruction = match *operator {
        Nop | I64ExtendI32U => return Vec::new(),
        Unreachable => Instruction::Trap,
        Drop => Instruction::Drop,
        Select | TypedSelect { .. } => Instruction::Select,
        I32Const { value } => Instruction::Constant(value.cast_unsigned().into()),
        I64Const { value } => Instruction::Constant(value.cast_unsigned()),
        LocalGet { local_index } => Instruction::LocalGet(local_index as usize),
        LocalSet { local_index } => Instruction::LocalSet(local_index as usize),
        LocalTee { local_index } => Instruction::LocalTee(local_index as usize),
        GlobalGet { global_index } => Instruction::GlobalGet(global_index as usize),
        GlobalSet { global_index } => Instruction::GlobalSet(global_index as usize),
        Call { function_index } => Instruction::Call(function_index as usize),
        CallIndirect { type_index, table_index: 0 } => {
            Instruction::CallIndirect(type_index as usize)
        }
        I32Load8U { memarg } | I64Load8U { memarg } => Instruction::Load(access(memarg, 1)),
        I32Load16U { memarg } | I64Load16U { memarg } => Instruction::Load(access(memarg, 2)),
        I32Load { memarg } | I64Load32U { memarg } => Instruction::Load(access(memarg, 4)),
        I64Load { memarg } => Instruction::Load(access(memarg, 8)),
        I32Load8S { memarg } => return load_signed(memarg, 1, 32),
        I32Load16S { memarg } => return load_signed(memarg, 2, 32),
        I64Load8S { memarg } => return load_signed(memarg, 1, 64),
        I64Load16S { memarg } => return load_signed(memarg, 2, 64),
        I64Load32S { memarg } => return load_signed(memarg, 4, 64),
        I32Store8 { memarg } | I64Store8 { memarg } => Instruction::Store(access(memarg, 1)),
        I32Store16 { memarg } | I64Store16 { memarg } => Instruction::Store(access(memarg, 2)),
        I32Store { memarg } | I64Store32 { memarg } => Instruction::Store(access(memarg, 4)),
        I64Store { memarg } => Instruction::Store(access(memarg, 8)),
        MemorySize { .. } => Instruction::MemorySize,
        MemoryGrow { .. } => Instruction::MemoryGrow,
        MemoryCopy { .. } => Instruction::MemoryCopy,
        MemoryFill { .. } => Instruction::MemoryFill,
        _ => unary(operator).or_else(|| binary(operator)).unwrap_or_else(|| unmodelled(operator)),
    };
    vec![instruction]
}

fn unmodelled(operator: &Operator) -> Instruction {
    let name: String =
        format!("{operator:?}").chars().take_while(char::is_ascii_alphanumeric).collect();
    Instruction::Unmodelled(name.into())
}

fn unary(operator: &Operator) -> Option<Instruction> {
    let (operation, width) = match operator {
        I32Eqz => (Unary::IsZero, 32),
        I32Clz => (Unary::LeadingZeros, 32),
        I32Ctz => (Unary::TrailingZeros, 32),
        I32Popcnt => (Unary::CountOnes, 32),
        I32Extend8S => (Unary::ExtendSign(8), 32),
        I32Extend16S => (Unary::ExtendSign(16), 32),
        I64Eqz => (Unary::IsZero, 64),
        I64Clz => (Unary::LeadingZeros, 64),
        I64Ctz => (Unary::TrailingZeros, 64),
        I64Popcnt => (Unary::CountOnes, 64),
        I64Extend8S => (Unary::ExtendSign(8), 64),
        I64Extend16S => (Unary::ExtendSign(16), 64),
        I64Extend32S | I64ExtendI32S => (Unary::ExtendSign(32), 64),
        I32WrapI64 => (Unary::Wrap, 64),
        _ => return None,
    };
    Some(Instruction::Unary(operation, width))
}

fn binary(operator: &Operator) -> Option<Instruction> {
    let (operation, width) = match operator {
        I32Add => (Binary::Add, 32),
        I32Sub => (Binary::Subtract, 32),
        I32Mul => (Binary::Multiply, 32),
        I32DivS => (Binary::Divide(Signed), 32),
        I32DivU => (Binary::Divide(Unsigned), 32),
        I32RemS => (Binary::Remainder(Signed), 32),
        I32RemU => (Binary::Remainder(Unsigned), 32),
        I32And => (Binary::And, 32),
        I32Or => (Binary::Or, 32),
        I32Xor => (Binary::Xor, 32),
        I32Shl => (Binary::ShiftLeft, 32),
        I32ShrS => (Binary::ShiftRight(Signed), 32),
        I32ShrU => (Binary::ShiftRight(Unsigned), 32),
        I32Rotl => (Binary::RotateLeft, 32),
        I32Rotr => (Binary::RotateRight, 32),
        I32Eq => (Binary::Equal, 32),
        I32Ne => (Binary::NotEqual, 32),
        I32LtS => (Binary::Less(Signed), 32),
        I32LtU => (Binary::Less(Unsigned), 32),
        I32GtS => (Binary::Greater(Signed), 32),
        I32GtU => (Binary::Greater(Unsigned), 32),
        I32LeS => (Binary::AtMost(Signed), 32),
        I32LeU => (Binary::AtMost(Unsigned), 32),
        I32GeS => (Binary::AtLeast(Signed), 32),
        I32GeU => (Binary::AtLeast(Unsigned), 32),
        I64Add => (Binary::Add, 64),
        I64Sub => (Binary::Subtract, 64),
        I64Mul => (Binary::Multiply, 64),
        I64DivS => (Binary::Divide(Signed), 64),
        I64DivU => (Binary::Divide(Unsigned), 64),
        I64RemS => (Binary::Remainder(Signed), 64),
        I64RemU => (Binary::Remainder(Unsigned), 64),
        I64And => (Binary::And, 64),
        I64Or => (Binary::Or, 64),
        I64Xor => (Binary::Xor, 64),
        I64Shl => (Binary::ShiftLeft, 64),
        I64ShrS => (Binary::ShiftRight(Signed), 64),
        I64ShrU => (Binary::ShiftRight(Unsigned), 64),
        I64Rotl => (Binary::RotateLeft, 64),
        I64Rotr => (Binary::RotateRight, 64),
        I64Eq => (Binary::Equal, 64),
        I64Ne => (Binary::NotEqual, 64),
        I64LtS => (Binary::Less(Signed), 64),
        I64LtU => (Binary::Less(Unsigned), 64),
        I64GtS => (Binary::Greater(Signed), 64),
        I64GtU => (Binary::Greater(Unsigned), 64),
        I64LeS => (Binary::AtMost(Signed), 64),
        I64LeU => (Binary::AtMost(Unsigned), 64),
        I64GeS => (Binary::AtLeast(Signed), 64),
        I64GeU => (Binary::AtLeast(Unsigned), 64),
        _ => return None,
    };
    Some(Instruction::Binary(operation, width))
}
