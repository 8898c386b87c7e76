//! A board hole: any game or puzzle of clicked cells, whose rules are a program.

use std::sync::Arc;

use askama::Template;
use caddie::script::{Numbering, Remark};
use caddie::{BoardRules, script};

use super::{HoleKind, KindFacts, PageMessage, Shape};
use crate::course::Theme;
use crate::course::language::Language;
use crate::course::scripts::{Case, ParsedCase, ParsedScript};
use crate::support::text;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BoardHole {
    pub rules: BoardRules,
    /// The name of each status.
    pub statuses: Vec<String>,
    /// The source of `referee.rs`.
    pub referee: Arc<str>,
}

const FACTS: KindFacts = KindFacts {
    name: "board",
    case_noun: "game",
    click_noun: "click",
    javascript_function: "(click, board) => status",
    contract: "A click is a cell, counted from 0, row by row from the top left. Change the board in \
        place, and answer with the number of a status. After every click, both must be what the \
        referee has. The board is kept between clicks.",
    is_unrolled: false,
    trivial_entry: "|_, _| 0",
    batch_chooser: include_str!("../../assets/rust/batch/board.rs"),
    page_script: include_str!("../../assets/page/refereed.js"),
    page_adapter: include_str!("../../assets/page/refereed-adapter.js"),
    page_paints_values: true,
    restart_label: "New game",
};

#[derive(Template)]
#[template(path = "starters/board.js.txt", config = "harness/assets/askama.toml")]
struct JavaScriptStarter<'a> {
    rules: &'a BoardRules,
    /// As string literals, which no name can break out of.
    statuses: Vec<String>,
}

impl HoleKind for BoardHole {
    fn facts(&self) -> &'static KindFacts {
        &FACTS
    }

    fn shape(&self) -> Shape {
        let rules = &self.rules;
        Shape {
            rows: rules.rows(),
            columns: rules.columns(),
            clicks: rules.cells(),
            has_squares: true,
        }
    }

    fn piece_values(&self) -> usize {
        BoardRules::MAX_VALUE
    }

    fn rules_in_words(&self) -> String {
        let (rows, columns) = (
            text::counted(self.rules.rows(), "row"),
            text::counted(self.rules.columns(), "column"),
        );
        format!(
            "Played by clicking cells on a board of {rows} and {columns}. The hole's referee is the rules."
        )
    }

    fn sample_board(&self) -> Vec<u8> {
        self.rules.start().to_vec()
    }

    fn first_board(&self) -> Option<&[u8]> {
        Some(self.rules.start())
    }

    fn read_script(&self, bytes: &[u8], numbering: Numbering) -> Result<ParsedScript, Remark> {
        let script = script::read_board_games(bytes, &self.rules, numbering)?;
        let case = |item: &script::Item<script::BoardGame>| ParsedCase {
            line: item.line,
            case: Case::of_clicks(&item.value.clicks),
            status: item.value.status,
        };
        Ok(ParsedScript { cases: script.items.iter().map(case).collect(), notices: script.notices })
    }

    fn script_line(&self, case: &Case) -> String {
        script::squares_text(&self.rules, &case.clicks())
    }

    fn rust_closure(&self) -> String {
        format!("FnMut(usize, &mut [usize; {}]) -> usize", self.rules.cells())
    }

    fn starter(&self, language: Language) -> String {
        match language {
            Language::Rust => format!("{}\n", self.referee),
            Language::JavaScript => {
                let literal = |name: &String| serde_json::Value::from(name.as_str()).to_string();
                JavaScriptStarter {
                    rules: &self.rules,
                    statuses: self.statuses.iter().map(literal).collect(),
                }
                .to_string()
            }
        }
    }

    fn starter_passes(&self, language: Language) -> bool {
        language == Language::Rust
    }

    fn page_messages(&self, _: &Theme) -> Vec<PageMessage> {
        // A referee does not say which statuses are wins, so their words must.
        let message = |status: &String| {
            let is_win = (status.to_lowercase().split(|c: char| !c.is_alphabetic()))
                .any(|word| ["wins", "win", "won", "solved"].contains(&word));
            PageMessage { text: status.clone(), is_win }
        };
        self.statuses.iter().map(message).collect()
    }

    fn page_hint(&self, theme: &Theme) -> Option<String> {
        theme.legend()
    }
}
