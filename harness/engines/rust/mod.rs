//! Rust entries: compiled to wasm by rustc, and run in a sandbox.

pub mod compile;
pub mod sandbox;
pub mod source;
