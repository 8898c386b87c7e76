//! The waits that a newcomer meets, in processor time, against those of an earlier caddie.
//!
//! `CADDIE_BASELINE` names that program, and `CADDIE_BASELINE_COMMIT` the commit that it was built from.
//! Each caddie works in a clone of this repository at its own commit.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

use crate::common::{Bench, entries};
use crate::timing::{medians, processor_time, timed};
use crate::verdicts::yardstick;

/// A row's name, what it measures, and how.
type Row = (&'static str, &'static str, fn(&Checkout) -> f64);

pub const ROWS: [Row; 5] = [
    ("course", "`check` of the whole course, with an empty cache", |it| it.cold("check")),
    ("unchanged", "`check` of the whole course, with nothing changed", unchanged),
    ("pages", "`pages`, with an empty cache", |it| it.cold("pages")),
    ("slowest", "the verdict on reversi/rays.js, once the suite is there", slowest),
    ("gate", "`compare --changed` of an edit to connect-four/regex.py, with an empty cache", gate),
];

pub struct Checkout {
    program: PathBuf,
    bench: Bench,
}

impl Checkout {
    fn new(program: &Path, commit: &str) -> Self {
        let checkout = Self { program: program.canonicalize().unwrap(), bench: Bench::new() };
        let git = || Command::new("git");
        timed(git().args(["clone", env!("CARGO_MANIFEST_DIR")]).arg(checkout.folder()));
        timed(git().args(["checkout", "-B", "main", commit]).current_dir(checkout.folder()));
        timed(&mut checkout.caddie("setup"));
        checkout
    }

    fn folder(&self) -> PathBuf {
        self.bench.0.path().join("repository")
    }

    fn cache(&self) -> PathBuf {
        self.bench.0.path().join("cache")
    }

    fn caddie(&self, arguments: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.args(arguments.split(' ')).current_dir(self.folder());
        command.env("CADDIE_CACHE", self.cache());
        command
    }

    fn time(&self, arguments: &str) -> f64 {
        processor_time(&self.caddie(arguments), 1)
    }

    /// The same, with an empty cache.
    fn cold(&self, arguments: &str) -> f64 {
        fs::remove_dir_all(self.cache()).ok();
        self.time(arguments)
    }
}

fn unchanged(checkout: &Checkout) -> f64 {
    let mut check = checkout.caddie("check");
    timed(&mut check);
    medians(3, |_| [processor_time(&check, 10)])[0]
}

fn slowest(checkout: &Checkout) -> f64 {
    checkout.cold("check reversi/readable.js --shard 1/1000");
    checkout.time("check reversi/rays.js")
}

fn gate(checkout: &Checkout) -> f64 {
    let path = checkout.folder().join("golf/connect-four/entries/regex.py");
    let source = fs::read_to_string(&path).unwrap();
    assert!(source.contains("not any"), "this entry needs another edit that shortens it");
    fs::write(&path, source.replace("not any", "1-any")).unwrap();
    let compare = "compare --changed --base HEAD";
    let time = checkout.cold(compare);
    let rows = entries(&mut checkout.caddie(compare));
    let further: u64 = rows.iter().filter_map(|row| row["further_games"].as_u64()).sum();
    println!("  {} plays {further} further games", checkout.program.display());
    fs::write(&path, source).unwrap();
    time
}

/// The mean time of this caddie, and the baseline's time. A machine's speed can drift by half within
/// minutes, so the two run at once, and this caddie starts again until the baseline has finished.
fn side_by_side(
    measure: impl Fn(&Checkout) -> f64 + Sync,
    this: &Checkout,
    baseline: Option<&Checkout>,
) -> (f64, Option<f64>) {
    thread::scope(|scope| {
        let running = baseline.map(|baseline| scope.spawn(|| measure(baseline)));
        let mut times = vec![measure(this)];
        while running.as_ref().is_some_and(|thread| !thread.is_finished()) {
            times.push(measure(this));
        }
        let mean = times.iter().sum::<f64>() / times.len() as f64;
        (mean, running.map(|thread| thread.join().unwrap()))
    })
}

pub fn against_baseline(is_chosen: impl Fn(&str) -> bool) {
    let rows: Vec<_> = ROWS.iter().filter(|(name, ..)| is_chosen(name)).collect();
    if rows.is_empty() {
        return;
    }
    let this = Checkout::new(env!("CARGO_BIN_EXE_caddie").as_ref(), "HEAD");
    let baseline = env::var_os("CADDIE_BASELINE").map(|program| {
        let commit = env::var("CADDIE_BASELINE_COMMIT");
        let commit = commit.expect("CADDIE_BASELINE_COMMIT must name the baseline's commit");
        Checkout::new(program.as_ref(), &commit)
    });
    if baseline.is_none() {
        println!("CADDIE_BASELINE names no earlier caddie, so this one is measured alone");
    }
    let compile = yardstick(&this.bench);
    for (name, what, measure) in rows {
        println!("{name}: {what}");
        let (time, baseline_time) = side_by_side(measure, &this, baseline.as_ref());
        let bare = processor_time(&compile, 10);
        let show =
            |who, time| println!("  {who:12} {time:8.2} s, {:7.1} bare compiles", time / bare);
        show("this caddie", time);
        if let Some(baseline_time) = baseline_time {
            show("the baseline", baseline_time);
            println!("  {:.2} of the baseline's", time / baseline_time);
        }
    }
}
