//! Python entries, run by the machine's CPython in a worker.
//!
//! `assets/python/driver.py` states the rules, and the [`sandbox`] is the guard.

pub mod find;
pub mod lexer;
pub mod sandbox;

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;
use std::{env, io};

use serde::Deserialize;

use super::worker::{Interpreter, Terms};
use crate::course::language::Language;

const DRIVER: &str = include_str!("../../assets/python/driver.py");

const TERMS: Terms = Terms {
    game_time: Duration::from_secs(10),
    nanoseconds_per_fuel: 5,
    patience: Some(Duration::from_secs(30)),
    is_reusable: true,
};

/// An interpreter, as `assets/python/probe.py` describes it.
#[derive(Clone, Debug, Deserialize)]
pub struct Python {
    program: PathBuf,
    /// Such as `3.13.2`.
    pub version: String,
    /// All that its verdicts depend on, for the cache's keys.
    pub identity: String,
    module_folders: Vec<PathBuf>,
    /// The program and its libraries.
    mapped_files: Vec<PathBuf>,
    #[serde(skip)]
    is_unsandboxed: bool,
}

impl Python {
    /// What runs `script`, with nothing of the user's: no variable, no package and no folder.
    fn running(&self, script: &str) -> io::Result<Command> {
        let mut command = if self.is_unsandboxed {
            Command::new(&self.program)
        } else {
            sandbox::command(&self.program, self.module_folders.iter().chain(&self.mapped_files))?
        };
        command.args(["-S", "-P", "-B", "-X", "utf8", "-c", script]).current_dir("/");
        command.env_clear().env("PYTHONHASHSEED", "0");
        if self.is_unsandboxed {
            let needed = ["SYSTEMROOT", "LD_LIBRARY_PATH"];
            command.envs(needed.iter().filter_map(|name| Some((name, env::var_os(name)?))));
        }
        Ok(command)
    }
}

impl Interpreter for Python {
    fn language(&self) -> Language {
        Language::Python
    }

    fn terms(&self) -> Terms {
        TERMS
    }

    fn command(&self) -> io::Result<Command> {
        self.running(DRIVER)
    }

    fn trivial_entry(&self) -> &'static str {
        "lambda _: 0"
    }
}

#[cfg(all(test, unix))]
mod tests {
    use caddie::{Engine, Fault, Rules};

    use super::*;
    use crate::course::HoleSpec;
    use crate::course::kinds::{GameHole, Kind};
    use crate::engines::verdict::Blame;
    use crate::engines::{Build, worker};

    /// Python with other terms, so that its clocks run out soon.
    struct Hurried(Python, Terms);

    impl Interpreter for Hurried {
        fn language(&self) -> Language {
            Language::Python
        }

        fn terms(&self) -> Terms {
            self.1
        }

        fn command(&self) -> io::Result<Command> {
            self.0.command()
        }

        fn trivial_entry(&self) -> &'static str {
            self.0.trivial_entry()
        }
    }

    /// The limit that an entry runs into by doing `deed` on its second click, and the answers before it.
    fn limit_of(deed: &str, terms: Terms) -> (String, usize) {
        let python = Python::find(None).unwrap().tried(true).unwrap();
        let source = format!("import re\nm=re.enum.sys.modules\ndef f(c):\n while c:\n  {deed}");
        let kind = Kind::Game(GameHole(Rules::CONNECT_FOUR));
        let spec = HoleSpec { kind, limits: Default::default() };
        let loaded =
            worker::load(Hurried(python, terms), &source, &spec, Build::Full).unwrap().unwrap();
        let (mut engine, mut answers) = (loaded.new_engine(), Vec::new());
        engine.expect_games(vec![vec![0], vec![0, 1]]);
        engine.play_game(&[0], &mut Vec::new()).unwrap_or_default();
        let Err(Fault::Limit(cause)) = engine.play_game(&[0, 1], &mut answers) else {
            panic!("{deed}")
        };
        assert_eq!(engine.blame(), Blame::EntryOrMachine);
        (cause, answers.len())
    }

    #[test]
    fn the_workers_clock_stops_what_never_ends_at_its_click() {
        let terms = Terms { game_time: Duration::from_millis(300), ..TERMS };
        for deed in
            ["pass", "try:\n   while 1:0\n  except:0", "9**9**9**9", "re.match('(a*)*b','a'*99)"]
        {
            let (cause, answers) = limit_of(deed, terms);
            assert!(cause.ends_with("of processor time in one game"), "{deed}: {cause}");
            assert_eq!(answers, 1, "{deed}");
        }
    }

    #[test]
    fn caddies_clock_stops_what_the_workers_cannot() {
        let terms = Terms { patience: Some(Duration::from_secs(1)), ..TERMS };
        for deed in ["sum(range(10**15))", "m['signal'].setitimer(2,0)", "m['os'].read(3,1)"] {
            assert_eq!(limit_of(deed, terms).0, "takes more than 1 s to answer in this game");
        }
    }
}
