//! The golfer's tools. Each gives data, which `render` puts into words.

pub mod merge;
pub mod play;
pub mod rewrite;
pub mod saves;
pub mod suggest;
pub mod syntax;
pub mod watch;
pub mod workflows;
