//! The binary, run as its users run it: one module a command or a concern.

mod cache;
mod check;
mod count;
mod courses;
mod fixtures;
mod replay;
mod setup;
mod support;
