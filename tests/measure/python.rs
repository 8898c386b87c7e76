//! The judge's speed on Python, against a bare loop over the same games. Both use `python3`.

use std::process::{Child, Command, Stdio};
use std::{fs, thread};

use caddie::Rules;
use caddie::suite::random_game;

use crate::common::{Bench, course};
use crate::timing::{medians, timed};

const GAMES: u64 = 50_000;

/// Seconds for the slowest of one bare loop on each core.
fn bare_loops(bench: &Bench, name: &str, games: &[Vec<usize>], cores: usize) -> f64 {
    let start = |(core, share): (usize, &[Vec<usize>])| {
        let file = bench.0.path().join(format!("games-{core}.json"));
        fs::write(&file, serde_json::to_string(share).unwrap()).unwrap();
        let mut python = Command::new("python3");
        python.args(["-c", include_str!("bare_loop.py")]);
        python.arg(course().join("connect-four/entries").join(name)).arg(file);
        python.stdout(Stdio::piped()).spawn().unwrap()
    };
    let loops: Vec<_> = games.chunks(games.len().div_ceil(cores)).enumerate().map(start).collect();
    let seconds = |python: Child| {
        let output = python.wait_with_output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim().parse::<f64>().unwrap()
    };
    loops.into_iter().map(seconds).fold(0.0, f64::max)
}

pub fn throughput(bench: &Bench) {
    let cores = thread::available_parallelism().unwrap().get();
    let caddie = |arguments: &str| timed(bench.caddie(arguments).env("CADDIE_PYTHON", "python3"));
    for name in ["bitboard.py", "arrays.py", "regex.py", "readable.py"] {
        let [bare, judged] = medians(3, |seed| {
            let game = |index| random_game(Rules::CONNECT_FOUR, seed as u64, index);
            let games: Vec<_> = (0..GAMES).map(game).collect();
            let check =
                format!("check connect-four/{name} --scripted-only --random {GAMES} --seed {seed}");
            [bare_loops(bench, name, &games, cores), caddie(&check)]
        });
        let rate = |time: f64| GAMES as f64 / time;
        println!(
            "{name:<12} bare Python {:6.0} games/s, caddie {:6.0}: {:.0}%, on {cores} cores; a verdict in {:.2} s",
            rate(bare),
            rate(judged),
            100.0 * bare / judged,
            caddie(&format!("check connect-four/{name}"))
        );
    }
}
