//! What `compare` found, in each format and as annotations for GitHub Actions.

use serde::Serialize;

use super::json::{
    EntryJson, {self},
};
use super::table::{Align, Cell, Table};
use super::{Format, finding};
use crate::course::Hole;
use crate::course::source::{Location, Score};
use crate::engines::verdict::Verdict;
use crate::gate::{Change, Comparison, HoleComparison, Judged, Objection, Row};
use crate::support::escape::{markdown, printable};
use crate::support::style::{BAD, GOOD, STRONG, WARN};
use crate::support::{escape, style};

/// How many paths outside the entries are listed.
const MOST_PATHS: usize = 30;

pub fn render(comparison: &Comparison, format: Format) -> String {
    let report = ComparisonReport { comparison };
    match format {
        Format::Text => report.text(),
        Format::Markdown => report.markdown(),
        Format::Json => report.json(),
    }
}

/// Workflow commands that pin each objection to its file.
pub fn annotations(comparison: &Comparison) -> String {
    ComparisonReport { comparison }.annotations()
}

struct ComparisonReport<'a> {
    comparison: &'a Comparison,
}

impl ComparisonReport<'_> {
    /// Each reason why the change may not land, with its path in the repository and its place there.
    fn objections(&self) -> impl Iterator<Item = (String, Option<Location>, &str)> {
        let of_course = self
            .comparison
            .objections
            .iter()
            .map(|Objection { path, message }| (path.clone(), None, &**message));
        of_course.chain(self.comparison.rows().filter_map(|(hole, row)| {
            Some((
                self.path(hole, row),
                row.latest().judgement.finding.as_ref().and_then(|found| found.place()),
                row.objection.as_deref()?,
            ))
        }))
    }

    fn path(&self, hole: &Hole, row: &Row) -> String {
        format!("{}{}/entries/{}.rs", self.comparison.prefix, hole.name, row.latest().entry.name)
    }

    fn conclusion(&self) -> String {
        let outcome =
            if self.comparison.passes() { "The change passes" } else { "The change is blocked" };
        format!(
            "{outcome}, against {} (merge base {})",
            self.comparison.revision,
            &self.comparison.base[..7]
        )
    }

    fn outside_paths(&self) -> Vec<String> {
        let outside = &self.comparison.outside;
        let mut paths: Vec<_> = outside.iter().take(MOST_PATHS).cloned().collect();
        if outside.len() > MOST_PATHS {
            paths.push(format!("and {} more", outside.len() - MOST_PATHS));
        }
        paths
    }

    fn text(&self) -> String {
        let mut blocks = Vec::new();
        for part in &self.comparison.holes {
            blocks.push(format!(
                "{STRONG}{}{STRONG:#} ({})\n{}",
                printable(&part.hole.theme.title),
                part.hole.name,
                table(part).text()
            ));
            blocks.extend(part.rows.iter().filter_map(|row| explanation(&part.hole, row)));
        }
        if !self.comparison.outside.is_empty() {
            let paths: String = self
                .outside_paths()
                .iter()
                .map(|path| format!("  - {}\n", printable(path)))
                .collect();
            blocks.push(format!(
                "{WARN}Changed outside entries/, so review by hand:{WARN:#}\n{paths}"
            ));
        }
        let reasons: String = self
            .objections()
            .map(|(path, _, reason)| format!("  - {}\n", printable(&format!("{path}: {reason}"))))
            .collect();
        let style = if self.comparison.passes() { GOOD } else { BAD };
        blocks.push(format!("{style}{}{style:#}\n{reasons}", printable(&self.conclusion())));
        blocks.join("\n")
    }

    fn markdown(&self) -> String {
        let reasons: String = self
            .objections()
            .map(|(path, _, reason)| format!("- {}\n", markdown(&format!("{path}: {reason}"))))
            .collect();
        let mut blocks = vec![format!("## {}\n", markdown(&self.conclusion())), reasons];
        if !self.comparison.outside.is_empty() {
            let paths: String = self
                .outside_paths()
                .iter()
                .map(|path| format!("> - {}\n", markdown(path)))
                .collect();
            let warning = "This change reaches outside `entries/`, where it could alter the judge or this check. Review by hand:";
            blocks.push(format!("> [!WARNING]\n> {warning}\n{paths}"));
        }
        for part in &self.comparison.holes {
            blocks.push(format!(
                "### {} ({})\n\n{}",
                markdown(&part.hole.theme.title),
                part.hole.name,
                table(part).markdown()
            ));
            blocks.extend(part.rows.iter().filter_map(|row| {
                Some(escape::fenced(&style::plain(&explanation(&part.hole, row)?)))
            }));
        }
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n")
    }

    fn annotations(&self) -> String {
        let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
        let annotation = |(path, place, reason): (String, Option<Location>, &str)| {
            let Location { line, column } = place.unwrap_or(Location { line: 1, column: 1 });
            let row = self.comparison.rows().find(|(hole, row)| self.path(hole, row) == path);
            let details = row
                .and_then(|(hole, row)| explanation(hole, row))
                .map(|explanation| format!("\n{}", style::plain(&explanation).trim_end()));
            let file = data(&printable(&path)).replace(':', "%3A").replace(',', "%2C");
            format!(
                "::error file={file},line={line},col={column},title=caddie::{}\n",
                data(&(printable(reason) + &details.unwrap_or_default()))
            )
        };
        self.objections().map(annotation).collect()
    }

    fn json(&self) -> String {
        #[derive(Serialize)]
        struct Document<'a> {
            base: &'a str,
            passes: bool,
            entries: Vec<RowJson<'a>>,
            objections: Vec<Objection>,
            outside: &'a [String],
        }
        #[derive(Serialize)]
        struct RowJson<'a> {
            #[serde(flatten)]
            entry: EntryJson<'a>,
            change: Change,
            before: Option<Before<'a>>,
            objection: Option<&'a str>,
        }
        #[derive(Serialize)]
        struct Before<'a> {
            name: &'a str,
            #[serde(flatten)]
            score: Score,
            verdict: Verdict,
        }

        let entries = self.comparison.rows().map(|(hole, row)| RowJson {
            entry: EntryJson::new(
                &hole.name,
                &row.latest().entry,
                Some(&row.latest().judgement),
                row.is_new_record,
            ),
            change: row.change,
            before: row.before.as_ref().map(|Judged { entry, judgement }| Before {
                name: &entry.name,
                score: entry.score(),
                verdict: judgement.verdict(),
            }),
            objection: row.objection.as_deref(),
        });
        json::document(Document {
            base: &self.comparison.base,
            passes: self.comparison.passes(),
            entries: entries.collect(),
            objections: self
                .objections()
                .map(|(path, _, message)| Objection { path, message: message.into() })
                .collect(),
            outside: &self.comparison.outside,
        })
    }
}

fn explanation(hole: &Hole, row: &Row) -> Option<String> {
    let Judged { entry, judgement } = row.after.as_ref()?;
    Some(finding::explanation(hole.shape(), entry, judgement.finding.as_ref()?))
}

fn table(part: &HoleComparison) -> Table {
    let numbers = ["chars before", "after", "change", "bytes before", "after", "change"]
        .map(|name| (name, Align::Right));
    let mut table = Table::new(
        [("entry", Align::Left), ("verdict", Align::Left)]
            .into_iter()
            .chain(numbers)
            .chain([("", Align::Left)]),
    );
    for row in &part.rows {
        let sizes = |size: fn(Score) -> usize| {
            let [before, after] = [&row.before, &row.after]
                .map(|side| side.as_ref().map(|side| size(side.entry.score())));
            [
                Cell::size(before),
                Cell::size(after),
                before
                    .zip(after)
                    .map_or(Cell::from(""), |(before, after)| Cell::difference(before, after)),
            ]
        };
        let verdict =
            row.after.as_ref().map_or(Cell::from("-"), |after| Cell::verdict(&after.judgement));
        let start = [Cell::from(&row.latest().entry.name), verdict];
        table.push(
            start
                .into_iter()
                .chain(sizes(|score| score.chars))
                .chain(sizes(|score| score.bytes))
                .chain([remark(row)]),
        );
    }
    table
}

fn remark(row: &Row) -> Cell {
    let Judged { entry, judgement } = row.latest();
    let old_name =
        row.before.as_ref().map(|before| &before.entry.name).filter(|name| **name != entry.name);
    let change = match row.change {
        Change::New => Some("new"),
        Change::Fixed => Some("fixed"),
        Change::Deleted => Some("deleted"),
        Change::Unchanged | Change::Renamed if !judgement.passes() && row.objection.is_none() => {
            Some("untouched, so not blocking")
        }
        _ => None,
    };
    let renamed = old_name.map(|name| format!("was {name}"));
    let remarks = [
        change,
        renamed.as_deref(),
        row.is_new_record.then_some("new record"),
        row.objection.as_ref().map(|_| "blocked"),
    ];
    let remarks: Vec<_> = remarks.into_iter().flatten().collect();
    Cell::styled(remarks.join(", "), if row.objection.is_some() { BAD } else { STRONG })
}
