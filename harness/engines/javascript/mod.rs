//! JavaScript source.

pub mod lexer;
