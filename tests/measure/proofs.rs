//! How far the prover reaches: `cargo bench --bench proofs`.
//!
//! It tries right entries of many styles, with no suite before it. It needs GNU `time`, to read memory.

mod common;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use common::{Bench, course, entries};

const GOMOKU: &str = "title = 'Gomoku'\nkind = 'game'\nrows = 15\ncolumns = 15\nconnect = 5\nplayers = 2\ngravity = false\n";

/// An entry, by its hole and its file.
type Subject = (String, PathBuf);

fn children(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|child| child.unwrap().path()).collect();
    paths.sort();
    paths
}

/// The Rust files that a folder of fixtures has for each hole, in `inner` below the hole's folder.
fn fixtures(kind: &str, inner: &str) -> Vec<Subject> {
    let mut subjects = Vec::new();
    for hole in children(&course().with_file_name("tests/fixtures").join(kind))
        .iter()
        .filter(|path| path.is_dir())
    {
        let name = hole.file_name().unwrap().to_str().unwrap();
        let files = children(&hole.join(inner))
            .into_iter()
            .filter(|file| file.extension().unwrap() == "rs");
        subjects.extend(files.map(|file| (name.to_owned(), file)));
    }
    subjects
}

fn golfing_steps(bench: &Bench) -> Vec<Subject> {
    let page = fs::read_to_string(course().with_file_name("docs/golfing.md")).unwrap();
    let step = |(index, rest): (usize, &str)| {
        let file = bench.0.path().join(format!("step-{index}.rs"));
        fs::write(&file, rest.split("```").next().unwrap()).unwrap();
        ("connect-four".to_owned(), file)
    };
    page.split("```rust\n").enumerate().skip(1).map(step).collect()
}

/// Prints the outcome of `check` with these arguments, and gives its word.
fn try_proof(bench: &Bench, course: &Path, name: &str, arguments: &str) -> String {
    let arguments = format!("check --prove --scripted-only {arguments}");
    let started = Instant::now();
    let entry =
        entries(&mut bench.caddie_on(course, &["time", "-f%M", "-omemory"], &arguments)).remove(0);
    let seconds = started.elapsed().as_secs_f64();
    let memory = fs::read_to_string(bench.0.path().join("memory")).unwrap();
    let megabytes = memory.lines().last().unwrap().parse::<u64>().unwrap() / 1024;
    let outcome = entry["proof"].as_str().unwrap_or("refuted");
    let note = entry["proof_note"].as_str().unwrap_or_default();
    println!("  {name:36}{seconds:6.1} s{megabytes:5} MB  {outcome} {note}");
    outcome.to_owned()
}

fn large_board(bench: &Bench) {
    let own = bench.0.path().join("golf");
    fs::create_dir_all(own.join("gomoku")).unwrap();
    fs::copy(course().join("course.toml"), own.join("course.toml")).unwrap();
    fs::write(own.join("gomoku/hole.toml"), GOMOKU).unwrap();
    assert!(bench.caddie_on(&own, &[], "new gomoku/starter").output().unwrap().status.success());
    println!("15 x 15, five in a row");
    try_proof(bench, &own, "the starter", "gomoku/starter");
}

fn main() {
    let bench = Bench::new();
    assert!(bench.caddie("setup").output().unwrap().status.success());
    for (group, subjects) in [
        ("first drafts", fixtures("golf", "entries")),
        ("steps of the guide", golfing_steps(&bench)),
        ("odd fixtures", fixtures("odd", "")),
        ("styles", fixtures("proofs/styles", "")),
        ("hard cases", fixtures("proofs/hard", "")),
        ("rare faults", fixtures("proofs/rare", "")),
    ] {
        println!("{group}");
        let mut outcomes = BTreeMap::<String, usize>::new();
        for (hole, file) in subjects {
            let name = format!("{hole}/{}", file.file_stem().unwrap().display());
            fs::copy(&file, bench.0.path().join("subject.rs")).unwrap();
            let outcome = try_proof(&bench, course(), &name, &format!("subject.rs --hole {hole}"));
            *outcomes.entry(outcome).or_default() += 1;
        }
        println!("  {outcomes:?}");
    }
    large_board(&bench);
}
