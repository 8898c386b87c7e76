//! `caddie check --browser` and `--page`. These need Chromium, and fail without it.

use std::fs;

use crate::support::{Folder, Run, children, fixture};

/// A course without scripts, and the JavaScript page with one change.
fn with_page(from: &str, to: &str) -> Folder {
    let folder = Folder::connect_four();
    fs::remove_dir_all(folder.path("golf/connect-four/games")).unwrap();
    for file in children(&fixture("page")) {
        folder.write(
            format!("my page/{}", file.file_name().unwrap().display()),
            fs::read(&file).unwrap(),
        );
    }
    folder.edit("my page/game.js", from, to);
    folder
}

fn judge(folder: &Folder) -> Run {
    Run::of(
        folder.command("check --hole connect-four --format json --page").arg("my page/index.html"),
    )
}

#[test]
fn a_built_page_passes_every_line_and_false_line() {
    let run =
        Folder::connect_four().run("check --browser connect-four/bitboard --format json").exits(0);
    run.says("69 of 69 lines for each player").says("300 of 300 false lines");
}

#[test]
fn every_kind_of_built_page_works() {
    Folder::with_holes(&["connect-four", "three-player", "tic-tac-toe"])
        .run("check --browser --scripted-only")
        .exits(0)
        .says("12 pass");
    Folder::with_holes(&["tic-tac-toe-winner"])
        .run("check --browser --shard 1/2")
        .exits(0)
        .says("3 pass");
}

#[test]
fn a_correct_javascript_page_passes() {
    let entry = judge(&with_page("", "")).exits(0).entry("index");
    assert!(entry["games"].as_u64() > Some(400));
}

#[test]
fn lines_that_wrap_round_the_edge_are_caught() {
    let folder = with_page(
        "at(row + steps * down, column + steps * right)",
        "table.querySelectorAll('td')[(row + steps * down) * 7 + column + steps * right]",
    );
    judge(&folder).exits(1).says("claims a win without a line");
}

#[test]
fn a_blind_last_column_is_caught() {
    let entry =
        judge(&with_page("wins(1, 0)", "(column < 6 && wins(1, 0))")).exits(1).entry("index");
    assert_eq!(entry["message"], "misses a win");
    assert!(entry["moves"].as_str().unwrap().split(' ').next().unwrap().ends_with('7'), "{entry}");
}

#[test]
fn a_page_that_throws_or_hangs_is_stopped_at_that_click() {
    for (code, verdict, cause) in [
        ("null.boom;", "panic", "throws at game.js:12: TypeError"),
        ("for (;;);", "limit", "hangs"),
    ] {
        let folder = with_page("const piece", &format!("if (turns === 2) {code} const piece"));
        let entry = judge(&folder).exits(1).says(cause).entry("index");
        assert_eq!(entry["verdict"], verdict);
        assert_eq!(entry["moves"].as_str().unwrap().len(), "123 open".len(), "{entry}");
    }
}

#[test]
fn a_page_that_breaks_the_table_rules_is_told_how() {
    for (from, to, cause) in [
        ("target.cellIndex", "target.cellIndex ?? 0", "click between cells"),
        ("if (over) ", "if (over) for (const _ of [1, 2]) ", "more than once"),
    ] {
        let folder = with_page(from, to);
        folder.write("game.txt", "1212121");
        let mut check =
            folder.command("check --hole connect-four --scripted-only --games game.txt --page");
        Run::of(check.arg("my page/index.html")).exits(1).says(cause);
    }
    judge(&with_page(".repeat(6)", ".repeat(5)")).exits(2).says("is not 6 rows of 7 cells");
}

#[cfg(unix)]
#[test]
fn a_page_reads_no_file_outside_its_folder() {
    let folder = with_page(
        "let turns",
        "const read = new XMLHttpRequest(); read.open('GET', 'link.txt', false); read.send(); throw read.responseText; let turns",
    );
    folder.write("secret.txt", "hunter2");
    std::os::unix::fs::symlink(folder.path("secret.txt"), folder.path("my page/link.txt")).unwrap();
    judge(&folder)
        .exits(2)
        .says("fails to load link.txt")
        .says("NetworkError")
        .never_says("hunter2");
}

#[test]
fn without_a_browser_the_message_gives_the_remedy() {
    let folder = with_page("", "");
    for browser in ["/no/such/browser", "/bin/false"] {
        let mut check = folder.command("check --hole connect-four --page");
        Run::of(check.arg("my page/index.html").env("CADDIE_BROWSER", browser))
            .exits(3)
            .says("apt-get install chromium");
    }
    Run::of(folder.command("check --browser").env("PATH", "").env_remove("CADDIE_BROWSER"))
        .exits(3)
        .says("no Chromium on PATH");
    folder.run("check --page none.html --hole connect-four").exits(2).says("cannot read none.html");
}

#[cfg(unix)]
#[test]
fn a_navigation_that_fails_is_the_machines_fault() {
    let folder = with_page("", "");
    // A stand-in that agrees to every call, and gives a navigation's error in each reply.
    let reply = r#"{"id":%s,"result":{"errorText":"net::ERR_BLOCKED_BY_ADMINISTRATOR"}}\0"#;
    let script =
        format!("id=0; while read -r -d '' _ <&3; do printf '{reply}' $((++id)) >&4; done");
    folder.write("browser.sh", script);
    folder.write_program("browser", &format!("exec bash {}", folder.path("browser.sh").display()));
    let mut check = folder.command("check --hole connect-four --page");
    Run::of(check.arg("my page/index.html").env("CADDIE_BROWSER", folder.path("browser")))
        .exits(3)
        .says("cannot open the page: net::ERR_BLOCKED_BY_ADMINISTRATOR");
}
