//! `caddie replay`

use insta::assert_snapshot;

use crate::support::{Folder, fixture_text};

#[test]
fn shows_each_click_with_what_the_entry_prints() {
    let folder = Folder::with_holes(&["tic-tac-toe"]);
    folder.write(
        "try.rs",
        "use std::*;println!(\"new\\x1b\");\n|c|{std::print!(\"at {c}\");Some((dbg!(c),0,false))}",
    );
    assert_snapshot!(folder.run("replay try.rs --hole tic-tac-toe 51").exits(1).stdout);
}

#[test]
fn the_command_in_a_failure_shows_that_failure() {
    let folder = Folder::with_holes(&["connect-four", "three-player", "tic-tac-toe-winner"]);
    for (hole, name) in [
        ("connect-four", "no-sentinel"),
        ("three-player", "sums"),
        ("tic-tac-toe-winner", "adds-lines"),
    ] {
        folder.write("try.rs", fixture_text(&format!("wrong/{hole}/{name}.rs")));
        let entry = folder.run(&format!("check try.rs --hole {hole} --format json")).entry("try");
        let command = entry["replay"].as_str().unwrap().strip_prefix("caddie ").unwrap();
        folder
            .run(command)
            .exits(1)
            .says("the entry is wrong")
            .says(entry["got"].as_str().unwrap());
    }
}

#[test]
fn takes_any_line_of_a_script() {
    let folder = Folder::connect_four();
    for moves in ["4455", "4 4 5 5 open", "ddee", "4455 -2", "3344 --zero-based"] {
        folder
            .run(&format!("replay connect-four/regex {moves}"))
            .exits(0)
            .says("4455 open: the entry agrees");
    }
    folder.run("replay connect-four/regex 48").exits(2).says("no column 8");
}

#[test]
fn a_hole_plays_the_game_on_every_entry() {
    let folder = Folder::with_tiny_hole();
    folder.run("replay tiny 1").exits(0).says("no entries yet");
    folder.write("golf/tiny/entries/turns.rs", "let mut t=1;move|c|{t^=1;Some((c,t,false))}");
    folder.write("golf/tiny/entries/turns.js", "t=1;c=>[c,t^=1,false]");
    folder.run("replay tiny 12").exits(0).says("2 entries: 2 pass").never_says("record");

    folder.write("golf/tiny/entries/first.js", "c=>[c,0,false]");
    folder.write("golf/tiny/entries/throws.js", "c=>{throw 'no'}");
    folder.write("golf/tiny/entries/latin.rs", b"\xe9");
    assert_snapshot!(folder.run("replay tiny 123").exits(1).stdout);
}

#[test]
fn a_panic_comes_after_what_was_printed() {
    let folder = Folder::connect_four();
    folder.write("try.rs", "|c|{println!(\"before\");None::<u8>.expect(\"boom\");None}");
    folder
        .run("replay try.rs 1 --hole connect-four")
        .exits(1)
        .says("prints    before\npanic: panicked at line 1, column 35: boom");
}

#[test]
fn the_build_that_prints_gives_no_answer() {
    let folder = Folder::connect_four();
    // Only where printing is kept does a second `print!` take more of the heap.
    folder.write(
        "try.rs",
        "|c|{print!(\"x\");let next=||std::hint::black_box(vec![0u8;99]).leak().as_ptr().addr();\
         let a=next();print!(\"{c:500}\");assert!(next()-a<150);Some((35+c,0,false))}",
    );
    folder.run("replay try.rs 1 --hole connect-four").exits(0).says("prints");
}

/// Runs a failure's `replay` line in `folder`, where it must show the failure.
fn paste(folder: &Folder, entry: &serde_json::Value) {
    let command = entry["replay"].as_str().unwrap().strip_prefix("caddie ").unwrap();
    folder.run(command).exits(1).says("the entry is wrong");
}

#[test]
fn the_command_finds_the_same_course() {
    let (course, elsewhere) = (Folder::connect_four(), Folder::empty());
    let path = "golf/connect-four/entries/bitboard.rs";
    course.edit(path, "[1,6,7,8]", "[1,6,7]");
    for target in [
        format!("connect-four/bitboard --course {}", course.path("").display()),
        course.path(path).display().to_string(),
    ] {
        paste(
            &elsewhere,
            &elsewhere.run(&format!("check --format json {target}")).entry("bitboard"),
        );
    }
}

#[test]
fn no_command_is_given_that_would_agree() {
    let folder = Folder::with_holes(&["tic-tac-toe-winner"]);
    let right = fixture_text("golf/tic-tac-toe-winner/entries/bitwise-and.rs");
    let tires = format!(
        "let n=std::cell::Cell::new(0);let f:fn([usize;9])->_={right};move|b|{{n.set(n.get()+1);if n.get()>99{{0}}else{{f(b)}}}}"
    );
    folder.write("try.rs", tires);
    folder
        .run("check try.rs --hole tic-tac-toe-winner")
        .exits(1)
        .says("only after it has been asked about other boards")
        .never_says("caddie replay");

    // The gate holds this to the base's rules, where `replay` would use the new ones.
    let folder = Folder::connect_four_with(&["bitboard"]).committed();
    folder.edit("golf/connect-four/hole.toml", "connect = 4", "connect = 3");
    folder.edit("golf/connect-four/entries/bitboard.rs", "m&m>>2*d", "m&m>>d");
    folder.run("compare").exits(1).says("claims a win").never_says("caddie replay");
}
