//! Gomocup's `.psq` files.

use caddie::script::Numbering;

use crate::reading::{FOUR, all_fail, all_give, gomoku, notices, numbered_games};

const GAME: &str = "Piskvorky 15x15, 11:11, 0\n8,8,120\n9,8,0\n1,15,95\n";
const CLICKS: &[usize] = &[112, 113, 210];

#[test]
fn a_file_is_one_game_whatever_its_trailer() {
    for trailer in [
        "",
        "-1\n",
        "ONE18.zip\nTWO.zip\n-1\n1,Freestyle15_1\n",
        "Bot 2.0 beta 3\nBot 2\n-1\n0\n2,0\n",
    ] {
        let text = format!("{GAME}{trailer}");
        let others = [
            text.replace('\n', "\r\n"),
            text.replace(',', ";"),
            format!("\u{feff}{}", text.to_uppercase()),
        ];
        all_give(gomoku(), &[CLICKS], &[&text, &others[0], &others[1], &others[2]]);
        all_give(gomoku(), &[CLICKS, CLICKS], &[&text.repeat(2)]);
    }
    assert_eq!(
        notices(&format!("{GAME}a.zip\nb.zip\n-1\n"), gomoku()),
        ["line 5: skipped `a.zip` as the start of the game's trailer"]
    );
}

#[test]
fn the_format_always_counts_from_one() {
    assert_eq!(numbered_games(GAME, gomoku(), Numbering::FromZero), Ok(vec![CLICKS.to_vec()]));
}

#[test]
fn a_wrong_file_is_explained() {
    all_fail(FOUR, &[(GAME, "line 1: this game is on a board of 15x15, and the hole's is 7x6")]);
    all_fail(
        gomoku(),
        &[
            ("Piskvorky 15x15, 11:11, 0\n-1", "line 1: no move follows"),
            (&format!("{GAME}16,1,0"), "line 5: `16,1,0` is off the board"),
            (&format!("{GAME}3,x,0"), "line 5: `3,x,0` is no move"),
            (&format!("{GAME}oops\n3,3,0"), "line 5: `oops` is no move"),
            ("8,8,120\n9,8,140\n8,9,95", "line 1: it is ambiguous"),
        ],
    );
}
