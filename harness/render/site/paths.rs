//! Where each file is within the site.

use crate::course::Entry;

pub const INDEX: &str = "index.html";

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
