//! What every layer needs and none owns: files, processes, the cache, threads and escaping.

pub mod cache;
pub mod error;
pub mod files;
pub mod parallel;
pub mod process;
pub mod text;
