//! `course.toml` and `hole.toml`.

use anyhow::{Result, anyhow, bail};
use caddie::Rules;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::Theme;
use super::kinds::{GameHole, Kind, WinnerHole};
use super::source::RankBy;
use super::theme::{DEFAULT_COLOURS, Rgb};
use crate::course::source::Location;
use crate::support::{escape, text};

/// The newest format of a course that this caddie reads.
pub const FORMAT: u32 = 1;

/// All that decides whether an entry passes, but for the scripted games.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HoleSpec {
    pub kind: Kind,
    pub limits: Limits,
}

impl HoleSpec {
    /// The fuel that an average click may use.
    pub fn click_fuel(&self) -> u64 {
        self.limits.fuel_per_cell * self.kind.shape().cells() as u64
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// The fuel that an average click, or board, may use for each cell of the board.
    pub fuel_per_cell: u64,
    pub compile_seconds: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { fuel_per_cell: 5_000, compile_seconds: 30 }
    }
}

#[derive(Clone, Debug)]
pub struct HoleSettings {
    pub spec: HoleSpec,
    pub theme: Theme,
    pub rank_by: RankBy,
    /// The names of the entries that must call `is_match`.
    pub must_call_is_match: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum KindName {
    Game,
    Winner,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HoleFile {
    title: String,
    kind: KindName,
    rows: Spanned<usize>,
    columns: Spanned<usize>,
    connect: Spanned<usize>,
    players: Spanned<usize>,
    gravity: bool,
    colours: Option<Spanned<Vec<String>>>,
    marks: Option<Spanned<Vec<char>>>,
    #[serde(default)]
    rank_by: RankBy,
    #[serde(default)]
    must_call_is_match: Vec<String>,
    limits: Option<Spanned<Limits>>,
}

/// Reads a `hole.toml`, which errors call `path`.
pub fn hole(path: &str, bytes: &[u8]) -> Result<HoleSettings> {
    let document = Document::new(path, bytes)?;
    let file: HoleFile = document.parse()?;
    let sizes = [
        ("rows", &file.rows),
        ("columns", &file.columns),
        ("connect", &file.connect),
        ("players", &file.players),
    ];
    let [rows, columns, connect, players] = sizes.map(|(_, value)| *value.get_ref());
    let rules = Rules::new(rows, columns, connect, players, file.gravity).map_err(|error| {
        let value = sizes.iter().find(|(key, _)| *key == error.key);
        document.error(value.map_or(0, |(_, value)| value.span().start), &error.to_string())
    })?;

    let colours = document.for_each_player(
        file.colours,
        players,
        "colours",
        "colours such as \"#f00\"",
        |text| Rgb::parse(&text),
    )?;
    let marks =
        document.for_each_player(file.marks, players, "marks", "visible characters", |mark| {
            let is_visible = !mark.is_whitespace() && !escape::is_unprintable(mark);
            is_visible.then_some(mark)
        })?;
    let default_marks =
        || if file.gravity { Vec::new() } else { ['X', 'O', 'Y', 'Z'][..players].to_vec() };

    let limits = file.limits.unwrap_or_else(|| Spanned::new(0..0, Limits::default()));
    let Limits { fuel_per_cell, compile_seconds } = *limits.get_ref();
    for (key, value, most) in
        [("fuel_per_cell", fuel_per_cell, 1_000_000), ("compile_seconds", compile_seconds, 600)]
    {
        if !(1..=most).contains(&value) {
            let message = format!("`{key}` must be from 1 to {most}, not {value}");
            return Err(document.error(limits.span().start, &message));
        }
    }
    let kind = match file.kind {
        KindName::Game => Kind::Game(GameHole(rules)),
        KindName::Winner => Kind::Winner(WinnerHole(rules)),
    };
    Ok(HoleSettings {
        spec: HoleSpec { kind, limits: limits.into_inner() },
        theme: Theme {
            title: file.title,
            colours: colours.unwrap_or_else(|| DEFAULT_COLOURS[..players].to_vec()),
            marks: marks.unwrap_or_else(default_marks),
        },
        rank_by: file.rank_by,
        must_call_is_match: file.must_call_is_match,
    })
}

/// Reads a `course.toml`, and gives the compiler of record if it names one.
pub fn course(path: &str, bytes: &[u8]) -> Result<Option<String>> {
    #[derive(Deserialize)]
    struct Versioned {
        format: Option<Spanned<u32>>,
    }
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct CourseFile {
        #[serde(rename = "format")]
        _format: Option<u32>,
        rust: Option<Spanned<String>>,
    }

    let document = Document::new(path, bytes)?;
    // A newer format may have keys that this one lacks, so it is looked at first and alone.
    if let Some(format) = document.parse::<Versioned>()?.format.filter(|f| *f.get_ref() != FORMAT) {
        let message = match format.get_ref() {
            0 => format!("there is no format 0; write `format = {FORMAT}`"),
            newer => format!(
                "the course has format {newer}, and this caddie reads format {FORMAT}; upgrade caddie"
            ),
        };
        return Err(document.error(format.span().start, &message));
    }
    let Some(rust) = document.parse::<CourseFile>()?.rust else { return Ok(None) };
    let parts: Vec<_> = rust.get_ref().split('.').collect();
    let is_number =
        |part: &&str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    if !(2..=3).contains(&parts.len()) || !parts.iter().all(is_number) {
        return Err(document.error(rust.span().start, "`rust` must be a version such as \"1.96\""));
    }
    Ok(Some(rust.into_inner()))
}

struct Document<'a> {
    path: &'a str,
    text: String,
}

impl<'a> Document<'a> {
    fn new(path: &'a str, bytes: &[u8]) -> Result<Self> {
        let text = caddie::script::decode(bytes);
        if text.contains('\0') {
            bail!("{path}: this is not a text file");
        }
        Ok(Self { path, text })
    }

    fn error(&self, offset: usize, message: &str) -> anyhow::Error {
        anyhow!("{}:{}: {message}", self.path, Location::at(&self.text, offset).line)
    }

    fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            // In serde's messages, every second piece is a name in backticks.
            let mut names = error.message().split('`').skip(1).step_by(2);
            let line = self
                .text
                .lines()
                .nth(Location::at(&self.text, offset).line - 1)
                .unwrap_or_default();
            let message = match (error.message(), names.next()) {
                (message, Some(key)) if message.starts_with("unknown field") => {
                    format!("unknown key `{key}`; {}", text::suggestion(key, names))
                }
                (message, Some(key)) if message.starts_with("missing field") => {
                    format!("the key `{key}` is missing")
                }
                (message, _) => format!("{message}, in `{}`", text::clipped(line.trim(), 60)),
            };
            self.error(offset, &message)
        })
    }

    /// Reads an optional list that has one value for each player, no two alike.
    fn for_each_player<T, V: PartialEq>(
        &self,
        list: Option<Spanned<Vec<T>>>,
        players: usize,
        key: &str,
        wanted: &str,
        read: impl Fn(T) -> Option<V>,
    ) -> Result<Option<Vec<V>>> {
        let Some(list) = list else { return Ok(None) };
        let offset = list.span().start;
        let values: Option<Vec<_>> = list.into_inner().into_iter().map(read).collect();
        let all_differ =
            |values: &[V]| (0..values.len()).all(|n| !values[..n].contains(&values[n]));
        match values {
            Some(values) if values.len() == players && all_differ(&values) => Ok(Some(values)),
            _ => Err(self.error(offset, &format!("`{key}` must be {players} different {wanted}"))),
        }
    }
}
