//! The files of a new course.

use anyhow::Result;
use askama::Template;

use super::{Course, inherited};
use crate::support::escape;

#[derive(Template)]
#[template(path = "course.toml.txt", config = "harness/assets/askama.toml")]
struct Settings<'a> {
    rust: Option<&'a str>,
    python: Option<&'a str>,
    /// As a string literal.
    title: serde_json::Value,
}

#[derive(Template)]
#[template(path = "readme.md.txt", config = "harness/assets/askama.toml")]
struct Readme<'a> {
    title: String,
    source: Option<&'a str>,
    hole: &'a str,
}

/// For the folder that holds the course. `source` is the git URL of caddie.
pub fn readme(title: &str, is_empty: bool, source: Option<&str>) -> String {
    let hole = if is_empty { "HOLE" } else { "connect-four" };
    Readme { title: escape::markdown(title), source, hole }.to_string()
}

/// Each file by its path in the course, which has the built-in holes unless it `is_empty`.
pub fn files(title: &str, is_empty: bool) -> Result<Vec<(String, Vec<u8>)>> {
    let built_in = Course::built_in()?;
    let settings = Settings {
        rust: built_in.settings.rust.as_deref(),
        python: built_in.settings.python.as_deref(),
        title: escape::printable(title).into(),
    };
    let mut files = vec![("course.toml".to_owned(), settings.to_string().into_bytes())];
    if !is_empty {
        files.push((inherited::FILE.into(), inherited::list(&built_in).into_bytes()));
        let of_holes = built_in.files.into_iter().filter(|(path, _)| path.contains('/'));
        files.extend(of_holes.filter_map(|(path, content)| Some((path, content.ok()?))));
    }
    Ok(files)
}
