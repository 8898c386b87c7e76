//! `caddie minify` and `caddie beautify`, and the `--write` that they share with `suggest`.

use anyhow::{Context as _, Result, ensure};

use crate::app::{
    Context, Target, {self},
};
use crate::cli::exit::Exit;
use crate::cli::terminal;
use crate::course::source::{
    Location, {self},
};
use crate::course::{
    Course, Entry, Hole, {self},
};
use crate::engines::rust::source::{SyntaxError, beautify, minify};
use crate::engines::verdict::{Finding, Verdict};
use crate::render::finding;
use crate::support::files;

/// Drop comments and needless spaces, and give local names one letter
#[derive(clap::Args)]
pub struct Minify {
    #[command(flatten)]
    rewrite: Rewrite,
}

/// Lay an entry out for reading
#[derive(clap::Args)]
pub struct Beautify {
    #[command(flatten)]
    rewrite: Rewrite,
}

impl Minify {
    pub fn run(self, context: &Context) -> Result<Exit> {
        self.rewrite.apply(context, minify::minify)
    }
}

impl Beautify {
    pub fn run(self, context: &Context) -> Result<Exit> {
        self.rewrite.apply(context, beautify::beautify)
    }
}

#[derive(clap::Args)]
pub struct Rewrite {
    #[command(flatten)]
    target: Target,

    /// Replace the file, if the result passes the suite, rather than print the result
    #[arg(long)]
    pub write: bool,
}

type Transform = fn(&str) -> Result<String, SyntaxError>;

/// The entry with `transform` applied, or why that cannot be.
pub fn transformed(entry: &Entry, transform: Transform) -> Result<Entry, Finding> {
    let source = entry.source.as_ref().map_err(|reason| Finding::new(Verdict::Refused, reason))?;
    let result = transform(source).map_err(|error| {
        Finding::at(Verdict::CompileError, error.message, Location::at(source, error.offset))
    })?;
    Ok(entry.rewritten(result))
}

/// Tells why an entry is left as it is.
pub fn report_failure(hole: &Hole, entry: &Entry, finding: &Finding) -> Result<Exit> {
    terminal::print_stderr(finding::explanation(hole.spec.rules, entry, finding));
    Ok(Exit::Finding)
}

impl Rewrite {
    pub fn open(&self, context: &Context) -> Result<(Course, Hole, Entry)> {
        let course = self.target.course(context)?;
        let (hole, entry) = self.target.select(&course)?;
        ensure!(!self.write || entry.file.is_some(), course::NO_FOLDER);
        Ok((course, hole, entry))
    }

    fn apply(&self, context: &Context, transform: Transform) -> Result<Exit> {
        let (course, hole, entry) = self.open(context)?;
        let result = match transformed(&entry, transform) {
            Ok(result) => result,
            Err(finding) => return report_failure(&hole, &entry, &finding),
        };
        if self.write {
            let plan = app::default_plan(&course, &hole)?;
            let judgement =
                app::examining(&context.toolchain(&course)?, |judge| judge.judge(&plan, &result))?;
            if let Some(finding) = &judgement.finding {
                terminal::note(format!("{} is left as it is, since the result fails", entry.path));
                return report_failure(&hole, &result, finding);
            }
        }
        self.deliver(&entry, &result)
    }

    /// Prints `result`, or writes it over `original`. To be written, it must have passed.
    pub fn deliver(&self, original: &Entry, result: &Entry) -> Result<Exit> {
        let text = format!("{}\n", result.source.as_deref().unwrap_or_default());
        if !self.write {
            return terminal::print_source(&text).map(|()| Exit::Success);
        }
        let file = original.file.as_deref().context(course::NO_FOLDER)?;
        let is_untouched = course::read_source(&course::files::read_small(file)) == original.source;
        if !is_untouched || source::read(text.as_bytes()) != result.source {
            terminal::print_source(&text)?;
            let cause = if is_untouched {
                "the result would not be read back as it is"
            } else {
                "it was saved meanwhile"
            };
            anyhow::bail!(
                "{} is left as it is, since {cause}; the result is printed instead",
                original.path
            );
        }
        files::replace(file, text)?;
        terminal::note(format!(
            "wrote {}: {}, from {}",
            original.path,
            result.score(),
            original.score()
        ));
        Ok(Exit::Success)
    }
}
