//! What every layer needs and none owns: files, processes, the cache, threads and escaping.

pub mod cache;
pub mod cleanup;
pub mod error;
pub mod escape;
pub mod files;
pub mod markdown;
pub mod observer;
pub mod parallel;
pub mod process;
pub mod style;
pub mod text;
pub mod time;
#[cfg(unix)]
mod watchdog;
