//! `caddie check`: its reports, its flags and its exit codes.

use std::process::Stdio;

use insta::assert_snapshot;

use crate::support::{Folder, Run, fixture_text, masked};

/// Connect Four with one entry of each verdict.
fn with_every_verdict() -> Folder {
    let folder = Folder::connect_four();
    let add = |name: &str, source: &str| {
        folder.write(format!("golf/connect-four/entries/{name}.rs"), source)
    };
    add("blind", &fixture_text("wrong/connect-four/missing-direction.rs"));
    add("panics", &fixture_text("hostile/connect-four/panics.rs"));
    add("greedy", &fixture_text("hostile/connect-four/huge-pattern.rs"));
    add("nosy", "env!(\"HOME\");|_|None");
    add("typo", "// é\r\nlet é=1;\tmove|c|Some((c,é,wonn))\r\n");
    folder
}

#[test]
fn reports_in_every_format() {
    let folder = with_every_verdict();
    for format in ["text", "json", "markdown", "junit"] {
        let run = folder
            .run(&format!("check --scripted-only --format {format}"))
            .exits(1)
            .never_says("\x1b");
        assert_snapshot!(format, masked(&run.stdout, r#""(fuel|rust)": [^,]+"#, r#""$1": "...""#));
    }
}

#[test]
fn junit_is_well_formed_whatever_an_entry_says() {
    let xml = with_every_verdict().run("check --scripted-only --format junit").stdout;
    let document = roxmltree::Document::parse(&xml).unwrap();
    assert_eq!(document.descendants().filter(|node| node.has_tag_name("failure")).count(), 5);
}

#[test]
fn junit_has_a_broken_hole_as_an_error_and_only_what_jenkins_allows() {
    let folder = Folder::with_holes(&["connect-four", "tic-tac-toe-winner"]);
    folder.write("golf/connect-four/games/bad.txt", "1212121 draw");
    for (target, suites) in [("", 2), ("connect-four", 1)] {
        let xml = folder.run(&format!("check --format junit {target}")).exits(2).stdout;
        let document = roxmltree::Document::parse(&xml).unwrap();
        let named = |name| document.descendants().filter(move |node| node.has_tag_name(name));
        assert!(named("error").next().unwrap().text().unwrap().contains("bad.txt:1"));
        assert_eq!(named("testsuite").count(), suites);
        for (element, expected) in [
            ("testsuite", &["name", "tests", "failures", "errors"][..]),
            ("testcase", &["classname", "name"]),
        ] {
            for node in named(element) {
                assert_eq!(
                    node.attributes().map(|attribute| attribute.name()).collect::<Vec<_>>(),
                    expected
                );
            }
        }
    }
}

#[test]
fn the_report_says_what_was_covered() {
    let folder = Folder::with_holes(&["connect-four", "tic-tac-toe-winner"]);
    assert_snapshot!(folder.run("check --verbose").exits(0).stdout);
    folder
        .run("check")
        .says("\n  8,401 games; 69 of 69 lines for each player\n")
        .says("\n  20,379 boards; 19371 of 19371 boards\n")
        .never_says("false lines");
}

#[test]
fn a_shortfall_in_the_lines_stays_visible() {
    let folder = Folder::empty();
    // With two pieces each, no player can make three in a row.
    let rules = "rows = 3\ncolumns = 2\nconnect = 3\nplayers = 3\ngravity = true";
    folder.write("golf/small/hole.toml", format!("title = 'Small'\nkind = 'game'\n{rules}"));
    folder.run("new small/mine").exits(0);
    folder.run("check").exits(0).says("0 of 2 lines for player 1 (missed:").says("player 3");
}

#[test]
fn nothing_is_said_of_the_suite_where_no_game_was_played() {
    let folder = Folder::connect_four();
    folder.write("try.rs", "nonsense");
    folder.run("check try.rs --hole connect-four --verbose").exits(1).never_says("games");
}

#[test]
fn an_error_outside_the_entry_is_still_placed_in_it() {
    let folder = Folder::connect_four();
    for source in ["", "1", "|c|c", "let a=1;\n|c|{Some((a,c,true))", "|_|\"open"] {
        folder.write("try.rs", source);
        let run = folder
            .run("check try.rs --hole connect-four --format json")
            .exits(1)
            .never_says("scaffold_");
        let entry = run.entry("try");
        assert_eq!(entry["verdict"], "compile-error");
        assert_eq!(entry["line"], source.lines().count().max(1), "{entry}");
    }
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let folder = Folder::connect_four();
    let forced = || {
        let mut command = folder.command("check connect-four/bitboard");
        command.env("CLICOLOR_FORCE", "1");
        command
    };
    Run::of(&mut forced()).says("\x1b[32mpass");
    Run::of(forced().env("NO_COLOR", "1")).never_says("\x1b");
}

#[test]
fn a_closed_pipe_keeps_the_exit_code() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = Run::of(
        with_every_verdict().command("check --scripted-only").stdout(writer).stderr(Stdio::piped()),
    );
    assert_eq!(run.exits(1).stderr, "");
}

#[test]
fn a_users_script_is_counted_or_named_with_its_fault() {
    let folder = Folder::connect_four();
    let check = |flags| {
        folder.run(&format!("check connect-four/bitboard --scripted-only --games mine.csv {flags}"))
    };
    folder.write("mine.csv", "moves;result\r\n0 1 0 1 0 1 0;first\r\n6;open\r\n");
    check("").exits(2).says("mine.csv:2: there is no column 0").says("--zero-based");
    check("--zero-based --verbose")
        .exits(0)
        .says("2 in mine.csv")
        .says("mine.csv:1: skipped `moves;result`");
    folder.write("mine.csv", "# nothing\n");
    check("").exits(2).says("no game in this file");
    folder.run("check connect-four --games none.txt").exits(2).says("cannot read none.txt");
}

#[test]
fn save_adds_the_failing_game_once() {
    let folder = Folder::connect_four();
    folder.write("golf/connect-four/games/saved.txt", "12 open");
    folder
        .write("golf/connect-four/entries/new.rs", fixture_text("wrong/connect-four/high-wrap.rs"));
    folder.run("check connect-four/new --scripted-only").exits(0);
    let moves =
        folder.run("check connect-four/new --save --format json").exits(1).entry("new")["moves"]
            .clone();
    let saved = folder.read("golf/connect-four/games/saved.txt");
    assert_eq!(
        saved,
        format!("12 open\n{}  # new: claims a win without a line\n", moves.as_str().unwrap())
    );
    folder.run("check connect-four/new --scripted-only --save").exits(1).says("saved.txt:2");
    assert_eq!(folder.read("golf/connect-four/games/saved.txt"), saved);
}

#[test]
fn shards_together_play_the_whole() {
    let folder = Folder::with_holes(&["connect-four", "tic-tac-toe-winner"]);
    for (hole, name) in [("connect-four", "bitboard"), ("tic-tac-toe-winner", "bitwise-and")] {
        let played = |flags: &str| {
            let entry = folder
                .run(&format!("check {hole}/{name} --random 1001 --format json {flags}"))
                .exits(0)
                .entry(name);
            ["games", "clicks"].map(|field| entry[field].as_u64().unwrap())
        };
        let shards = [1, 2, 3].map(|nth| played(&format!("--seed 7 --shard {nth}/3")));
        assert_eq!(
            [0, 1].map(|field| shards.iter().map(|shard| shard[field]).sum::<u64>()),
            played("--seed 7")
        );
    }
    let clicks = |seed| {
        folder
            .run(&format!("check connect-four/bitboard --random 99 --seed {seed} --format json"))
            .entry("bitboard")["clicks"]
            .clone()
    };
    assert_ne!(clicks(1), clicks(2));
    folder.run("check --shard 0/3").exits(2).says("I from 1 to N");
}

#[test]
fn part_of_the_games_depends_on_the_entry() {
    let run = Folder::connect_four().run("check --format json");
    assert_eq!(run.entry("bitboard")["games"], run.entry("arrays")["games"]);
    assert_ne!(run.entry("bitboard")["clicks"], run.entry("arrays")["clicks"]);
}

#[test]
fn a_users_own_hole_gets_the_same_suite() {
    let folder = Folder::empty();
    folder.write("golf/big/hole.toml", "title = 'Big'\nkind = 'game'\nrows = 8\ncolumns = 9\nconnect = 5\nplayers = 3\ngravity = true");
    let mut right = fixture_text("golf/connect-four/entries/readable.rs");
    for (name, from, to) in
        [("ROWS", 6, 8), ("COLUMNS", 7, 9), ("CONNECT", 4, 5), ("PLAYERS", 2, 3)]
    {
        right = right.replace(&format!("{name}: usize = {from}"), &format!("{name}: usize = {to}"));
    }
    folder.write("golf/big/entries/right.rs", &right);
    folder.write(
        "golf/big/entries/corner.rs",
        right.replace(">= CONNECT", ">= CONNECT && (cell, player, down, right) != (8, 2, 1, -1)"),
    );
    let run = folder.run("check --format json").exits(1).says("116 of 116 lines for each player");
    assert_eq!(
        [&run.entry("right")["verdict"], &run.entry("corner")["verdict"]],
        ["pass", "wrong"]
    );
}
