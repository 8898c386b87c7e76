//! Rewriting an entry's source, and putting the result in its file without losing anyone's work.

use anyhow::{Context as _, Result};

use crate::course;
use crate::course::source::Location;
use crate::course::{Entry, source};
use crate::engines::verdict::{Finding, Verdict};
use crate::support::files;
use crate::tools::syntax::SyntaxError;

pub type Transform = fn(&str) -> Result<String, SyntaxError>;

/// The entry with `transform` applied, or why that cannot be.
pub fn transformed(entry: &Entry, transform: Transform) -> Result<Entry, Finding> {
    let source = entry.source.as_ref().map_err(|reason| Finding::new(Verdict::Refused, reason))?;
    let result = transform(source).map_err(|error| {
        Finding::at(Verdict::CompileError, error.message, Location::at(source, error.offset))
    })?;
    Ok(entry.rewritten(result))
}

/// Why a file is left as it is.
#[derive(Debug, thiserror::Error)]
pub enum NotWritten {
    #[error("it was saved meanwhile")]
    SavedMeanwhile,
    #[error("the result would not be read back as it is")]
    NotReadBack,
}

/// What an entry's file should hold.
pub fn file_text(entry: &Entry) -> String {
    format!("{}\n", entry.source.as_deref().unwrap_or_default())
}

/// Writes `result`, which must have passed, over the file that `original` was read from.
pub fn write_back(original: &Entry, result: &Entry) -> Result<Result<(), NotWritten>> {
    let file = original.file.as_deref().context(course::NO_FOLDER)?;
    let text = file_text(result);
    if course::read_source(&course::files::read_small(file)) != original.source {
        return Ok(Err(NotWritten::SavedMeanwhile));
    }
    if source::read(text.as_bytes()) != result.source {
        return Ok(Err(NotWritten::NotReadBack));
    }
    files::replace(file, text)?;
    Ok(Ok(()))
}
