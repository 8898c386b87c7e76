//! `caddie merge`, as git runs it.
#![cfg(unix)]

use crate::support::{CADDIE, Folder, Run};

const BITBOARD: &str = "golf/connect-four/entries/bitboard.rs";

/// Merges two edits of one entry, each a text and what replaces it.
fn merge(ours: [&str; 2], theirs: [&str; 2]) -> (Run, Folder) {
    let folder = Folder::connect_four();
    folder.write(".gitattributes", "golf/*/entries/*.rs merge=caddie\n");
    let folder = folder.committed();
    folder.edit(BITBOARD, theirs[0], theirs[1]);
    folder.commit("Theirs");
    folder.git("switch --create work HEAD~1");
    folder.edit(BITBOARD, ours[0], ours[1]);
    folder.commit("Ours");

    let mut git = folder.program("git");
    git.args(["-c", &format!("merge.caddie.driver={CADDIE} merge %O %A %B %P")]);
    git.args(
        "-c user.name=golfer -c user.email=golfer@example.com merge --no-edit main".split(' '),
    );
    (Run::of(&mut git), folder)
}

#[test]
fn two_savings_on_one_line_are_both_kept() {
    let (run, folder) = merge(["false", "1<0"], ["return None", "None?"]);
    run.exits(0);
    let entry = folder.run("check connect-four/bitboard --format json").exits(0).entry("bitboard");
    assert_eq!(entry["chars"], 211 - 2 - 6);
}

#[test]
fn a_conflict_keeps_both_versions() {
    let (run, folder) = merge(["false", "1<0"], ["false", "0>1"]);
    run.exits(1).says("CONFLICT");
    let text = folder.read(BITBOARD);
    assert!(text.starts_with("<<<<<<< ours\n") && text.contains("1<0") && text.contains("0>1"));
}
