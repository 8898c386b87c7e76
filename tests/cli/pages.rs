//! `caddie pages`

use std::fs;

use crate::support::{Folder, Run, children, files_below, fixture_text, masked};

#[test]
fn pages_are_small_self_contained_and_reproducible() {
    let (one, other) = (Folder::connect_four(), Folder::connect_four());
    let run = one.run("pages --format json").exits(0);
    for (name, budget) in [("bitboard", 1736), ("arrays", 4096), ("regex", 12_288)] {
        let page = one.read(&format!("site/connect-four/{name}.html"));
        assert!(page.len() <= budget, "{name} has {} bytes", page.len());
        assert_eq!(run.entry(name)["page_bytes"], page.len());
        assert!(
            page.is_ascii()
                && !["src=", "href=", "fetch(", "url("]
                    .iter()
                    .any(|request| page.contains(request))
        );
    }
    Run::of(other.command("pages --out elsewhere").env("CADDIE_CACHE", other.path("cache")))
        .exits(0);
    let contents = |folder| {
        let mut files = files_below(folder);
        files.retain(|file| !file.ends_with(".caddie-pages"));
        let undated =
            |file| masked(&fs::read_to_string(file).unwrap(), "(<time>|<updated>)[^<]*", "");
        files.into_iter().map(undated).collect::<Vec<_>>()
    };
    assert!(contents(&one.path("site")) == contents(&other.path("elsewhere")));
}

/// A course with just these entries.
fn with_only(entries: &[(&str, &str)]) -> Folder {
    let folder = Folder::connect_four();
    fs::remove_dir_all(folder.path("golf/connect-four/entries")).unwrap();
    for (name, fixture) in entries {
        folder.write(
            format!("golf/connect-four/entries/{name}.rs"),
            fixture_text(&format!("{fixture}.rs")),
        );
    }
    folder
}

const BITBOARD: (&str, &str) = ("bits", "golf/connect-four/entries/bitboard");

#[test]
fn an_entry_that_needs_std_or_a_deep_stack_still_gets_a_page_that_works() {
    let folder = Folder::with_tiny_hole();
    folder.run("new tiny/deep").exits(0);
    let right = folder.read("golf/tiny/entries/deep.rs");
    let words = fixture_text("odd/connect-four/harmless-words.rs");
    for (name, deed) in [
        ("deep", "std::hint::black_box(&mut [1u8; 1_000_000]);"),
        ("std", "println!(\"{c}\"); dbg!(std::collections::HashMap::from([(c, c)]));"),
        ("words", words.split_once("let (mut bits").unwrap().0),
    ] {
        let click = format!("move |c: usize| {{ n += 1; if n == 5 {{ {deed} }} play(c) }}");
        let source = format!(
            "fn right() -> impl FnMut(usize) -> Option<(usize, usize, bool)> {{\n{right}\n}}
            let (mut play, mut n) = (right(), 0);\n{click}"
        );
        folder.write(format!("golf/tiny/entries/{name}.rs"), source);
    }
    assert!(
        folder.run("pages --format json").exits(0).entry("std")["page_bytes"].as_u64() > Some(4096)
    );
    folder.write("golf/tiny/games/full.txt", "12345 draw\n21453 first");
    for name in ["deep", "std"] {
        folder
            .run(&format!("check --page site/tiny/{name}.html --hole tiny --scripted-only"))
            .exits(0);
    }
}

/// Panics in any build but the judge's, where an entry starts on the second line of its file.
const ONLY_AS_JUDGED: &str = "assert!(std::panic::Location::caller().line()==2);";

#[test]
fn a_page_is_right_in_a_game_that_the_suite_lacks() {
    let folder = with_only(&[("deep", "builds/right-with-a-deep-frame")]);
    let entries = "golf/connect-four/entries";
    let deep = folder.read(&format!("{entries}/deep.rs"));
    let float = "move|c:usize|{let c=(std::hint::black_box(c as f32)+0.5)as usize;";
    folder.write(format!("{entries}/tested.rs"), deep.replace("move|c:usize|{", float));
    let two_faced = "let line=std::panic::Location::caller().line();".to_owned()
        + &deep.replace("big(x)==0", "line>2");
    folder.write(format!("{entries}/two-faced.rs"), two_faced);
    folder.write("game.txt", fixture_text("builds/game.txt"));

    let run = folder.run("pages --format json").exits(0);
    for (name, proof, budget) in
        [("deep", "proved", 2300), ("tested", "unproved", 2400), ("two-faced", "proved", 30_000)]
    {
        let entry = run.entry(name);
        assert!(
            entry["proof"] == proof && entry["page_bytes"].as_u64().unwrap() < budget,
            "{entry:#}"
        );
        let page = format!("--page site/connect-four/{name}.html --hole connect-four");
        folder.run(&format!("check {page} --scripted-only --games game.txt")).exits(0);
    }
}

#[test]
fn the_judges_module_serves_a_page_of_each_kind_of_hole() {
    let winner = Folder::with_holes(&["tic-tac-toe-winner"]);
    for (folder, hole) in
        [(winner, "tic-tac-toe-winner"), (Folder::with_new_board_hole(), "lights")]
    {
        let right = folder.read(&format!("golf/{hole}/entries/readable.rs"));
        folder.write(format!("golf/{hole}/entries/picky.rs"), format!("{ONLY_AS_JUDGED}{right}"));
        folder.run(&format!("pages {hole}/picky")).exits(0).says("wrote 1 page");
    }
}

#[test]
fn a_failing_entry_gets_no_page_and_loses_the_one_that_it_had() {
    let folder = with_only(&[BITBOARD, ("other", BITBOARD.1)]);
    folder.write("site/CNAME", "mine");
    folder.run("pages").exits(0);
    folder.write("golf/connect-four/entries/other.rs", "|_|None");
    folder.run("pages").exits(1).says("wrote 1 page");
    assert!(!folder.path("site/connect-four/other.html").exists());
    assert!(folder.read("site/hole.connect-four.html").contains("fails: wrong"));
    assert_eq!(folder.read("site/CNAME"), "mine");
}

#[test]
fn a_users_file_is_never_overwritten() {
    let folder = with_only(&[BITBOARD]);
    folder.write("site/index.html", "mine");
    folder.run("pages").exits(2).says("index.html is not as caddie wrote it");
    assert_eq!(files_below(&folder.path("site")).len(), 1);
    assert_eq!(folder.read("site/index.html"), "mine");
}

#[test]
fn the_site_has_everything_and_users_text_stays_text() {
    let hostile = "</pre></title></script><img src=x onerror=alert(1)>{{style}}";
    // A chart needs two entries.
    let folder = with_only(&[BITBOARD, ("other", BITBOARD.1)]);
    folder.edit(
        "golf/connect-four/hole.toml",
        "Connect Four\"",
        &format!("é{hostile}\"\nmarks = ['<', '\"']"),
    );
    folder.edit(
        "golf/connect-four/entries/bits.rs",
        "move",
        &format!("\"{hostile}\";/*{hostile}*/move"),
    );
    folder.write("golf/connect-four/entries/bits.md", format!("How `{hostile}` works {hostile}"));
    folder.write("golf/connect-four/entries/<img src=x>.rs", "");
    folder.git("init");
    folder.commit("<img>");
    folder.run("pages").exits(1);

    let (index, page) =
        (folder.read("site/hole.connect-four.html"), folder.read("site/connect-four/bits.html"));
    for file in children(&folder.path("site")).iter().filter(|path| path.is_file()) {
        let text = fs::read_to_string(file).unwrap();
        assert!(!text.contains("<img") && !text.contains("<script"), "{}", file.display());
    }
    assert!(!page.contains("<img"));
    for part in [
        "Fuel per move",
        "href=\"connect-four/bits.html\"",
        "Size against speed",
        "How the scores fell",
        "How <code>",
        "{{style}}",
        "</span> |c| {",
    ] {
        assert!(index.contains(part), "{part}");
    }
    folder
        .run("check --page site/connect-four/bits.html --hole connect-four --scripted-only")
        .exits(0);
}

#[test]
fn targets_renew_their_own_pages_and_no_others() {
    let folder = with_only(&[BITBOARD, ("other", BITBOARD.1)]);
    folder.run("pages connect-four/bits").exits(0).says("wrote 1 page");
    folder.run("pages connect-four/other").exits(0);
    assert!(!folder.read("site/hole.connect-four.html").contains("bits.html"));
    assert!(folder.path("site/connect-four/bits.html").exists());

    folder.run("pages").exits(0);
    let whole = folder.read("site/index.html");
    folder.write("golf/connect-four/entries/other.rs", "|_|None");
    folder.run("pages connect-four/other").exits(1).says("stays as it was");
    assert_eq!(folder.read("site/index.html"), whole);
    assert!(folder.path("site/connect-four/bits.html").exists());
    assert!(folder.path("site/connect-four/other.html").exists());
}

#[test]
fn an_emptied_folder_goes_and_an_edited_page_stays() {
    let folder = Folder::with_holes(&["tic-tac-toe", "tic-tac-toe-winner"]);
    folder.run("pages").exits(0);
    folder.write("site/tic-tac-toe/readable.html", "mine");
    for hole in ["tic-tac-toe", "tic-tac-toe-winner"] {
        fs::remove_dir_all(folder.path(format!("golf/{hole}"))).unwrap();
    }
    folder.run("pages").exits(0).says("readable.html is no part of the site now");
    assert_eq!(
        children(&folder.path("site/tic-tac-toe")),
        [folder.path("site/tic-tac-toe/readable.html")]
    );
    assert!(!folder.path("site/tic-tac-toe-winner").exists());
}

#[test]
fn the_site_holds_no_path_of_the_machine_that_wrote_it() {
    let (course, elsewhere) = (with_only(&[]), Folder::empty());
    course.write("golf/connect-four/entries/wrong.js", "c=>0");
    Run::of(elsewhere.command("pages --course").arg(course.path(""))).exits(1);
    let index = elsewhere.read("site/hole.connect-four.html");
    assert!(index.contains("found in  connect-four/games/"));
    assert!(!index.contains(course.path("").file_name().unwrap().to_str().unwrap()));
}
