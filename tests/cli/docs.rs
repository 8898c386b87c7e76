//! That the manual is true: its commands run, its links lead somewhere, and its tricks work.

use std::fs;
use std::path::PathBuf;

use crate::support::{Folder, Run, children, repository};

fn pages() -> Vec<(PathBuf, String)> {
    let top = ["README.md", "CONTRIBUTING.md"].map(|name| repository().join(name));
    let pages = top.into_iter().chain(children(&repository().join("docs")));
    pages
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

/// Each code block of a language, with the text before it.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<(&'a str, &'a str)> {
    let pieces: Vec<_> = page.split("```").collect();
    let block = |pair: &[&'a str]| {
        Some((pair[0].trim_end(), pair.get(1)?.strip_prefix(language)?.strip_prefix('\n')?))
    };
    pieces.chunks(2).filter_map(block).collect()
}

#[test]
fn every_link_leads_to_a_file_and_its_heading() {
    for (path, page) in pages() {
        let prose: String = page.split('`').step_by(2).collect();
        for link in prose.split("](").skip(1).filter_map(|rest| rest.split(')').next()) {
            if link.starts_with("https:") {
                continue;
            }
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", path.display());
            if !anchor.is_empty() {
                let text = fs::read_to_string(target).unwrap();
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                assert!(
                    headings.any(|heading| anchor_of(heading) == anchor),
                    "{}: {link}",
                    path.display()
                );
            }
        }
    }
}

/// As GitHub makes it.
fn anchor_of(heading: &str) -> String {
    let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
    words.chars().filter(|&c| c.is_alphanumeric() || "-_".contains(c)).collect()
}

/// Each page's `sh` blocks run in order, in a clone of the frozen course. Those that build caddie,
/// wait for a person or reach outside the folder are marked `console`.
#[cfg(unix)]
#[test]
fn every_shell_example_runs() {
    let path = format!(
        "{}:{}",
        std::path::Path::new(crate::support::CADDIE).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let mut examples = 0;
    for (_, page) in pages() {
        let folder =
            Folder::with_holes(&["connect-four", "tic-tac-toe", "tic-tac-toe-winner"]).committed();
        for (_, script) in blocks(&page, "sh") {
            let mut shell = folder.program("bash");
            shell
                .args(["-e", "-c", script])
                .env("PATH", &path)
                .env("GIT_CONFIG_GLOBAL", "/dev/null");
            shell.envs(
                ["GIT_AUTHOR_NAME", "GIT_COMMITTER_NAME", "EMAIL"].map(|name| (name, "golfer")),
            );
            Run::of(&mut shell).exits(0);
            examples += 1;
        }
    }
    assert!(examples > 8);
}

#[test]
fn every_step_to_the_record_passes_at_its_stated_count() {
    let (folder, page) =
        (Folder::connect_four(), fs::read_to_string(repository().join("docs/golfing.md")).unwrap());
    let steps = blocks(&page, "rust");
    assert!(steps.len() > 5);
    for (before, source) in steps {
        folder.write("step.rs", source);
        let entry =
            folder.run("check step.rs --hole connect-four --format json").exits(0).entry("step");
        assert!(before.ends_with(&format!("**{} characters**:", entry["chars"])), "{entry}");
    }
}

#[test]
fn every_small_trick_keeps_the_value_and_saves_what_it_says() {
    let page = fs::read_to_string(repository().join("docs/golfing.md")).unwrap();
    let mut checks = Vec::new();
    for row in page.lines().filter(|line| line.starts_with('|') && line.contains('`')) {
        let cells: Vec<_> = row
            .split(" | ")
            .map(|cell| cell.trim_matches(['`', ' ']).replace("\\|", "|"))
            .collect();
        let [_, before, after, saves] = &cells[..] else { panic!("{row}") };
        assert_eq!(
            (before.len() - after.len()).to_string(),
            saves.trim_end_matches([' ', '|']),
            "{row}"
        );
        checks.push(format!(
            "assert_eq!({{{before}}}, {{{after}}}, {:?});",
            before.replace(['{', '}'], "")
        ));
    }
    assert!(checks.len() > 10);

    let folder = Folder::connect_four();
    let entry = folder.read("golf/connect-four/entries/bitboard.rs");
    folder.write(
        "tricks.rs",
        format!("for a in 0..10usize {{ for b in 0..10usize {{ {} }} }}\n{entry}", checks.concat()),
    );
    folder.run("check tricks.rs --hole connect-four --scripted-only").exits(0);
}
