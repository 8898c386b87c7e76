//! Every click from every position, for holes that are small enough.

use std::collections::{HashSet, VecDeque};

use crate::{Outcome, Referee, Rules};

/// Tic-tac-toe has 5,478 positions.
const MOST_POSITIONS: usize = 12_000;
/// No board with more cells has few enough positions to be worth the search.
const MOST_CELLS: usize = 12;

/// The count of positions, and games that between them try every click from each.
pub(super) fn every_click(rules: Rules) -> Option<(usize, Vec<Vec<usize>>)> {
    if rules.cells() > MOST_CELLS {
        return None;
    }
    let mut seen = HashSet::from([Referee::new(rules)]);
    let mut queue = VecDeque::from([(Referee::new(rules), Vec::new())]);
    let mut games = Vec::new();
    while let Some((position, path)) = queue.pop_front() {
        let legal: Vec<_> = position.legal_clicks().collect();
        let ignored: Vec<_> = (0..rules.clicks()).filter(|click| !legal.contains(click)).collect();
        if position.outcome() != Outcome::Open {
            games.push([&path[..], &ignored].concat());
        }
        for (nth, &click) in legal.iter().enumerate() {
            // The piece that follows the ignored clicks shows whether they changed anything.
            let ignored = if nth == 0 { &ignored[..] } else { &[] };
            games.push([&path[..], ignored, &[click]].concat());

            let mut next = position.clone();
            next.click(click);
            if seen.insert(next.clone()) {
                queue.push_back((next, [&path[..], &[click]].concat()));
            }
        }
        if seen.len() > MOST_POSITIONS {
            return None;
        }
    }
    Some((seen.len(), games))
}
