//! A report for a terminal.

use super::{Report, finding};
use crate::support::text::{FAINT, STRONG, printable, wrapped};

pub fn render(report: &Report) -> String {
    let mut blocks = Vec::new();
    for part in &report.holes {
        let title = printable(&part.hole.theme.title);
        let table =
            if part.entries.is_empty() { "  no entries yet\n".into() } else { part.table().text() };
        blocks.push(format!("{STRONG}{title}{STRONG:#} ({})\n{table}", part.hole.name));
        if let Some(suite) = part.suite_text() {
            let line = |line| format!("  {FAINT}{line}{FAINT:#}\n");
            blocks.push(wrapped(&printable(&suite), 78).lines().map(line).collect());
        }
        blocks.extend(
            part.findings()
                .map(|(entry, found)| finding::explanation(part.hole.spec.rules, entry, found)),
        );
    }
    blocks.extend(report.summary().map(|summary| format!("{STRONG}{summary}{STRONG:#}\n")));
    blocks.join("\n")
}
