//! The binary, run as its users run it: one module a command or a concern.

mod browser;
mod cache;
mod check;
mod compare;
mod count;
mod courses;
mod docs;
mod fixtures;
mod git;
mod history;
mod layers;
mod pages;
mod patterns;
mod play;
mod programs;
mod replay;
mod rewriting;
mod setup;
mod starting;
mod suggest;
mod support;
mod watch;
mod workflows;
