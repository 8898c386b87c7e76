//! A report for a CI server: a hole is a test suite, and an entry is a test.

use askama::Template;

use super::finding;
use crate::engines::verdict::Finding;
use crate::judge::results::{EntryReport, HoleReport, Report};
use crate::support::escape;

#[derive(Template)]
#[template(path = "junit.xml", config = "harness/assets/askama.toml")]
struct Junit<'a> {
    report: &'a Report,
}

pub fn render(report: &Report) -> String {
    format!("{}\n", Junit { report })
}

impl Junit<'_> {
    fn explanation(&self, part: &HoleReport, row: &EntryReport, found: &Finding) -> String {
        finding::plain_explanation(part.hole.shape(), &row.entry, found)
    }

    /// A line ending would not survive in an attribute.
    fn one_line(&self, text: &str) -> String {
        escape::printable(text)
    }
}
