//! That exploring a referee finds the corners of its game. A new case is one new file in a hole's
//! `wrong` folder. `cargo bench --bench boards` does the same for all the holes there.

use std::fs;

use crate::support::{Folder, RUSTC, Run, children, fixture, repository};

/// Each wrong entry must fail, in a game that fails it again from a script.
fn catches_every_wrong_entry(hole: &str) {
    let folder = Folder::with_board_hole(hole);
    let wrong = children(&fixture(&format!("boards/{hole}/wrong")));
    let run = Run::of(folder.command(&format!("check --format json --hole {hole}")).args(&wrong));
    let entries = run.exits(1).entries();
    assert_eq!(entries.len(), wrong.len());
    for entry in entries {
        assert_eq!(entry["verdict"], "wrong", "{entry:#}");
        folder.write("game.txt", entry["moves"].as_str().unwrap());
        let mut again =
            folder.command(&format!("check --scripted-only --games game.txt --hole {hole}"));
        Run::of(again.arg(entry["path"].as_str().unwrap())).exits(1);
    }
    folder.run(&format!("check golf/{hole}/referee.rs --hole {hole}")).exits(0).never_says("never");
}

#[test]
fn reversi_is_tried_on_large_captures_passes_and_rare_endings() {
    catches_every_wrong_entry("reversi");
}

#[test]
fn hex_is_tried_on_winding_paths() {
    catches_every_wrong_entry("hex");
}

#[test]
fn popout_is_tried_on_two_lines_at_once_and_far_corners() {
    catches_every_wrong_entry("popout");
}

#[test]
fn gomoku_is_tried_on_a_large_board() {
    catches_every_wrong_entry("gomoku");
}

#[test]
fn a_small_puzzle_gets_every_click_from_every_state() {
    catches_every_wrong_entry("lights-out");
    let folder = Folder::with_board_hole("lights-out");
    folder.run("check golf/lights-out/referee.rs --hole lights-out -v").says("512 of 512");
}

#[cfg(target_os = "linux")]
#[test]
fn the_suite_is_the_same_on_any_number_of_cores_and_is_generated_once() {
    let folder = Folder::with_new_board_hole();
    let on_one_core = || Run::of(&mut folder.on_one_core("check --format json")).exits(0);
    let on_all = folder.run("check --format json").exits(0);
    assert_eq!(on_one_core().says("generating").stdout, on_all.stdout);
    on_one_core().never_says("generating");
}

/// The counts are those of OEIS A124004. No game ends and no one passes before ply 9.
#[test]
fn the_shipped_reversi_referee_has_the_published_games_by_ply() {
    let folder = Folder::empty();
    let referee = fs::read_to_string(repository().join("golf/reversi/referee.rs")).unwrap();
    let settings = fs::read_to_string(repository().join("golf/reversi/hole.toml")).unwrap();
    let start = settings.split_once("start =").unwrap().1.chars().filter_map(|c| c.to_digit(10));
    let start: Vec<_> = start.take(64).collect();
    folder.write(
        "plies.rs",
        format!(
            "{}\nconst START: Board = {start:?};\nfn new() -> impl Referee {{\n{referee}\n}}",
            crate::support::fixture_text("plies.rs")
        ),
    );
    Run::of(folder.program(&*RUSTC).args(["-O", "--edition=2024", "plies.rs"])).exits(0);
    Run::of(&mut folder.program(folder.path("plies")))
        .says("[4, 12, 56, 244, 1396, 8200, 55092, 390216]");
}
