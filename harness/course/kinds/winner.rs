//! A winner hole: given a board, name the player who has k in a row.

use askama::Template;
use caddie::script::{Numbering, Remark};
use caddie::{Rules, script};

use super::{HoleKind, KindFacts, PageMessage, Shape};
use crate::course::Theme;
use crate::course::language::Language;
use crate::course::scripts::{Case, ParsedScript};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WinnerHole(pub Rules);

const FACTS: KindFacts = KindFacts {
    name: "winner",
    case_noun: "board",
    click_noun: "board",
    javascript_function: "board => player",
    contract: "The board's cells go row by row from the top left. Each holds 0, or a player counted \
        from 1. Answer with the player who has a line, or 0. At most one player has a line, but \
        the board need not be one that a game could reach.",
    is_unrolled: false,
    trivial_entry: "|_| 0",
    batch_chooser: include_str!("../../assets/rust/batch/winner.rs"),
    page_script: include_str!("../../assets/page/winner.js"),
    page_adapter: include_str!("../../assets/page/winner-adapter.js"),
    page_paints_values: true,
    restart_label: "Clear",
};

#[derive(Template)]
#[template(path = "starters/winner.rs", config = "harness/assets/askama.toml")]
struct RustStarter {
    rules: Rules,
}

#[derive(Template)]
#[template(path = "starters/winner.js.txt", config = "harness/assets/askama.toml")]
struct JavaScriptStarter {
    rules: Rules,
}

impl HoleKind for WinnerHole {
    fn facts(&self) -> &'static KindFacts {
        &FACTS
    }

    fn shape(&self) -> Shape {
        Shape {
            rows: self.0.rows(),
            columns: self.0.columns(),
            clicks: self.0.cells(),
            has_squares: false,
        }
    }

    fn piece_values(&self) -> usize {
        self.0.players()
    }

    fn rules_in_words(&self) -> String {
        let Shape { rows, columns, .. } = self.shape();
        let (players, connect) = (self.0.players(), self.0.connect());
        format!(
            "Given a board of {rows} rows and {columns} columns, name which of {players} players \
             has {connect} or more in a row, if any has."
        )
    }

    fn sample_board(&self) -> Vec<u8> {
        super::sample_ending(self.0)
    }

    fn line_rules(&self) -> Option<Rules> {
        Some(self.0)
    }

    fn read_script(&self, bytes: &[u8], _: Numbering) -> Result<ParsedScript, Remark> {
        Ok(ParsedScript::new(script::read_boards(bytes, self.0)?, Case::of_board))
    }

    fn script_line(&self, case: &Case) -> String {
        script::board_line(&case.board(self.0))
    }

    fn rust_closure(&self) -> String {
        format!("Fn([usize; {}]) -> usize", self.0.cells())
    }

    fn starter(&self, language: Language) -> String {
        match language {
            Language::Rust => RustStarter { rules: self.0 }.to_string(),
            Language::JavaScript => JavaScriptStarter { rules: self.0 }.to_string(),
        }
    }

    fn page_lines(&self) -> Vec<Vec<usize>> {
        self.0.lines()
    }

    fn page_messages(&self, theme: &Theme) -> Vec<PageMessage> {
        let mut messages = vec![PageMessage::plain("No winner: click the cells")];
        messages.extend(theme.player_names().iter().map(|name| PageMessage::win_of(name)));
        messages.push(PageMessage::plain("More than one player has a line"));
        messages
    }

    fn page_hint(&self, _: &Theme) -> Option<String> {
        Some(format!("{} in a row wins", self.0.connect()))
    }
}
