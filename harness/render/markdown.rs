//! A report for a pull request or a job summary.

use super::{Report, finding};
use crate::support::text::{fenced, markdown};

pub fn render(report: &Report) -> String {
    let mut blocks = Vec::new();
    for part in &report.holes {
        blocks.push(format!("### {} ({})\n", markdown(&part.hole.theme.title), part.hole.name));
        blocks.push(part.table().markdown());
        blocks.extend(part.suite_text().map(|suite| markdown(&suite) + "\n"));
        let explanation = |(entry, found)| {
            fenced(&finding::plain_explanation(part.hole.spec.rules, entry, found))
        };
        blocks.extend(part.findings().map(explanation));
    }
    blocks.extend(report.summary().map(|summary| format!("**{summary}**\n")));
    blocks.join("\n")
}
