//! `caddie suggest`. What these look for is found in the first round, which no clock cuts short.

use crate::support::{Folder, fixture_text};

#[test]
fn shortens_a_game_entry_and_tells_each_step() {
    let folder = Folder::with_holes(&["tic-tac-toe"]);
    let path = "golf/tic-tac-toe/entries/bitboard.rs";
    folder.edit(path, "let p=t%2;", "let players: usize = 2; let p=(t%players);");
    let run = folder
        .run("suggest tic-tac-toe/bitboard --time 1")
        .exits(0)
        .says("inline")
        .says("characters is proved")
        .never_says("more games");
    assert!(run.stdout.len() < fixture_text(path).len(), "{run:?}");

    let saved: i64 = run
        .stderr
        .lines()
        .filter_map(|line| line.split_whitespace().next()?.parse::<i64>().ok())
        .sum();
    assert_eq!(saved, run.stdout.len() as i64 - folder.read(path).len() as i64);
    folder.write(path, run.stdout);
    folder.run("check tic-tac-toe/bitboard").exits(0);
}

#[test]
fn writes_a_shorter_winner_entry_only_when_asked() {
    let folder = Folder::with_holes(&["tic-tac-toe-winner"]);
    let path = "golf/tic-tac-toe-winner/entries/bitwise-and.rs";
    folder.edit(path, "|b|b[0]", &format!("|b|b[0x{}]", "0".repeat(200)));
    assert_eq!(
        folder.run("suggest tic-tac-toe-winner/bitwise-and --time 1 --write").exits(0).stdout,
        ""
    );
    assert!(folder.read(path).len() <= fixture_text(path).len());
    folder.run("check").exits(0);
}

#[test]
fn a_failing_entry_is_left_alone() {
    let folder = Folder::connect_four();
    folder.write("mine.rs", "|_| None");
    assert_eq!(
        folder
            .run("suggest mine.rs --hole connect-four --write")
            .exits(1)
            .says("ignores a legal click")
            .stdout,
        ""
    );
    assert_eq!(folder.read("mine.rs"), "|_| None");
}
