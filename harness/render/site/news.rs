//! Landings in words, and the Atom feed of those that matter to a whole club.

use askama::Template;

use super::{Site, paths};
use crate::credit::news::News;
use crate::support::escape::url_path;
use crate::support::text::{counted, grouped};
use crate::support::time::{self, Time};

/// What an entry did, in words that follow its name.
pub fn deed(item: &News) -> String {
    let size = counted(item.size, item.rank_by.unit());
    let from = item.improves_on.map(|old| format!(", down from {}", grouped(old)));
    match (item.is_record, from) {
        (true, from) => {
            format!("set the {} record at {size}{}", item.language, from.unwrap_or_default())
        }
        (false, Some(from)) => format!("reached {size}{from}"),
        (false, None) if item.is_new_entry => format!("entered at {size}"),
        (false, None) => format!("changed to {size}"),
    }
}

#[derive(Template)]
#[template(path = "site/feed.xml", config = "harness/assets/askama.toml")]
pub struct Feed<'a> {
    pub site: &'a Site<'a>,
}

impl Feed<'_> {
    fn items(&self) -> impl Iterator<Item = &News> {
        self.site.results.news.iter().filter(|item| item.is_record || item.improves_on.is_some())
    }

    fn updated(&self) -> Time {
        self.items().map(|item| item.time).max().unwrap_or(self.site.built)
    }

    /// From the feed's own address, since the site does not know where it is published.
    fn link(&self, item: &News) -> String {
        self.site.entry_link(&item.hole, &item.entry).unwrap_or_else(|| paths::hole(&item.hole))
    }
}
