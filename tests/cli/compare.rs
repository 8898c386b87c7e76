//! `caddie compare`

use std::fs;

use insta::assert_snapshot;

use crate::landings;
use crate::support::{Folder, Run, fixture_text, masked};

const BITBOARD: &str = "golf/connect-four/entries/bitboard.rs";
const HOLE: &str = "golf/connect-four/hole.toml";

fn on_a_branch() -> Folder {
    branched(Folder::connect_four())
}

/// The same with one entry, for a change that has every entry judged afresh.
fn alone_on_a_branch() -> Folder {
    branched(Folder::connect_four_with(&["bitboard"]))
}

fn branched(folder: Folder) -> Folder {
    let folder = folder.committed();
    folder.git("switch --create work");
    folder
}

fn shorten(folder: &Folder, path: &str) {
    folder.edit(path, "false", "1<0");
}

fn rename(folder: &Folder, from: &str, to: &str) -> String {
    let [from, to] = [from, to].map(|name| format!("golf/connect-four/entries/{name}.rs"));
    fs::rename(folder.path(from), folder.path(&to)).unwrap();
    to
}

#[test]
fn reports_in_every_format() {
    let folder = on_a_branch();
    shorten(&folder, BITBOARD);
    folder.edit("golf/connect-four/entries/arrays.rs", "move|c|", "move |c|");
    folder.write("golf/connect-four/entries/nosy.rs", "\n env!(\"50%\")");
    folder.write(".github/workflows/[x].yml", "");
    for format in ["text", "markdown", "json"] {
        let mut compare = folder.command(&format!("compare --annotate --format {format}"));
        compare.env("GIT_AUTHOR_NAME", "Ada").env("GIT_AUTHOR_EMAIL", "ada@example.com");
        let run = Run::of(&mut compare).exits(1);
        let report = masked(&run.stdout, r#"(base"?:? "?)[0-9a-f]{7,}"#, "${1}COMMIT");
        assert_snapshot!(
            format,
            masked(&report, r#""(fuel|games|clicks)": [^,]+"#, r#""$1": "...""#)
        );
        assert_snapshot!("annotations", run.stderr);
    }
}

#[test]
fn a_changed_entry_must_pass_and_be_strictly_shorter() {
    let folder = on_a_branch();
    let original = folder.read(BITBOARD);
    let compare = |source: String| {
        folder.write(BITBOARD, source);
        folder.run("compare")
    };
    compare(original.replace("false", "1<0")).exits(0).says("new record");
    compare(original.replace("false", "1<100")).exits(1).says("it fails");
    compare(original.replace("false", "100<1")).exits(1).says("not shorter");
    compare(original.replace('\n', "\r\n")).exits(0).never_says("new record");

    folder.write(BITBOARD, original.replace('w', "é"));
    folder.commit("Accent");
    folder.write(BITBOARD, &original);
    folder.run("compare --base HEAD").exits(0).says("new record");
    folder.edit("golf/connect-four/entries/readable.rs", "//", "// It is free to grow.\n//");
    folder.run("compare --base HEAD").exits(0);
}

#[test]
fn a_failing_entry_blocks_no_one_and_may_be_fixed_or_deleted() {
    let folder = Folder::connect_four();
    let correct = folder.read(BITBOARD);
    folder.edit(BITBOARD, "[1,6,7,8]", "[1,7,8]");
    let folder = folder.committed();
    folder.write("README.md", "");
    folder
        .run("compare")
        .exits(0)
        .says("untouched, so not blocking")
        .says("misses a win")
        .says("README.md");
    folder.write(BITBOARD, correct);
    assert_eq!(folder.run("compare --format json").exits(0).entry("bitboard")["change"], "fixed");
    fs::remove_file(folder.path(BITBOARD)).unwrap();
    folder.run("compare").exits(0);
}

#[test]
fn a_new_entry_must_pass_and_may_have_to_beat_the_record() {
    let folder = on_a_branch();
    let path = "golf/connect-four/entries/mine.rs";
    folder.write(path, folder.read(BITBOARD));
    folder.run("compare").exits(0).never_says("new record");
    folder.run("compare --require-record").exits(1).says("not shorter than the record");
    shorten(&folder, path);
    folder.run("compare --require-record").exits(0).says("new, new record");
    folder.write(path, "|_|None");
    folder.run("compare --maintainer").exits(1);
}

#[test]
fn a_rename_is_no_change_and_hides_nothing() {
    let folder = on_a_branch();
    let path = rename(&folder, "bitboard", "bits");
    assert_eq!(
        folder.run("compare --require-record --format json").exits(0).entry("bits")["change"],
        "renamed"
    );
    shorten(&folder, &path);
    folder.run("compare").exits(0).says("was bitboard");
    folder.edit(&path, "1<0", "false||false");
    folder.run("compare --maintainer").exits(1).says("not shorter");

    let folder = on_a_branch();
    let path = rename(&folder, "regex", "other");
    folder.edit(
        &path,
        r#"is_match(&format!("{p}(.{{{d}}}{p}){{3}}"),&s)"#,
        r#"(0..48).any(|i|(0..4).all(|k|s.bytes().nth(i+k*(d+1usize))==Some(48+p as u8)))"#,
    );
    folder.run("compare").exits(1).says("never calls `is_match`");
}

#[test]
fn weakening_the_judge_needs_a_maintainer() {
    type Change = fn(&Folder);
    let changes: [(Change, &str); 6] = [
        (|folder| fs::remove_file(folder.path(BITBOARD)).unwrap(), "a passing entry is deleted"),
        (|folder| folder.edit(HOLE, "must_call", "# must_call"), "rules or limits are changed"),
        (
            |folder| folder.edit(HOLE, "gravity", "limits.fuel_per_cell = 9999\ngravity"),
            "rules or limits are changed",
        ),
        (
            |folder| folder.edit("golf/connect-four/games/wins.txt", "6562646", "#"),
            "wins.txt: the game `6562646 first` is deleted",
        ),
        (
            |folder| folder.write("golf/course.toml", "rust = \"1.91\""),
            "compiler of record is changed",
        ),
        (
            |folder| fs::remove_dir_all(folder.path("golf/connect-four")).unwrap(),
            "the hole is deleted",
        ),
    ];
    for (change, objection) in changes {
        let folder = alone_on_a_branch();
        change(&folder);
        folder.run("compare").exits(1).says(objection);
        folder.run("compare --maintainer").exits(0);
    }
}

#[test]
fn entries_meet_the_bases_rules_and_both_sides_games() {
    let folder = alone_on_a_branch();
    folder.edit(HOLE, "connect = 4", "connect = 3");
    folder.edit(BITBOARD, "m&m>>2*d", "m&m>>d");
    assert_eq!(folder.run("compare --format json").exits(1).entry("bitboard")["verdict"], "wrong");

    let folder = alone_on_a_branch();
    folder.edit(HOLE, "Connect Four", "Four in a row");
    fs::rename(
        folder.path("golf/connect-four/games/wins.txt"),
        folder.path("golf/connect-four/games/won.txt"),
    )
    .unwrap();
    folder.run("compare").exits(0);
    folder.write("golf/connect-four/games/new.txt", "1".repeat(7) + &"2".repeat(11));
    folder.write(
        "golf/connect-four/entries/mine.rs",
        fixture_text("wrong/connect-four/ending-wears-off.rs")
            .replace("turns += 1;", "turns += 1; assert!(heights != [6, 5, 0, 0, 0, 0, 0]);"),
    );
    folder.run("compare").exits(1).says("games/new.txt:1");
}

#[cfg(unix)]
#[test]
fn a_course_cannot_pass_as_new_by_moving() {
    let folder = alone_on_a_branch();
    fs::rename(folder.path("golf"), folder.path("elsewhere")).unwrap();
    std::os::unix::fs::symlink("elsewhere", folder.path("golf")).unwrap();
    folder.edit(BITBOARD, "false", "false||false");
    folder.run("compare").exits(1).says("the course has moved");
    folder.commit("Move");
    folder.run("compare").exits(1).says("the course has moved");
    folder.run("compare --maintainer").exits(0);
}

#[test]
fn a_new_hole_is_judged_by_its_own_rules() {
    let (folder, other) = (on_a_branch(), Folder::with_holes(&["three-player"]));
    fs::rename(other.path("golf/three-player"), folder.path("golf/three-player")).unwrap();
    let run = folder.run("compare --maintainer --require-record --format json").exits(0);
    assert_eq!(run.entries().len(), 7);
}

#[test]
fn the_base_is_the_merge_base_and_nothing_is_touched() {
    let folder = Folder::empty();
    fs::create_dir(folder.path("sub")).unwrap();
    let course = Folder::connect_four_with(&["arrays", "bitboard"]);
    fs::rename(course.path("golf"), folder.path("sub/golf")).unwrap();
    let folder = folder.committed();
    shorten(&folder, &format!("sub/{BITBOARD}"));
    folder.commit("Shorten");
    folder.git("-c core.autocrlf=true checkout --detach HEAD~1");
    shorten(&folder, "sub/golf/connect-four/entries/arrays.rs");
    folder.write(format!("sub/{HOLE}"), folder.read(&format!("sub/{HOLE}")).replace('\n', "\r\n"));

    let state = || {
        (
            fs::read(folder.path(".git/index")).unwrap(),
            folder.git("--no-optional-locks status --short"),
        )
    };
    let before = state();
    let run = folder.run("compare --course sub --format json").exits(0);
    assert_eq!(
        [&run.entry("bitboard")["change"], &run.entry("arrays")["change"]],
        ["unchanged", "changed"]
    );
    assert_eq!(state(), before);
}

#[test]
fn trouble_with_git_comes_with_its_remedy() {
    Folder::empty().run("compare").exits(2).says("caddie init");
    Folder::connect_four().run("compare").exits(2).says("git init");
    let folder = on_a_branch();
    folder.run("compare --base mian").exits(2).says("no revision `mian`").says("git fetch");
    Run::of(folder.command("compare").env("PATH", "")).exits(3).says("install git");

    shorten(&folder, BITBOARD);
    folder.commit("Shorten");
    let clone = Folder::empty();
    clone
        .git(&format!("clone --depth 1 --no-single-branch file://{} .", folder.path("").display()));
    clone.run("compare").exits(2).says("git fetch --unshallow");
    clone.git("fetch --unshallow");
    clone.run("compare").exits(0).says("against origin/main");
}

#[test]
fn changed_judges_and_lists_only_the_holes_that_are_touched() {
    let folder = Folder::with_tiny_hole();
    folder.run("new lights --kind board").exits(0);
    folder.write("golf/lights/entries/broken.rs", "nothing");
    let folder = folder.committed();
    folder.run("compare --changed").exits(0).never_says("lights");

    folder.write("golf/tiny/entries/mine.js", "c=>0");
    let run = folder.run("compare --changed --format json").exits(1).never_says("lights");
    assert_eq!(run.entries().len(), 1);
    folder.run("compare").exits(1).says("lights");

    folder.write("golf/lights/games/more.txt", "a1");
    folder.run("compare --changed").exits(1).says("untouched, so not blocking");
}

#[test]
fn changed_leaves_out_a_holes_untouched_entries_but_knows_its_record() {
    let folder = landings::course();
    folder.land("third", landings::OTHER, &landings::of_size(300));
    folder.write(landings::OTHER, landings::of_size(150));
    let entries = folder.run("compare --changed --format json").exits(0).entries();
    assert_eq!(entries.len(), 1);
    assert!(entries[0]["name"] == "other.js" && entries[0]["record"] == false, "{entries:?}");
}

#[test]
fn a_stray_file_among_the_entries_is_not_said_to_be_outside_them() {
    let folder = landings::course();
    folder.write("golf/pairs/entries/x.rb", "puts 1");
    folder.run("compare").exits(1).says("no entry or its notes").never_says("outside entries/");
}

#[test]
fn a_new_name_that_windows_cannot_check_out_may_not_land() {
    let folder = Folder::with_tiny_hole();
    folder.write("golf/prn/hole.toml", folder.read("golf/tiny/hole.toml"));
    let folder = folder.committed();
    for (path, text, code) in [
        ("tiny/entries/aux.js", "c=>0", 1),
        ("tiny/games/NUL.old.txt", "1", 1),
        ("com1/hole.toml", &folder.read("golf/tiny/hole.toml"), 1),
        ("tiny/games/console.txt", "1", 0),
        ("prn/games/more.txt", "1", 0),
    ] {
        folder.write(format!("golf/{path}"), text);
        let run = folder.run("compare --maintainer").exits(code);
        assert_eq!(run.stdout.contains(&format!("{path}: Windows keeps this name")), code == 1);
        fs::remove_file(folder.path(format!("golf/{path}"))).unwrap();
    }
    folder.run("new tiny/con").exits(2).says("Windows keeps this name");
}
