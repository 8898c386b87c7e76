//! Scripts of a board hole that has starts, actions, buttons and dice.

use caddie::BoardRules;
use caddie::script::{self, Numbering};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Twelve cells, and so 27 inputs. Some names are also those of players or of a table's columns.
fn rules() -> BoardRules {
    let rules = BoardRules::new(3, 4, 2).unwrap().with_starts(9);
    rules.with_inputs(&["Open", "Black"], &["Left", "Step", "Red"], 13).unwrap()
}

fn games(rules: &BoardRules, text: &str) -> Result<Vec<(usize, Vec<usize>)>, String> {
    let script = script::read_board_games(text.as_bytes(), rules, Numbering::FromOne);
    let items = script.map_err(|remark| remark.to_string())?.items;
    Ok(items.into_iter().map(|item| (item.value.start, item.value.clicks)).collect())
}

#[test]
fn a_line_has_its_start_and_its_inputs_in_any_letter_case() {
    for (text, start, clicks) in [
        ("@7 left/3 LEFT/12 =1", 7, vec![24 + 3 * 27, 24 + 12 * 27]),
        ("b1 Open:b1 black:C2/1", 1, vec![1, 1, 12 + 6 + 27]),
        ("step step step\r\n", 1, vec![25, 25, 25]),
        ("My games\n@2, red, a1b1", 2, vec![26, 0, 1]),
        ("1. left step 2. red", 1, vec![24, 25, 26]),
        ("game,moves\n1,@3 left red", 3, vec![24, 26]),
    ] {
        assert_eq!(games(&rules(), text), Ok(vec![(start, clicks)]), "{text}");
    }
}

#[test]
fn a_bad_start_input_or_roll_is_explained() {
    for (text, message) in [
        ("@10 left", "there is no start @10: they run from @1 to @9"),
        ("@0 left", "there is no start @0"),
        ("left @2", "a start is a number such as @7, and comes first"),
        ("@2", "there are no clicks"),
        ("left/13", "there is no roll `13`: they run from 0 to 12"),
        (
            "lfet step",
            "`lfet` is no input: write a square from a1 to d3, black:a1, left, step, or red",
        ),
        ("a1 _black", "`_black` is no input"),
        ("black:e1", "`black:e1` is no input"),
        ("2/3", "`2/3` is no input"),
    ] {
        let error = games(&rules(), text).unwrap_err();
        assert!(error.contains(message), "{text}: {error}");
    }
    let only_buttons = rules().with_inputs(&[""; 0], &["Step"], 1).unwrap().with_starts(1);
    for (text, message) in [
        ("a1", "`a1` is no input: write step"),
        ("step/1", "this hole has no dice"),
        ("@2 step", "this hole has only @1"),
    ] {
        let error = games(&only_buttons, text).unwrap_err();
        assert!(error.contains(message), "{text}: {error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_is_written_is_read_back(start in 1..=9usize, clicks in prop::collection::vec(0..27 * 13usize, 1..20)) {
        let text = script::board_game_text(&rules(), start, &clicks);
        prop_assert_eq!(games(&rules(), &text), Ok(vec![(start, clicks)]));
    }

    #[test]
    fn a_script_is_read_or_its_line_is_named(rest in "(left|black|[a-c0-9@:/= é,\n]){0,20}") {
        let result = games(&rules(), &format!("@1 {rest}"));
        prop_assert!(result.is_ok() || result.unwrap_err().starts_with("line "));
    }
}
