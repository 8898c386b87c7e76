//! The scripted games of a hole.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use caddie::Board;
use caddie::script::{
    Numbering, Remark, Script, {self},
};

use super::{Course, Hole, HoleSpec, Kind};
use crate::support::files;

/// The file of a hole to which `check --save` adds.
const SAVED: &str = "saved.txt";

/// A game or a board, and where it stands.
#[derive(Clone, Debug, Hash)]
pub struct Scripted<T> {
    /// Its file and line.
    pub origin: String,
    pub value: T,
}

/// All scripts that were read for a hole. Its kind decides which of the two lists is used.
#[derive(Clone, Debug, Default, Hash)]
pub struct Scripts {
    pub games: Vec<Scripted<Vec<usize>>>,
    pub boards: Vec<Scripted<Board>>,
    /// Each file, and how many games or boards it gave.
    pub files: Vec<(String, usize)>,
    /// What was passed over, which the user should be told.
    pub notices: Vec<String>,
}

impl Scripts {
    /// The scripts in a hole's `games` folder, read under `spec`.
    pub fn of(course: &Course, hole: &str, spec: HoleSpec) -> Result<Self> {
        let mut scripts = Self::default();
        for (name, _) in course.folder_of(hole, "games")? {
            let path = format!("{hole}/games/{name}");
            scripts.add(&course.shown(&path), course.bytes(&path)?, spec, Numbering::FromOne)?;
        }
        Ok(scripts)
    }

    /// Adds a file that the user named, which must hold something.
    pub fn add_file(&mut self, path: &Path, spec: HoleSpec, numbering: Numbering) -> Result<()> {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        if self.add(&path.display().to_string(), &bytes, spec, numbering)? == 0 {
            bail!("{}: there is no game in this file", path.display());
        }
        Ok(())
    }

    /// Adds the script that messages call `name`, and says how many games or boards it has.
    pub fn add(
        &mut self,
        name: &str,
        bytes: &[u8],
        spec: HoleSpec,
        numbering: Numbering,
    ) -> Result<usize> {
        let located = |remark: &Remark| format!("{name}:{}: {}", remark.line, remark.message);
        let (count, notices) = match spec.kind {
            Kind::Game => script::read_games(bytes, spec.rules, numbering)
                .map(|s| append(&mut self.games, name, s)),
            Kind::Winner => {
                script::read_boards(bytes, spec.rules).map(|s| append(&mut self.boards, name, s))
            }
        }
        .map_err(|remark| anyhow!(located(&remark)))?;
        if let (0, Some(heading)) = (count, notices.first()) {
            bail!("{}, and no game follows", located(heading));
        }
        self.notices.extend(notices.iter().map(located));
        self.files.push((name.into(), count));
        Ok(count)
    }

    pub fn len(&self) -> usize {
        self.games.len() + self.boards.len()
    }

    /// Each game or board as a line of a script, with where it stands.
    pub fn lines(&self, spec: HoleSpec) -> impl Iterator<Item = (String, &str)> {
        let games = self
            .games
            .iter()
            .map(move |game| (script::game_line(spec.rules, &game.value), &*game.origin));
        games.chain(
            self.boards.iter().map(|board| (script::board_line(&board.value), &*board.origin)),
        )
    }
}

fn append<T>(list: &mut Vec<Scripted<T>>, name: &str, script: Script<T>) -> (usize, Vec<Remark>) {
    let count = script.items.len();
    let scripted = |item: script::Item<T>| Scripted {
        origin: format!("{name}:{}", item.line),
        value: item.value,
    };
    list.extend(script.items.into_iter().map(scripted));
    (count, script.notices)
}

/// Adds a line to the hole's scripts, unless they have it. Gives the file that it went to.
pub fn save(root: &Path, hole: &Hole, line: &str, comment: &str) -> Result<Option<PathBuf>> {
    let scripts = Scripts::of(&Course::at(root)?, &hole.name, hole.spec)?;
    if scripts.lines(hole.spec).any(|(known, _)| known == line) {
        return Ok(None);
    }
    let path = root.join(&hole.name).join("games").join(SAVED);
    let mut text = if path.exists() {
        script::decode(&fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?)
    } else {
        String::new()
    };
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    files::replace(&path, format!("{text}{line}  # {comment}\n"))?;
    Ok(Some(path))
}
