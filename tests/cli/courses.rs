//! Finding courses and targets, and refusing bad settings.

use crate::support::{Folder, Run, fixture_text};

const HOLE: &str = "golf/connect-four/hole.toml";

#[test]
fn the_course_is_the_chosen_the_nearest_or_the_built_in_one() {
    let (folder, elsewhere) = (Folder::with_holes(&["three-player"]), Folder::empty());
    let is_chosen = |run: Run| {
        run.exits(0).says("three-player").never_says("connect-four").never_says("built-in")
    };
    is_chosen(Run::of(
        folder.command("count").current_dir(folder.path("golf/three-player/entries")),
    ));
    for course in ["", "golf"] {
        is_chosen(Run::of(elsewhere.command("count --course").arg(folder.path(course))));
    }
    is_chosen(Run::of(
        elsewhere.command("count").arg(folder.path("golf/three-player/entries/arrays.rs")),
    ));

    elsewhere.write("mine.rs", fixture_text("golf/connect-four/entries/bitboard.rs"));
    elsewhere.run("check mine.rs --hole connect-four").exits(0).says("built-in course");
    elsewhere.run("check connect-four --save").exits(2).says("caddie init");
    elsewhere.run("count --course .").exits(2).says("is no course");
}

#[test]
fn a_target_is_a_hole_an_entry_or_a_file() {
    let folder = Folder::connect_four();
    folder.write("mine.rs", "|_|None");
    let count =
        |targets| folder.run(&format!("count --format json {targets}")).exits(0).entries().len();
    assert_eq!(count("connect-four/ connect-four/regex"), 4);
    assert_eq!(count("golf/connect-four"), 4);
    assert_eq!(
        count("golf/connect-four/entries/regex.rs connect-four/regex connect-four/arrays"),
        2
    );
    assert_eq!(count("mine.rs --hole connect-four"), 1);
    folder.run("check mine.rs").exits(2).says("--hole HOLE");
    folder.run("check none.rs --hole connect-four").exits(2).says("there is no file none.rs");
}

#[test]
fn an_unknown_name_suggests_the_nearest() {
    let folder = Folder::connect_four();
    folder.run("check conect4").exits(2).says("did you mean `connect-four`?");
    folder.run("check connect-four/bitbord").exits(2).says("did you mean `bitboard`?");
    folder
        .run("check connect-four/zzz")
        .exits(2)
        .says("the choices are arrays, bitboard, readable, regex");
}

#[test]
fn a_bad_hole_is_refused_by_name_and_line() {
    for (from, to, expected) in [
        ("columns", "colums", "hole.toml:4: unknown key `colums`; did you mean `columns`?"),
        ("rows = 6\n", "", "the key `rows` is missing"),
        ("rows = 6", "rows = 20", "hole.toml:3: `rows` must be from 1 to 19, not 20"),
        ("rows = 6", "rows = -1", "in `rows = -1`"),
        ("connect = 4", "connect = 8", "hole.toml:5: `connect` must be from 2 to 7, not 8"),
        ("players = 2", "players = \"two\"", "hole.toml:6: invalid type"),
        ("\"game\"", "\"gaem\"", "expected one of `game`, `winner`, `board`"),
        (
            "gravity",
            "colours = [\"red\", \"#00f\"]\ngravity",
            "hole.toml:7: `colours` must be 2 different colours",
        ),
        ("gravity", "marks = [\"X\", \"X\"]\ngravity", "`marks` must be 2 different"),
        ("gravity", "limits.compile_seconds = 0\ngravity", "`compile_seconds` must be from 1"),
    ] {
        let folder = Folder::connect_four();
        folder.edit(HOLE, from, to);
        folder.run("check").exits(2).says(expected);
    }
}

#[test]
fn a_bad_hole_does_not_hide_the_others_and_the_highest_code_wins() {
    let folder = Folder::with_holes(&["connect-four", "tic-tac-toe-winner"]);
    folder.write("golf/connect-four/games/bad.txt", "\n1212121 draw");
    folder.write("golf/tic-tac-toe-winner/entries/lazy.rs", "|_|0");
    folder
        .run("check")
        .exits(2)
        .says("games/bad.txt:2: the script says `draw`")
        .says("lazy.rs: wrong");
    Run::of(folder.command("check").env("RUSTC", "no-such-rustc")).exits(3);
}

#[test]
fn the_course_file_has_a_format_and_a_compiler() {
    let folder = Folder::connect_four();
    folder.write("golf/course.toml", "format = 2\nnovelty = true");
    folder.run("count").exits(2).says("upgrade caddie");
    folder.write("golf/course.toml", "\u{feff}format = 1\r\nrust = \"1.9\"\r\n");
    folder
        .run("check connect-four/bitboard")
        .exits(0)
        .says("warning: the course's compiler is Rust 1.9 and");
    folder.write("golf/course.toml", "rust = \"../nightly\"");
    folder.run("count").exits(2).says("must be a version");
}
