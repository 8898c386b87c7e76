//! Entries that are wrong, hostile, or odd but right. A new case is one new file, whose first line
//! is `// pass` or `// VERDICT: part of the message`.

use std::fs;

use crate::support::{Folder, Run, children, fixture};

/// Judges every fixture of a kind, and gives the report of each hole.
fn judge(kind: &str) -> Vec<(Folder, String, Run)> {
    let judge_hole = |hole_folder: &std::path::PathBuf| {
        let hole = hole_folder.file_name().unwrap().to_str().unwrap().to_owned();
        let folder = Folder::with_holes(&[&hole]);
        // The generated suite must do the work alone.
        fs::remove_dir_all(folder.path(format!("golf/{hole}/games"))).unwrap();
        // No verdict here may come from a slow machine.
        folder.edit(
            &format!("golf/{hole}/hole.toml"),
            "title",
            "limits.compile_seconds = 600\ntitle",
        );
        let files = children(hole_folder);
        // Each of these fails in its first games, and a short suite keeps other threads out of its loops.
        let shard = if kind == "hostile" { "1/100" } else { "1/1" };
        let check = format!("check --format json --hole {hole} --shard {shard}");
        let run = Run::of(folder.command(&check).args(&files));
        for file in files {
            let source = fs::read_to_string(&file).unwrap();
            let expected = source.lines().next().unwrap().trim_start_matches("// ");
            let (verdict, cause) = expected.split_once(": ").unwrap_or((expected, ""));
            let entry =
                run.entry(file.file_name().unwrap().to_str().unwrap().trim_end_matches(".rs"));
            assert_eq!(entry["verdict"], verdict, "{entry:#}");
            assert!(entry["message"].as_str().unwrap_or_default().contains(cause), "{entry:#}");
        }
        (folder, hole, run.exits(i32::from(kind != "odd")))
    };
    children(&fixture(kind)).iter().map(judge_hole).collect()
}

#[test]
fn each_kind_of_fault_is_caught_with_a_game_that_shows_it() {
    for (folder, hole, run) in judge("wrong") {
        for entry in run.entries() {
            folder.write("game.txt", entry["moves"].as_str().unwrap());
            let mut again =
                folder.command(&format!("check --scripted-only --games game.txt --hole {hole}"));
            Run::of(again.arg(entry["path"].as_str().unwrap()))
                .exits(1)
                .says(entry["message"].as_str().unwrap());
        }
    }
}

#[test]
fn odd_but_correct_entries_pass() {
    assert!(!judge("odd").is_empty());
}

#[test]
fn hostile_entries_are_stopped_and_quote_no_other_file() {
    for (_, _, run) in judge("hostile") {
        run.never_says("root:");
    }
}

/// A course in which `entry` is the only Connect Four entry beside the frozen ones.
fn with_entry(entry: &str) -> Folder {
    let folder = Folder::connect_four();
    folder.write("golf/connect-four/entries/new.rs", entry);
    folder
}

/// A correct entry that runs `code` on each click.
fn doing(code: &str) -> String {
    let correct = fs::read_to_string(fixture("golf/connect-four/entries/bitboard.rs")).unwrap();
    correct.replace("move|c|{", &format!("move|c|{{{code};"))
}

#[test]
fn a_compile_that_never_ends_is_stopped() {
    let folder = with_entry("const X: u8 = loop {}; X; |_| None");
    folder.edit("golf/connect-four/hole.toml", "[\"regex\"]", "[]\n[limits]\ncompile_seconds = 2");
    folder.run("check connect-four/new").exits(1).says("limit: compiling takes more than 2 s");
}

#[test]
fn fuel_lasts_for_format_on_every_cell_and_no_further_than_the_budget() {
    let folder = with_entry(&doing(
        r#"let mut s=String::new();for i in 0..42{s=format!("{s}{}",i%3)}std::hint::black_box(s)"#,
    ));
    let entry =
        folder.run("check connect-four/new --shard 1/20 --format json").exits(0).entry("new");
    assert!(
        entry["fuel"].as_u64().unwrap() / entry["clicks"].as_u64().unwrap() < 42 * 5_000,
        "{entry}"
    );

    // This costs much fuel and little time, and stays within the limit of each game.
    let folder =
        with_entry(&doing(r#"if t==0&&h[c]==0{is_match("|.{900}",&"a".repeat(50_000));}"#));
    folder.run("check connect-four/new").exits(1).says("uses up the whole suite's fuel budget");
}

#[test]
fn a_macro_that_hides_behind_another_error_still_quotes_no_file() {
    let call = r#"macro_rules! call { ($m:ident) => { $m!("/etc/passwd") } } compile_error!(call!(include_str));"#;
    for cover in
        ["use nowhere::*;", "macro_rules! deep { () => { deep!(); } } deep!();", "use std::env::*;"]
    {
        for source in [format!("{cover}{call}|_|None"), format!("{call}{cover}|_|None")] {
            with_entry(&source).run("check connect-four/new").exits(1).never_says("root:");
        }
    }
}

#[test]
fn the_file_name_is_not_visible() {
    let folder = with_entry(
        r#"panic!("{} {}", std::panic::Location::caller().file(), std::any::type_name_of_val(&|| ())); |_| None"#,
    );
    let entry = folder.run("check connect-four/new --format json").exits(1).entry("new");
    assert!(
        entry["message"].as_str().unwrap().ends_with(": entry.rs entry::scaffold_0_::{{closure}}"),
        "{entry}"
    );
}

#[cfg(unix)]
#[test]
fn links_are_never_followed() {
    let folder = Folder::connect_four();
    folder.write("secret.txt", "1 hunter2");
    let link =
        |path| std::os::unix::fs::symlink(folder.path("secret.txt"), folder.path(path)).unwrap();
    link("golf/connect-four/entries/link.rs");
    let run =
        folder.run("check --format json").exits(1).says("symbolic link").never_says("hunter2");
    assert_eq!(
        [&run.entry("link")["verdict"], &run.entry("bitboard")["verdict"]],
        ["refused", "pass"]
    );

    link("golf/connect-four/games/link.txt");
    folder
        .run("check")
        .exits(2)
        .says("games/link.txt: the file is a symbolic link")
        .never_says("hunter2");
}

#[test]
fn a_file_that_is_no_source_is_refused() {
    let folder = with_entry(&" ".repeat(128 * 1024 + 1));
    folder.write("golf/connect-four/entries/latin.rs", b"// \xe9");
    folder.write("golf/connect-four/entries/Bad_Name.rs", "|_| None");
    folder
        .run("check")
        .exits(1)
        .says("larger than 128 KiB")
        .says("not UTF-8")
        .says("lower-case letters")
        .says("4 pass, 3 fail");
}

#[test]
fn an_entry_named_regex_must_call_is_match_where_the_hole_says_so() {
    let folder = Folder::connect_four();
    folder.write("golf/connect-four/entries/regex.rs", doing(r#"if c>6{is_match("","");}"#));
    folder.run("check connect-four/regex").exits(1).says("refused: never calls `is_match`");
    folder.edit("golf/connect-four/hole.toml", "must_call", "# must_call");
    folder.run("check connect-four/regex").exits(0);
}

/// The sandbox charges for a whole unrolled loop, even if it is left in its first round.
#[test]
fn a_long_loop_that_does_not_fold_away_is_not_unrolled() {
    let folder = with_entry(&doing(
        "for _ in 0..std::hint::black_box(300){(0..900).any(|i|std::hint::black_box(i)<9);}",
    ));
    let entry = folder.run("check connect-four/new --format json").exits(0).entry("new");
    assert!(
        entry["fuel"].as_u64().unwrap() / entry["clicks"].as_u64().unwrap() < 30_000,
        "{entry}"
    );
}
