//! One entry: its source, and what it is called in messages and on a command line.

use std::path::PathBuf;

use super::source::Score;
use crate::support::escape;

/// The name of a hole's ungolfed starter.
pub const READABLE: &str = "readable";

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    /// What messages call its file.
    pub path: String,
    /// Its file, unless it is built in or from another revision.
    pub file: Option<PathBuf>,
    pub target: EntryTarget,
    /// What is counted and compiled, or why the file is refused unread.
    pub source: Result<String, String>,
    /// How it works, in Markdown.
    pub notes: Option<String>,
}

/// How a command line names an entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EntryTarget {
    InCourse {
        hole: String,
        name: String,
    },
    /// A file that need not be in any course.
    File {
        path: String,
        hole: String,
    },
    /// None does: it is a page, say.
    Unnamed,
}

impl EntryTarget {
    /// The arguments, as a shell needs them.
    pub fn arguments(&self) -> Option<String> {
        match self {
            Self::InCourse { hole, name } => Some(escape::shell_word(&format!("{hole}/{name}"))),
            Self::File { path, hole } => {
                Some(format!("{} --hole {hole}", escape::shell_word(path)))
            }
            Self::Unnamed => None,
        }
    }
}

impl Entry {
    /// Zero for a file that is refused unread.
    pub fn score(&self) -> Score {
        self.source.as_deref().map(Score::of).unwrap_or_default()
    }

    pub fn is_ranked(&self) -> bool {
        self.name != READABLE
    }

    /// The same entry with other source.
    pub fn rewritten(&self, source: String) -> Self {
        Self { source: Ok(source), ..self.clone() }
    }
}

#[cfg(test)]
impl Entry {
    pub fn fake(name: &str, source: &str) -> Self {
        Self {
            name: name.into(),
            path: name.into(),
            file: None,
            target: EntryTarget::Unnamed,
            source: Ok(source.into()),
            notes: None,
        }
    }
}
