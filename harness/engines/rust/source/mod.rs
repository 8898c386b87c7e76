//! Taking Rust source apart: tokens, names, what is refused, and rewriting.

pub mod beautify;
pub mod lexer;
pub mod minify;
pub mod names;
pub mod screen;
pub mod spacing;
pub mod tree;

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
