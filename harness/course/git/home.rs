//! Where on the web a course takes its entries.

use super::Repository;
use crate::course::Course;
use crate::course::settings::course::{is_web_address, without_git_ending};

pub struct Home {
    /// The repository's web address.
    pub url: String,
    /// The branch that entries go to.
    pub branch: String,
    /// The course's folder within the repository: empty, or ending in `/`.
    pub prefix: String,
}

impl Home {
    /// The `repository` of `course.toml`, or else the clone's origin if that is on GitHub.
    pub fn of(course: &Course) -> Option<Self> {
        let repository = course.repository().ok();
        let origin = || on_github(repository?.text(&["config", "remote.origin.url"]).ok()?.trim());
        let main = repository.and_then(Repository::main_branch);
        let branch = main.as_deref().and_then(|name| name.rsplit('/').next());
        Some(Self {
            url: course.settings.repository.clone().or_else(origin)?,
            branch: branch.unwrap_or("main").into(),
            prefix: repository.map_or("golf/".into(), |repository| repository.prefix.clone()),
        })
    }
}

/// The web address for a remote on GitHub, without any password that it has.
fn on_github(remote: &str) -> Option<String> {
    let rest = remote.split_once("://").map_or(remote, |(_, rest)| rest);
    let path = rest.rsplit('@').next()?.strip_prefix("github.com")?.strip_prefix([':', '/'])?;
    let url = format!("https://github.com/{}", without_git_ending(path));
    is_web_address(&url).then_some(url)
}

#[cfg(test)]
mod tests {
    use super::on_github;

    #[test]
    fn only_a_remote_on_github_gives_an_address() {
        for remote in [
            "git@github.com:club/golf.git",
            "ssh://git@github.com/club/golf",
            "https://me:secret@github.com/club/golf.git/",
        ] {
            assert_eq!(on_github(remote).as_deref(), Some("https://github.com/club/golf"));
        }
        for remote in ["/srv/github.com/golf", "https://github.com.example/club/golf"] {
            assert_eq!(on_github(remote), None);
        }
    }
}
