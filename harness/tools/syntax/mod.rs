//! Rust source as a tree with its names resolved: what `minify`, `beautify` and `suggest` rewrite.

pub mod beautify;
mod captures;
mod essence;
mod layout;
pub mod minify;
mod names;
mod printer;
#[cfg(test)]
mod properties;
mod scopes;
pub mod spacing;
mod std_macros;
pub mod tree;

use crate::engines::rust::source::lexer;

/// Why a source cannot be taken apart, and where, in bytes.
#[derive(Debug)]
pub struct SyntaxError {
    pub offset: usize,
    pub message: String,
}

impl From<lexer::LexError> for SyntaxError {
    fn from(error: lexer::LexError) -> Self {
        Self { offset: error.offset, message: error.message }
    }
}
