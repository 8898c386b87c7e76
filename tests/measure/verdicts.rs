//! The time from an edit to a verdict and to a proof, in bare compiles.
//!
//! A bare compile is a plain `rustc -O` of one entry to wasm. Each time is divided by that of the same
//! entry, and a verdict's also by that of [`YARDSTICK`], which is the same for all.

use std::fs;
use std::process::Command;

use crate::common::{Bench, course, entries};
use crate::timing::{medians, processor_time, timed};

const ROUNDS: usize = 5;

const YARDSTICK: &str = "connect-four/entries/bitboard.rs";

const GAME: &str = "FnMut(usize) -> Option<(usize, usize, bool)>";
const WINNER: &str = "Fn([usize; 9]) -> usize";

/// The least that exports an entry, so that the compiler cannot drop it.
const GAME_EXPORT: &str = r#"#[unsafe(no_mangle)] extern "C" fn play(clicks: *const usize, count: usize) -> usize {
    let mut game = new();
    (0..count).filter_map(|n| game(unsafe { *clicks.add(n) })).map(|(a, b, c)| a + b + c as usize).sum()
}"#;
const WINNER_EXPORT: &str =
    r#"#[unsafe(no_mangle)] extern "C" fn ask(board: &[usize; 9]) -> usize { new()(*board) }"#;
const IS_MATCH: &str = r#"fn is_match(pattern: &str, text: &str) -> bool {
    #[link(wasm_import_module = "host")] unsafe extern "C" { safe fn matches(pattern: &&str, text: &&str) -> bool; }
    matches(&pattern, &text)
}"#;

/// The holes that the prover covers.
const HOLES: &str = "connect-four three-player tic-tac-toe tic-tac-toe-winner";

fn bare_compile(bench: &Bench, file: &str, hole: &str, source: &str) -> Command {
    let (closure, export) =
        if hole.ends_with("winner") { (WINNER, WINNER_EXPORT) } else { (GAME, GAME_EXPORT) };
    let bare = format!("fn new() -> impl {closure} {{ {source} }} {export} {IS_MATCH}");
    fs::write(bench.0.path().join(file), bare).unwrap();
    let rustc = String::from_utf8(bench.caddie("setup").output().unwrap().stdout).unwrap();
    let mut compile = Command::new(rustc.trim_end());
    let flags =
        "-O --edition=2024 --crate-type=cdylib --cap-lints=allow --target=wasm32-unknown-unknown";
    compile.current_dir(&bench.0).args(flags.split(' ')).arg(file);
    compile
}

pub fn yardstick(bench: &Bench) -> Command {
    let source = fs::read_to_string(course().join(YARDSTICK)).unwrap();
    bare_compile(bench, "yardstick.rs", "game", &source)
}

pub fn against_compiles(bench: &Bench) {
    println!("`own` is the entry's own bare compile, and `yardstick` that of {YARDSTICK}");
    println!("{:32}{:>9}{:>22}{:>18}{:>22}", "", "own", "edit to verdict", "", "and then a proof");
    let mut yardstick = yardstick(bench);
    for entry in entries(&mut bench.caddie(&format!("count {HOLES}"))) {
        if entry["language"] != "rust" {
            continue;
        }
        let [hole, name, path] =
            ["hole", "name", "path"].map(|field| entry[field].as_str().unwrap());
        let source = fs::read_to_string(bench.0.path().join(path)).unwrap();
        let mut compile = bare_compile(bench, "bare.rs", hole, &source);
        let check = format!("check edited.rs --hole {hole}");
        let [compile, yardstick, edit, proof] = medians(ROUNDS, |round| {
            fs::write(bench.0.path().join("edited.rs"), format!("{source}// {round}")).unwrap();
            [
                timed(&mut compile),
                timed(&mut yardstick),
                timed(&mut bench.caddie(&check)),
                timed(&mut bench.caddie(&format!("{check} --prove"))),
            ]
        });
        assert_eq!(entries(&mut bench.caddie(&format!("{check} --prove")))[0]["proof"], "proved");
        let target = format!("{hole}/{name}");
        let figure = |time: f64| format!("{:6.0} ms {:5.1} x own", time * 1e3, time / compile);
        println!(
            "{target:32}{:6.0} ms{:>22}{:6.1} x yardstick{:>22}",
            compile * 1e3,
            figure(edit),
            edit / yardstick,
            figure(proof)
        );
    }
    first_on_a_board(&yardstick);
}

/// The processor time of a first verdict in a board hole, whose suite is stored.
fn first_on_a_board(yardstick: &Command) {
    for target in ["2048/rotate", "minesweeper/flood", "reversi/rays"] {
        let [compile, check] = medians(3, |_| {
            let empty = Bench::new();
            let check = empty.caddie(&format!("check {target}"));
            [processor_time(yardstick, 5), processor_time(&check, 1)]
        });
        let ratio = check / compile;
        println!(
            "{target}, with an empty cache: {check:.1} s of processor time, {ratio:.0} x yardstick"
        );
    }
}
