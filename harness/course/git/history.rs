//! How each entry has changed, from the commits that lead to a revision.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;

use super::{Repository, co_authors};
use crate::course::language::Language;
use crate::course::{language, source};

/// One of the sources that an entry has had.
pub struct Version<'a> {
    /// How many commits that touch an entry are newer than the one that made it.
    pub age: usize,
    pub commit: &'a Commit,
    pub name: &'a str,
    pub source: &'a str,
}

/// Which commits a history has.
#[derive(Clone, Copy, PartialEq)]
pub enum Walk {
    /// Every one, so that a change is credited to its author.
    AllCommits,
    /// The branch's own, so that a change counts from the moment that it was merged.
    FirstParents,
}

/// A file at one moment.
#[derive(PartialEq)]
struct FileState {
    /// Within the repository.
    path: String,
    blob: String,
}

/// What a file was and became. One that is added or deleted lacks a side.
struct FileChange {
    old: Option<FileState>,
    new: Option<FileState>,
}

pub struct Commit {
    pub id: String,
    /// As `2026-01-31`.
    pub date: String,
    pub author: String,
    pub co_authors: Vec<String>,
    pub subject: String,
    is_merge: bool,
    changes: Vec<FileChange>,
}

pub struct History {
    walk: Walk,
    prefix: String,
    /// The newest first.
    commits: Vec<Commit>,
    /// For each path, the commits that gave it contents, the newest first.
    touching: HashMap<String, Vec<usize>>,
    /// What is counted of each blob, if it is a source.
    sources: HashMap<String, String>,
}

impl History {
    /// Reads the whole history, with a fixed number of runs of git.
    pub fn read(repository: &Repository, revision: &str, walk: Walk) -> Result<Self> {
        let arguments = [
            "log",
            if walk == Walk::FirstParents { "--first-parent" } else { "--full-history" },
            "--encoding=UTF-8",
            "--topo-order",
            "--diff-merges=first-parent",
            "--root",
            "--raw",
            "--no-renames",
            "--no-abbrev",
            "--no-show-signature",
            "--no-follow",
            "--no-color",
            "-z",
            "--format=%x00%H%x00%P%x00%as%x00%aN%x00%s%x00\
             %(trailers:key=Co-authored-by,valueonly,unfold)",
            "--end-of-options",
            revision,
            "--",
        ];
        let patterns = Language::all()
            .iter()
            .map(|language| format!(":(glob)**/entries/*{}", language.extension()))
            .collect::<Vec<_>>();
        let arguments: Vec<_> =
            arguments.into_iter().chain(patterns.iter().map(String::as_str)).collect();
        let log =
            if repository.has_commits() { repository.text(&arguments)? } else { String::new() };
        let mut commits = parse(&log);
        if walk == Walk::AllCommits {
            co_authors::resolve(repository, &mut commits)?;
        }

        let changes = commits.iter().flat_map(|commit| &commit.changes);
        let states = changes.flat_map(|change| change.old.iter().chain(&change.new));
        let blobs = repository.blobs(states.map(|state| state.blob.as_str()))?;
        let sources = blobs
            .into_iter()
            .filter_map(|(id, bytes)| Some((id.to_owned(), source::read(&bytes).ok()?)))
            .collect();
        let mut touching = HashMap::<_, Vec<_>>::new();
        for (age, commit) in commits.iter().enumerate() {
            for new in commit.changes.iter().flat_map(|change| &change.new) {
                touching.entry(new.path.clone()).or_default().push(age);
            }
        }
        Ok(Self { walk, prefix: repository.prefix.clone(), commits, touching, sources })
    }

    /// Every version of one entry, through its renames, the newest first.
    pub fn versions(&self, hole: &str, file: &str) -> Vec<Version<'_>> {
        let path = format!("{}{hole}/entries/{file}", self.prefix);
        let newest = self.touching.get(&path).and_then(|ages| self.change(ages[0], &path));
        let mut next = newest.and_then(|change| change.new.as_ref());
        let (mut versions, mut from_age) = (Vec::new(), 0);
        while let Some(state) = next
            && let Some(age) = self.maker(state, from_age)
        {
            if let Some(source) = self.sources.get(&state.blob) {
                versions.push(Version {
                    age,
                    commit: &self.commits[age],
                    name: name_of(&state.path),
                    source,
                });
            }
            let old = self.change(age, &state.path).and_then(|change| change.old.as_ref());
            next = old.or_else(|| self.renamed_from(age, state));
            from_age = age + 1;
        }
        versions
    }

    fn change(&self, age: usize, path: &str) -> Option<&FileChange> {
        let writes_path =
            |change: &&FileChange| change.new.as_ref().is_some_and(|new| new.path == path);
        self.commits[age].changes.iter().find(writes_path)
    }

    /// The commit that made `state`. Among all commits, a merge gets the credit only if no commit
    /// that it merged did.
    fn maker(&self, state: &FileState, from_age: usize) -> Option<usize> {
        let ages = self.touching.get(&state.path)?;
        let made_it = |&age: &usize| {
            self.change(age, &state.path).is_some_and(|change| change.new.as_ref() == Some(state))
        };
        let mut makers =
            ages[ages.partition_point(|&age| age < from_age)..].iter().copied().filter(made_it);
        let deserves_it =
            |&age: &usize| self.walk == Walk::FirstParents || !self.commits[age].is_merge;
        makers.clone().find(deserves_it).or_else(|| makers.next())
    }

    /// The file, deleted by the same commit, that `added` is most like. Git's own guess goes by
    /// lines, and an entry often has one.
    fn renamed_from(&self, age: usize, added: &FileState) -> Option<&FileState> {
        let deletions = self.commits[age].changes.iter().filter(|change| change.new.is_none());
        let near = deletions.flat_map(|change| &change.old).filter(|old| {
            old.blob == added.blob
                || Path::new(&old.path).parent() == Path::new(&added.path).parent()
                || name_of(&old.path) == name_of(&added.path)
        });
        let near =
            near.filter(|old| Language::of_file(&old.path) == Language::of_file(&added.path));
        let candidates = near.filter_map(|old| Some((old, self.sources.get(&old.blob)?.as_str())));
        source::most_alike(self.sources.get(&added.blob)?, candidates)
    }
}

fn name_of(path: &str) -> &str {
    language::entry_name(path.rsplit('/').next().unwrap_or(path))
}

/// Reads a log whose fields all end in NUL: an empty one starts a commit, and `:` a change.
fn parse(log: &str) -> Vec<Commit> {
    let mut commits = Vec::<Commit>::new();
    let mut fields = log.split('\0');
    while let Some(field) = fields.next() {
        let mut next = || fields.next().unwrap_or_default().to_owned();
        match (&field.trim().split(' ').collect::<Vec<_>>()[..], commits.last_mut()) {
            ([""], _) => {}
            ([old_mode, new_mode, old, new, _], Some(commit)) => {
                let path = next();
                let state = |mode: &str, blob: &str| {
                    let is_file = mode.trim_start_matches(':').starts_with("100");
                    is_file.then(|| FileState { path: path.clone(), blob: blob.to_owned() })
                };
                commit
                    .changes
                    .push(FileChange { old: state(old_mode, old), new: state(new_mode, new) });
            }
            _ => commits.push(Commit {
                id: field.trim().into(),
                is_merge: next().contains(' '),
                date: next(),
                author: next(),
                subject: next(),
                co_authors: next().lines().map(str::to_owned).collect(),
                changes: Vec::new(),
            }),
        }
    }
    commits
}
