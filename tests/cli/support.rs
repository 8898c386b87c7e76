//! A folder to run caddie in, and ways to look at what it did.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

pub const CADDIE: &str = env!("CARGO_BIN_EXE_caddie");

/// The course's compiler, which is installed with its Python if need be.
pub static RUSTC: LazyLock<String> = LazyLock::new(|| {
    let run = Run::of(Command::new(CADDIE).arg("setup").current_dir(repository()));
    run.exits(0).stdout.trim_end().to_owned()
});

/// The cache that the tests share. It starts each run empty, so that no verdict is only replayed.
static CACHE: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
    fs::remove_dir_all(&folder).ok();
    folder
});

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn fixture(path: &str) -> PathBuf {
    repository().join("tests/fixtures").join(path)
}

pub fn fixture_text(path: &str) -> String {
    fs::read_to_string(fixture(path)).unwrap()
}

/// The paths in a folder, in order.
pub fn children(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|child| child.unwrap().path()).collect();
    paths.sort();
    paths
}

/// Every file below a folder, in order.
pub fn files_below(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        children(path).iter().flat_map(|child| files_below(child)).collect()
    } else {
        vec![path.into()]
    }
}

pub struct Folder(TempDir);

impl Folder {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With these holes of the frozen course, which no golfer's pull request changes.
    pub fn with_holes(holes: &[&str]) -> Self {
        let folder = Self::empty();
        for part in holes.iter().chain(&["course.toml"]) {
            for file in files_below(&fixture("golf").join(part)) {
                folder.write(file.strip_prefix(fixture("")).unwrap(), fs::read(&file).unwrap());
            }
        }
        folder
    }

    /// With one of the board holes among the fixtures.
    pub fn with_board_hole(hole: &str) -> Self {
        let folder = Self::with_holes(&[]);
        for file in children(&fixture("boards").join(hole)).iter().filter(|file| file.is_file()) {
            let name = file.file_name().unwrap().to_str().unwrap();
            folder.write(format!("golf/{hole}/{name}"), fs::read(file).unwrap());
        }
        folder
    }

    /// With the board hole that `caddie new` starts, named `lights`, and its referee as an entry.
    pub fn with_new_board_hole() -> Self {
        let folder = Self::with_holes(&[]);
        folder.run("new lights --kind board").exits(0);
        folder.write("golf/lights/entries/readable.rs", folder.read("golf/lights/referee.rs"));
        folder
    }

    /// With `tiny`, a game hole of five cells and 120 orders of moves, where judging takes no time.
    pub fn with_tiny_hole() -> Self {
        let folder = Self::empty();
        let rules = "rows = 1\ncolumns = 5\nconnect = 3\nplayers = 2\ngravity = false";
        folder.write("golf/tiny/hole.toml", format!("title = 'Tiny'\nkind = 'game'\n{rules}"));
        folder
    }

    /// The same folder, whose course takes Python entries.
    pub fn and_python(self) -> Self {
        self.write("golf/course.toml", "format = 1\npython = \"3.13\"\n");
        self
    }

    pub fn connect_four() -> Self {
        Self::with_holes(&["connect-four"])
    }

    /// With only some of that hole's Rust entries, for a test that cannot use cached verdicts.
    pub fn connect_four_with(names: &[&str]) -> Self {
        let folder = Self::connect_four();
        for entry in children(&folder.path("golf/connect-four/entries")) {
            if !names.iter().any(|name| entry.ends_with(format!("{name}.rs"))) {
                fs::remove_file(entry).unwrap();
            }
        }
        folder
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    #[cfg(unix)]
    pub fn write_program(&self, path: &str, script: &str) {
        // A file that this process has open for writing cannot be run by a child forked meanwhile.
        self.write("program.txt", format!("#!/bin/sh\n{script}\n"));
        Run::of(self.program("install").args(["-D", "program.txt", path])).exits(0);
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn edit(&self, path: &str, from: &str, to: &str) {
        let text = self.read(path);
        assert!(text.contains(from), "{path} lacks {from}");
        self.write(path, text.replacen(from, to, 1));
    }

    /// A program that runs here, with the tests' compiler and cache and none of a CI's variables.
    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).stdin(Stdio::null()).env("RUSTC", &*RUSTC);
        command.env("CADDIE_CACHE", &*CACHE);
        for name in [
            "GITHUB_ACTIONS",
            "GITHUB_STEP_SUMMARY",
            "NO_COLOR",
            "CLICOLOR_FORCE",
            "GIT_DIR",
            "GIT_INDEX_FILE",
        ] {
            command.env_remove(name);
        }
        command
    }

    /// caddie, with arguments that are separated by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(CADDIE);
        command.args(arguments.split_whitespace());
        command
    }

    /// The same on one of the cores that the tests may use, with a cache of its own.
    #[cfg(target_os = "linux")]
    pub fn on_one_core(&self, arguments: &str) -> Command {
        let status = fs::read_to_string("/proc/self/status").unwrap();
        let allowed = status.split_once("Cpus_allowed_list:").unwrap().1.trim_start();
        let first = allowed.split(['-', ',', '\n']).next().unwrap();
        let mut command = self.program("taskset");
        command.args(["--cpu-list", first, CADDIE]).args(arguments.split_whitespace());
        command.env("CADDIE_CACHE", self.path("cache-of-one-core"));
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }
}

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        // Whether these lines come depends on the machine's speed.
        let is_timeless = |line: &&str| !line.starts_with("progress: ");
        let stderr = text(output.stderr).split_inclusive('\n').filter(is_timeless).collect();
        Self { code: output.status.code(), stdout: text(output.stdout), stderr }
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}")).into()
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that standard output or standard error has `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.has(text), "no `{text}` in\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        assert!(!self.has(text), "`{text}` in\n{}\n{}", self.stdout, self.stderr);
        self
    }

    fn has(&self, text: &str) -> bool {
        self.stdout.contains(text) || self.stderr.contains(text)
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("no JSON in {self:?}"))
    }

    pub fn entries(&self) -> Vec<Value> {
        self.json()["entries"].as_array().unwrap().clone()
    }

    #[track_caller]
    pub fn entry(&self, name: &str) -> Value {
        self.entries()
            .into_iter()
            .find(|entry| entry["name"] == name)
            .unwrap_or_else(|| panic!("no {name} in {self:?}"))
    }
}

/// `text` with each match of `pattern` replaced, to keep what varies out of a snapshot.
pub fn masked(text: &str, pattern: &str, mask: &str) -> String {
    let pattern = regex::bytes::RegexBuilder::new(pattern).unicode(false).build().unwrap();
    String::from_utf8(pattern.replace_all(text.as_bytes(), mask.as_bytes()).into()).unwrap()
}

/// Tries to prove `files` with no suite before it, so that the prover alone judges them.
pub fn prove_alone(hole: &str, files: &[PathBuf]) -> (Folder, Run) {
    let folder = Folder::with_holes(&[hole]);
    fs::remove_dir_all(folder.path(format!("golf/{hole}/games"))).unwrap();
    let arguments = format!("check --prove --scripted-only --format json --hole {hole}");
    let run = Run::of(folder.command(&arguments).args(files));
    assert_eq!(run.entries().len(), files.len());
    (folder, run)
}

/// The Rust fixtures of a kind, by their hole.
pub fn rust_fixtures(kind: &str) -> Vec<(String, Vec<PathBuf>)> {
    let of_hole = |folder: PathBuf| {
        let mut files = children(&folder);
        files.retain(|file| file.extension().is_some_and(|extension| extension == "rs"));
        (folder.file_name().unwrap().to_str().unwrap().to_owned(), files)
    };
    children(&fixture(kind)).into_iter().map(of_hole).collect()
}

/// What a fixture's first line says of it.
pub fn label_of(entry: &Value) -> String {
    let source = fs::read_to_string(entry["path"].as_str().unwrap()).unwrap();
    source.lines().next().unwrap().trim_start_matches("// ").to_owned()
}

/// caddie with a cold cache, and a compiler that runs `script` before each build.
#[cfg(unix)]
pub fn with_compiler(folder: &Folder, script: &str, arguments: &str) -> Command {
    let wrapper = format!("if [ $1 = entry.rs ]; then {script}\nfi\nexec {} \"$@\"", *RUSTC);
    folder.write_program("bin/rustc", &wrapper);
    let mut command = folder.command(arguments);
    command.env("RUSTC", folder.path("bin/rustc")).env("CADDIE_CACHE", folder.path("cache"));
    command
}
