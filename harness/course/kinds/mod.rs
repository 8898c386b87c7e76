//! The kinds of hole. All that a course knows of one is behind [`HoleKind`].

mod board;
mod game;
mod winner;

use std::ops::Deref;

use caddie::script::{Numbering, Remark};
use caddie::{Referee, Rules, suite};

pub use self::board::BoardHole;
pub use self::game::GameHole;
pub use self::winner::WinnerHole;
use super::Theme;
use super::language::Language;
use super::scripts::{Case, ParsedScript};

/// A kind of hole with its rules. It has the methods of [`HoleKind`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Game(GameHole),
    Winner(WinnerHole),
    Board(BoardHole),
}

impl Deref for Kind {
    type Target = dyn HoleKind;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Game(kind) => kind,
            Self::Winner(kind) => kind,
            Self::Board(kind) => kind,
        }
    }
}

pub trait HoleKind {
    fn facts(&self) -> &'static KindFacts;

    fn shape(&self) -> Shape;

    /// How many values a cell can hold beside 0.
    fn piece_values(&self) -> usize;

    /// The rules, in a sentence or two.
    fn rules_in_words(&self) -> String;

    /// A board that shows what the hole is about, as digits.
    fn sample_board(&self) -> Vec<u8>;

    /// The board that an entry is handed at the start of each game, if it is handed one.
    fn first_board(&self) -> Option<&[u8]> {
        None
    }

    /// The rules of k in a row, unless a referee is the rules.
    fn line_rules(&self) -> Option<Rules> {
        None
    }

    fn read_script(&self, bytes: &[u8], numbering: Numbering) -> Result<ParsedScript, Remark>;

    /// A case as a line of a script. Cases are the same if their lines are.
    fn script_line(&self, case: &Case) -> String;

    /// The trait of a Rust entry's closure, such as `Fn([usize; 9]) -> usize`.
    fn rust_closure(&self) -> String;

    /// An ungolfed entry to start from.
    fn starter(&self, language: Language) -> String;

    /// Whether that passes, rather than being an outline.
    fn starter_passes(&self, _: Language) -> bool {
        true
    }

    /// The lines of cells that a page must know, to tell where no entry need answer.
    fn page_lines(&self) -> Vec<Vec<usize>> {
        Vec::new()
    }

    /// What a page can say, by the numbers that its module gives.
    fn page_messages(&self, theme: &Theme) -> Vec<PageMessage>;

    /// The line above a page's board, which tells what a player cannot see.
    fn page_hint(&self, theme: &Theme) -> Option<String>;
}

/// A status on a page.
pub struct PageMessage {
    pub text: String,
    /// Whether it tells of a win, and so is shown as a headline.
    pub is_win: bool,
}

impl PageMessage {
    fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_win: false }
    }

    fn win_of(player: &str) -> Self {
        Self { text: format!("{player} wins"), is_win: true }
    }
}

/// What is the same for every hole of a kind.
pub struct KindFacts {
    /// The `kind` in `hole.toml`, and the `--cfg` that chooses its part of a runtime.
    pub name: &'static str,
    /// What a line of a script is.
    pub case_noun: &'static str,
    /// What an entry's fuel is averaged over.
    pub click_noun: &'static str,
    /// How a JavaScript entry's function is called, and what it answers.
    pub javascript_function: &'static str,
    /// What an entry is asked and must answer, in Markdown.
    pub contract: &'static str,
    /// A Rust entry that any working compiler can build.
    pub trivial_entry: &'static str,
    /// Whether its suite has so many clicks that unrolling a Rust entry's loops saves time.
    pub is_unrolled: bool,
    /// The end of a batch of `suggest`, which chooses one of its candidates.
    pub batch_chooser: &'static str,
    /// The part of a page's script that paints a click.
    pub page_script: &'static str,
    /// What stands in for the module in the page of a JavaScript entry.
    pub page_adapter: &'static str,
    /// Whether `page_script` counts the players from 1, with an empty cell as 0.
    pub page_paints_values: bool,
    /// The label of a page's button.
    pub restart_label: &'static str,
}

/// The size of a board, and how it is clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub rows: usize,
    pub columns: usize,
    /// How many different clicks there are: the columns under gravity, else the cells.
    pub clicks: usize,
    /// Whether caddie writes its cells as squares, and so its columns as letters.
    pub has_squares: bool,
}

impl Shape {
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// A cell of a page that stands for `click`, when that is the `number`th of a game. Under
    /// gravity any cell of a column will do, so the rows take turns.
    pub fn cell_for(self, click: usize, number: usize) -> usize {
        (click + number * self.clicks) % self.cells()
    }
}

/// The end of a seeded game that someone has won on a well-filled board.
fn sample_ending(rules: Rules) -> Vec<u8> {
    let ending = |index: u64| Referee::after(rules, &suite::random_game(rules, 3, 2 * index + 1));
    let best = (0..20).map(ending).min_by_key(|ending| {
        let is_draw = ending.outcome() == caddie::Outcome::Draw;
        (is_draw, ending.pieces().abs_diff(rules.cells() * 3 / 5))
    });
    best.unwrap_or_else(|| Referee::new(rules)).board().digits().to_vec()
}
