//! Making a failing game of a board hole short, knowing nothing of its rules.

use std::mem::discriminant;

use super::{BoardFailure, BoardJudge, Inputs};
use crate::shrink::without_a_round;
use crate::{BoardEngine, Fault, Random};

/// Shrinking stops once the engine has used this much fuel on it, or played this many clicks.
const FUEL: u64 = 1_000_000_000;
const CLICKS: usize = 60_000;

impl<R: BoardEngine> BoardJudge<R> {
    /// Looks for a shorter game in which `engine` fails in the same way, playing at most `tries`
    /// games. The same failure always shrinks to the same game.
    pub fn shrink(
        &mut self,
        engine: &mut (impl BoardEngine + ?Sized),
        mut failure: BoardFailure,
        tries: usize,
    ) -> BoardFailure {
        let mut random = Random::new(0);
        let fuel_before = engine.fuel_used();
        let mut clicks_played = 0;
        let mut shortest = failure.clone();
        let mut is_tidy = false;
        for _ in 0..tries {
            let is_spent =
                engine.fuel_used().saturating_sub(fuel_before) > FUEL || clicks_played > CLICKS;
            if is_spent || failure.clicks.len() < 2 || matches!(failure.got, Err(Fault::Lost(_))) {
                break;
            }
            // A move that is taken out can leave later ones ignored, and those can then go too.
            let candidate = if is_tidy {
                vary(&failure.clicks, self.rules().inputs(), &mut random)
            } else {
                self.without_ignored(&failure.clicks)
            };
            is_tidy = true;
            if candidate == failure.clicks {
                continue;
            }
            clicks_played += candidate.len();
            if let Ok(Some(found)) = self.play(engine, &candidate)
                && found.mistake().map_err(discriminant) == failure.mistake().map_err(discriminant)
            {
                failure = found;
                is_tidy = false;
                if failure.clicks.len() < shortest.clicks.len() {
                    shortest = failure.clone();
                }
            }
        }
        shortest
    }

    /// The clicks that change something, and the last.
    fn without_ignored(&mut self, clicks: &[usize]) -> Vec<usize> {
        let Ok(positions) = self.positions(clicks) else { return clicks.to_vec() };
        let mut before = self.rules().first_position();
        let mut kept = Vec::new();
        for (number, (&click, position)) in (1..).zip(clicks.iter().zip(positions)) {
            if position != before || number == clicks.len() {
                kept.push(click);
            }
            before = position;
        }
        kept
    }
}

/// A game like `clicks`, of which there are at least two, that is no longer.
fn vary(clicks: &[usize], inputs: &Inputs, random: &mut Random) -> Vec<usize> {
    let mut clicks = clicks.to_vec();
    let length = clicks.len();
    let at = random.below(length - 1);
    match random.below(6) {
        0 | 1 => {
            let longest = (length - 1 - at).min(1 << random.below(10));
            clicks.drain(at..=at + random.below(longest));
        }
        // Most games have two players, who take turns.
        2 | 3 if length > 3 => return without_a_round(2, &clicks, random),
        4 if inputs.dice() > 1 && random.one_in(2) => {
            clicks[at] = inputs.join(inputs.split(clicks[at]).0, random.below(inputs.dice()));
        }
        4 => clicks[at] = random.below(inputs.clicks()),
        _ => clicks.swap(at, random.below(length)),
    }
    clicks
}
