//! That a record cannot be stolen or destroyed.

use std::fs;

use crate::support::{Folder, Run, fixture_text, masked};

fn entry(name: &str) -> String {
    format!("golf/connect-four/entries/{name}.rs")
}

/// The entries in the order of the leaderboard, once it is sure that the first has the record.
fn leaderboard(folder: &Folder) -> Vec<String> {
    let entries = folder.run("check --scripted-only --format json").entries();
    assert_eq!(entries[0]["record"], true);
    entries.iter().map(|entry| entry["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_copy_on_an_older_branch_does_not_take_the_record() {
    let folder = Folder::connect_four().committed();
    folder.edit(&entry("bitboard"), "false", "1<0");
    folder.commit("Record");
    let record = folder.read(&entry("bitboard"));

    folder.git("switch --create thief HEAD~1");
    folder.write(entry("a-copy"), record);
    folder.commit("Copy");
    folder.git("merge --no-edit main");
    assert_eq!(leaderboard(&folder)[..2], ["bitboard", "a-copy"]);
    folder.git("switch main");
    folder.git("merge --no-ff --no-edit thief");
    assert_eq!(leaderboard(&folder)[..2], ["bitboard", "a-copy"]);

    folder.git(&format!("mv {} {}", entry("bitboard"), entry("renamed")));
    folder.edit(&entry("renamed"), "1<0", "0>1");
    folder.commit("Rename");
    assert_eq!(leaderboard(&folder)[..2], ["renamed", "a-copy"]);
}

#[test]
fn an_old_entry_of_the_same_length_lends_a_copy_no_age() {
    let folder = Folder::connect_four();
    let record = folder.read(&entry("bitboard")).replace("false", "1<0");
    folder.write(entry("a-wrong"), record.replace("[1,6,7,8]", "[1,6,7,9]"));
    let folder = folder.committed();
    for name in ["bitboard", "a-wrong"] {
        folder.write(entry(name), &record);
        folder.commit(name);
    }
    assert_eq!(leaderboard(&folder)[..2], ["bitboard", "a-wrong"]);
}

#[test]
fn ties_below_first_place_go_by_age_too() {
    let folder = Folder::connect_four().committed();
    for name in ["z-older", "a-newer"] {
        folder.write(entry(name), folder.read(&entry("arrays")));
        folder.commit(name);
    }
    assert_eq!(leaderboard(&folder)[..4], ["bitboard", "arrays", "z-older", "a-newer"]);
}

#[test]
fn a_tie_that_git_cannot_decide_comes_with_the_remedy() {
    let folder = Folder::connect_four().committed();
    folder.cloned("--depth 1").run("check --scripted-only").exits(0).never_says("shallow");
    folder.write(entry("a-copy"), folder.read(&entry("bitboard")));
    folder.commit("Copy");

    let clone = folder.cloned("--depth 1");
    clone.run("check --scripted-only").exits(0).says("a tie may go").says("git fetch --unshallow");
    clone.run("pages").exits(0).says("the site shows no history");
    // The author is named `golfer`. Only the style sheet may have that word.
    let page = masked(&clone.read("site/hole.connect-four.html"), "(?s)<style>.*?</style>", "");
    assert!(!page.contains("golfer"), "{page}");

    let refused = |arguments| {
        let mut command = folder.command(arguments);
        command.env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
        Run::of(command.env("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")).says("safe.directory")
    };
    refused("check --scripted-only").exits(0).says("warning: a tie may go");
    refused("history").exits(2).never_says("git init");
}

#[test]
fn attributes_and_stray_files_need_a_maintainer() {
    for (path, objection) in [
        ("golf/connect-four/entries/.gitattributes", Some("git's attributes")),
        ("golf/.gitattributes", Some("git's attributes")),
        (".gitattributes", Some("git's attributes")),
        ("golf/connect-four/entries/.gitignore", Some("no entry or its notes")),
        ("golf/connect-four/entries/mine.py", Some("no entry or its notes")),
        ("golf/connect-four/entries/nobody.md", Some("no entry or its notes")),
        ("golf/connect-four/entries/deeper/mine.rs", Some("no entry or its notes")),
        ("golf/connect-four/entries/bitboard.md", None),
        ("docs/.gitattributes", None),
    ] {
        let folder = Folder::connect_four().committed();
        folder.git("switch --create work");
        folder.write(path, "*.txt text\n");
        folder.commit("Add");
        let run = folder.run("compare").exits(objection.is_some().into());
        run.says(objection.unwrap_or("The change passes"));
        folder.run("compare --maintainer").exits(0);
    }
}

#[test]
fn new_games_do_not_make_a_rival_fail() {
    // This costs much fuel and little time, on a click that only the new games have.
    let costly = r#"move|c|{n+=1;if n==500&&t==6{is_match("|.{900}",&"a".repeat(50_000));}"#;
    let folder = Folder::connect_four_with(&["bitboard"]);
    let rival =
        format!("let mut n=0;{}", folder.read(&entry("bitboard")).replace("move|c|{", costly));
    folder.write(entry("rival"), rival);
    let folder = folder.committed();
    folder.git("switch --create work");
    folder.write("golf/connect-four/games/more.txt", ("1".repeat(500) + "\n").repeat(200));
    folder.run("compare").exits(1).says("the new games use up its fuel budget");
    folder.run("compare --maintainer").exits(0);

    fs::remove_file(folder.path(entry("rival"))).unwrap();
    folder.run("compare").exits(1).says("a passing entry is deleted");
}

#[test]
fn if_the_shortest_entrys_page_fails_the_next_has_the_record() {
    let folder = Folder::with_holes(&["tic-tac-toe"]);
    let entries = folder.path("golf/tic-tac-toe/entries");
    fs::remove_dir_all(&entries).unwrap();
    let shortest = fixture_text("broken-page/reads-the-mailbox.rs");
    folder.write(entries.join("shortest.rs"), &shortest);
    let next = fixture_text("golf/tic-tac-toe/entries/bitboard.rs") + &" ".repeat(shortest.len());
    folder.write(entries.join("next.rs"), next);

    assert_eq!(folder.run("check --format json").exits(0).entry("shortest")["record"], true);
    for command in ["pages", "check --browser --scripted-only"] {
        let run = folder.run(&format!("{command} --format json")).exits(1);
        assert_eq!([&run.entry("shortest")["record"], &run.entry("next")["record"]], [false, true]);
    }
}
