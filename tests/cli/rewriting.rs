//! `caddie minify` and `caddie beautify`

use std::fs;

use crate::random_rust::{PRELUDE, program};
use crate::support::{Folder, Run, children, fixture, fixture_text};

const READABLE: &str = "golf/connect-four/entries/readable.rs";

fn rewritten(folder: &Folder, command: &str, source: &str) -> String {
    folder.write("try.rs", source);
    folder.run(&format!("{command} try.rs --hole connect-four")).exits(0).stdout
}

#[test]
fn both_keep_the_value_of_random_programs() {
    let folder = Folder::connect_four();
    let mut checks = String::new();
    for seed in 0..60 {
        let original = program(seed);
        let (short, laid_out) =
            (rewritten(&folder, "minify", &original), rewritten(&folder, "beautify", &original));
        assert!(short.len() < original.len() * 4 / 5);
        for version in [&rewritten(&folder, "beautify", &short), &short, &laid_out] {
            checks += &format!(
                "{{ fn a() -> i64 {{ {original}\n}} fn b() -> i64 {{ {version}\n}} println!(\"{seed} {{}}\", a() == b()); }}\n"
            );
        }
    }
    folder.write("all.rs", format!("{PRELUDE}\nfn main() {{ {checks} }}"));
    Run::of(folder.program("rustc").args([
        "--edition=2024",
        "--cap-lints=allow",
        "-Coverflow-checks=off",
        "all.rs",
    ]))
    .exits(0);
    let run = Run::of(&mut folder.program(folder.path("all"))).exits(0).never_says("false");
    assert_eq!(run.stdout.lines().count(), 180);
}

#[test]
fn both_keep_the_verdict_of_every_fixture() {
    let folder = Folder::connect_four();
    let sources = ["golf/connect-four/entries", "odd/connect-four", "wrong/connect-four"]
        .map(|path| children(&fixture(path)));
    let mut names = Vec::new();
    for (index, file) in
        sources.concat().iter().filter(|file| file.extension().unwrap() == "rs").enumerate()
    {
        let source = fs::read_to_string(file).unwrap();
        let verdict = if source.starts_with("// wrong") { "wrong" } else { "pass" };
        // Through both, in the order that changes most.
        let both = rewritten(&folder, "beautify", &rewritten(&folder, "minify", &source));
        folder.write(format!("{verdict}-{index}.rs"), both);
        names.push(format!("{verdict}-{index}.rs"));
    }
    for entry in
        Run::of(folder.command("check --hole connect-four --format json").args(names)).entries()
    {
        assert!(
            entry["name"].as_str().unwrap().starts_with(entry["verdict"].as_str().unwrap()),
            "{entry}"
        );
    }
}

#[test]
fn code_that_the_printer_panics_on_is_laid_out_in_silence() {
    let folder = Folder::connect_four();
    folder.write("try.rs", "fn f();|_|None");
    let run = folder.run("beautify try.rs --hole connect-four").exits(0);
    assert_eq!((&*run.stdout, &*run.stderr), ("fn f();\n|_|None\n", ""));
}

#[test]
fn printing_needs_no_compiler_and_count_shows_the_score() {
    let folder = Folder::connect_four();
    let without_compiler =
        |arguments| Run::of(folder.command(arguments).env("RUSTC", "none")).exits(0);
    let short = without_compiler("minify connect-four/readable").stdout;
    assert_eq!(
        without_compiler("count --minified --format json").entry("readable")["chars"],
        short.trim_end().len()
    );
    assert_eq!(folder.read(READABLE), fixture_text(READABLE));

    assert_eq!(folder.run("minify connect-four/readable --write").exits(0).stdout, "");
    assert_eq!(folder.read(READABLE), short);
    folder.run("beautify connect-four/readable --write").exits(0);
    assert!(folder.read(READABLE).lines().count() > 30);
}

#[test]
fn a_version_that_fails_is_never_written() {
    let folder = Folder::connect_four();
    // This passes as it stands, and only on the lines that it stands on.
    let fragile = format!(
        "\n\nassert_eq!(std::panic::Location::caller().line(), 4);{}",
        folder.read(READABLE)
    );
    folder.write(READABLE, &fragile);
    folder.run("check connect-four/readable").exits(0);
    for command in ["minify", "beautify"] {
        folder
            .run(&format!("{command} connect-four/readable --write"))
            .exits(1)
            .says("left as it is");
        assert_eq!(folder.read(READABLE), fragile);
    }
    folder.write(READABLE, "\nlet = 1;");
    folder.run("minify connect-four/readable").exits(1).says("readable.rs:2:5: compile-error");
    Folder::empty().run("minify connect-four/readable --write").exits(2).says("caddie init");
}

#[cfg(unix)]
#[test]
fn a_file_that_was_saved_meanwhile_is_never_overwritten() {
    let folder = Folder::connect_four();
    // The compiler itself saves the file, so the save is sure to come while the result is judged.
    let save =
        format!("[ $1 != entry.rs ] || echo '// newer' >{}", folder.path(READABLE).display());
    folder.write_program("bin/rustc", &format!("{save}\nexec {} \"$@\"", *crate::support::RUSTC));
    let minified = folder.run("minify connect-four/readable").stdout;

    let mut command = folder.command("minify connect-four/readable --write");
    command.env("RUSTC", folder.path("bin/rustc")).env("CADDIE_CACHE", folder.path("cache"));
    assert_eq!(Run::of(&mut command).exits(2).says("it was saved meanwhile").stdout, minified);
    assert_eq!(folder.read(READABLE), "// newer\n");
}
