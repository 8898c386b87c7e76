//! A report for programs. A field that has been released keeps its name and its meaning.

use serde::Serialize;

use super::finding;
use crate::course::language::Language;
use crate::course::source::{Location, Score};
use crate::course::{Entry, Role};
use crate::engines::verdict::{Judgement, Proof, Verdict};
use crate::judge::results::{HoleReport, LoadedFile, Page, Report};
use crate::support::escape;

#[derive(Serialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    body: T,
}

/// `body`, with the format's version, as JSON that is safe to show in a terminal.
pub fn document(body: impl Serialize) -> String {
    let json = serde_json::to_string_pretty(&Versioned { version: 1, body })
        .expect("reports are plain data");
    let escape = |c: char| {
        if c != '\n' && escape::is_unprintable(c) {
            format!("\\u{:04x}", u32::from(c))
        } else {
            c.into()
        }
    };
    json.chars().map(escape).collect::<String>() + "\n"
}

/// What every report says of an entry.
#[derive(Serialize)]
pub struct EntryJson<'a> {
    hole: &'a str,
    name: &'a str,
    path: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    language: Option<Language>,
    #[serde(flatten)]
    score: Score,
    ranked: bool,
    #[serde(flatten)]
    judged: Option<Judged<'a>>,
    #[serde(flatten)]
    pub page: Option<PageSizes>,
    #[serde(flatten)]
    loaded: Option<LoadedFiles<'a>>,
}

#[derive(Serialize)]
struct LoadedFiles<'a> {
    files: &'a [LoadedFile],
    total_chars: usize,
    total_bytes: usize,
}

#[derive(Serialize)]
pub struct PageSizes {
    #[serde(skip_serializing_if = "Option::is_none")]
    wasm_bytes: Option<usize>,
    page_bytes: usize,
}

impl From<&Page> for PageSizes {
    fn from(page: &Page) -> Self {
        Self { wasm_bytes: page.wasm_bytes, page_bytes: page.html.len() }
    }
}

#[derive(Serialize)]
struct Judged<'a> {
    verdict: Verdict,
    record: bool,
    games: usize,
    clicks: usize,
    fuel: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof_note: Option<&'a str>,
    #[serde(flatten)]
    failed: Option<Failed<'a>>,
}

#[derive(Serialize)]
struct Failed<'a> {
    message: &'a str,
    #[serde(flatten)]
    place: Option<Location>,
    #[serde(flatten)]
    in_play: Option<InPlay<'a>>,
    #[serde(skip_serializing_if = "String::is_empty")]
    stderr: String,
}

#[derive(Serialize)]
struct InPlay<'a> {
    moves: &'a str,
    expected: &'a str,
    got: &'a str,
    replay: Option<String>,
}

impl<'a> EntryJson<'a> {
    pub fn new(
        hole: &'a str,
        entry: &'a Entry,
        judgement: Option<&'a Judgement>,
        record: bool,
    ) -> Self {
        let judged = judgement.map(|judgement| Judged {
            verdict: judgement.verdict(),
            record,
            games: judgement.played.games,
            clicks: judgement.played.clicks,
            fuel: judgement.played.fuel,
            proof: judgement.proof.as_ref().map(|proof| match proof {
                Proof::Proved => "proved",
                Proof::Unproved(_) => "unproved",
            }),
            proof_note: judgement.proof.as_ref().and_then(Proof::note),
            failed: judgement.finding.as_ref().map(|found| Failed {
                message: &found.message,
                place: found.place(),
                stderr: found.stderr.join("\n"),
                in_play: found.evidence.as_ref().map(|evidence| InPlay {
                    moves: &evidence.moves,
                    expected: &evidence.expected,
                    got: &evidence.got,
                    replay: finding::replay_command(entry, evidence),
                }),
            }),
        });
        Self {
            hole,
            name: &entry.name,
            path: &entry.path,
            language: matches!(entry.role, Role::Golfed | Role::Starter).then_some(entry.language),
            score: entry.score(),
            ranked: entry.is_ranked(),
            judged,
            page: None,
            loaded: None,
        }
    }
}

#[derive(Serialize)]
struct ReportJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    rust: Option<&'a str>,
    entries: Vec<EntryJson<'a>>,
    holes: Vec<HoleJson<'a>>,
}

#[derive(Serialize)]
struct HoleJson<'a> {
    name: &'a str,
    title: &'a str,
    kind: &'static str,
    #[serde(flatten)]
    suite: Option<SuiteJson<'a>>,
}

#[derive(Serialize)]
struct SuiteJson<'a> {
    scripted: usize,
    generated: usize,
    random: usize,
    coverage: Vec<CoverageJson<'a>>,
    scripts: Vec<ScriptJson<'a>>,
}

#[derive(Serialize)]
struct CoverageJson<'a> {
    text: &'a str,
    covered: usize,
    total: Option<usize>,
}

#[derive(Serialize)]
struct ScriptJson<'a> {
    path: &'a str,
    games: usize,
}

pub fn render(report: &Report) -> String {
    let entries = report.holes.iter().flat_map(|part| {
        part.entries.iter().map(|row| EntryJson {
            page: row.page.as_ref().map(PageSizes::from),
            loaded: row.total_score().map(|total| LoadedFiles {
                files: &row.files,
                total_chars: total.chars,
                total_bytes: total.bytes,
            }),
            ..EntryJson::new(&part.hole.name, &row.entry, row.judgement.as_ref(), row.is_record)
        })
    });
    document(ReportJson {
        rust: report.rust.as_deref(),
        entries: entries.collect(),
        holes: report.holes.iter().map(hole).collect(),
    })
}

fn hole(part: &HoleReport) -> HoleJson<'_> {
    let suite = part.suite.as_ref().map(|suite| SuiteJson {
        scripted: suite.scripted(),
        generated: suite.generated.count,
        random: suite.options.random,
        coverage: suite
            .generated
            .items
            .iter()
            .map(|item| CoverageJson { text: &item.text, covered: item.covered, total: item.total })
            .collect(),
        scripts: suite
            .scripts
            .iter()
            .map(|(path, games)| ScriptJson { path, games: *games })
            .collect(),
    });
    HoleJson {
        name: &part.hole.name,
        title: &part.hole.theme.title,
        kind: part.hole.spec.kind.facts().name,
        suite,
    }
}
