//! The features and measures of what a click did inside the referee.

use super::super::game::ProbedGame;
use super::super::wasm::Probe;
use super::feature::{FeatureKind, Measure, Quantity, class_of};
use super::notes::Notes;

/// Below these, each value of a probe is a feature of its own. How often a branch ran in all says
/// less than how long one loop went on.
const EXACT_BRANCH_COUNTS: usize = 8;
const EXACT_VALUES: usize = 32;
/// A larger value in a comparison is a negative number or an address.
const LARGEST_OPERAND: usize = 1024;
/// What reading a probe costs, in fuel, and what it costs to look at one that is set.
const READ_WORK: u64 = 2;
const CHECK_WORK: u64 = 10;

/// The sorts of click whose features are kept apart.
#[derive(Clone, Copy)]
pub enum Occasion {
    NoMove,
    Move,
    Ending,
}

/// What one task has seen of a probe.
#[derive(Clone, Default)]
struct Seen {
    /// For each occasion, a bit for each class of value.
    classes: [u64; 3],
    highest: usize,
}

pub struct ProbeReader<'a> {
    probes: &'a [Probe],
    measures: Vec<Measure>,
    seen: Vec<Seen>,
}

impl<'a> ProbeReader<'a> {
    pub fn new(probes: &'a [Probe]) -> Self {
        let measures = (0..probes.len()).map(|index| Measure::new(Quantity::Probe, &[index]));
        Self { probes, measures: measures.collect(), seen: vec![Seen::default(); probes.len()] }
    }

    pub fn read(&mut self, game: &ProbedGame, occasion: Occasion, notes: &mut Notes) {
        let goal = notes.goal.as_ref().map_or(0, |goal| goal.measure.key);
        notes.work += READ_WORK * self.probes.len() as u64;
        for (index, &word) in game.machine().probes().iter().enumerate() {
            let value = u32::from_le_bytes(word) as usize;
            if value == 0 {
                continue;
            }
            notes.work += CHECK_WORK;
            let class = match self.probes[index] {
                Probe::Branch => class_of(value, EXACT_BRANCH_COUNTS),
                Probe::Comparison if value > LARGEST_OPERAND => continue,
                _ => class_of(value, EXACT_VALUES),
            };
            let class = class.min(u64::BITS as usize - 1);

            let seen = &mut self.seen[index];
            let classes = &mut seen.classes[occasion as usize];
            if *classes & 1 << class == 0 {
                *classes |= 1 << class;
                notes.feature(game, FeatureKind::Branch, "reached", &[index, occasion as usize]);
                notes.feature(
                    game,
                    FeatureKind::Count,
                    "value",
                    &[index, occasion as usize, class],
                );
            }
            if value > seen.highest || self.measures[index].key == goal {
                seen.highest = seen.highest.max(value);
                notes.record(game, self.measures[index], value);
            }
        }
    }
}
