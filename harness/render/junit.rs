//! A report for a CI server: a hole is a test suite, and an entry is a test.

use super::{Report, finding};
use crate::support::text::{markup, printable};

pub fn render(report: &Report) -> String {
    let attribute = |text: &str| markup(&printable(text));
    let failures = report.holes.iter().flat_map(|part| part.findings()).count();
    let mut lines = vec![
        r#"<?xml version="1.0" encoding="UTF-8"?>"#.to_owned(),
        format!(
            r#"<testsuites name="caddie" tests="{}" failures="{failures}">"#,
            report.entries().count()
        ),
    ];
    for part in &report.holes {
        let (hole, tests, failures) =
            (attribute(&part.hole.name), part.entries.len(), part.findings().count());
        lines.push(format!(r#"  <testsuite name="{hole}" tests="{tests}" failures="{failures}">"#));
        for row in &part.entries {
            let (name, file, score) =
                (attribute(&row.entry.name), attribute(&row.entry.path), row.entry.score());
            lines.push(format!(r#"    <testcase classname="{hole}" name="{name}" file="{file}">"#));
            if let Some(found) = row.finding() {
                let explanation =
                    markup(&finding::plain_explanation(part.hole.spec.rules, &row.entry, found));
                let message = attribute(&found.message);
                lines.push(format!(
                    r#"      <failure type="{}" message="{message}">{explanation}</failure>"#,
                    found.verdict
                ));
            }
            lines.push(format!(
                "      <system-out>{} characters, {} bytes</system-out>",
                score.chars, score.bytes
            ));
            lines.push("    </testcase>".into());
        }
        lines.push("  </testsuite>".into());
    }
    lines.push("</testsuites>\n".into());
    lines.join("\n")
}
