//! Turning an entry's source into an engine that can be played: one folder a language.

pub mod rust;
pub mod verdict;
