//! How each kind of hole looks on an entry's page, and what that page can say.

use crate::course::Hole;
use crate::course::kinds::{GameHole, Kind, WinnerHole};

pub struct Look {
    /// The part of the script that paints a click.
    pub script: &'static str,
    /// What stands in for the module in the page of a JavaScript entry.
    pub adapter: &'static str,
    /// Whether `script` counts the players from 1, with an empty cell as 0.
    pub paints_values: bool,
    pub restart_label: &'static str,
    /// The line above the board, which tells what a player cannot see.
    pub hint: Option<String>,
    /// By the numbers that the module gives.
    pub messages: Vec<Message>,
}

/// A status on a page.
pub struct Message {
    pub text: String,
    /// Whether it tells of a win, and so is shown as a headline.
    pub is_win: bool,
}

impl Look {
    pub fn of(hole: &Hole) -> Self {
        let names = hole.theme.player_names();
        let wins = names.iter().map(|name| Message { text: format!("{name} wins"), is_win: true });
        let in_a_row = |connect| Some(format!("{connect} in a row wins"));
        match &hole.spec.kind {
            Kind::Game(GameHole(rules)) => {
                let turns = names.iter().map(|name| plain(&format!("{name}'s turn")));
                Self {
                    script: include_str!("../assets/page/game.js"),
                    adapter: include_str!("../assets/page/game-adapter.js"),
                    paints_values: false,
                    restart_label: "New game",
                    hint: in_a_row(rules.connect()),
                    messages: turns.chain(wins).chain([plain("Draw")]).collect(),
                }
            }
            Kind::Winner(WinnerHole(rules)) => {
                let none = [plain("No winner: click the cells")];
                let several = [plain("More than one player has a line")];
                Self {
                    script: include_str!("../assets/page/winner.js"),
                    adapter: include_str!("../assets/page/winner-adapter.js"),
                    paints_values: true,
                    restart_label: "Clear",
                    hint: in_a_row(rules.connect()),
                    messages: none.into_iter().chain(wins).chain(several).collect(),
                }
            }
            Kind::Board(board) => Self {
                script: include_str!("../assets/page/refereed.js"),
                adapter: include_str!("../assets/page/refereed-adapter.js"),
                paints_values: true,
                restart_label: "New game",
                hint: hole.theme.legend(),
                messages: (board.statuses.iter().enumerate())
                    .map(|(status, text)| Message {
                        text: text.clone(),
                        is_win: hole.theme.is_ending(status, text),
                    })
                    .collect(),
            },
        }
    }
}

/// The lines of cells that a page must know, to tell where no entry need answer.
pub fn lines(kind: &Kind) -> Vec<Vec<usize>> {
    match kind {
        Kind::Winner(WinnerHole(rules)) => rules.lines(),
        Kind::Game(_) | Kind::Board(_) => Vec::new(),
    }
}

fn plain(text: &str) -> Message {
    Message { text: text.into(), is_win: false }
}
