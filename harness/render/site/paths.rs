//! Where each file is within the site.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::course::Entry;

pub const INDEX: &str = "index.html";

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub fn page(hole: &str, entry: &Entry) -> String {
    format!("{hole}/{}.html", entry.name)
}

pub fn source(hole: &str, entry: &Entry) -> String {
    format!("{hole}/{}", entry.file_name())
}

/// It has a folder of its own, since an entry may be named `try`.
pub fn try_it(hole: &str) -> String {
    format!("{hole}/try/index.html")
}

/// A path as a link needs it.
pub fn link(path: &str) -> String {
    utf8_percent_encode(path, ESCAPED).to_string()
}
