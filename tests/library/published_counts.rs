//! The referee against numbers that others have worked out.

use std::collections::{HashMap, HashSet};

use caddie::suite::BoardSuite;
use caddie::{Outcome, Referee, Rules};

fn successors(position: &Referee) -> impl Iterator<Item = Referee> {
    position.legal_clicks().map(|click| {
        let mut next = position.clone();
        next.click(click);
        next
    })
}

/// The positions are OEIS A212693, by John Tromp. The won ones are from
/// markus7800/Connect4-Strong-Solver.
#[test]
fn connect_four_positions_by_ply() {
    let published = [
        (7, 0),
        (49, 0),
        (238, 0),
        (1120, 0),
        (4263, 0),
        (16_422, 0),
        (54_859, 728),
        (184_275, 1892),
        (558_186, 19_412),
        (1_662_623, 44_225),
    ];
    let mut positions = HashSet::from([Referee::new(Rules::CONNECT_FOUR)]);
    for (ply, expected) in (1..).zip(published) {
        positions = positions.iter().flat_map(successors).collect();
        let won = positions.iter().filter(|position| position.outcome() != Outcome::Open).count();
        assert_eq!((positions.len(), won), expected, "ply {ply}");
    }
}

#[test]
fn tic_tac_toe_games_by_result() {
    let mut results = HashMap::new();
    let mut positions = HashSet::new();
    let mut unfinished = vec![Referee::new(Rules::TIC_TAC_TOE)];
    while let Some(position) = unfinished.pop() {
        *results.entry(position.outcome()).or_insert(0) += 1;
        unfinished.extend(successors(&position));
        positions.insert(position);
    }
    let games = [Outcome::Won(0), Outcome::Won(1), Outcome::Draw].map(|outcome| results[&outcome]);
    assert_eq!(games, [131_184, 77_904, 46_080]);
    assert_eq!(games.iter().sum::<usize>(), 255_168);
    assert_eq!(positions.len(), 5478);
    // David Aha's UCI endgame data has as many final boards.
    assert_eq!(
        positions.iter().filter(|position| position.outcome() != Outcome::Open).count(),
        958
    );
}

#[test]
fn tic_tac_toe_boards_with_at_most_one_winner() {
    assert_eq!(BoardSuite::generate(Rules::TIC_TAC_TOE).boards().len(), 19_371);
}
