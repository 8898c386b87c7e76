//! The library, tested without a compiler or a sandbox.

mod gomocup;
mod inputs;
mod misreads;
mod notations;
mod published_counts;
mod reading;
mod scripts;
mod shrinking;
mod squares;
mod suites;
mod tables;
