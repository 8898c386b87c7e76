//! Looks for kinds of fault that the default suite lacks: `cargo bench --bench mutants [TARGET...]`.
//!
//! Each golfed Rust entry is changed one token at a time. A mutant that passes the default suite plays a
//! hundred times the games; if it fails then, the suite let a wrong entry past.

mod common;
#[path = "../cli/mutation.rs"]
mod mutation;

use std::collections::BTreeMap;
use std::process::ExitCode;
use std::{env, fs};

use common::{Bench, entries};
use mutation::mutants;

fn main() -> ExitCode {
    let bench = Bench::new();
    let targets = env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let mut escaped = 0;
    for entry in entries(bench.caddie("check --setup").args(targets))
        .iter()
        .filter(|entry| entry["ranked"] == true && entry["language"] == "rust")
    {
        let [hole, name, path] =
            ["hole", "name", "path"].map(|field| entry[field].as_str().unwrap());
        let mutants = mutants(&fs::read_to_string(path).unwrap());
        let files: Vec<_> = (0..mutants.len()).map(|index| format!("{index}.rs")).collect();
        files
            .iter()
            .zip(&mutants)
            .for_each(|(file, mutant)| fs::write(bench.0.path().join(file), mutant).unwrap());

        let mut verdicts = BTreeMap::<String, usize>::new();
        for mutant in entries(bench.caddie(&format!("check --hole {hole}")).args(&files)) {
            let mut verdict = mutant["verdict"].as_str().unwrap().to_owned();
            if verdict == "pass" {
                let (file, games) =
                    (mutant["path"].as_str().unwrap(), 100 * mutant["games"].as_u64().unwrap());
                let deeper = &entries(
                    &mut bench.caddie(&format!("check {file} --hole {hole} --random {games}")),
                )[0];
                verdict = if deeper["verdict"] == "pass" { "survived" } else { "ESCAPED" }.into();
                if deeper["verdict"] != "pass" {
                    escaped += 1;
                    println!(
                        "{}fails on {}",
                        fs::read_to_string(bench.0.path().join(file)).unwrap(),
                        deeper["moves"]
                    );
                }
            }
            *verdicts.entry(verdict).or_default() += 1;
        }
        println!("{hole}/{name}: {} mutants: {verdicts:?}", mutants.len());
    }
    println!("{escaped} wrong mutants got past the default suite");
    ExitCode::from(u8::from(escaped > 0))
}
