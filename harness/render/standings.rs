//! The golfers' standings, in each format.

use serde::Serialize;

use super::table::{Align, Cell, Table};
use super::{Format, json};
use crate::credit::standings::{RULE, Standing};
use crate::support::text;

const NO_ONE: &str = "No one has points yet. The first to commit a passing entry will.\n";

pub fn render(standings: &[Standing], format: Format) -> String {
    #[derive(Serialize)]
    struct Document<'a> {
        standings: &'a [Standing],
    }
    let rule = text::wrapped(RULE, 80);
    match format {
        Format::Json => json::document(Document { standings }),
        _ if standings.is_empty() => NO_ONE.into(),
        Format::Text => format!("{}\n{rule}\n", table(standings).text()),
        Format::Markdown => format!("{}\n{rule}\n", table(standings).markdown()),
    }
}

fn table(standings: &[Standing]) -> Table {
    let numbers = ["points", "records", "leaderboards"].map(|name| (name, Align::Right));
    let mut table =
        Table::new([("rank", Align::Right), ("golfer", Align::Left)].into_iter().chain(numbers));
    for standing in standings {
        table.push([
            Cell::from(standing.rank.to_string()),
            Cell::from(text::clipped(&standing.golfer, 40)),
            Cell::from(standing.points.to_string()),
            Cell::from(standing.records.to_string()),
            Cell::from(standing.leaderboards.to_string()),
        ]);
    }
    table
}
