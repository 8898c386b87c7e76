//! caddie's page for a board hole, as an engine.

use caddie::Fault;

use super::reading::{self, Facet};
use super::tab::{BoardGame, PageState, Tab, Task};
use crate::course::Hole;
use crate::course::kinds::BoardHole;
use crate::course::theme::CellLook;
use crate::engines::{AnyEngine, Questions, Request};
use crate::page::interface::Interface;

pub struct BoardPageInBrowser<'a> {
    tab: Tab<'a>,
    hole: &'a BoardHole,
    interface: Interface,
    cell_looks: Vec<CellLook>,
    /// The number of the next game's start.
    start: usize,
}

impl<'a> BoardPageInBrowser<'a> {
    pub fn new(tab: Tab<'a>, hole: &Hole, board: &'a BoardHole) -> Self {
        let (interface, cell_looks) = (Interface::of(hole), hole.theme.cell_looks());
        Self { tab, hole: board, interface, cell_looks, start: 1 }
    }

    fn task<'t>(&self, first_board: Option<&'t [u8]>, steps: &'t [Vec<isize>]) -> Task<'t> {
        let (rules, inputs) = (&self.hole.rules, self.hole.rules.inputs());
        Task {
            rows: rules.rows(),
            columns: rules.columns(),
            selector: Some("td>*"),
            facets: &[Facet::Mark, Facet::Colour],
            wants_texts: false,
            steps,
            game: Some(BoardGame {
                actions: inputs.actions().len(),
                inputs: inputs.count(),
                dice: inputs.dice(),
                levels: self.hole.levels.len(),
                last_deal: BoardHole::LAST_DEAL,
                start: first_board.map(|board| (self.start, board)),
            }),
        }
    }

    /// The cells and then the status, if the page shows each value as it should.
    fn position(&self, state: &PageState) -> Result<Vec<usize>, Fault> {
        let shown = state.looks[0].iter().zip(&state.looks[1]);
        for (&value, (mark, colour)) in state.values.iter().zip(shown) {
            // A value that the hole does not have is a wrong answer, however it looks.
            let Some(look) = self.cell_looks.get(value) else { continue };
            if look.mark != *mark || reading::computed(look.colour) != *colour {
                return Err(Fault::Garbled(format!("shows {value} as `{mark}` on {colour}")));
            }
        }
        Ok([&state.values[..], &[self.interface.message_number(&state.status)?]].concat())
    }
}

impl AnyEngine for BoardPageInBrowser<'_> {
    fn ask(&mut self, request: &Request, answers: &mut Vec<usize>) -> Result<(), Fault> {
        let Questions::Positions(clicks) = &request.questions else {
            unreachable!("a board hole asks for positions");
        };
        let first_board = request.start.as_deref();
        let mut steps = Vec::new();
        if first_board.is_some() {
            self.tab.start_game()?;
            steps.push(Vec::new());
        }
        steps.extend(clicks.iter().map(|&click| vec![click as isize]));
        let (task, mut states) = (self.task(first_board, &steps), Vec::new());
        let result = self.tab.drive(&task, &mut states);

        let mut positions = states.iter().map(|state| self.position(state));
        if let Some(board) = first_board
            && let Some(first) = positions.next()
            && !first?.into_iter().eq(board.iter().map(|&value| value.into()).chain([0]))
        {
            return Err(Fault::Garbled("does not show the first board and status".into()));
        }
        for position in positions {
            answers.extend(position?);
        }
        result
    }

    fn choose_start(&mut self, number: usize) {
        self.start = number;
    }
}
