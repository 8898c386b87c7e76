//! Every order of moves, in a game hole that is small enough.

use caddie::{Referee, Rules};

/// Every whole game, as its clicks. `None` if there are more than `most`.
pub fn whole_games(rules: Rules, most: usize) -> Option<Vec<Vec<usize>>> {
    orders(rules, rules.cells(), most)
}

/// Every opening with a taken cell or a full column clicked twice before one of its moves. They are
/// as long as they can be, if there are to be at most `most`.
pub fn interrupted_openings(rules: Rules, most: usize) -> Vec<Vec<usize>> {
    let mut longest = Vec::new();
    for moves in 2..=rules.cells() {
        let Some(openings) = orders(rules, moves, most) else { break };
        let games = openings.iter().flat_map(|opening| interruptions(rules, opening));
        let games: Vec<_> = games.take(most + 1).collect();
        if games.len() > most {
            break;
        }
        longest = games;
    }
    longest
}

/// Every way to play so many moves, or fewer where the game ends.
fn orders(rules: Rules, moves: usize, most: usize) -> Option<Vec<Vec<usize>>> {
    let (mut games, mut waiting) = (Vec::new(), vec![(Referee::new(rules), Vec::new())]);
    while let Some((referee, clicks)) = waiting.pop() {
        if clicks.len() == moves || referee.legal_clicks().next().is_none() {
            games.push(clicks);
            if games.len() > most {
                return None;
            }
            continue;
        }
        for click in referee.legal_clicks() {
            let mut next = referee.clone();
            next.click(click);
            waiting.push((next, [&clicks[..], &[click]].concat()));
        }
    }
    Some(games)
}

fn interruptions(rules: Rules, opening: &[usize]) -> Vec<Vec<usize>> {
    let (mut games, mut referee) = (Vec::new(), Referee::new(rules));
    for (played, &next) in opening.iter().enumerate() {
        let is_ignored = |&click: &usize| referee.legal_clicks().all(|legal| legal != click);
        for click in (0..rules.clicks()).filter(is_ignored) {
            games.push([&opening[..played], &[click, click], &opening[played..]].concat());
        }
        referee.click(next);
    }
    games
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tic_tac_toe_has_its_published_count_of_games() {
        let rules = Rules::new(3, 3, 3, 2, false).unwrap();
        assert_eq!(whole_games(rules, 255_168).unwrap().len(), 255_168);
        assert_eq!(whole_games(rules, 1_000), None);

        let openings = interrupted_openings(rules, 200_000);
        assert_eq!(openings.len(), 9 * 8 * 7 * 6 * 5 * (1 + 2 + 3 + 4));
        assert!(openings.contains(&vec![4, 8, 2, 0, 8, 8, 7]));
    }
}
