//! Where the bytes of each entry's page go.

use super::Format;
use super::table::{Align, Cell, Table};
use crate::judge::results::{PageParts, Report};

/// A table to follow the report. JSON gets none, so that it stays one document.
pub fn render(report: &Report, format: Format) -> String {
    let sizes = ["module", "script", "style", "HTML", "total"].map(|name| (name, Align::Right));
    let mut table = Table::new([("page", Align::Left)].into_iter().chain(sizes));
    for part in &report.holes {
        for row in &part.entries {
            let Some(page) = &row.page else { continue };
            let PageParts { module, script, style, html } = page.parts;
            let name = Cell::from(format!("{}/{}", part.hole.name, row.entry.name));
            let sizes = [module, script, style, html, page.html.len()];
            table.push([name].into_iter().chain(sizes.map(|size| Cell::size(Some(size)))));
        }
    }
    match format {
        Format::Text => format!("\n{}", table.text()),
        Format::Markdown => format!("\n{}", table.markdown()),
        Format::Json => String::new(),
    }
}
