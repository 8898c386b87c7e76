//! Squares in scripts, and the scripts of board holes.

use caddie::script::{self, Numbering};
use caddie::{BoardRules, Rules};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::reading::games;

fn board_game(text: &str) -> Result<(Vec<usize>, Option<usize>), String> {
    let rules = BoardRules::new(11, 8, 5).unwrap();
    let script = script::read_board_games(text.as_bytes(), &rules, Numbering::FromOne);
    let game = script.map_err(|error| error.to_string())?.items.remove(0).value;
    Ok((game.clicks, game.status))
}

#[test]
fn row_one_is_the_top_row_unless_there_is_gravity() {
    let tic_tac_toe = Rules::new(3, 3, 3, 2, false).unwrap();
    assert_eq!(games("a1 C1,b3 open", tic_tac_toe), Ok(vec![vec![0, 2, 7]]));
    for line in ["d1 d2 e1", "d1d2e1", "d1d2 e1 open", "D1D2E1 -3"] {
        assert_eq!(games(line, Rules::CONNECT_FOUR), Ok(vec![vec![3, 3, 4]]), "{line}");
    }
}

#[test]
fn a_wrong_square_is_explained() {
    for (line, message) in [
        ("d1 d3", "click 2 is d3, but that piece lands on d2"),
        ("h1", "there is no square h1: they run from a1 to g6"),
        ("a0", "there is no square a0"),
        ("d1 4 4", "some clicks are squares and some are not"),
    ] {
        assert!(games(line, Rules::CONNECT_FOUR).unwrap_err().contains(message), "{line}");
    }
}

#[test]
fn a_heading_that_starts_like_squares_is_still_a_heading() {
    for heading in ["m1,m2,m3", "c1,c2,winner"] {
        assert_eq!(games(&format!("{heading}\n4,4\n"), Rules::CONNECT_FOUR), Ok(vec![vec![3, 3]]));
    }
}

#[test]
fn every_spelling_gives_the_same_board_game() {
    for line in
        ["f5 d6 a11 =1", "F5D6A11=1", "f5,d6,a11, = 1", "moves\n38 44 81 =1", "=\"f5d6a11\";\"=1\""]
    {
        assert_eq!(board_game(line), Ok((vec![37, 43, 80], Some(1))), "{line}");
    }
    assert_eq!(board_game("f5 # =1"), Ok((vec![37], None)));
}

#[test]
fn a_wrong_board_game_is_explained() {
    for (line, message) in [
        ("f5 =5", "there is no status `=5`: they run from =0 to =4"),
        ("f5 =1 d6", "must come last"),
        ("f5 first", "neither a square, a cell's number nor a status"),
        ("i1", "they run from a1 to h11"),
        (&"a1".repeat(1001), "a game has at most 1000"),
    ] {
        assert!(board_game(line).unwrap_err().contains(message), "{line}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_is_written_is_read_back(clicks in prop::collection::vec(0..88usize, 1..40)) {
        let text = script::squares_text(&BoardRules::new(11, 8, 5).unwrap(), &clicks);
        prop_assert_eq!(board_game(&text), Ok((clicks, None)));
    }

    #[test]
    fn a_script_is_read_or_its_line_is_named(rest in "[a-z0-9= é,#\n]{0,30}") {
        let result = board_game(&format!("a1 {rest}"));
        prop_assert!(result.is_ok() || result.unwrap_err().starts_with("line "));
    }
}
