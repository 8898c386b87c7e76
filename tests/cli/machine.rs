//! That a fault of the machine's is never a verdict, and that other programs' ways are borne.
#![cfg(unix)]

use std::fs::{self, File};
use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use crate::support::{CADDIE, Folder, Run, children, repository, with_compiler};

const BITBOARD: &str = "golf/connect-four/entries/bitboard.rs";

#[test]
fn a_compiler_that_can_build_nothing_gives_no_verdict() {
    let folder = Folder::connect_four_with(&["arrays", "bitboard"]).committed();
    fs::remove_file(folder.path(BITBOARD)).unwrap();
    folder.write_program("bin/crashing-linker", "kill -SEGV $$");
    for fault in [
        format!(
            "set -- \"$@\" -Clinker={} -Clinker-flavor=wasm-ld",
            folder.path("bin/crashing-linker").display()
        ),
        "set -- \"$@\" --sysroot=/nowhere".into(),
        "kill -KILL $$".into(),
        "echo 'memory allocation of 8 bytes failed' >&2; kill -ABRT $$".into(),
        "ulimit -f 1".into(),
        ": >entry.wasm; exit 0".into(),
        "exit 1".into(),
    ] {
        for command in ["check connect-four/arrays", "compare"] {
            let run = Run::of(&mut with_compiler(&folder, &fault, command));
            assert_eq!(run.exits(3).says("cannot build even a trivial entry").stdout, "");
        }
    }
}

#[test]
fn a_crash_on_one_entry_is_not_cached_and_lets_no_one_delete_it() {
    let folder = Folder::connect_four_with(&["bitboard"]).committed();
    let crash = "if grep -q 0u64 entry.rs; then kill -KILL $$; fi";
    Run::of(&mut with_compiler(&folder, crash, "check connect-four/bitboard"))
        .exits(1)
        .says("limit");
    let source = folder.read(BITBOARD);
    fs::remove_file(folder.path(BITBOARD)).unwrap();
    Run::of(&mut with_compiler(&folder, crash, "compare")).exits(1).says("needs --maintainer");
    folder.write(BITBOARD, source);
    Run::of(&mut with_compiler(&folder, ":", "check connect-four/bitboard")).exits(0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_report_that_cannot_be_written_is_the_machines_fault() {
    let full = File::create("/dev/full").unwrap();
    Run::of(Folder::connect_four().command("count").stdout(full)).exits(3).says("standard output");
}

#[test]
fn an_interruption_leaves_no_folder_and_no_process() {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGKILL] {
        let folder = Folder::connect_four();
        fs::create_dir(folder.path("tmp")).unwrap();
        let pipe = folder.path("pipe");
        Run::of(folder.program("mkfifo").arg(&pipe)).exits(0);
        // The compiler's own child holds the pipe open for as long as it lives.
        let hang = format!("sleep 3600 >{}", pipe.display());
        let mut command = with_compiler(&folder, &hang, "check connect-four/bitboard");
        let mut caddie =
            command.env("TMPDIR", folder.path("tmp")).stdout(Stdio::null()).spawn().unwrap();

        let mut held_open = File::open(&pipe).unwrap();
        assert_eq!(children(&folder.path("tmp")).len(), 1);
        // SAFETY: the child has not been waited for, so its number is still its own.
        unsafe { libc::kill(caddie.id() as libc::pid_t, signal) };
        assert_eq!(caddie.wait().unwrap().signal(), Some(signal));
        assert_eq!(held_open.read(&mut [0]).unwrap(), 0);
        // Only its programs are cleaned up after a caddie that is killed.
        assert_eq!(children(&folder.path("tmp")).len(), usize::from(signal == libc::SIGKILL));
    }
}

#[test]
fn a_file_that_is_too_large_to_write_is_the_machines_fault_and_leaves_no_draft() {
    let folder = Folder::with_holes(&["tic-tac-toe-winner"]);
    fs::remove_dir_all(folder.path("golf/tic-tac-toe-winner/entries")).unwrap();
    let mut limited = folder.program("sh");
    limited.args(["-c", "ulimit -f 4; exec \"$0\" pages", CADDIE]);
    Run::of(&mut limited).exits(3).says("cannot write site/").says("ulimit -f");
    let small_enough = ["site/.caddie-pages", "site/feed.xml"].map(|path| folder.path(path));
    assert_eq!(children(&folder.path("site")), small_enough);
}

#[test]
fn pages_are_built_in_cargos_new_layout_too() {
    let folder = Folder::with_holes(&["tic-tac-toe-winner"]);
    let mut command = folder.command("pages");
    command.env("CADDIE_HOME", folder.path("home")).env("RUSTC_BOOTSTRAP", "1");
    command
        .env("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", "true")
        .env("CARGO_UNSTABLE_NO_EMBED_METADATA", "true");
    Run::of(&mut command).exits(0).says("wrote 3 pages");
}

#[test]
fn the_next_browser_is_tried_and_a_long_temporary_path_does_no_harm() {
    let folder = Folder::with_holes(&["tic-tac-toe"]);
    let names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
    let chosen = std::env::var("CADDIE_BROWSER").ok();
    let installed = chosen.iter().map(String::as_str).chain(names).flat_map(which::which);
    // Each working browser is hidden behind one that does not start, and comes back under the last name.
    let starts: Vec<_> = installed.map(|path| format!("{} \"$@\"", path.display())).collect();
    folder.write_program("bin/chromium", "exit 1");
    folder.write_program("bin/chrome", &starts.join(" || "));
    let temporary = folder.path("long".repeat(30));
    fs::create_dir(&temporary).unwrap();

    let path = format!("{}:{}", folder.path("bin").display(), std::env::var("PATH").unwrap());
    let mut command = folder.command("check tic-tac-toe/bitboard --browser --scripted-only");
    command.env("PATH", path).env("TMPDIR", &temporary).env_remove("CADDIE_BROWSER");
    Run::of(&mut command).exits(0);
    assert!(children(&temporary).is_empty());
}

#[test]
fn gits_settings_do_not_change_the_history() {
    let folder = Folder::connect_four().committed();
    folder.git("commit --amend --no-edit --author Zoë<golfer@example.com>");
    folder.git("config i18n.logOutputEncoding ISO-8859-1");
    for variable in ["GIT_LITERAL_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS"] {
        Run::of(folder.command("history connect-four/bitboard").env(variable, "1"))
            .exits(0)
            .says("Zoë");
    }
}

#[test]
fn the_build_script_follows_head() {
    let folder = Folder::empty();
    folder.write("build.rs", fs::read(repository().join("harness/build.rs")).unwrap());
    folder.write("Cargo.toml", "[package]\nname = 'pin'\nedition = '2024'\n[workspace]");
    folder.write("src/main.rs", r#"fn main() { println!(env!("CADDIE_COMMIT")) }"#);
    folder.write("golf/course.toml", "");
    folder.write(".gitignore", "target");
    let folder = folder.committed();
    let is_pinned_to_head = || {
        let mut cargo = folder.program(env!("CARGO"));
        cargo.args(["run", "--offline", "--target-dir=target"]).env_remove("RUSTC");
        Run::of(&mut cargo).exits(0).stdout == folder.git("rev-parse HEAD")
    };
    for change in [
        "status",
        "commit --allow-empty --message Loose",
        "pack-refs --all",
        "commit --allow-empty --message Packed",
        "checkout --detach HEAD~1",
    ] {
        folder.git(change);
        assert!(is_pinned_to_head(), "{change}");
    }
}
