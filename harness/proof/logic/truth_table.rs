//! Functions of at most six inputs, in a form in which equal functions look the same.
//!
//! An entry and the referee often compute one small thing in two ways, such as "these four cells are
//! the mover's". With its truth table known, both get the same gate, and the solver is not needed.

const MOST_INPUTS: usize = 6;

/// For each input, the rows of a table in which it is true.
const ROWS_WITH: [u64; MOST_INPUTS] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

/// Stands in the places of inputs that a function does not have.
const NO_INPUT: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TruthTable {
    /// The inputs that matter, in rising order.
    inputs: [u32; MOST_INPUTS],
    rows: u64,
}

impl TruthTable {
    pub const FALSE: Self = Self { inputs: [NO_INPUT; MOST_INPUTS], rows: 0 };

    pub fn of_input(input: u32) -> Self {
        let mut inputs = [NO_INPUT; MOST_INPUTS];
        inputs[0] = input;
        Self { inputs, rows: ROWS_WITH[0] }
    }

    pub fn negated_if(self, is_negated: bool) -> Self {
        Self { rows: if is_negated { !self.rows } else { self.rows }, ..self }
    }

    /// Its value when every input is false.
    pub fn first_row(self) -> bool {
        self.rows & 1 == 1
    }

    /// The table of both together, unless they have too many inputs.
    pub fn and(self, other: Self) -> Option<Self> {
        let inputs = union(self.inputs, other.inputs)?;
        let rows = self.rows_over(inputs) & other.rows_over(inputs);
        Some(Self { inputs, rows }.without_idle_inputs())
    }

    /// Its rows, as a function of more inputs.
    fn rows_over(self, inputs: [u32; MOST_INPUTS]) -> u64 {
        let mut rows = self.rows;
        let mut own = self.inputs.iter().take_while(|&&input| input != NO_INPUT).count();
        for place in (0..MOST_INPUTS).rev() {
            if own > 0 && inputs[place] == self.inputs[own - 1] {
                own -= 1;
                rows = swap(rows, own, place);
            }
        }
        rows
    }

    fn without_idle_inputs(self) -> Self {
        let mut kept = Self { rows: self.rows, ..Self::FALSE };
        let mut count = 0;
        for (place, with) in ROWS_WITH.into_iter().enumerate() {
            if (kept.rows & with) >> (1 << place) != kept.rows & !with {
                kept.rows = swap(kept.rows, count, place);
                kept.inputs[count] = self.inputs[place];
                count += 1;
            }
        }
        kept
    }
}

fn union(first: [u32; MOST_INPUTS], second: [u32; MOST_INPUTS]) -> Option<[u32; MOST_INPUTS]> {
    let next = |inputs: &[u32], index: usize| inputs.get(index).copied().unwrap_or(NO_INPUT);
    let (mut in_first, mut in_second) = (0, 0);
    let mut inputs = [NO_INPUT; MOST_INPUTS];
    for input in &mut inputs {
        *input = next(&first, in_first).min(next(&second, in_second));
        in_first += usize::from(next(&first, in_first) == *input);
        in_second += usize::from(next(&second, in_second) == *input);
    }
    (next(&first, in_first).min(next(&second, in_second)) == NO_INPUT).then_some(inputs)
}

/// The rows with the inputs at two places exchanged.
fn swap(rows: u64, lower: usize, higher: usize) -> u64 {
    let distance = (1 << higher) - (1 << lower);
    let moving = (rows ^ (rows >> distance)) & ROWS_WITH[lower] & !ROWS_WITH[higher];
    rows ^ moving ^ (moving << distance)
}
