//! `caddie watch`
#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

use crate::support::{Folder, RUSTC, with_compiler};

const BITBOARD: &str = "golf/connect-four/entries/bitboard.rs";

struct Watcher(Child, Receiver<String>);

impl Watcher {
    fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let output = BufReader::new(child.stdout.take().unwrap());
        thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self(child, lines)
    }

    /// The next line that is about a save of `name`.
    fn next(&self, name: &str) -> String {
        // The limit only turns a hang into a failure.
        let mut lines =
            std::iter::repeat_with(|| self.1.recv_timeout(Duration::from_secs(1800)).unwrap());
        lines.find(|line| line.starts_with(&format!("{name} "))).unwrap()
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

fn save_by_rename(folder: &Folder, path: &str, contents: &str) {
    folder.write("draft", contents);
    fs::rename(folder.path("draft"), folder.path(path)).unwrap();
}

#[test]
fn reports_each_save_against_the_last_and_the_record() {
    let folder = Folder::connect_four();
    let source = folder.read(BITBOARD);
    let watcher = Watcher::start(&mut folder.command("watch connect-four/bitboard"));
    assert_eq!(
        watcher.next("bitboard"),
        "bitboard pass 211 characters (211 bytes), +0 from the record (bitboard, 211)"
    );

    save_by_rename(&folder, BITBOARD, "|_|None");
    assert!(watcher.next("bitboard").starts_with("bitboard wrong 7 characters"));
    fs::remove_file(folder.path(BITBOARD)).unwrap();
    save_by_rename(&folder, BITBOARD, &source.replace("false", "1<0"));
    assert_eq!(
        watcher.next("bitboard"),
        "bitboard pass 209 characters (209 bytes), -2 from the last passing save, -2 from the record (bitboard, 211), a new record"
    );
}

#[test]
fn a_save_made_during_a_run_is_not_missed() {
    let folder = Folder::connect_four_with(&["bitboard"]);
    let (mine, trigger) =
        (folder.path("golf/connect-four/entries/mine.rs"), folder.path("trigger"));
    // The compiler itself saves the file, so the save is sure to come in mid-run.
    let save = format!(
        "if [ $1 = entry.rs ] && [ -e {0} ]; then mv {0} {1}; fi",
        trigger.display(),
        mine.display()
    );
    folder.write_program("bin/rustc", &format!("{save}\nexec {} \"$@\"", *RUSTC));
    let mut command = folder.command("watch connect-four");
    // With a verdict in the cache, the compiler would not be run.
    command.env("RUSTC", folder.path("bin/rustc")).env("CADDIE_CACHE", folder.path("cache"));
    let watcher = Watcher::start(&mut command);
    watcher.next("bitboard");

    folder.write("trigger", folder.read(BITBOARD));
    save_by_rename(&folder, "golf/connect-four/entries/mine.rs", "does not compile");
    assert!(watcher.next("mine").starts_with("mine compile-error"));
    assert!(watcher.next("mine").starts_with("mine pass 211"));
}

#[test]
fn a_new_save_cancels_the_run_on_the_last() {
    let is_cancelled_within = |seconds| {
        let folder = Folder::connect_four_with(&["bitboard"]);
        let (source, trigger) = (folder.read(BITBOARD), folder.path("trigger"));
        // The compiler saves the file again. It then waits for some polls, so that the save is seen.
        let save = format!(
            "[ ! -e {0} ] || {{ mv {0} {1}; sleep {seconds}; }}",
            trigger.display(),
            folder.path(BITBOARD).display()
        );
        folder.edit("golf/connect-four/hole.toml", "title", "limits.compile_seconds = 600\ntitle");
        let watcher =
            Watcher::start(&mut with_compiler(&folder, &save, "watch connect-four/bitboard"));
        watcher.next("bitboard");

        folder.write("trigger", source.replace("false", "1<0"));
        save_by_rename(&folder, BITBOARD, &format!(" {source}"));
        watcher.next("bitboard").starts_with("bitboard pass 209 characters (209 bytes), -2 from")
    };
    // A busy machine may poll late, and is then given longer. Only a broken `watch` takes them all.
    assert!([1, 16, 256].into_iter().any(is_cancelled_within));
}

#[test]
fn a_javascript_entry_is_set_against_its_own_record_without_a_compiler() {
    let folder = Folder::with_holes(&["tic-tac-toe"]);
    let (path, source) = (
        "golf/tic-tac-toe/entries/mine.js",
        crate::support::fixture_text("javascript/tic-tac-toe.js"),
    );
    folder.write(path, format!(" {source}"));
    let watcher = Watcher::start(folder.command("watch tic-tac-toe/mine.js").env("RUSTC", "none"));
    watcher.next("mine.js");
    save_by_rename(&folder, path, &source);
    assert!(watcher.next("mine.js").ends_with("-1 from the record (mine.js, 74), a new record"));
}

#[test]
fn each_save_is_judged_by_the_course_as_it_is_then() {
    let folder = Folder::with_holes(&["tic-tac-toe"]);
    let path = "golf/tic-tac-toe/entries/mine.js";
    let source = crate::support::fixture_text("javascript/tic-tac-toe.js");
    folder.write(path, format!("  {source}"));
    let watcher = Watcher::start(&mut folder.command("watch tic-tac-toe/mine.js"));
    assert!(watcher.next("mine.js").ends_with("+0 from the record (mine.js, 75)"));

    folder.write("golf/tic-tac-toe/entries/rival.js", &source);
    save_by_rename(&folder, path, &format!(" {source}"));
    assert!(watcher.next("mine.js").ends_with("+1 from the record (rival.js, 73)"));

    fs::remove_dir_all(folder.path("golf/tic-tac-toe/games")).unwrap();
    folder.edit("golf/tic-tac-toe/hole.toml", "gravity = false", "gravity = true");
    save_by_rename(&folder, path, &source);
    assert!(watcher.next("mine.js").starts_with("mine.js wrong 73 characters"));
}
