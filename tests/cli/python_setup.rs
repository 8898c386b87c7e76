//! Finding and installing Python, with stand-ins for the installers; and doing without it.

use std::process::Command;

use crate::python::{MINE, RIGHT, with_entry};
use crate::support::{Folder, RUSTC, Run};

/// The machine's own interpreter, and its version without the last part.
fn own_python() -> (String, String) {
    let script = "import sys;print(sys.executable,'%d.%d'%sys.version_info[:2],sep='\\n')";
    let said = Run::of(Command::new("python3").args(["-c", script])).exits(0).stdout;
    let (program, version) = said.trim_end().split_once('\n').unwrap();
    (program.into(), version.into())
}

/// caddie on a machine that has only the programs in the folder's `bin`.
fn run(folder: &Folder, arguments: &str) -> Run {
    let mut command = folder.command(arguments);
    command.env_remove("CADDIE_PYTHON");
    Run::of(command.env("PATH", folder.path("bin")).env("CADDIE_HOME", folder.path("home")))
}

fn without_python(folder: &Folder, arguments: &str) -> Run {
    Run::of(folder.command(arguments).env("CADDIE_PYTHON", "/no/such/python"))
}

#[test]
fn uv_is_tried_first_and_only_once_and_setup_prints_only_the_compiler() {
    let (folder, (program, version)) = (with_entry(RIGHT), own_python());
    folder.edit("golf/course.toml", "3.13", &version);
    folder
        .write_program("bin/uv", &format!("echo \"$@\" >>log; [ $2 = install ] || echo {program}"));
    let setup = run(&folder, "setup").exits(0).says("with uv").says("Python 3.");
    assert_eq!(setup.stdout.trim_end(), *RUSTC);
    run(&folder, "check --setup").exits(0).says("1 pass").never_says("warning");
    assert_eq!(
        folder.read("home/log"),
        format!("python install {version}\npython find {version}\n")
    );
}

#[test]
fn conda_forge_serves_where_uv_fails() {
    let (folder, (program, version)) = (with_entry(RIGHT), own_python());
    folder.edit("golf/course.toml", "3.13", &version);
    folder.write_program("bin/uv", "exit 1");
    let install = format!(
        "PATH=/usr/bin:/bin; echo \"$@\" >log; mkdir -p $7/bin; ln -s {program} $7/bin/python"
    );
    folder.write_program("bin/micromamba", &install);
    run(&folder, "check --setup").exits(0).says("from conda-forge").says("1 pass");
    assert!(folder.read("log").ends_with(&format!(" python={version}\n")));
    run(&folder, "check").exits(0).says("1 pass");
}

#[test]
fn the_machines_own_serves_with_a_warning_where_neither_works() {
    let folder = with_entry(RIGHT);
    folder.edit("golf/course.toml", "3.13", "3.99");
    folder.write_program("bin/python3", &format!("exec {} \"$@\"", own_python().0));
    run(&folder, "check --setup")
        .exits(0)
        .says("the course's Python is 3.99 and this is 3.")
        .says("1 pass");
}

#[test]
fn a_run_without_a_python_entry_starts_no_python() {
    let folder = with_entry(RIGHT);
    folder.write_program("bin/python3", ": >started");
    folder.run("new tiny/other.js").exits(0);
    run(&folder, "check tiny/other.js --scripted-only --setup").exits(0).never_says("Python");
    run(&folder, "count").exits(0).says("mine.py");
    assert!(!folder.path("started").exists());
    run(&folder, "check tiny/mine.py").exits(3).says("does not answer as Python does");
    assert!(folder.path("started").exists());
}

#[test]
fn without_python_an_entry_is_unjudged_which_matters_only_if_it_is_named() {
    let folder = with_entry(RIGHT);
    folder.run("new tiny/readable.py").exits(0);
    folder.run("new tiny/other.js").exits(0);
    let whole =
        run(&folder, "check --scripted-only").exits(0).says("3 entries: 1 pass, 2 unjudged");
    assert_eq!(whole.stderr.matches("caddie setup").count(), 1);
    let entry = without_python(&folder, "check tiny --scripted-only --format json")
        .exits(0)
        .entry("mine.py");
    assert_eq!((&entry["verdict"], &entry["record"]), (&"unjudged".into(), &false.into()));
    assert_eq!(entry["chars"], RIGHT.len() - 1);
    without_python(&folder, "check --scripted-only --format junit")
        .exits(0)
        .says("<skipped")
        .never_says("<failure");
    for command in ["check tiny", "check", "pages", "replay", "play", "watch"] {
        let moves = if command == "replay" { "1" } else { "" };
        without_python(&folder, &format!("{command} {MINE} {moves}"))
            .exits(3)
            .says("are not judged");
    }
    assert!(!folder.read("site/hole.tiny.html").contains("fails:"));
    folder.run("check tiny/mine.py --scripted-only").exits(0);
}

#[test]
fn the_gate_neither_passes_nor_discards_what_it_cannot_judge() {
    let folder = with_entry(&format!("unused=0\n{RIGHT}")).committed();
    without_python(&folder, "compare").exits(0).says("unjudged");
    without_python(&folder, "history").exits(0).never_says("fails");
    folder.write(MINE, RIGHT);
    for command in ["compare", "compare --maintainer"] {
        without_python(&folder, command).exits(3).says("it is not judged").never_says("it fails");
    }
    std::fs::remove_file(folder.path(MINE)).unwrap();
    without_python(&folder, "compare").exits(3).says("needs --maintainer");
}
