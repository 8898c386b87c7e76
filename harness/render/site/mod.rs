//! The course's site: the standings, each hole's leaderboards and entries, and its "Try it" page.

mod charts;
mod code;
mod contract;
mod hole;
mod markdown;
pub mod paths;
mod row;
mod scale;
mod summary;
pub mod try_it;

use askama::Template;

use self::hole::Section;
use crate::course::git::home::Home;
use crate::course::language::Language;
use crate::course::settings::course::CourseSettings;
use crate::credit::standings::Standing;
use crate::judge::results::Report;
use crate::support::text::grouped;

/// What the site knows of the course as a whole.
pub struct Site<'a> {
    pub settings: &'a CourseSettings,
    pub home: Option<&'a Home>,
    /// Empty unless the site has every entry of every hole.
    pub standings: &'a [Standing],
}

impl Site<'_> {
    fn title(&self) -> &str {
        self.settings.title.as_deref().unwrap_or("Code golf")
    }
}

const BASE_STYLE: &str = include_str!("../../assets/site/base.css");

pub fn index(site: &Site, report: &Report) -> String {
    let description = site.settings.description.as_deref();
    let index = Index {
        site,
        styles: [BASE_STYLE, include_str!("../../assets/site/index.css")],
        description: description.map(|text| markdown::html(text, Language::Rust)),
        sections: report.holes.iter().map(|part| Section::new(site, part)).collect(),
        rust: report.rust.as_deref(),
    };
    format!("{index}\n")
}

#[derive(Template)]
#[template(path = "site/index.html", config = "harness/assets/askama.toml")]
struct Index<'a> {
    site: &'a Site<'a>,
    styles: [&'static str; 2],
    description: Option<String>,
    sections: Vec<Section<'a>>,
    rust: Option<&'a str>,
}
