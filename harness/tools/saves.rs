//! Noticing each save of an entry.
//!
//! Files are polled by name. That sees a save by rename like any other, and works on shared folders
//! and in containers, where the system sends no events.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::{Duration, SystemTime};

use crate::course::files::{Content, read_small};
use crate::course::language::Language;

const INTERVAL: Duration = Duration::from_millis(20);

type Stamp = (Option<SystemTime>, Content);

/// Sends the contents of the file `watched`, or of each entry in that folder: now, and after every
/// save. Saves queue up, so none is lost while another is judged. It ends when no one listens.
pub fn watch(watched: &Path, saves: &Sender<(PathBuf, Content)>) {
    let mut seen = HashMap::<PathBuf, Stamp>::new();
    let mut sent = HashMap::<PathBuf, Stamp>::new();
    loop {
        for path in entries(watched) {
            // In the midst of a save by rename, the file may be missing.
            let Ok(found) = path.symlink_metadata() else { continue };
            let stamp = (found.modified().ok(), read_small(&path));
            // A save is over once the file looks the same twice running.
            if seen.get(&path) != Some(&stamp) {
                seen.insert(path, stamp);
            } else if sent.get(&path) != Some(&stamp) {
                sent.insert(path.clone(), stamp.clone());
                if saves.send((path, stamp.1)).is_err() {
                    return;
                }
            }
        }
        thread::sleep(INTERVAL);
    }
}

fn entries(watched: &Path) -> Vec<PathBuf> {
    let Ok(children) = watched.read_dir() else { return vec![watched.into()] };
    let is_entry = |name: &str| Language::of_file(name).is_some() && !name.starts_with('.');
    let mut paths: Vec<_> = children
        .flatten()
        .filter(|child| is_entry(&child.file_name().to_string_lossy()))
        .map(|child| child.path())
        .collect();
    paths.sort();
    paths
}
