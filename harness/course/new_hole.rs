//! The files of a new hole, which passes as it is.

use anyhow::Result;

use super::REFEREE;
use super::language::Language;
use super::settings::{self, KindName};
use crate::support::text;

const NEW_REFEREE: &str = include_str!("../assets/holes/referee.rs");

/// Each file's path in the hole's folder, and its text. `name` has been checked.
pub fn files(name: &str, kind: KindName) -> Result<Vec<(&'static str, String)>> {
    let keys = match kind {
        KindName::Game => include_str!("../assets/holes/game.toml"),
        KindName::Winner => include_str!("../assets/holes/winner.toml"),
        KindName::Board => include_str!("../assets/holes/board.toml"),
    };
    let toml = format!("title = \"{}\"\n{keys}", text::capitalised(&name.replace('-', " ")));
    let programs = || Ok(settings::Programs { referee: NEW_REFEREE.trim_end().into(), deal: None });
    let hole = settings::hole("hole.toml", toml.as_bytes(), programs)?;
    let mut files = vec![("hole.toml", toml)];
    if matches!(kind, KindName::Board) {
        files.push((REFEREE, NEW_REFEREE.into()));
    }
    files.push(("entries/readable.rs", hole.spec.kind.starter(Language::Rust)));
    Ok(files)
}
