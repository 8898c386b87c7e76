//! The course's site: a leaderboard for each hole, with its entries' source, notes and charts.

mod charts;
mod markup;
mod rules;

use std::collections::BTreeSet;

use self::charts::{Point, Series};
use crate::course::Kind;
use crate::course::git::history::{History, Step};
use crate::engines::rust::source::beautify::beautify;
use crate::page::Page;
use crate::render::{EntryReport, HoleReport, Report};
use crate::support::text::{counted, fill, grouped, markup};

/// How many colours the style sheet has for entries.
const COLOURS: usize = 6;

/// The path of an entry's page within the site.
pub fn page_path(hole: &str, entry: &str) -> String {
    format!("{hole}/{entry}.html")
}

pub fn index(report: &Report, history: Option<&History>) -> String {
    let sections: Vec<_> = report.holes.iter().map(|part| Section { part, history }).collect();
    let all = |render: fn(&Section) -> String| sections.iter().map(render).collect::<String>();
    let (nav, holes) = (all(|section| section.link()), all(|section| section.html()));
    let rust = markup(report.rust.as_deref().unwrap_or_default());
    fill(
        include_str!("../../assets/site/index.html"),
        &[
            ("style", include_str!("../../assets/site/style.css")),
            ("nav", &nav),
            ("holes", &holes),
            ("rust", &rust),
        ],
    )
}

struct Section<'a> {
    part: &'a HoleReport,
    history: Option<&'a History>,
}

impl Section<'_> {
    /// The entries that are ranked and pass, with their places on the leaderboard from 0.
    fn ranked(&self) -> impl Iterator<Item = (usize, &EntryReport)> {
        self.part
            .entries
            .iter()
            .filter(|row| row.entry.is_ranked() && row.finding().is_none())
            .enumerate()
    }

    fn rank(&self, row: &EntryReport) -> Option<usize> {
        self.ranked().find(|(_, other)| std::ptr::eq(*other, row)).map(|(rank, _)| rank)
    }

    fn click(&self) -> &'static str {
        if self.part.hole.spec.kind == Kind::Game { "move" } else { "board" }
    }

    fn link(&self) -> String {
        let hole = &self.part.hole;
        let record = match self.ranked().next() {
            Some((_, row)) => format!(
                r#"<b>{}</b> <span class="faint">{}</span>"#,
                row.entry.score().chars,
                markup(&row.entry.name)
            ),
            None => r#"<span class="faint">no record yet</span>"#.into(),
        };
        format!(
            r##"<a href="#{}">{}<span>{record}</span></a>"##,
            hole.name,
            markup(&hole.theme.title)
        )
    }

    fn html(&self) -> String {
        let HoleReport { hole, entries, suite } = self.part;
        let suite = suite.as_ref().map(|suite| {
            let count =
                suite.generated.count + suite.scripts.iter().map(|(_, count)| count).sum::<usize>();
            let first =
                suite.generated.tallies.first().map(|tally| format!(", covering {}", tally.text));
            format!(
                "Judged on {}{}.",
                counted(count, hole.spec.kind.noun()),
                first.unwrap_or_default()
            )
        });
        fill(
            include_str!("../../assets/site/hole.html"),
            &[
                ("name", &hole.name),
                ("title", &markup(&hole.theme.title)),
                ("board", &rules::pictured(hole)),
                ("rules", &rules::in_words(hole)),
                ("suite", &markup(&suite.unwrap_or_default())),
                ("click", self.click()),
                ("rows", &entries.iter().map(|row| self.row(row)).collect::<String>()),
                (
                    "charts",
                    &[self.speed_chart(), self.history_chart()]
                        .into_iter()
                        .flatten()
                        .collect::<String>(),
                ),
                ("entries", &entries.iter().map(|row| self.details(row)).collect::<String>()),
            ],
        )
    }

    fn anchor(&self, row: &EntryReport) -> String {
        markup(&format!("{}/{}", self.part.hole.name, row.entry.name))
    }

    fn dot(&self, row: &EntryReport) -> String {
        format!(
            r#"<i class="dot" style="color:{}"></i>"#,
            self.rank(row).map_or("var(--rule)".into(), colour)
        )
    }

    fn row(&self, row: &EntryReport) -> String {
        let score = row.entry.score();
        let measured = match (&row.page, &row.judgement) {
            (Some(Page { html, wasm_bytes }), Some(judgement)) => format!(
                r#"<td>{}</td><td>{}</td><td>{}</td><td><a class="play" href="{}">Play</a></td>"#,
                grouped(wasm_bytes),
                grouped(html.len()),
                grouped(judgement.played.fuel_per_click()),
                markup(&page_path(&self.part.hole.name, &row.entry.name))
            ),
            _ => format!(r#"<td colspan="4" class="faint">{}</td>"#, remark(row)),
        };
        format!(
            "<tr{}><td>{}</td><td>{}<a href=\"#{}\">{}</a></td><td>{}</td><td>{}</td>{measured}</tr>\n",
            if row.is_record { r#" class="record""# } else { "" },
            self.rank(row).map(|rank| (rank + 1).to_string()).unwrap_or_default(),
            self.dot(row),
            self.anchor(row),
            markup(&row.entry.name),
            grouped(score.chars),
            grouped(score.bytes),
        )
    }

    fn details(&self, row: &EntryReport) -> String {
        let source = row.entry.source.as_deref().unwrap_or_default();
        // A newline straight after `<pre>` is dropped, so one is spent to keep the source's own.
        let code = |class: &str, source: &str| {
            format!("<pre class=\"{class}\">\n{}</pre>", markup::highlighted(source))
        };
        let beautified = self.rank(row).and_then(|_| beautify(source).ok());
        let failure = row.finding().map(|finding| format!("<p>{}</p>", markup(&finding.message)));
        let notes = failure.unwrap_or_default()
            + &markup::notes(row.entry.notes.as_deref().unwrap_or_default());
        fill(
            include_str!("../../assets/site/entry.html"),
            &[
                ("id", &self.anchor(row)),
                ("open", if row.is_record { " open" } else { "" }),
                ("dot", &self.dot(row)),
                ("name", &markup(&row.entry.name)),
                ("remark", &remark(row)),
                ("source", &code(if row.entry.is_ranked() { "golfed" } else { "plain" }, source)),
                ("notes", &notes),
                (
                    "beautified",
                    &beautified.map(|source| code("plain", &source)).unwrap_or_default(),
                ),
            ],
        )
    }

    fn speed_chart(&self) -> Option<String> {
        let point = |(rank, row): (usize, &EntryReport)| {
            let (chars, fuel) =
                (row.entry.score().chars, row.judgement.as_ref()?.played.fuel_per_click());
            let title = format!("{}: {chars} characters, {} fuel", row.entry.name, grouped(fuel));
            Some((rank, vec![Point { x: chars as f64, y: fuel as f64, title }]))
        };
        let series = self.series(self.ranked().filter_map(point));
        (!series.is_empty()).then(|| charts::size_against_speed(&series, self.click()))
    }

    fn history_chart(&self) -> Option<String> {
        let history = self.history?;
        let histories: Vec<_> = self
            .ranked()
            .map(|(_, row)| history.steps(&self.part.hole.name, &row.entry.name))
            .collect();
        let steps = || histories.iter().flatten();
        let ages: BTreeSet<_> = steps().map(|step| step.age).collect();
        let point = |step: &Step| Point {
            x: ages.range(step.age + 1..).count() as f64,
            y: step.score.chars as f64,
            title: format!(
                "{} characters, {}, {}: {}",
                step.score.chars, step.date, step.author, step.subject
            ),
        };
        let series = self
            .series(histories.iter().map(|steps| steps.iter().map(point).collect()).enumerate());
        let (first, last) =
            (steps().max_by_key(|step| step.age)?, steps().min_by_key(|step| step.age)?);
        Some(charts::history(&series, &first.date, &last.date))
    }

    /// Names and colours the points of each rank.
    fn series(&self, points: impl Iterator<Item = (usize, Vec<Point>)>) -> Vec<Series<'_>> {
        let named = |(rank, points)| {
            Some(Series {
                name: &self.ranked().nth(rank)?.1.entry.name,
                colour: colour(rank),
                points,
            })
        };
        points.filter_map(named).collect()
    }
}

fn colour(rank: usize) -> String {
    format!("var(--series-{})", rank % COLOURS)
}

fn remark(row: &EntryReport) -> String {
    let size = counted(row.entry.score().chars, "character");
    match row.finding() {
        Some(finding) => format!("fails: {}", finding.verdict),
        None if row.is_record => format!("{size}, the record"),
        None if row.entry.is_ranked() => size,
        None => "the ungolfed starter, not ranked".into(),
    }
}
