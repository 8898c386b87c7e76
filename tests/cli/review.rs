//! That `compare` says what CI will say, and tells the reviewer what to look at.

use crate::support::{Folder, Run, fixture_text};

const BITBOARD: &str = "golf/connect-four/entries/bitboard.rs";
const ARRAYS: &str = "golf/connect-four/entries/arrays.rs";
const REGEX: &str = "golf/connect-four/entries/regex.rs";

/// The warnings about one entry of a change that passes.
fn warnings(folder: &Folder, name: &str) -> Vec<String> {
    let run = folder.run("compare --format json").exits(0);
    serde_json::from_value(run.entry(name)["warnings"].clone()).unwrap()
}

#[test]
fn the_base_is_the_remotes_branch() {
    let origin = Folder::connect_four().committed();
    let clone = origin.cloned("");
    clone.edit(BITBOARD, "false", "false||false");
    clone.commit("Longer");
    clone.run("compare").exits(1).says("against origin/main");

    // Once that is pushed to a fork, only the course's own repository has the true base.
    let of_fork = clone.cloned("");
    of_fork.git(&format!("remote add --fetch upstream {}", origin.path("").display()));
    of_fork.run("compare").exits(1).says("against upstream/main");
}

#[test]
fn a_stale_local_main_blocks_nothing() {
    let origin = Folder::connect_four().committed();
    let clone = origin.cloned("");
    origin.git(&format!("rm {ARRAYS}"));
    origin.commit("Retire");
    clone.git("fetch");
    clone.git("switch --create work origin/main");
    clone.edit(BITBOARD, "false", "1<0");
    clone.run("compare").exits(0).says("new record");
}

#[test]
fn a_record_that_main_has_beaten_is_not_announced() {
    let folder = Folder::connect_four().committed();
    folder.edit(BITBOARD, "return None", "None?");
    folder.commit("Record");
    folder.git("switch --create work HEAD~1");
    folder.edit(BITBOARD, "false", "1<0");
    folder.run("compare").exits(0).never_says("new record").says("main has since changed it too");

    folder.write("golf/connect-four/entries/mine.rs", folder.read(BITBOARD));
    folder.run("compare --require-record").exits(1).says("not shorter than the record, at 205");
}

#[test]
fn a_copy_is_pointed_out_under_any_names() {
    let folder = Folder::connect_four().committed();
    let bitboard = folder.read(BITBOARD);
    folder.write("golf/connect-four/entries/mine.rs", bitboard.replace('w', "q"));
    assert_eq!(warnings(&folder, "mine"), ["Names aside, it is the same as `bitboard`."]);

    std::fs::remove_file(folder.path("golf/connect-four/entries/mine.rs")).unwrap();
    folder.write(ARRAYS, bitboard.replace("false", "1<0"));
    assert_eq!(warnings(&folder, "arrays"), ["Names aside, it is close to `bitboard`."]);
    folder.run("compare --annotate").exits(0).says(&format!("::warning file={ARRAYS},"));
}

#[test]
fn an_honest_saving_gets_no_warning() {
    let folder = Folder::connect_four().committed();
    for path in [BITBOARD, ARRAYS, REGEX] {
        folder.edit(path, "false", "1<0");
    }
    for name in ["bitboard", "arrays", "regex", "readable"] {
        assert_eq!(warnings(&folder, name), [""; 0]);
    }
}

#[test]
fn a_fix_that_gives_up_earlier_golfing_is_pointed_out() {
    let folder = Folder::connect_four().committed();
    let right = folder.read(BITBOARD);
    folder.edit(BITBOARD, "[1,6,7,8]", "[1,7,8]");
    folder.commit("Wrong");
    folder.write(BITBOARD, right.replace("false", "false||false"));
    assert!(
        warnings(&folder, "bitboard")[0].ends_with("still passes at 211 characters (211 bytes).")
    );
    folder.write(BITBOARD, right);
    assert_eq!(warnings(&folder, "bitboard"), [""; 0]);
}

#[test]
fn fewer_characters_in_more_bytes_are_pointed_out() {
    let folder = Folder::connect_four().committed();
    folder.write(BITBOARD, folder.read(BITBOARD).replace("false", "1<0").replace('w', "é"));
    assert!(warnings(&folder, "bitboard")[0].contains("fewer characters in more bytes"));
}

#[test]
fn a_regex_entry_that_only_calls_is_match_is_pointed_out() {
    let folder = Folder::connect_four().committed();
    for call in [r#"is_match("","");"#, r#"assert!(is_match("",""));"#] {
        folder.write(REGEX, call.to_owned() + &folder.read(BITBOARD));
        assert!(warnings(&folder, "regex").iter().any(|warning| warning.contains("do not depend")));
    }
}

#[test]
fn a_changed_entrys_page_is_measured_and_clicked_through() {
    let folder = Folder::with_holes(&["tic-tac-toe"]).committed();
    let mut nothing_changed = folder.command("compare --browser");
    Run::of(nothing_changed.env("CADDIE_BROWSER", "/no/such/browser")).exits(0);

    folder.edit("golf/tic-tac-toe/entries/bitboard.rs", "false", "1<0");
    let entry = folder.run("compare --browser --format json").exits(0).entry("bitboard");
    assert!(entry["page_bytes"].as_u64() > Some(1000));
    assert!(entry["before"]["page_bytes"].as_u64() > Some(1000));
    folder.run("compare --browser").exits(0).says("page before");
}

#[test]
fn an_entry_whose_page_is_broken_is_blocked() {
    let folder = Folder::with_tiny_hole().committed();
    let causes =
        [("backtracking", "its page fails in a browser: hangs"), ("deep-recursion", "call stack")];
    for (name, _) in causes {
        let path = format!("golf/tiny/entries/{name}.rs");
        folder.run(&format!("new tiny/{name}")).exits(0);
        folder.write(&path, fixture_text(&format!("broken-page/{name}.rs")) + &folder.read(&path));
    }
    folder.run("compare").exits(0);
    let run = folder.run("compare --browser --format json").exits(1);
    for (name, cause) in causes {
        let entry = run.entry(name);
        assert!(entry["objection"].as_str().unwrap().contains(cause), "{entry}");
        assert!(entry["replay"].is_null());
    }
}

#[test]
fn the_gate_and_check_agree_on_an_entry_that_could_tell_builds_apart() {
    let folder = Folder::with_tiny_hole().committed();
    folder.write("golf/tiny/entries/mine.rs", fixture_text("builds/reads-the-mailbox-tiny.rs"));
    folder.run("check tiny/mine").exits(0);
    folder.run("compare").exits(0).says("no proof: its answer may depend on memory");
}
