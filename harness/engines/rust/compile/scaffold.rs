//! Putting an entry inside the crate that makes it a module.

use std::ops::Range;

use crate::course::{HoleSpec, Kind};

/// The one name that the templates define beside `is_match`, and the word that stands for it.
const PLACEHOLDER: &str = "scaffold";

/// The file that holds the entry. Every entry has the same, so none can see its own file's name.
pub const MAIN_FILE: &str = "entry.rs";

/// A crate's source, with an entry in it.
pub struct Crate {
    /// Each file's name and text. The first is [`MAIN_FILE`].
    pub files: Vec<(&'static str, String)>,
    /// Where the entry is in the main file, in bytes.
    pub entry: Range<usize>,
    /// What the placeholder became: a name that the entry does not have, and so cannot reach.
    pub name: String,
}

impl Crate {
    /// The entry, with the judge's runtime.
    pub fn for_judge(source: &str, spec: HoleSpec) -> Self {
        Self::new(source, spec, include_str!("../../../assets/rust/judge-runtime.rs"))
    }

    /// The entry, with a runtime that defines `is_match` and calls `super::scaffold`.
    pub fn new(source: &str, spec: HoleSpec, runtime: &str) -> Self {
        let name = (0..)
            .map(|number| format!("{PLACEHOLDER}_{number}_"))
            .find(|name| !source.contains(name))
            .expect("a source is too short to hold every name");
        let (opening, closing) = frame(spec);
        let opening = opening.replace(PLACEHOLDER, &name) + "\n";
        let main = format!("{opening}{source}\n{}", closing.replace(PLACEHOLDER, &name));
        Self {
            files: vec![(MAIN_FILE, main), ("runtime.rs", runtime.replace(PLACEHOLDER, &name))],
            entry: opening.len()..opening.len() + source.len(),
            name,
        }
    }

    /// Puts `text` at the top of the main file, where a crate's attributes go.
    pub fn prepend(&mut self, text: &str) {
        self.files[0].1.insert_str(0, text);
        self.entry = self.entry.start + text.len()..self.entry.end + text.len();
    }
}

/// What an entry printed, with each place that `dbg!` gave in the main file made a place in the entry.
pub fn relocate(printed: &str) -> String {
    let prefix = format!("[{MAIN_FILE}:");
    let mut pieces = printed.split(&prefix);
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        let place = piece
            .split_once(':')
            .and_then(|(line, rest)| Some((line.parse::<usize>().ok()?.checked_sub(1)?, rest)));
        text + &place
            .map_or_else(|| format!("{prefix}{piece}"), |(line, rest)| format!("[{line}:{rest}"))
    })
}

/// The return type of the function that an entry is the body of.
pub fn closure_type(spec: HoleSpec) -> String {
    let opening = frame(spec).0;
    opening.split_once("-> ").map_or("", |(_, rest)| rest.trim_end_matches([' ', '{'])).to_owned()
}

/// A template's line before the entry, and all after it.
fn frame(spec: HoleSpec) -> (String, String) {
    let template = match spec.kind {
        Kind::Game => include_str!("../../../assets/rust/scaffold/game.rs"),
        Kind::Winner => include_str!("../../../assets/rust/scaffold/winner.rs"),
    };
    let mut lines = template.lines().skip_while(|line| !line.starts_with("fn "));
    let opening =
        lines.next().unwrap_or_default().replace("; 9]", &format!("; {}]", spec.rules.cells()));
    let closing: Vec<_> = lines.skip_while(|line| *line != "}").collect();
    (opening, closing.join("\n"))
}
