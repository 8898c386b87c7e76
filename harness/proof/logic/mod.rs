//! Formulas over unknown bits, and the solver that answers questions about them.

mod arithmetic;
mod circuit;
mod solver;
mod truth_table;

pub use self::arithmetic::constant;
pub use self::circuit::{Bit, Circuit, Example};
