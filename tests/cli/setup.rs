//! Finding and installing a compiler, with stand-ins for the installers.
#![cfg(unix)]

use crate::support::{Folder, RUSTC, Run};

/// A machine whose only compiler lacks the wasm target.
fn bare_machine() -> Folder {
    let folder = Folder::connect_four();
    folder.write("golf/course.toml", "format = 1\nrust = \"1.96\"");
    folder.write_program(
        "bin/rustc",
        "case $1 in -vV) echo release: 1.95.0;; *) echo /nowhere;; esac",
    );
    folder
}

fn run(folder: &Folder, arguments: &str) -> Run {
    let mut command = folder.command(arguments);
    Run::of(
        command
            .env_remove("RUSTC")
            .env("PATH", folder.path("bin"))
            .env("CADDIE_HOME", folder.path("home")),
    )
}

#[test]
fn without_a_usable_compiler_the_message_gives_the_remedy() {
    let folder = bare_machine();
    run(&folder, "check")
        .exits(3)
        .says("lacks the wasm32-unknown-unknown target")
        .says("caddie setup");
    run(&folder, "setup").exits(3).says("install rustup or micromamba");
    for rustc in ["/no/such/rustc", "/bin/true", "/bin/false"] {
        Run::of(folder.command("check").env("RUSTC", rustc))
            .exits(3)
            .says(rustc)
            .says("rustup target add");
    }
}

#[test]
fn rustup_is_tried_first_and_only_once() {
    let folder = bare_machine();
    folder.write_program(
        "bin/rustup",
        &format!("echo \"$@\" >>log; if [ $1 = which ]; then echo {}; fi", *RUSTC),
    );
    run(&folder, "check connect-four/bitboard --setup").exits(0).says("with rustup");
    run(&folder, "check connect-four/bitboard").exits(0);
    assert!(folder.read("log").starts_with("toolchain install 1.96 "));
    assert_eq!(folder.read("log").lines().count(), 2);
}

#[test]
fn conda_forge_serves_where_rustup_fails() {
    let folder = bare_machine();
    folder.write_program("bin/rustup", "exit 1");
    let install = format!(
        "PATH=/usr/bin:/bin; echo \"$@\" >log; mkdir -p $7/bin; ln -s {} $7/bin/rustc",
        *RUSTC
    );
    folder.write_program("bin/micromamba", &install);
    run(&folder, "check connect-four/bitboard --setup --format json")
        .exits(0)
        .says("from conda-forge")
        .json();
    assert!(folder.read("log").ends_with("rust=1.96 rust-std-wasm32-unknown-unknown=1.96\n"));
    run(&folder, "check connect-four/bitboard").exits(0);
}
