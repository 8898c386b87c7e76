//! The judge's speed on JavaScript, against a bare rquickjs loop over the same games.

use std::hint::black_box;
use std::{fs, thread};

use caddie::Rules;
use caddie::suite::random_game;
use rquickjs::context::EvalOptions;
use rquickjs::{Context, Function, Runtime, Value};

use crate::common::{Bench, course};
use crate::timing::{medians, seconds, timed};

const GAMES: u64 = 10_000;

/// Plays `games` with nothing but rquickjs: a fresh context a game, no limits and no referee.
fn bare_loop(source: &str, games: &[Vec<usize>]) {
    let runtime = Runtime::new().unwrap();
    for game in games {
        Context::full(&runtime).unwrap().with(|ctx| {
            let mut options = EvalOptions::default();
            options.strict = false;
            let play: Function = ctx.eval_with_options(source, options).unwrap();
            for &click in game {
                black_box(play.call::<_, Value>((click,)).unwrap());
            }
        });
    }
}

pub fn throughput(bench: &Bench) {
    let cores = thread::available_parallelism().unwrap().get();
    for name in ["bitboard.js", "arrays.js", "regex.js"] {
        let source = fs::read_to_string(course().join("connect-four/entries").join(name)).unwrap();
        let [bare, caddie] = medians(3, |seed| {
            let game = |index| random_game(Rules::CONNECT_FOUR, seed as u64, index);
            let games: Vec<_> = (0..GAMES).map(game).collect();
            let bare = seconds(|| {
                thread::scope(|scope| {
                    for share in games.chunks(games.len().div_ceil(cores)) {
                        scope.spawn(|| bare_loop(&source, share));
                    }
                });
            });
            let check =
                format!("check connect-four/{name} --scripted-only --random {GAMES} --seed {seed}");
            [bare, timed(&mut bench.caddie(&check))]
        });
        let rate = |time: f64| GAMES as f64 / time;
        println!(
            "{name:<12} bare rquickjs {:6.0} games/s, caddie {:6.0}: {:.0}%, on {cores} cores",
            rate(bare),
            rate(caddie),
            100.0 * bare / caddie
        );
    }
}
