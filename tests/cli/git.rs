//! Temporary git repositories.

use crate::support::{Folder, Run};

impl Folder {
    /// Runs git here, with arguments that are separated by spaces, and none of the user's settings.
    pub fn git(&self, arguments: &str) -> String {
        self.git_at("2026-01-31T12:00:00Z", arguments)
    }

    /// The same, as if it were `time`.
    pub fn git_at(&self, time: &str, arguments: &str) -> String {
        let mut git = self.program("git");
        git.env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
        git.envs(["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"].map(|name| (name, time)));
        git.args(["-c", "user.name=golfer", "-c", "user.email=golfer@example.com"]);
        Run::of(git.args(arguments.split_whitespace())).exits(0).stdout
    }

    /// Commits everything, with a one-word message.
    pub fn commit(&self, message: &str) {
        self.git("add --all");
        self.git(&format!("commit --message {message}"));
    }

    /// Commits everything as `author`, with a message of any words.
    pub fn commit_as(&self, author: &str, message: &str) {
        self.write(".git/message", message);
        self.git("add --all");
        self.git(&format!("commit --file .git/message --author {author}<{author}@example.com>"));
    }

    /// A clone of this repository, made with `flags`.
    pub fn cloned(&self, flags: &str) -> Self {
        let clone = Self::empty();
        clone.git(&format!("clone {flags} file://{} .", self.path("").display()));
        clone
    }

    /// Makes this folder a repository, with what it holds on `main`.
    pub fn committed(self) -> Self {
        self.git("init --initial-branch main");
        self.commit("Start");
        self
    }
}
