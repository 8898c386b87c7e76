//! Reading a git repository through the `git` program. Nothing here writes to one.

pub mod history;

use std::collections::{BTreeSet, HashMap};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::thread;

use anyhow::{Context, Result, bail};

use crate::course::files::{
    Files, {self},
};
use crate::support::error::MachineError;

/// The revisions that may be the main branch, the likeliest first.
const MAIN_BRANCHES: [&str; 5] = ["main", "origin/main", "master", "origin/master", "origin/HEAD"];

pub const UNSHALLOW: &str =
    "run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`";

const LINK_MODE: &str = "120000";

pub struct Repository {
    top: PathBuf,
    /// The course's folder within it: empty, or ending in `/`.
    pub prefix: String,
    pub is_shallow: bool,
}

impl Repository {
    /// The repository that holds the course in `folder`.
    pub fn around(folder: &Path) -> Result<Self> {
        let output = run(
            folder,
            &["rev-parse", "--is-shallow-repository", "--show-toplevel", "--show-prefix"],
            Vec::new(),
        )?;
        let text = String::from_utf8_lossy(&output.stdout);
        let [shallow, top, prefix] = text.lines().collect::<Vec<_>>()[..] else {
            bail!(
                "{} is not in a git repository that can be read; clone the course, or run `git init` and commit it\n{}",
                crate::support::files::shown(folder),
                String::from_utf8_lossy(&output.stderr).trim()
            );
        };
        Ok(Self { top: top.into(), prefix: prefix.into(), is_shallow: shallow == "true" })
    }

    fn git(&self, arguments: &[&str], input: Vec<u8>) -> Result<Vec<u8>> {
        let output = run(&self.top, arguments, input)?;
        if !output.status.success() {
            bail!(
                "`git {}` failed: {}",
                arguments[0],
                String::from_utf8_lossy(&output.stderr).trim()
            );
        }
        Ok(output.stdout)
    }

    fn text(&self, arguments: &[&str]) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.git(arguments, Vec::new())?).into())
    }

    fn commit(&self, revision: &str) -> Option<String> {
        let found = self.text(&[
            "rev-parse",
            "--verify",
            "--quiet",
            "--end-of-options",
            &format!("{revision}^{{commit}}"),
        ]);
        Some(found.ok()?.trim().to_owned())
    }

    pub fn has_commits(&self) -> bool {
        self.commit("HEAD").is_some()
    }

    /// The name of `revision`, or else of the main branch, and its merge base with `HEAD`.
    pub fn merge_base(&self, revision: Option<&str>) -> Result<(String, String)> {
        if !self.has_commits() {
            bail!("the repository has no commit yet; commit the course first");
        }
        let shallow = if self.is_shallow {
            format!("\nthis clone is shallow; {UNSHALLOW}")
        } else {
            String::new()
        };
        let resolve = |name: &str| Some((name.to_owned(), self.commit(name)?));
        let (name, commit) = match revision {
            Some(name) => resolve(name).with_context(|| {
                format!("git knows no revision `{name}`; check its spelling with `git branch --all`, or `git fetch` it{shallow}")
            })?,
            None => MAIN_BRANCHES.into_iter().find_map(resolve).with_context(|| {
                format!("there is no main or master branch; `git fetch` it, or name the base with --base REV{shallow}")
            })?,
        };
        match self.text(&["merge-base", &commit, "HEAD"]) {
            Ok(base) => Ok((name, base.trim().into())),
            Err(_) => bail!(
                "`{name}` and HEAD have no commit in common here; name another base with --base REV{shallow}"
            ),
        }
    }

    /// The course as it is in `commit`.
    pub fn course_files(&self, commit: &str) -> Result<Files> {
        let folder = if self.prefix.is_empty() { "." } else { &self.prefix };
        let listing =
            self.text(&["--literal-pathspecs", "ls-tree", "-r", "-z", commit, "--", folder])?;
        let mut wanted = Vec::new();
        for (details, path) in listing.split('\0').filter_map(|line| line.split_once('\t')) {
            let path = path.strip_prefix(&self.prefix).filter(|path| files::is_meaningful(path));
            if let (Some(path), [mode, "blob", id]) =
                (path, &details.split(' ').collect::<Vec<_>>()[..])
            {
                wanted.push((path, *mode, *id));
            }
        }
        let blobs = self.blobs(wanted.iter().map(|(_, _, id)| *id))?;
        let content = |mode, id: &str| {
            if mode == LINK_MODE { Err(files::LINK.into()) } else { Ok(blobs[id].clone()) }
        };
        Ok(wanted.into_iter().map(|(path, mode, id)| (path.into(), content(mode, id))).collect())
    }

    /// The contents of each of `ids`, from one run of git.
    fn blobs<'a>(&self, ids: impl Iterator<Item = &'a str>) -> Result<HashMap<&'a str, Vec<u8>>> {
        let ids: BTreeSet<_> = ids.collect();
        let request: String = ids.iter().flat_map(|id| [id, "\n"]).collect();
        let output = self.git(&["cat-file", "--batch=%(objectsize)"], request.into())?;
        let mut rest = &output[..];
        let mut next = || {
            let header = rest.split_off(..=rest.iter().position(|&byte| byte == b'\n')?)?;
            let contents =
                rest.split_off(..str::from_utf8(header).ok()?.trim().parse::<usize>().ok()?)?;
            rest.split_off_first().map(|_| contents.to_vec())
        };
        ids.into_iter()
            .map(|id| {
                Ok((
                    id,
                    next()
                        .with_context(|| format!("git lacks the object {id}; run `git fetch`"))?,
                ))
            })
            .collect()
    }

    /// Each path that has been changed since `commit`, committed or not.
    pub fn changed_paths(&self, commit: &str) -> Result<BTreeSet<String>> {
        let committed =
            self.text(&["diff-tree", "-r", "-z", "--name-only", "--no-renames", commit, "HEAD"])?;
        let uncommitted =
            self.text(&["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"])?;
        let uncommitted = uncommitted.split_terminator('\0').filter_map(|line| line.get(3..));
        Ok(committed.split_terminator('\0').chain(uncommitted).map(str::to_owned).collect())
    }
}

fn run(folder: &Path, arguments: &[&str], input: Vec<u8>) -> Result<Output> {
    let mut command = Command::new("git");
    // Without the flag, even `git status` writes the index.
    command.arg("--no-optional-locks").args(arguments).current_dir(folder);
    // A hook sets these, for its own working directory.
    command.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE");
    let mut child =
        match command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn() {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                bail!(MachineError(
                    "git is not on PATH; install it (on Debian, `apt-get install git`)".into()
                ))
            }
            started => started.context(MachineError("cannot run git; install it again".into()))?,
        };
    let mut pipe = child.stdin.take().expect("it is piped");
    thread::scope(|scope| {
        scope.spawn(move || pipe.write_all(&input));
        Ok(child.wait_with_output()?)
    })
}
