//! What an entry of a board hole must know: how a click is numbered, and how a game starts.

use askama::Template;
use caddie::Inputs;

use super::Site;
use super::code::Code;
use super::picture::Picture;
use crate::course::Hole;
use crate::course::kinds::BoardHole;
use crate::course::language::Language;
use crate::support::text::{counted, grouped};

/// How many levels are drawn.
const MOST_LEVELS: usize = 6;
/// How many values are shown with their looks.
const MOST_VALUES: usize = 32;

#[derive(Template)]
#[template(path = "site/board.html", config = "harness/assets/askama.toml")]
pub struct BoardContract<'a> {
    pub site: &'a Site<'a>,
    pub hole: &'a Hole,
    pub board: &'a BoardHole,
}

impl BoardContract<'_> {
    fn inputs(&self) -> &Inputs {
        self.board.rules.inputs()
    }

    /// The numbers of each action and of each button, with what they mean.
    fn clicks(&self) -> Vec<(String, String)> {
        let (inputs, mut clicks) = (self.inputs(), Vec::new());
        for (action, name) in inputs.actions().iter().enumerate() {
            let (first, next) = (action * inputs.cells(), (action + 1) * inputs.cells());
            let numbers = format!("{} to {}", grouped(first), grouped(next - 1));
            let doing = if name.is_empty() { "a click" } else { name };
            let cell =
                if first == 0 { String::new() } else { format!(", less {}", grouped(first)) };
            clicks.push((numbers, format!("{doing} on the cell of that number{cell}")));
        }
        for (number, name) in (inputs.actions().len() * inputs.cells()..).zip(inputs.buttons()) {
            clicks.push((grouped(number), format!("the button {name}")));
        }
        clicks
    }

    /// The first levels and the first deal, each with its number and what it is called.
    fn starts(&self) -> Vec<(String, &[u8])> {
        let levels = (1..).zip(&self.board.levels).take(MOST_LEVELS);
        let mut starts: Vec<_> =
            levels.map(|(number, level)| (format!("Level {number}"), &level[..])).collect();
        starts
            .extend(self.site.deals.get(&self.hole.name).map(|deal| ("A deal".into(), &deal[..])));
        if self.board.rules.starts() == 1 {
            starts[0].0 = "The starting board".into();
        }
        starts
    }

    /// The first values: as far as the hole gives them colours or marks, or its levels use them.
    fn values(&self) -> Vec<u8> {
        let theme = &self.hole.theme;
        let is_own = |&(number, mark): &(usize, &String)| *mark != number.to_string();
        let marked = (1..).zip(&theme.marks).filter(is_own).map(|(number, _)| number);
        let used = self.board.levels.iter().flatten().map(|&value| value.into());
        let last = marked.chain(used).fold(theme.chosen_colours, usize::max);
        (0..=last.min(MOST_VALUES) as u8).collect()
    }
}
