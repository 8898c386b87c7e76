//! What wasm's integer instructions compute: directly on known values, else as a circuit.

use super::instruction::Sign::{Signed, Unsigned};
use super::instruction::{Binary, Sign, Unary};
use super::{Value, Values};
use crate::proof::logic::{Bit, Circuit, constant};

/// Enough to count to 64.
const COUNT_BITS: usize = 7;

fn low_bits(number: u64, width: usize) -> u64 {
    number & (u64::MAX >> (64 - width))
}

fn signed(number: u64, width: usize) -> i64 {
    (number << (64 - width)).cast_signed() >> (64 - width)
}

impl Unary {
    #[inline]
    pub fn apply(self, values: &mut Values, operand: Value, width: usize) -> Value {
        match operand {
            Value::Known(number) => Value::Known(self.on_number(number, width)),
            Value::Symbolic(_) => {
                let bits = values.bits(operand, width);
                let result = self.on_bits(&mut values.circuit, bits);
                values.of_bits(&result)
            }
        }
    }

    fn on_number(self, number: u64, width: usize) -> u64 {
        match self {
            Self::IsZero => (number == 0).into(),
            Self::LeadingZeros => u64::from(number.leading_zeros()) - (64 - width as u64),
            Self::TrailingZeros => u64::from(number.trailing_zeros()).min(width as u64),
            Self::CountOnes => number.count_ones().into(),
            Self::Wrap => low_bits(number, 32),
            Self::ExtendSign(kept) => low_bits(signed(number, kept).cast_unsigned(), width),
        }
    }

    fn on_bits(self, circuit: &mut Circuit, mut bits: Vec<Bit>) -> Vec<Bit> {
        match self {
            Self::IsZero => vec![!circuit.any(bits)],
            Self::LeadingZeros => {
                bits.reverse();
                circuit.first_one(&bits, COUNT_BITS)
            }
            Self::TrailingZeros => circuit.first_one(&bits, COUNT_BITS),
            Self::CountOnes => circuit.count_ones(&bits, COUNT_BITS),
            Self::Wrap => bits[..32].to_vec(),
            Self::ExtendSign(kept) => {
                let sign = bits[kept - 1];
                bits[kept..].fill(sign);
                bits
            }
        }
    }
}

impl Binary {
    /// Whether it traps on any operands.
    #[inline]
    pub fn may_trap(self) -> bool {
        matches!(self, Self::Divide(_) | Self::Remainder(_))
    }

    /// When it traps in place of giving a result.
    #[inline]
    pub fn traps(self, values: &mut Values, left: Value, right: Value, width: usize) -> Bit {
        match self {
            Self::Divide(Signed) => {
                let is_least = values.equal(left, Value::Known(1 << (width - 1)));
                let is_minus_one = values.equal(right, Value::Known(low_bits(u64::MAX, width)));
                let overflows = values.circuit.and(is_least, is_minus_one);
                let is_zero = !values.is_nonzero(right);
                values.circuit.or(overflows, is_zero)
            }
            Self::Divide(Unsigned) | Self::Remainder(_) => !values.is_nonzero(right),
            _ => Bit::FALSE,
        }
    }

    /// The result, where it does not trap.
    #[inline(always)]
    pub fn apply(self, values: &mut Values, left: Value, right: Value, width: usize) -> Value {
        match (left, right) {
            (Value::Known(left), Value::Known(right)) => {
                Value::Known(low_bits(self.on_numbers(left, right, width), width))
            }
            _ => self.on_values(values, left, right, width),
        }
    }

    fn on_values(self, values: &mut Values, left: Value, right: Value, width: usize) -> Value {
        let (left, right) = (values.bits(left, width), values.bits(right, width));
        let result = self.on_bits(&mut values.circuit, &left, &right);
        values.of_bits(&result)
    }

    #[inline(always)]
    fn on_numbers(self, left: u64, right: u64, width: usize) -> u64 {
        let distance = right as usize & (width - 1);
        let order = |sign| match sign {
            Signed => signed(left, width).cmp(&signed(right, width)),
            Unsigned => left.cmp(&right),
        };
        let divide_signed = |divide: fn(i64, i64) -> Option<i64>| {
            divide(signed(left, width), signed(right, width)).unwrap_or(0).cast_unsigned()
        };
        match self {
            Self::Add => left.wrapping_add(right),
            Self::Subtract => left.wrapping_sub(right),
            Self::Multiply => left.wrapping_mul(right),
            Self::Divide(Signed) => divide_signed(i64::checked_div),
            Self::Divide(Unsigned) => left.checked_div(right).unwrap_or(0),
            Self::Remainder(Signed) => divide_signed(i64::checked_rem),
            Self::Remainder(Unsigned) => left.checked_rem(right).unwrap_or(0),
            Self::And => left & right,
            Self::Or => left | right,
            Self::Xor => left ^ right,
            Self::ShiftLeft => left << distance,
            Self::ShiftRight(Signed) => (signed(left, width) >> distance).cast_unsigned(),
            Self::ShiftRight(Unsigned) => left >> distance,
            Self::RotateLeft => left << distance | left >> ((width - distance) % width),
            Self::RotateRight => left >> distance | left << ((width - distance) % width),
            Self::Equal => (left == right).into(),
            Self::NotEqual => (left != right).into(),
            Self::Less(sign) => order(sign).is_lt().into(),
            Self::Greater(sign) => order(sign).is_gt().into(),
            Self::AtMost(sign) => order(sign).is_le().into(),
            Self::AtLeast(sign) => order(sign).is_ge().into(),
        }
    }

    fn on_bits(self, circuit: &mut Circuit, left: &[Bit], right: &[Bit]) -> Vec<Bit> {
        let top = left[left.len() - 1];
        match self {
            Self::Add => circuit.add(left, right),
            Self::Subtract => circuit.subtract(left, right),
            Self::Multiply => circuit.multiply(left, right),
            Self::Divide(sign) => divide(circuit, sign, left, right).0,
            Self::Remainder(sign) => divide(circuit, sign, left, right).1,
            Self::And => circuit.bitwise(left, right, Circuit::and),
            Self::Or => circuit.bitwise(left, right, Circuit::or),
            Self::Xor => circuit.bitwise(left, right, Circuit::xor),
            Self::ShiftLeft => shift(circuit, left, right, |bits, distance| {
                [&constant(0, distance), &bits[..bits.len() - distance]].concat()
            }),
            Self::ShiftRight(sign) => shift(circuit, left, right, |bits, distance| {
                let filler = if sign == Signed { top } else { Bit::FALSE };
                [&bits[distance..], &vec![filler; distance]].concat()
            }),
            Self::RotateLeft => shift(circuit, left, right, |bits, distance| {
                let (low, high) = bits.split_at(bits.len() - distance);
                [high, low].concat()
            }),
            Self::RotateRight => shift(circuit, left, right, |bits, distance| {
                [&bits[distance..], &bits[..distance]].concat()
            }),
            Self::Equal => vec![circuit.equal(left, right)],
            Self::NotEqual => vec![!circuit.equal(left, right)],
            Self::Less(sign) => vec![less(circuit, sign, left, right)],
            Self::Greater(sign) => vec![less(circuit, sign, right, left)],
            Self::AtMost(sign) => vec![!less(circuit, sign, right, left)],
            Self::AtLeast(sign) => vec![!less(circuit, sign, left, right)],
        }
    }
}

fn less(circuit: &mut Circuit, sign: Sign, left: &[Bit], right: &[Bit]) -> Bit {
    match sign {
        Signed => circuit.less_signed(left, right),
        Unsigned => circuit.less(left, right),
    }
}

fn divide(circuit: &mut Circuit, sign: Sign, left: &[Bit], right: &[Bit]) -> (Vec<Bit>, Vec<Bit>) {
    if sign == Unsigned {
        return circuit.divide(left, right);
    }
    let (left_sign, right_sign) = (left[left.len() - 1], right[right.len() - 1]);
    let (left, right) = (circuit.negate_if(left_sign, left), circuit.negate_if(right_sign, right));
    let (quotient, remainder) = circuit.divide(&left, &right);
    let signs_differ = circuit.xor(left_sign, right_sign);
    (circuit.negate_if(signs_differ, &quotient), circuit.negate_if(left_sign, &remainder))
}

/// Shifts by each power of two in `distance`, which counts modulo the width.
fn shift(
    circuit: &mut Circuit,
    bits: &[Bit],
    distance: &[Bit],
    shifted: impl Fn(&[Bit], usize) -> Vec<Bit>,
) -> Vec<Bit> {
    let mut result = bits.to_vec();
    for (place, &is_set) in distance[..bits.len().ilog2() as usize].iter().enumerate() {
        result = match is_set.known() {
            Some(false) => result,
            Some(true) => shifted(&result, 1 << place),
            None => circuit.choose_number(is_set, &shifted(&result, 1 << place), &result),
        };
    }
    result
}
