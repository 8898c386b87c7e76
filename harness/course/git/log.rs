//! The commits that lead to a revision, with what each did to the files of any hole.

use std::collections::HashMap;
use std::iter;
use std::sync::Arc;

use anyhow::Result;

use super::Repository;
use super::contact::{self, Contact};
use crate::course::language::Language;
use crate::course::{REFEREE, source};
use crate::support::time::Time;

#[derive(Clone, Default)]
pub struct Log {
    /// Each after its parents, so the revision's own is the last.
    pub commits: Vec<Commit>,
    /// The newest of them that is on the main branch's chain of first parents.
    pub last_on_main: Option<usize>,
}

#[derive(Clone, Default)]
pub struct Commit {
    pub id: String,
    /// By their places in the log.
    pub parents: Vec<usize>,
    /// When it was committed.
    pub time: Time,
    /// Its author and then its co-authors, as `.mailmap` leaves them.
    pub people: Vec<Contact>,
    pub subject: String,
    /// How it differs from its first parent.
    pub changes: Vec<FileChange>,
}

#[derive(Clone)]
pub struct FileChange {
    /// Within the repository.
    pub path: String,
    /// What is counted of it now, unless it is gone or cannot be read.
    pub text: Option<Arc<str>>,
}

/// A change whose file has not been read yet.
struct BlobChange<'a> {
    commit: usize,
    path: &'a str,
    blob: Option<&'a str>,
}

impl Log {
    /// Reads the whole history, with a fixed number of runs of git.
    pub fn read(repository: &Repository, revision: &str) -> Result<Self> {
        if !repository.has_commits() {
            return Ok(Self::default());
        }
        let listing = listing(repository, revision)?;
        let (mut commits, changes) = parse(&listing);

        let blobs = repository.blobs(changes.iter().filter_map(|change| change.blob))?;
        let read = |(id, bytes): (_, Vec<u8>)| Some((id, source::read(&bytes).ok()?.into()));
        let texts: HashMap<_, Arc<str>> = blobs.into_iter().filter_map(read).collect();
        for BlobChange { commit, path, blob } in changes {
            let text = blob.and_then(|id| texts.get(id).cloned());
            commits[commit].changes.push(FileChange { path: path.into(), text });
        }

        let mapped = contact::mailmap(repository, commits.iter().flat_map(|one| &one.people))?;
        for person in commits.iter_mut().flat_map(|commit| &mut commit.people) {
            *person = mapped.get(person).unwrap_or(person).clone();
        }
        Ok(Self { last_on_main: last_on_main(repository, &commits)?, commits })
    }

    /// The chain of first parents that ends at a commit, the oldest first.
    pub fn first_parents(&self, last: usize) -> Vec<usize> {
        let parent = |&commit: &usize| self.commits[commit].parents.first().copied();
        let mut chain: Vec<_> = iter::successors(Some(last), parent).collect();
        chain.reverse();
        chain
    }
}

fn listing(repository: &Repository, revision: &str) -> Result<String> {
    let options = [
        "log",
        "--full-history",
        "--sparse",
        "--topo-order",
        "--reverse",
        "--diff-merges=first-parent",
        "--root",
        "--raw",
        "--no-renames",
        "--no-abbrev",
        "--no-show-signature",
        "--no-follow",
        "--no-color",
        "--encoding=UTF-8",
        "-z",
        "--format=%x00%H%x00%P%x00%ct%x00%s%x00%an <%ae>%n\
         %(trailers:key=Co-authored-by,valueonly,unfold)",
        "--end-of-options",
        revision,
        "--",
    ];
    let entries =
        Language::all().iter().map(|language| format!("entries/*{}", language.extension()));
    let files = entries.chain(["hole.toml".into(), REFEREE.into()]);
    let patterns: Vec<_> = files.map(|file| format!(":(glob)**/{file}")).collect();
    repository
        .text(&options.into_iter().chain(patterns.iter().map(String::as_str)).collect::<Vec<_>>())
}

/// Reads a listing whose fields all end in NUL: an empty one starts a commit, and `:` a change.
fn parse(listing: &str) -> (Vec<Commit>, Vec<BlobChange<'_>>) {
    let (mut commits, mut changes, mut places) = (Vec::new(), Vec::new(), HashMap::new());
    let mut fields = listing.split('\0');
    while let Some(field) = fields.next() {
        let mut next = || fields.next().unwrap_or_default();
        match field.trim().split(' ').collect::<Vec<_>>()[..] {
            [""] => {}
            [_, mode, _, blob, _] => {
                let blob = mode.starts_with("100").then_some(blob);
                changes.push(BlobChange { commit: commits.len() - 1, path: next(), blob });
            }
            _ => {
                places.insert(field.trim(), commits.len());
                commits.push(Commit {
                    id: field.trim().into(),
                    parents: next().split(' ').filter_map(|id| places.get(id).copied()).collect(),
                    time: next()
                        .parse()
                        .ok()
                        .and_then(Time::from_timestamp_secs)
                        .unwrap_or_default(),
                    subject: next().into(),
                    people: next().lines().map(Contact::parse).collect(),
                    changes: Vec::new(),
                });
            }
        }
    }
    (commits, changes)
}

fn last_on_main(repository: &Repository, commits: &[Commit]) -> Result<Option<usize>> {
    let Some(main) = repository.main_branch() else { return Ok(None) };
    let chain =
        repository.text(&["rev-list", "--first-parent", "--end-of-options", &main, "--"])?;
    let places: HashMap<_, _> = commits.iter().map(|commit| &*commit.id).zip(0..).collect();
    Ok(chain.lines().find_map(|id| places.get(id).copied()))
}
