//! Functions of at most eight inputs, in a form in which equal functions look the same.
//!
//! An entry and the referee often compute one small thing in two ways, such as "these four cells are
//! the mover's". With its truth table known, both get the same gate, and the solver is not needed.

use rustc_hash::FxHashMap;

/// Enough for a line of four cells, each of which is free or one of two players'.
const MOST_INPUTS: usize = 8;

/// For each of the first inputs, the rows of a word in which it is true. The others choose the word.
const ROWS_WITH: [u64; 6] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

/// Stands in the places of inputs that a function does not have.
const NO_INPUT: u32 = u32::MAX;

/// In rising order.
type Inputs = [u32; MOST_INPUTS];
type Rows = [u64; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TruthTable {
    /// Only those that matter.
    inputs: Inputs,
    rows: Rows,
}

impl TruthTable {
    pub const FALSE: Self = Self { inputs: [NO_INPUT; MOST_INPUTS], rows: [0; 4] };

    pub fn of_input(input: u32) -> Self {
        let mut inputs = [NO_INPUT; MOST_INPUTS];
        inputs[0] = input;
        Self { inputs, rows: [ROWS_WITH[0]; 4] }
    }

    #[inline]
    pub fn negated_if(self, is_negated: bool) -> Self {
        let [a, b, c, d] = self.rows;
        if is_negated { Self { rows: [!a, !b, !c, !d], ..self } } else { self }
    }

    /// Its value when every input is false.
    pub fn first_row(&self) -> bool {
        self.rows[0] & 1 == 1
    }

    /// The table of both together, unless they have too many inputs.
    pub fn and(&self, other: &Self) -> Option<Self> {
        let inputs = union(&self.inputs, &other.inputs)?;
        let rows = both(self.rows_over(&inputs), other.rows_over(&inputs));
        Some(Self { inputs, rows }.without_idle_inputs())
    }

    fn used_inputs(&self) -> &[u32] {
        &self.inputs[..self.inputs.partition_point(|&input| input != NO_INPUT)]
    }

    /// Its rows, as a function of more inputs.
    fn rows_over(&self, inputs: &Inputs) -> Rows {
        let (mut rows, mut place) = (self.rows, MOST_INPUTS - 1);
        for (own, &input) in self.used_inputs().iter().enumerate().rev() {
            while inputs[place] != input {
                place -= 1;
            }
            swap(&mut rows, own, place);
        }
        rows
    }

    fn without_idle_inputs(self) -> Self {
        let mut kept = Self { rows: self.rows, ..Self::FALSE };
        let mut count = 0;
        for (place, &input) in self.used_inputs().iter().enumerate() {
            if depends_on(kept.rows, place) {
                swap(&mut kept.rows, count, place);
                kept.inputs[count] = input;
                count += 1;
            }
        }
        kept
    }
}

/// Functions that are taken to be true, such as "these four cells are not the mover's".
#[derive(Default)]
pub struct Facts {
    by_last_input: FxHashMap<u32, Vec<TruthTable>>,
    /// For some inputs, the rows that the facts about no other input allow.
    allowed: FxHashMap<Inputs, Rows>,
}

impl Facts {
    pub fn add(&mut self, fact: TruthTable) {
        if let Some(&last) = fact.used_inputs().last() {
            self.by_last_input.entry(last).or_default().push(fact);
            self.allowed.clear();
        }
    }

    /// The value of a function, if the facts about its own inputs leave only one.
    pub fn value_of(&mut self, table: &TruthTable) -> Option<bool> {
        let allowed = *self.allowed.entry(table.inputs).or_insert_with(|| {
            let inputs = table.used_inputs();
            let near = inputs.iter().filter_map(|input| self.by_last_input.get(input)).flatten();
            near.filter(|fact| inputs.contains(&fact.inputs[0]))
                .filter(|fact| fact.used_inputs().iter().all(|input| inputs.contains(input)))
                .fold([u64::MAX; 4], |rows, fact| both(rows, fact.rows_over(&table.inputs)))
        });
        match both(table.rows, allowed) {
            [0, 0, 0, 0] => Some(false),
            rows => (rows == allowed).then_some(true),
        }
    }
}

#[inline]
fn both([a, b, c, d]: Rows, other: Rows) -> Rows {
    [a & other[0], b & other[1], c & other[2], d & other[3]]
}

fn union(first: &Inputs, second: &Inputs) -> Option<Inputs> {
    let next = |inputs: &Inputs, index: usize| inputs.get(index).copied().unwrap_or(NO_INPUT);
    let (mut in_first, mut in_second) = (0, 0);
    let mut inputs = [NO_INPUT; MOST_INPUTS];
    for input in &mut inputs {
        *input = next(first, in_first).min(next(second, in_second));
        in_first += usize::from(next(first, in_first) == *input);
        in_second += usize::from(next(second, in_second) == *input);
    }
    (next(first, in_first).min(next(second, in_second)) == NO_INPUT).then_some(inputs)
}

#[inline]
fn depends_on(rows @ [a, b, c, d]: Rows, place: usize) -> bool {
    match place {
        6 => (a, c) != (b, d),
        7 => (a, b) != (c, d),
        _ => rows.iter().any(|word| (word ^ (word >> (1 << place))) & !ROWS_WITH[place] != 0),
    }
}

/// Exchanges the inputs at two places.
#[inline]
fn swap(rows: &mut Rows, lower: usize, higher: usize) {
    match (lower, higher) {
        _ if lower == higher => {}
        (6, 7) => rows.swap(1, 2),
        (_, 6 | 7) => {
            let pairs = if higher == 6 { [(0, 1), (2, 3)] } else { [(0, 2), (1, 3)] };
            for (without, with) in pairs {
                let moving = (rows[without] ^ (rows[with] << (1 << lower))) & ROWS_WITH[lower];
                rows[without] ^= moving;
                rows[with] ^= moving >> (1 << lower);
            }
        }
        _ => {
            let distance = (1 << higher) - (1 << lower);
            for word in rows {
                let moving = (*word ^ (*word >> distance)) & ROWS_WITH[lower] & !ROWS_WITH[higher];
                *word ^= moving ^ (moving << distance);
            }
        }
    }
}
