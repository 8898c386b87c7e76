//! The `hole.toml` of a game hole or a winner hole, whose rules are k in a row.

use anyhow::Result;
use caddie::Rules;
use serde::Deserialize;
use toml::Spanned;

use super::document::Document;
use super::{HoleSettings, HoleSpec, KindName, Limits};
use crate::course::Theme;
use crate::course::kinds::Kind;
use crate::course::source::RankBy;
use crate::course::theme::{DEFAULT_COLOURS, PLAYER_MARKS};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HoleFile {
    title: String,
    #[serde(rename = "kind")]
    _kind: KindName,
    rows: Spanned<usize>,
    columns: Spanned<usize>,
    connect: Spanned<usize>,
    players: Spanned<usize>,
    gravity: bool,
    description: Option<String>,
    colours: Option<Spanned<Vec<String>>>,
    marks: Option<Spanned<Vec<char>>>,
    rank_by: Option<RankBy>,
    #[serde(default)]
    must_call_is_match: Vec<String>,
    limits: Option<Spanned<Limits>>,
}

pub fn read(document: &Document, kind: impl Fn(Rules) -> Kind) -> Result<HoleSettings> {
    let file: HoleFile = document.parse()?;
    let sizes = [
        ("rows", &file.rows),
        ("columns", &file.columns),
        ("connect", &file.connect),
        ("players", &file.players),
    ];
    let [rows, columns, connect, players] = sizes.map(|(_, value)| *value.get_ref());
    let rules = Rules::new(rows, columns, connect, players, file.gravity).map_err(|error| {
        document.size_error(&error, &sizes.map(|(key, value)| (key, value.span())))
    })?;

    let colours = super::colours(document, file.colours, players..=players)?;
    let marks = super::marks(document, file.marks, players..=players)?;
    let default_marks = || if file.gravity { Vec::new() } else { PLAYER_MARKS[..players].to_vec() };
    Ok(HoleSettings {
        spec: HoleSpec { kind: kind(rules), limits: super::limits(document, file.limits)? },
        theme: Theme {
            title: file.title,
            description: file.description,
            chosen_colours: colours.as_ref().map_or(0, Vec::len),
            colours: colours.unwrap_or_else(|| DEFAULT_COLOURS[..players].to_vec()),
            marks: marks.unwrap_or_else(default_marks),
            disc_marks: PLAYER_MARKS[..players].to_vec(),
        },
        rank_by: file.rank_by,
        must_call_is_match: file.must_call_is_match,
    })
}
