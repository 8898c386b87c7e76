//! Move numbers, colours, rows and columns, headings and the limit on a line.

use caddie::script::{self, MAX_LINE_CHARS, Numbering};
use caddie::{BoardRules, Rules};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::reading::{FOUR, THREE, all_fail, all_give, games, gomoku, notices, numbered_games};

#[test]
fn numbered_moves_are_one_game() {
    all_give(
        THREE,
        &[&[4, 0, 8]],
        &[
            "1. b2 a1 2. c3",
            "1.b2 a1 2.c3 *",
            "1. B2 2. A1 3. C3 open",
            "1) b2 a1 2) c3",
            "1. b2, a1; 2. c3",
            "1. 5 1 2. 9",
            "1.5 2.1 3.9",
            "1. b2 a1\n2. c3\n",
            "1. 2,2\n2. 1,1\n3. 3,3",
            "1. (2,2) (1,1) 2. (3,3)",
            "1. X b2 O a1 2. X c3",
            "[Event \"Club\"]\n[Result \"*\"]\n\n1. b2 a1\n2. c3\n*",
        ],
    );
    all_give(
        FOUR,
        &[&[3, 3, 4], &[0]],
        &["1. d1 d2\n2. e1\n1. a1", "1. 4 4 2. 5\n1. 1", "1. d d 2. e\na"],
    );
    all_give(
        THREE,
        &[&[0, 3, 1, 4, 2]],
        &["1. a1 a2 2. b1 b2 3. c1 1-0", "1. a1 a2 2. b1 b2 3. c1 X wins"],
    );
    all_fail(
        THREE,
        &[
            ("1. b2 a1 3. c3", "move 3 stands where move 2 should"),
            ("1. b2 a1\n2. c3\n3. c1 a3", "line 2: moves 1 and 2 have different numbers"),
            ("1. b2 a1\n2. d3", "line 2: there is no square d3"),
            ("1. 14253\n2. 159", "if the numbers count games"),
            ("1. b2 a1 2.", "move 2 has no click"),
            ("1. b2 a1 0-1", "the script says `0-1`"),
            ("[Result \"1-0\"]\n1. b2", "line 1: the script says `1-0`"),
            ("1.5", "`1.5` is neither"),
        ],
    );
}

#[test]
fn colours_must_alternate() {
    all_give(
        FOUR,
        &[&[0, 1, 0, 1]],
        &[
            "A_Red B_Yellow A_Red B_Yellow",
            "a_yellow,b_red,a_yellow,b_red open",
            "[\"A_Red\", \"B_Yellow\", \"A_Red\", \"B_Yellow\"]",
            "Red:1 Yellow:2 Red:1 Yellow:2",
            "Red 1, Yellow 2, Red 1, Yellow 2",
            "1 red 2 yellow 1 red 2 yellow",
            "a1-R b1-Y a2-R b2-Y",
        ],
    );
    let won = "A_Red B_Yellow ".repeat(4);
    all_give(FOUR, &[&[0, 1, 0, 1, 0, 1, 0, 1]], &[&format!("{won} Red"), &format!("{won} first")]);
    all_fail(
        FOUR,
        &[
            ("A_Red B_Red", "click 2 is by `red`, but it is the turn of another player"),
            ("A_Red B_Yellow A_Yellow", "click 3 is by `yellow`, but it is the turn of `red`"),
            ("A_Red B_Yellow A_Green", "must alternate"),
            ("A_Red B", "name the player of each click, or of none"),
            ("A_Rot B_Gelb\n44", "line 1: `a_rot` is neither"),
            ("H_Red A_Yellow\n44", "line 1: `h_red` is neither"),
            (&format!("{won} Yellow"), "the script says `yellow`"),
            ("1212121 red", "which is the second player unless the moves say who starts"),
        ],
    );
}

#[test]
fn numbers_in_twos_are_a_row_and_a_column() {
    all_give(
        THREE,
        &[&[0, 4, 1, 3, 2]],
        &[
            "1,1 2,2 1,2 2,1 1,3",
            "1,1;2,2;1,2;2,1;1,3;first",
            "1;1\t2;2\t1;2\t2;1\t1;3",
            "1,1, 2,2, 1,2, 2,1, 1,3",
            "1 1, 2 2, 1 2, 2 1, 1 3",
            "\"1,1\",\"2,2\",\"1,2\",\"2,1\",\"1,3\"",
            "(1, 1) (2, 2) (1, 2) (2, 1) (1, 3)",
            "[(1,1),(2,2),(1,2),(2,1),(1,3)] X",
            "[[1,1],[2,2],[1,2],[2,1],[1,3]]",
            "1-1 2-2 1-2 2-1 1-3",
            "(1,1) (2,2) (1,2) (2,1) (1,3) 1-0",
        ],
    );
    assert_eq!(numbered_games("0-0 1-1 1-0", THREE, Numbering::FromZero), Ok(vec![vec![0, 4, 3]]));
    all_fail(
        THREE,
        &[
            ("1,1 2,2 4,1", "there is no row 4"),
            ("0,0 1,1", "pass --zero-based"),
            ("1,1 2,2 1", "it is ambiguous whether `1,1` is two clicks"),
            ("1,1\n2,2\n1,2", "line 1: it is ambiguous whether each line is a game"),
        ],
    );
    all_fail(FOUR, &[("1,4 2,4", "ambiguous"), ("4,6 4,5", "ambiguous"), ("(3,4)", "lands on d1")]);
}

#[test]
fn numbers_in_twos_that_cannot_be_rows_and_columns_are_clicks() {
    all_give(FOUR, &[&[3, 3, 4, 4]], &["4,4 5,5", "[4, 4, 5, 5]", "4,4,,5,5"]);
    all_give(THREE, &[&[4, 0, 8, 2]], &["5,1 9,3"]);
    assert_eq!(
        notices("4,4 5,5", FOUR),
        ["line 1: read `4,4` as two clicks, not as a row and a column"]
    );
}

#[test]
fn a_line_that_looks_like_moves_is_never_a_heading() {
    for line in [
        "d1 d3",
        "h1 h2",
        "h1",
        "d1 frist",
        "x4455",
        "Ann 4455",
        "Game 1: 4 4 5 5",
        "x 4 4 5",
        "d1-d2-e1",
        "n/a,first",
        "z d d e",
        "(4 4 9)",
        "d1 d2 e1 oops",
        "{\"moves\":[4,4,5]}",
    ] {
        all_fail(FOUR, &[(&format!("{line}\n4455"), "line 1: ")]);
    }
    for title in [
        "Connect 4",
        "C4 games",
        "Game 1",
        "Game_1",
        "Games of 2024",
        "My best moves",
        "Red plays first",
        "Exported 2024-01-05 10:30",
        "Version 1.2.3",
        "Game, set and match",
        "Red vs Yellow",
        "-----",
    ] {
        let text = format!("{title}\n4455");
        assert_eq!(notices(&text, FOUR), [format!("line 1: skipped `{title}` as a heading")]);
        all_give(FOUR, &[&[3, 3, 4, 4]], &[&text]);
    }
    let boards = script::read_boards(b"XXXOO.... X\n111220000 1", THREE);
    assert_eq!(boards.unwrap_err().line, 1);
}

#[test]
fn a_title_is_no_header_though_its_words_could_name_columns() {
    for title in ["Opening moves", "Game results", "X to move", "Black moves", "Moves, from 1"] {
        all_give(FOUR, &[&[3, 3, 4], &[0, 1]], &[&format!("{title}\n4 4 5\n1,2")]);
    }
}

#[test]
fn a_game_is_no_header_though_its_words_could_name_columns() {
    let lines =
        ["c,c", "c c", "c1,c2", "1. c1 c2", "X c1 O c2", "c1,black,c2,white", "1.,c1,2.,c2"];
    for line in lines {
        all_give(FOUR, &[&[2, 2], &[2, 2]], &[&format!("{line}\n{line}")]);
    }
}

#[test]
fn lines_of_one_click_are_games_with_a_notice() {
    all_give(gomoku(), &[&[112], &[128], &[127]], &["h8\ni9\nh9"]);
    assert!(notices("h8\ni9\nh9", gomoku())[0].contains("put the header `move` above them"));
}

#[test]
fn a_line_has_a_limit() {
    let line = format!("44 #{}", "é".repeat(MAX_LINE_CHARS - 4));
    all_give(FOUR, &[&[3, 3]], &[&line]);
    let text = format!("1\r\n\r2\n{line}é");
    let expected = "line 4: the line is too long: the limit is 100000 characters";
    all_fail(FOUR, &[(&text, expected)]);
    assert_eq!(script::read_boards(text.as_bytes(), THREE).unwrap_err().to_string(), expected);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn squares_read_back_plain_and_numbered(side in 3..=19_usize, gravity: bool, seed: u64) {
        let rules = Rules::new(side, side, 3, 2, gravity).unwrap();
        let clicks = caddie::suite::random_game(rules, seed, 0);
        let plain = script::clicks_as_squares(rules, &clicks);
        let squares: Vec<_> = plain.split(' ').collect();
        let numbered: String = (1..).zip(squares.chunks(2)).map(|(number, round)| format!("{number}. {}\n", round.join(" "))).collect();
        prop_assert_eq!(games(&format!("{plain}\n{plain}"), rules), Ok(vec![clicks.clone(); 2]));
        prop_assert_eq!(games(&numbered, rules), Ok(vec![clicks]));
    }

    #[test]
    fn any_text_is_read_or_one_of_its_lines_is_named(
        lines in prop::collection::vec(
            "((moves?|game|id|ply|turn|player|row|col|x|y|winner|m[12]|red|first|[a-c]?[0-3]|é|Piskvorky 3x3|)(,|,|,| |\\.|[-_;=#\"(\\[\\])])){0,5}",
            1..5,
        )
    ) {
        let text = lines.join("\n");
        let errors = [
            script::read_games(text.as_bytes(), FOUR, Numbering::FromOne).err(),
            script::read_games(text.as_bytes(), THREE, Numbering::FromZero).err(),
            script::read_board_games(text.as_bytes(), &BoardRules::new(3, 3, 2).unwrap(), Numbering::FromOne).err(),
            script::read_boards(text.as_bytes(), THREE).err(),
        ];
        for error in errors.into_iter().flatten() {
            prop_assert!(!lines[error.line - 1].is_empty(), "{error}");
        }
    }
}
