//! Looks for kinds of fault that the default suite lacks: `cargo bench --bench mutants [TARGET...]`.
//!
//! Each golfed Rust entry is changed one token at a time. A mutant that passes the default suite goes
//! to the prover. If that cannot decide, the mutant plays a hundred times the games. If it fails in
//! either way, the suite let a wrong entry past.

mod common;
#[path = "../cli/mutation.rs"]
mod mutation;

use std::collections::BTreeMap;
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

use common::{Bench, entries};
use mutation::mutants;
use serde_json::Value;

const ESCAPED: &str = "ESCAPED";

/// `caddie check`, whose progress is shown, since one entry's mutants take minutes.
fn check(bench: &Bench, hole: &str, arguments: &str) -> Command {
    let mut command = bench.caddie(&format!("check --hole {hole} {arguments}"));
    command.stderr(Stdio::inherit());
    command
}

/// What becomes of a mutant that has passed the default suite.
fn fate_of_survivor(bench: &Bench, hole: &str, survivor: &Value) -> &'static str {
    let file = survivor["path"].as_str().unwrap();
    let judge = |flags: &str| entries(check(bench, hole, flags).arg(file)).remove(0);
    let mut deeper = judge("--prove");
    if deeper["proof"] == "proved" {
        return "proved right";
    }
    if deeper["verdict"] == "pass" {
        deeper = judge(&format!("--random {}", 100 * survivor["games"].as_u64().unwrap()));
    }
    if deeper["verdict"] == "pass" {
        return "undecided";
    }
    let source = fs::read_to_string(bench.0.path().join(file)).unwrap();
    println!("{source}fails on {}", deeper["moves"]);
    ESCAPED
}

fn main() -> ExitCode {
    let bench = Bench::new();
    let targets = env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let mut escaped = 0;
    for entry in entries(bench.caddie("count").args(targets))
        .iter()
        .filter(|entry| entry["ranked"] == true && entry["language"] == "rust")
    {
        let [hole, name, path] =
            ["hole", "name", "path"].map(|field| entry[field].as_str().unwrap());
        let mutants = mutants(&fs::read_to_string(path).unwrap());
        let files: Vec<_> = (0..mutants.len()).map(|index| format!("{index}.rs")).collect();
        for (file, mutant) in files.iter().zip(&mutants) {
            fs::write(bench.0.path().join(file), mutant).unwrap();
        }

        let mut fates = BTreeMap::<String, usize>::new();
        for mutant in entries(check(&bench, hole, "--setup").args(&files)) {
            let fate = match mutant["verdict"].as_str().unwrap() {
                "pass" => fate_of_survivor(&bench, hole, &mutant),
                "compile-error" => "do not compile",
                _ => "caught",
            };
            *fates.entry(fate.into()).or_default() += 1;
        }
        escaped += fates.get(ESCAPED).unwrap_or(&0);
        println!("{hole}/{name}: {} mutants: {fates:?}", mutants.len());
    }
    println!("{escaped} wrong mutants got past the default suite");
    ExitCode::from(u8::from(escaped > 0))
}
