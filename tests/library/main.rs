//! The library, tested without a compiler or a sandbox.

mod published_counts;
mod scripts;
mod shrinking;
mod squares;
mod suites;
