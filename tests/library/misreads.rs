//! Files that could be read as other games than they hold.

use caddie::script::{self, Numbering};
use caddie::{BoardRules, Rules};

/// Each game's clicks, and each notice.
type Read = (Vec<Vec<usize>>, Vec<String>);

fn summary<T>(script: script::Script<T>, clicks: impl Fn(T) -> Vec<usize>) -> Read {
    let notices = script.notices.iter().map(ToString::to_string).collect();
    (script.items.into_iter().map(|item| clicks(item.value)).collect(), notices)
}

fn in_a_row(rules: Rules, text: &str) -> Result<Read, String> {
    let script = script::read_games(text.as_bytes(), rules, Numbering::FromOne);
    Ok(summary(script.map_err(|remark| remark.to_string())?, |clicks| clicks))
}

fn tic_tac_toe(text: &str) -> Result<Read, String> {
    in_a_row(Rules::new(3, 3, 3, 2, false).unwrap(), text)
}

fn board(rules: &BoardRules, text: &str) -> Result<Read, String> {
    let script = script::read_board_games(text.as_bytes(), rules, Numbering::FromOne);
    Ok(summary(script.map_err(|remark| remark.to_string())?, |game| game.clicks))
}

fn reversi(text: &str) -> Result<Read, String> {
    board(&BoardRules::new(8, 8, 5).unwrap(), text)
}

#[test]
fn all_id_columns_together_name_a_game() {
    for text in [
        "session,game,cell\nmon,1,5\nmon,1,1\nmon,2,3\nmon,2,5\ntue,1,9\ntue,1,5",
        "session,game,cell\nmon,1,5\n,,1\n,2,3\n,,5\ntue,1,9\n,,5",
        "match_uuid,GameNumber,MoveNumber,MoveRow,MoveCol\n\
         q1,1,1,2,2\nq1,1,2,1,1\nq1,2,1,1,3\nq1,2,2,2,2\nq2,1,1,3,3\nq2,1,2,2,2",
    ] {
        assert_eq!(tic_tac_toe(text).unwrap().0, [[4, 0], [2, 4], [8, 4]], "{text}");
    }
}

#[test]
fn an_id_that_comes_back_under_an_unknown_column_is_ambiguous() {
    let text = "day,game,cell\nmon,1,5\nmon,1,1\nmon,2,3\nmon,2,5\ntue,1,9\ntue,1,7";
    let error = tic_tac_toe(text).unwrap_err();
    assert!(error.starts_with("line 6: it is ambiguous") && error.contains("`day`"), "{error}");
    assert_eq!(tic_tac_toe(&text.replace("day", "note")).unwrap().0[0], [4, 0, 8, 6]);
}

#[test]
fn a_pass_is_no_click_unless_a_button_has_its_name() {
    for text in [
        "C1PAE3",
        "c1passe3",
        "c1--e3 =1",
        "3 pass 21",
        "pass c1 pa e3",
        "1. c1 -- 2. e3",
        "1. c1 2. pass 3. e3",
        "black c1 white pass black e3",
        "game,ply,move\n1,1,c1\n1,2,pass\n1,3,e3",
    ] {
        assert_eq!(reversi(text).map(|read| read.0), Ok(vec![vec![2, 20]]), "{text}");
    }
    assert!(reversi("c1\npass").unwrap_err().contains("passes, but no clicks"));
    assert!(tic_tac_toe("a1 pass b2").is_err());
    let go = BoardRules::new(8, 8, 5).unwrap().with_inputs(&[""], &["Pass"], 1).unwrap();
    assert_eq!(board(&go, "c1 pass -- e3").unwrap().0, [[2, 64, 20]]);
}

#[test]
fn a_first_game_with_a_slip_is_an_error_and_no_heading() {
    for first in ["F5D6CC3D3", "f5d6 c33x", "f5x d6", "f5dd6", "xf5d6", "f5d6c3?!d3c4 a good one"] {
        let error = reversi(&format!("{first}\nf5d6c3")).unwrap_err();
        assert!(error.starts_with("line 1:"), "{first}: {error}");
    }
    assert!(in_a_row(Rules::CONNECT_FOUR, "ddezeff\n44").unwrap_err().starts_with("line 1:"));
    for heading in ["C4 games", "Games from 2026", "Passes and draws"] {
        assert_eq!(reversi(&format!("{heading}\nf5d6")).unwrap().0, [[37, 43]], "{heading}");
    }
}

#[test]
fn tags_get_one_notice_and_braces_are_passed_over() {
    let game =
        "[Event \"{\"]\n[Black \"B\"]\n1. F5 {a # here} D6 {over\n2. two lines}\n2. C3{}D3 # {\n\n";
    let (games, notices) = reversi(&game.repeat(3)).unwrap();
    assert_eq!(games, [[37, 43, 18, 19]; 3]);
    assert_eq!(notices, ["line 1: skipped `[Event \"{\"]` as a tag, and 5 more"]);
    let error = reversi("f5 {never closed\nf5 d6\nf5 {closed}").unwrap_err();
    assert!(error.starts_with("line 1: `{never`"), "{error}");
}

#[test]
fn a_format_or_a_size_that_cannot_be_played_is_named() {
    let gomoku = Rules::new(15, 15, 5, 2, false).unwrap();
    for (text, cause) in [
        ("(;FF[4]GM[4]SZ[15];B[hh];W[hi])", "this is an SGF file"),
        ("Piskvorky 20x20, 11:11, 0\n8,8,1", "20x20, and no hole's can be larger than 19x19"),
    ] {
        let error = in_a_row(gomoku, text).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
