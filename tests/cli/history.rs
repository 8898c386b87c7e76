//! `caddie history`

use insta::assert_snapshot;

use crate::support::{Folder, masked};

fn entry(name: &str) -> String {
    format!("golf/connect-four/entries/{name}.rs")
}

#[test]
fn follows_renames_and_credits_the_merged_commit() {
    let folder = Folder::connect_four().committed();
    folder.git("switch --create work");
    folder.edit(&entry("bitboard"), "false", "1<0");
    folder.git("commit --all --message Compare --author fork<fork@example.com>");
    folder.git("switch main");
    folder.git("merge --no-ff --message Merge work");
    folder.git(&format!("mv {} {}", entry("bitboard"), entry("bits")));
    folder.edit(&entry("bits"), "return None", "None?");
    folder.commit("Rename");
    folder.edit(&entry("bits"), "0u64", "0i64 ");

    for format in ["text", "markdown", "json"] {
        let run = folder.run(&format!("history connect-four/bits --format {format}")).exits(0);
        assert_snapshot!(format, masked(&run.stdout, r"\b[0-9a-f]{7,}\b", "COMMIT."));
    }
    folder.write(entry("mine"), "|_|None");
    folder.run("history").exits(0).says("mine: 7 characters, not committed yet");
}

#[test]
fn the_earlier_entry_keeps_a_tie() {
    let folder = Folder::connect_four().committed();
    folder.write(entry("a-copy"), folder.read(&entry("bitboard")));
    for message in ["Copy", "Rename"] {
        let run = folder.run("check --scripted-only --format json");
        assert_eq!(
            [&run.entry("bitboard")["record"], &run.entry("a-copy")["record"]],
            [true, false]
        );
        folder.write("unrelated", message);
        folder.commit(message);
    }
}

#[test]
fn needs_a_repository_but_no_commit() {
    let folder = Folder::connect_four();
    folder.run("history").exits(2).says("git init");
    folder.git("init");
    folder.run("history").exits(0).says("not committed yet");
}
