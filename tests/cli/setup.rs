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

#[test]
fn conda_forges_layout_for_windows_is_known() {
    let folder = bare_machine();
    let install = format!(
        "PATH=/usr/bin:/bin; mkdir -p $7/Library/bin; ln -s {} $7/Library/bin/rustc",
        *RUSTC
    );
    folder.write_program("bin/micromamba", &install);
    run(&folder, "setup").exits(0).says("Library/bin/rustc");
}

#[test]
fn the_newest_installed_compiler_is_the_one_with_the_highest_numbers() {
    let folder = bare_machine();
    folder.write("golf/course.toml", "format = 1");
    for version in ["1.99", "1.100"] {
        folder.write_program(&format!("{version}/rustc"), &format!("exec {} \"$@\"", *RUSTC));
        folder.write(
            format!("home/compilers/{version}"),
            folder.path(version).join("rustc").to_str().unwrap(),
        );
    }
    run(&folder, "setup").exits(0).says("1.100/rustc");
}

#[test]
fn a_compiler_that_installs_itself_is_asked_one_thing_at_a_time() {
    let folder = Folder::connect_four();
    let proxy = format!("mkdir busy || exit 1; sleep 0.2; {} \"$@\"; rmdir busy", *RUSTC);
    folder.write_program("bin/rustc", &proxy);
    Run::of(folder.command("setup").env("RUSTC", folder.path("bin/rustc"))).exits(0);
}
