//! A hole's "Try it" page, which judges a JavaScript entry in the visitor's browser.

use askama::Template;
use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde::Serialize;

use super::contract::Contract;
use super::{BASE_STYLE, Site, markdown, summary};
use crate::course::language::Language;
use crate::course::source::{self, RankBy, Score};
use crate::course::theme::Rgb;
use crate::course::{Hole, Role};
use crate::engines::javascript::quickjs::EXTRAS;
use crate::judge::results::HoleReport;
use crate::page::html;
use crate::page::look::Look;
use crate::page::suite::PageSuite;
use crate::support::escape::url_path;

/// What runs on the page's own thread, in order.
const SCRIPTS: [&str; 7] = [
    html::ISOLATE,
    include_str!("../../assets/try-it/referees.js"),
    include_str!("../../assets/try-it/kinds.js"),
    include_str!("../../assets/try-it/runner.js"),
    include_str!("../../assets/try-it/judge.js"),
    include_str!("../../assets/try-it/failure.js"),
    include_str!("../../assets/try-it/page.js"),
];

/// The part of a worker that plays many games in one realm.
const QUICK_WORKER: &str = concat!(
    include_str!("../../assets/try-it/realm.js"),
    include_str!("../../assets/try-it/worker.js")
);

#[derive(Template)]
#[template(path = "try-it/page.html", config = "harness/assets/askama.toml")]
struct TryIt<'a> {
    site: &'a Site<'a>,
    hole: &'a Hole,
    contract: Contract<'a>,
    styles: [&'static str; 2],
    /// JSON that cannot end its element.
    settings: String,
}

/// `Settings` in `assets/try-it/types.d.ts` says what each field is.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Settings<'a> {
    hole: &'a str,
    kind: &'a str,
    rows: usize,
    columns: usize,
    lines: Option<LineRules>,
    first_board: Option<&'a [u8]>,
    statuses: Vec<String>,
    pieces: Vec<Piece>,
    ranks_by_bytes: bool,
    record: Option<Score>,
    most_bytes: usize,
    starter: String,
    taken_names: Vec<&'a str>,
    new_file_url: Option<String>,
    newer_built_ins: &'a [(&'a [&'a str], &'a [&'a str])],
    cases: String,
    referee: Option<String>,
}

#[derive(Serialize)]
struct LineRules {
    connect: usize,
    players: usize,
    gravity: bool,
}

#[derive(Serialize)]
struct Piece {
    face: String,
    ink: &'static str,
    mark: Option<String>,
}

pub fn page(site: &Site, part: &HoleReport, suite: &PageSuite) -> String {
    let settings = serde_json::to_string(&settings(site, part, suite)).expect("it is plain data");
    let page = TryIt {
        site,
        hole: &part.hole,
        contract: Contract { site, hole: &part.hole, languages: &[Language::JavaScript] },
        styles: [BASE_STYLE, include_str!("../../assets/try-it/page.css")],
        settings: settings.replace('<', "\\u003c"),
    };
    format!("{page}\n")
}

fn settings<'a>(site: &Site, part: &'a HoleReport, suite: &PageSuite) -> Settings<'a> {
    let (hole, kind) = (&part.hole, &part.hole.spec.kind);
    let rows = || part.entries.iter().filter(|row| row.entry.language == Language::JavaScript);
    let readable = rows().find(|row| row.entry.role == Role::Starter);
    let starter = readable.and_then(|row| row.entry.source.clone().ok());
    Settings {
        hole: &hole.name,
        kind: kind.facts().name,
        rows: hole.shape().rows,
        columns: hole.shape().columns,
        lines: kind.line_rules().map(|rules| LineRules {
            connect: rules.connect(),
            players: rules.players(),
            gravity: rules.gravity(),
        }),
        first_board: kind.first_board(),
        statuses: Look::of(hole).messages.into_iter().map(|message| message.text).collect(),
        pieces: pieces(hole),
        ranks_by_bytes: hole.rank_by == RankBy::Bytes,
        record: rows().find(|row| row.is_record).map(|row| row.entry.score()),
        most_bytes: source::MAX_BYTES,
        starter: starter.unwrap_or_else(|| kind.starter(Language::JavaScript)),
        taken_names: rows().map(|row| row.entry.name.as_str()).collect(),
        new_file_url: site.home.map(|home| {
            let folder = url_path(format!("{}{}/entries/", home.prefix, hole.name));
            format!("{}/new/{}?filename={folder}", home.url, url_path(&home.branch))
        }),
        newer_built_ins: &EXTRAS,
        cases: BASE64_STANDARD.encode(&suite.cases),
        referee: suite.referee.as_ref().map(|wasm| BASE64_STANDARD.encode(wasm)),
    }
}

/// How each value of a cell looks, from 0.
fn pieces(hole: &Hole) -> Vec<Piece> {
    let theme = &hole.theme;
    let colours = [theme.empty_colour()].into_iter().chain(theme.colours.iter().copied());
    let piece = |(value, colour): (usize, Rgb)| Piece {
        face: colour.to_string(),
        ink: if colour.is_dark() { "#fff" } else { "#000" },
        mark: value.checked_sub(1).and_then(|index| theme.page_marks().get(index).cloned()),
    };
    colours.enumerate().map(piece).collect()
}
