//! Making a failing game short, so that a person can see what is wrong.

use std::mem::discriminant;

use crate::{Engine, Failure, Fault, Judge, Random, Referee, Rules};

/// Shrinking stops once the engine has used this much fuel on it: a second or two.
const FUEL: u64 = 3_000_000_000;

impl Judge {
    /// Looks for a shorter game in which `engine` fails in the same way, playing at most `tries`
    /// games. The same failure always shrinks to the same game.
    ///
    /// # Panics
    ///
    /// It may, if `failure` has been emptied of its clicks, or if the engine's count of fuel falls.
    pub fn shrink(
        &mut self,
        engine: &mut (impl Engine + ?Sized),
        mut failure: Failure,
        tries: usize,
    ) -> Failure {
        let rules = self.rules();
        let mut random = Random::new(0);
        let fuel_before = engine.fuel_used();
        let mut shortest = failure.clone();
        for _ in 0..tries {
            let is_spent = engine.fuel_used() - fuel_before > FUEL;
            if is_spent || failure.clicks.len() == 1 || matches!(failure.got, Err(Fault::Lost(_))) {
                break;
            }
            let candidate = vary(rules, &failure.clicks, &mut random);
            let ignored = candidate.len() - Referee::after(rules, &candidate).pieces();
            if ignored <= Rules::MAX_IGNORED_CLICKS
                && let Err(found) = self.play(engine, &candidate)
                && same_kind(&found, &failure)
            {
                failure = found;
                if failure.clicks.len() < shortest.clicks.len() {
                    shortest = failure.clone();
                }
            }
        }
        shortest
    }
}

fn same_kind(one: &Failure, other: &Failure) -> bool {
    one.mistake().map_err(discriminant) == other.mistake().map_err(discriminant)
}

/// A game like `clicks` that is no longer. A change that keeps the length is worth making, because
/// it can free a piece that holds up another.
fn vary(rules: Rules, clicks: &[usize], random: &mut Random) -> Vec<usize> {
    let mut clicks = clicks.to_vec();
    let length = clicks.len();
    let at = random.below(length);
    match random.below(6) {
        0 => {
            let longest = (length - at).min(1 << random.below(10));
            clicks.drain(at..=at + random.below(longest));
        }
        1 | 2 => return without_a_round(rules.players(), &clicks, random),
        3 => clicks[at] = random.below(rules.clicks()),
        4 => clicks.swap(at, random.below(length)),
        _ => {
            // One click fewer gives the rest of the game to other players.
            clicks.remove(at);
            clicks.swap(random.below(length - 1), random.below(length - 1));
        }
    }
    clicks
}

/// Takes one click from each player, wherever in the game, and lets the rest keep their players.
pub(crate) fn without_a_round(players: usize, clicks: &[usize], random: &mut Random) -> Vec<usize> {
    let dropped: Vec<_> = (0..players)
        .map(|player| random.below(clicks.len().saturating_sub(player).div_ceil(players)))
        .collect();
    (0..clicks.len().saturating_sub(players))
        .map(|index| {
            let is_past_the_gap = index / players >= dropped[index % players];
            clicks[if is_past_the_gap { index + players } else { index }]
        })
        .collect()
}
