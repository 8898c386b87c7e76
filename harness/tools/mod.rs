//! The golfer's tools. Each gives data, which `render` puts into words.

pub mod play;
pub mod suggest;
pub mod templates;
pub mod watch;
