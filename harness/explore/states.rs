//! Where a referee has few states, games that play every click from every one of them.
//!
//! A state is all of the referee's memory, so what it hides from the board counts too.

use super::game::{Effect, ProbedGame};
use super::hash::{self, ByHash};
use super::{Click, ExploreError, MOST_CLICKS};

/// The most that the tour may take of the suite.
const MOST_TOUR_CLICKS: usize = 250_000;
/// Listing the states is given up after this much work: about two seconds.
const MOST_WORK: u64 = 4_000_000_000;
/// No game starts with a longer way to its first new click, which leaves room for the new ones.
const LONGEST_WAY: usize = MOST_CLICKS - 1;

pub struct Tour {
    pub states: usize,
    pub games: Vec<Vec<Click>>,
}

struct State {
    /// The state before it on a shortest way from the start, and the click from there.
    reached_from: Option<(usize, Click)>,
    /// The clicks that the tour has yet to play here, with the states that they lead to.
    unplayed: Vec<(Click, usize)>,
}

/// The tour of the game's referee, unless it would be too long.
pub fn tour(game: &mut ProbedGame, cells: usize) -> Result<Option<Tour>, ExploreError> {
    Ok(list_states(game, cells)?.and_then(plan_tour))
}

/// Every state, the nearest to the start first.
fn list_states(game: &mut ProbedGame, cells: usize) -> Result<Option<Vec<State>>, ExploreError> {
    let mut states = vec![State { reached_from: None, unplayed: Vec::new() }];
    let mut indices = ByHash::default();
    indices.insert(state_hash(game, 0), 0);
    let mut current = 0;
    while current < states.len() {
        let way = way_to(&states, current);
        if way.len() > LONGEST_WAY || states.len() * cells > MOST_TOUR_CLICKS {
            return Ok(None);
        }
        game.go_to(&way)?;
        for click in 0..cells as Click {
            if game.work > MOST_WORK {
                return Ok(None);
            }
            let mut next = current;
            if game.try_click(click)? != Effect::Ignored {
                let hash = state_hash(game, game.trial.after.status);
                next = *indices.entry(hash).or_insert(states.len());
            }
            if next == states.len() {
                states.push(State { reached_from: Some((current, click)), unplayed: Vec::new() });
            }
            states[current].unplayed.push((click, next));
        }
        current += 1;
    }
    Ok(Some(states))
}

fn state_hash(game: &mut ProbedGame, status: usize) -> u64 {
    game.work += game.machine().state().len() as u64;
    hash::of_bytes(status as u64, game.machine().state())
}

fn way_to(states: &[State], mut state: usize) -> Vec<Click> {
    let mut clicks = Vec::new();
    while let Some((previous, click)) = states[state].reached_from {
        clicks.push(click);
        state = previous;
    }
    clicks.reverse();
    clicks
}

/// Each game goes to the first state with an unplayed click, and plays such clicks while it can.
fn plan_tour(mut states: Vec<State>) -> Option<Tour> {
    for (index, state) in states.iter_mut().enumerate() {
        // Clicks are taken from the end, so those that lead nowhere come before leaving.
        state.unplayed.sort_by_key(|&(_, next)| next == index);
    }
    let (mut games, mut total) = (Vec::new(), 0);
    for first in 0..states.len() {
        while !states[first].unplayed.is_empty() {
            let (mut clicks, mut state) = (way_to(&states, first), first);
            while clicks.len() < MOST_CLICKS
                && let Some((click, next)) = states[state].unplayed.pop()
            {
                clicks.push(click);
                state = next;
            }
            total += clicks.len();
            if total > MOST_TOUR_CLICKS {
                return None;
            }
            games.push(clicks);
        }
    }
    Some(Tour { states: states.len(), games })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_tour_plays_every_click_from_every_state() {
        // Click 0 is ignored, and clicks 1 and 2 add themselves to a count that stops at 3.
        let next = |state: usize, click: Click| (state + usize::from(click)).min(3);
        let reached_from = [None, Some((0, 1)), Some((0, 2)), Some((1, 2))];
        let state = |index: usize| State {
            reached_from: reached_from[index],
            unplayed: (0..3).map(|click| (click, next(index, click))).collect(),
        };
        let mut played = HashSet::new();
        for game in plan_tour((0..4).map(state).collect()).unwrap().games {
            let mut state = 0;
            for click in game {
                played.insert((state, click));
                state = next(state, click);
            }
        }
        assert_eq!(played.len(), 12);
    }
}
