//! Writing a site into a folder, without touching a file that caddie did not write.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path};

use anyhow::{Context, Result, bail};

use crate::support::{cache, files};

/// Lists the fingerprint and the path of each file that was written, one a line.
const MANIFEST: &str = ".caddie-pages";

/// Makes `folder` hold `site`, whose keys are paths, and none of an earlier site's other files.
pub fn write(folder: &Path, site: &BTreeMap<String, String>) -> Result<()> {
    let line = |path: &str, contents: &str| format!("{:016x} {path}", cache::fingerprint(contents));
    let manifest = fs::read_to_string(folder.join(MANIFEST)).unwrap_or_default();
    let old: BTreeSet<_> = manifest.lines().map(str::to_owned).collect();
    let new: BTreeSet<_> = site.iter().map(|(path, contents)| line(path, contents)).collect();
    let is_ours = |path: &str| {
        let found = fs::read_to_string(folder.join(path)).map(|contents| line(path, &contents));
        found.is_ok_and(|found| old.contains(&found) || new.contains(&found))
    };
    if let Some(path) =
        site.keys().find(|path| folder.join(path).symlink_metadata().is_ok() && !is_ours(path))
    {
        bail!(
            "{} is not as caddie wrote it; move it away, or choose another folder with --out",
            folder.join(path).display()
        );
    }

    // Should this be interrupted, the manifest still vouches for every file.
    let text =
        |lines: Vec<&String>| lines.into_iter().flat_map(|line| [line, "\n"]).collect::<String>();
    files::replace(&folder.join(MANIFEST), text(old.union(&new).collect()))?;
    for (path, contents) in site {
        files::replace(&folder.join(path), contents)?;
    }
    for path in old.iter().filter_map(|line| Some(line.split_once(' ')?.1)) {
        let is_inside =
            Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
        if is_inside && !site.contains_key(path) && is_ours(path) {
            fs::remove_file(folder.join(path))
                .with_context(|| format!("cannot remove {}", folder.join(path).display()))?;
        }
    }
    files::replace(&folder.join(MANIFEST), text(new.iter().collect()))
}
