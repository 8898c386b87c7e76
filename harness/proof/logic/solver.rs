//! The SAT solver, which is told only of the gates that a question depends on.

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, Var, lbool};

use super::Bit;
use crate::proof::budget::{self, Unproved, Work};

/// The solver is stopped after this many conflicts, and then twice as many, to count its work.
const FIRST_CONFLICTS: u64 = 500;
const MOST_CONFLICTS: u64 = 8_000;

const FEWEST_QUESTIONS: usize = 20;
const SPARE_VARIABLES: u32 = 1_000;

struct ConflictLimit {
    left: u64,
}

impl Callbacks for ConflictLimit {
    fn on_new_clause(&mut self, _: &[Lit], _: ClauseKind) {
        self.left = self.left.saturating_sub(1);
    }

    fn stop(&self) -> bool {
        self.left == 0
    }
}

/// The two inputs of each gate of a circuit. An unknown bit has none, and nor has gate 0, "false".
pub type Gates = [Option<[Bit; 2]>];

pub struct Solver {
    sat: batsat::Solver<ConflictLimit>,
    /// For each gate that the solver knows.
    variables: Vec<Option<Var>>,
    /// How many of the circuit's assumptions it has been told of.
    assumed: usize,
    questions: usize,
    /// How many variables its first question needed.
    first_size: u32,
    /// Each takes a turn through all the variables.
    solutions: u64,
}

impl Solver {
    pub fn new() -> Self {
        let mut sat = batsat::Solver::new(SolverOpts::default(), ConflictLimit { left: 0 });
        let never = sat.new_var_default();
        sat.add_clause_reuse(&mut vec![Lit::new(never, false)]);
        Self {
            sat,
            variables: vec![Some(never)],
            assumed: 0,
            questions: 0,
            first_size: 0,
            solutions: 0,
        }
    }

    /// Propagation is slower in a large formula, which fits no cache, and with many learnt clauses.
    pub fn work(&self) -> Work {
        let size = u64::from(self.sat.num_vars());
        let slowing = (size / 2_000).min(40) + (self.sat.num_conflicts() / 700).min(40);
        (budget::PROPAGATION + slowing)
            * (self.sat.num_propagations() + (6 + self.solutions) * size)
    }

    /// Whether a new solver would do better. Each solution gives a value to every gate that the solver
    /// knows, even to those that only earlier questions were about.
    pub fn is_cluttered(&self) -> bool {
        self.questions >= FEWEST_QUESTIONS
            && self.sat.num_vars() > 3 * self.first_size / 2 + SPARE_VARIABLES
    }

    /// `assumptions` only ever grows.
    pub fn assume(&mut self, gates: &Gates, assumptions: &[Bit]) {
        for &bit in &assumptions[self.assumed..] {
            let literal = self.encode(gates, bit);
            self.sat.add_clause_reuse(&mut vec![literal]);
        }
        self.assumed = assumptions.len();
    }

    /// Whether `bit` can be true. It gives up once its own work has passed `work_limit`.
    pub fn solve(&mut self, gates: &Gates, bit: Bit, work_limit: Work) -> Result<bool, Unproved> {
        let literal = self.encode(gates, bit);
        if self.questions == 0 {
            self.first_size = self.sat.num_vars();
        }
        self.questions += 1;
        let mut conflicts = FIRST_CONFLICTS;
        while self.work() <= work_limit {
            self.sat.cb_mut().left = conflicts;
            let answer = self.sat.solve_limited(&[literal]);
            if answer == lbool::TRUE {
                self.solutions += 1;
                return Ok(true);
            }
            if answer == lbool::FALSE {
                self.sat.add_clause_reuse(&mut vec![!literal]);
                return Ok(false);
            }
            conflicts = MOST_CONFLICTS.min(2 * conflicts);
        }
        Err(Unproved::out_of_work())
    }

    /// A gate's value in the latest solution, if the solver knows the gate.
    pub fn value(&self, gate: usize) -> Option<bool> {
        Some(self.sat.value_var((*self.variables.get(gate)?)?) == lbool::TRUE)
    }

    fn literal(&self, bit: Bit) -> Option<Lit> {
        Some(Lit::new(self.variables[bit.gate()]?, !bit.is_negated()))
    }

    fn encode(&mut self, gates: &Gates, root: Bit) -> Lit {
        self.variables.resize(gates.len(), None);
        let mut pending = vec![root.gate()];
        let mut clause = Vec::new();
        while let Some(&gate) = pending.last() {
            if self.variables[gate].is_some() {
                pending.pop();
                continue;
            }
            let Some(inputs) = gates[gate] else {
                self.variables[gate] = Some(self.sat.new_var_default());
                continue;
            };
            let [Some(first), Some(second)] = inputs.map(|input| self.literal(input)) else {
                pending.extend(inputs.map(Bit::gate));
                continue;
            };
            let variable = self.sat.new_var_default();
            self.variables[gate] = Some(variable);
            let both = Lit::new(variable, true);
            for literals in [&[!both, first][..], &[!both, second], &[both, !first, !second]] {
                clause.clear();
                clause.extend_from_slice(literals);
                self.sat.add_clause_reuse(&mut clause);
            }
        }
        self.literal(root).expect("it has just been encoded")
    }
}
