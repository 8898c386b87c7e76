//! That the harness's imports run one way, as `docs/design.md` says.

use std::fs;

use crate::support::{children, files_below, repository};

/// From the bottom up.
const LAYERS: [&str; 13] = [
    "support", "course", "engines", "proof", "explore", "credit", "judge", "page", "gate", "tools",
    "render", "app", "cli",
];

/// Each source file of a layer, with its text.
fn sources(layer: &str) -> Vec<(String, String)> {
    let files = files_below(&repository().join("harness").join(layer));
    files
        .iter()
        .map(|file| (file.display().to_string(), fs::read_to_string(file).unwrap()))
        .collect()
}

#[test]
fn a_layer_imports_only_from_those_below_it() {
    for (height, layer) in LAYERS.iter().enumerate() {
        for (path, text) in sources(layer) {
            for line in text.lines() {
                let Some((_, import)) = line.split_once("crate::") else { continue };
                let mut words = import.split(|c: char| !c.is_alphanumeric());
                let is_above = |word: &str| LAYERS[height + 1..].contains(&word);
                let reaches_up = if import.starts_with('{') {
                    words.any(is_above)
                } else {
                    words.next().is_some_and(is_above)
                };
                assert!(!reaches_up, "{path}: {line}");
            }
        }
    }
}

#[test]
fn every_folder_is_a_layer_or_the_assets() {
    for folder in children(&repository().join("harness")).iter().filter(|path| path.is_dir()) {
        let name = folder.file_name().unwrap().to_str().unwrap();
        assert!(LAYERS.contains(&name) || name == "assets", "{name}");
    }
}

#[test]
fn rendering_reads_and_writes_nothing() {
    for (path, text) in sources("render") {
        for sign in ["fs::", "io::", "process::", "files::", "cache::", "println!", "Observer"] {
            assert!(!text.contains(sign), "{path} has {sign}");
        }
    }
}
