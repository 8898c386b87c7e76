//! `caddie compare`

use anyhow::Result;

use crate::app::{
    Context, {self},
};
use crate::cli::exit::Exit;
use crate::cli::terminal;
use crate::course::Course;
use crate::course::git::{
    Repository, {self},
};
use crate::gate::{
    Objection, Policy, {self},
};
use crate::render::Format;
use crate::render::comparison::ComparisonReport;

/// Set the working tree against the main branch: the pull-request gate
///
/// A changed entry must pass and be shorter, a new one must pass, and the judge may not be weakened.
#[derive(clap::Args)]
pub struct Args {
    /// Compare with the merge base of HEAD and this revision [default: the main branch]
    #[arg(long, value_name = "REV")]
    base: Option<String>,

    /// A new entry must also beat its hole's record
    #[arg(long)]
    require_record: bool,

    /// Allow changed rules and limits, and deleted games, entries and holes
    #[arg(long)]
    maintainer: bool,

    /// Also print each failure on standard error, as an annotation for GitHub Actions
    #[arg(long)]
    annotate: bool,

    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let head = context.own_course(&[])?;
        let repository = Repository::around(head.folder()?)?;
        let (revision, commit) = repository.merge_base(self.base.as_deref())?;
        if repository.is_shallow {
            terminal::warn(format!(
                "this clone is shallow, so the base may be too new; {}",
                git::UNSHALLOW
            ));
        }
        let label = format!("{}:{}", &commit[..7], repository.prefix.trim_end_matches('/'));
        let base = Course::from_files(label, repository.course_files(&commit)?)?;

        let changed = repository.changed_paths(&commit)?;
        // A course that is moved, or swapped for a link, would pass as a new one.
        let is_elsewhere =
            |path: &String| path.ends_with("/hole.toml") && !path.starts_with(&repository.prefix);
        let has_moved = base.files.is_empty() && changed.iter().any(is_elsewhere);

        let policy = Policy { require_record: self.require_record, maintainer: self.maintainer };
        let toolchain = context.toolchain(if self.maintainer || base.files.is_empty() {
            &head
        } else {
            &base
        })?;
        let mut comparison =
            app::examining(&toolchain, |judge| gate::compare(&base, &head, policy, judge))?;
        if has_moved && !self.maintainer {
            let message = "the course has moved, which needs --maintainer".into();
            comparison.objections.push(Objection { path: "course.toml".into(), message });
        }
        comparison.notices.iter().for_each(terminal::note);

        let outside = changed.into_iter().filter(|path| !is_entry(path, &repository.prefix));
        let report = ComparisonReport {
            comparison,
            revision,
            base: commit,
            outside: outside.collect(),
            prefix: repository.prefix,
        };
        terminal::print(report.render(self.format))?;
        if self.annotate {
            terminal::print_stderr(report.annotations());
        }
        Ok(Exit::from_passed(report.comparison.passes()))
    }
}

/// Whether a path in the repository is an entry or its notes.
fn is_entry(path: &str, prefix: &str) -> bool {
    path.strip_prefix(prefix)
        .is_some_and(|path| crate::course::files::is_meaningful(path) && path.contains("/entries/"))
}
