//! That suites hold what they say, checked by replaying them on the referee.

use std::collections::HashSet;

use caddie::suite::{BoardSuite, Case, Family, Suite, random_board};
use caddie::{Move, Outcome, Referee, Rules};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The position at the end of a game, and its last piece.
fn ending(rules: Rules, case: &Case) -> (Referee, Move) {
    let mut referee = Referee::new(rules);
    let last = case.clicks.iter().filter_map(|&click| referee.click(click).placed()).last();
    (referee, last.unwrap())
}

/// Each player, line and last cell with which some game is won on that line alone.
fn sole_wins(rules: Rules, suite: &Suite) -> HashSet<(usize, Vec<usize>, usize)> {
    let win = |case| {
        let (referee, last) = ending(rules, case);
        (last.player, referee.board().lines_through(last.cell), last.cell)
    };
    suite.cases().iter().map(win).filter(|(_, line, _)| line.len() == rules.connect()).collect()
}

#[test]
fn every_line_is_completed_at_every_cell_by_every_player() {
    let others = [(4, 4, 3, 3, false), (8, 9, 5, 3, true)]
        .map(|(r, c, n, p, g)| Rules::new(r, c, n, p, g).unwrap());
    for rules in [Rules::CONNECT_FOUR, Rules::TIC_TAC_TOE].into_iter().chain(others) {
        let wins = sole_wins(rules, &Suite::generate(rules));
        for line in rules.lines() {
            let is_stack = rules.gravity() && line[1] - line[0] == rules.columns();
            for &last in &line[..if is_stack { 1 } else { line.len() }] {
                for player in 0..rules.players() {
                    assert!(
                        wins.contains(&(player, line.clone(), last)),
                        "{rules:?} {player} {line:?} {last}"
                    );
                }
            }
        }
    }
}

#[test]
fn connect_four_misses_nothing() {
    let suite = Suite::generate(Rules::CONNECT_FOUR);
    assert_eq!(suite.coverage()[0].to_string(), "69 of 69 lines for each player");
    for tally in suite.coverage() {
        assert_eq!(tally.covered, tally.total.unwrap_or(tally.covered), "{tally}");
    }
    assert_eq!(suite.cases(), Suite::generate(Rules::CONNECT_FOUR).cases());
}

#[test]
fn tic_tac_toe_has_every_click_from_every_position() {
    let mut tried = HashSet::new();
    for case in Suite::generate(Rules::TIC_TAC_TOE).cases() {
        let mut referee = Referee::new(Rules::TIC_TAC_TOE);
        for &click in &case.clicks {
            tried.insert((referee.clone(), click));
            referee.click(click);
        }
    }
    assert_eq!(tried.len(), 5478 * 9);
}

#[test]
fn the_largest_board_has_every_line_and_admits_its_bounds() {
    let suite = Suite::generate(Rules::new(19, 19, 5, 4, true).unwrap());
    assert_eq!(suite.coverage()[0].to_string(), "1020 of 1020 lines for each player");
    assert!(suite.coverage().iter().any(|tally| Some(tally.covered) < tally.total));
}

#[test]
fn lines_that_cannot_be_reached_are_named() {
    let suite = Suite::generate(Rules::new(3, 1, 2, 2, true).unwrap());
    assert_eq!(
        suite.coverage()[0].to_string(),
        "0 of 2 lines for player 1 (missed: r1c1-r2c1, r2c1-r3c1)"
    );
}

#[test]
fn a_large_winner_hole_gets_a_sample_with_every_line() {
    let suite = BoardSuite::generate(Rules::CONNECT_FOUR);
    assert_eq!(suite.coverage()[0].to_string(), "69 of 69 lines for each player");
    assert!(suite.boards().iter().all(|board| board.winners().len() < 2));
}

fn any_rules() -> impl Strategy<Value = Rules> {
    (1..=6_usize, 1..=6_usize, 2..=5_usize, 2..=4_usize, any::<bool>())
        .prop_filter_map("no game", |(r, c, n, p, g)| Rules::new(r, c, n, p, g).ok())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_game_is_fair_and_of_its_family(rules in any_rules()) {
        for case in Suite::generate(rules).cases() {
            let (referee, last) = ending(rules, case);
            let in_line = referee.board().lines_through(last.cell).len();
            prop_assert!(case.clicks.iter().all(|&click| click < rules.clicks()));
            prop_assert!(case.clicks.len() - referee.pieces() <= Rules::MAX_IGNORED_CLICKS);
            let is_of_family = match case.family {
                Family::Line => in_line == rules.connect(),
                Family::ShortLine | Family::FalseLine => !last.won,
                Family::LongRun | Family::Crossing => in_line > rules.connect(),
                Family::Draw => referee.outcome() == Outcome::Draw,
                Family::LastCell => last.won && referee.board().is_full(),
                Family::Exhaustive => true,
                _ => referee.outcome() != Outcome::Open,
            };
            prop_assert!(is_of_family, "{case:?}");
        }
    }

    #[test]
    fn a_seeded_board_has_at_most_one_winner(rules in any_rules(), seed: u64) {
        prop_assert!((0..50).all(|index| random_board(rules, seed, index).winners().len() < 2));
    }
}
