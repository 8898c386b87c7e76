//! `caddie play`

use std::fs::File;

use insta::assert_snapshot;

use crate::support::{Folder, Run, fixture_text};

fn play(arguments: &str, input: &str) -> Run {
    let folder =
        Folder::with_holes(&["connect-four", "tic-tac-toe", "three-player", "tic-tac-toe-winner"]);
    folder.write("input", input.replace('/', "\r\n"));
    folder.write("blind.rs", fixture_text("wrong/connect-four/missing-direction.rs"));
    Run::of(
        folder
            .command(&format!("play {arguments}"))
            .stdin(File::open(folder.path("input")).unwrap()),
    )
}

fn script_line(run: &Run) -> &str {
    run.stdout.lines().last().unwrap()
}

#[test]
fn a_bad_move_asks_again_and_undo_takes_one_back() {
    assert_snapshot!(play("tic-tac-toe", "undo/5/5/0/2 4/9/U/1,1/2/3 1/8").exits(0).stdout);
}

#[test]
fn announces_the_result_and_prints_the_game() {
    assert_eq!(
        script_line(
            &play("connect-four --start red", "1/2/a/B/1/2/1").exits(0).says("Red (R) wins")
        ),
        "1212121 first"
    );
    assert_eq!(
        script_line(&play("tic-tac-toe", "1/2/3/5/4/6/8/7/9").exits(0).says("a draw")),
        "123546879 draw"
    );
    assert_eq!(script_line(&play("three-player", "4 4/1/quit/2").exits(0)), "16 1 open");
}

#[test]
fn an_entry_plays_along_through_undo_and_is_caught_when_wrong() {
    assert_eq!(
        script_line(&play("connect-four/regex", "1/7/undo/2/1/2/1/2/1").exits(0)),
        "1212121 first"
    );
    let run = play("blind.rs --hole connect-four", "4/5/6/6/4/7/4/4/5/5")
        .exits(1)
        .says("The entry is wrong here");
    assert_eq!(script_line(&run), "4566474455 second");
}

#[test]
fn the_computer_is_seeded_or_clever() {
    let random =
        |seed| play(&format!("connect-four --vs random --seed {seed}"), "1/2/3/4").exits(0).stdout;
    assert_eq!(random(1), random(1));
    assert_ne!(random(1), random(2));
    play("tic-tac-toe --vs minimax", "2/4/6/8/1/3/7/9").exits(0).says("Red (O) wins");
    assert_eq!(
        script_line(&play("connect-four --vs minimax --seat 2", "1/undo").exits(0)).len(),
        "4 open".len()
    );
}

#[test]
fn a_wrong_request_is_told() {
    play("tic-tac-toe-winner", "").exits(2).says("winner hole");
    play("connect-four --start green", "").exits(2).says("yellow, red");
    play("connect-four --vs random --seat 3", "").exits(2).says("from 1 to 2");
}
