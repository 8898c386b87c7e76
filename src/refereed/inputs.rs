//! What the number of a click means in a board hole.

/// What a player can do in a board hole: its actions, its buttons and its dice.
///
/// A click is one number. The first action on each cell comes first, then each further action on
/// each cell, and then the buttons. Each step of the roll adds the number of all those.
///
/// ```
/// use caddie::{BoardRules, Input};
///
/// let rules = BoardRules::new(2, 2, 1)?.with_inputs(&["Open", "Flag"], &["Shuffle"], 6)?;
/// let inputs = rules.inputs();
/// assert_eq!((inputs.count(), inputs.clicks()), (9, 54));
/// assert_eq!(inputs.join(Input::Cell { action: 1, cell: 3 }, 0), 7);
/// assert_eq!(inputs.split(26), (Input::Button(0), 2));
/// # Ok::<(), caddie::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Inputs {
    pub(super) cells: usize,
    pub(super) actions: Vec<String>,
    pub(super) buttons: Vec<String>,
    pub(super) dice: usize,
}

/// A click without its roll. All its numbers count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    /// An action on a cell.
    Cell {
        /// Which action.
        action: usize,
        /// Which cell.
        cell: usize,
    },
    /// A button.
    Button(usize),
}

impl Inputs {
    /// The most different clicks that a hole may have.
    pub const MAX_CLICKS: usize = 4096;

    /// How many cells the board has.
    pub fn cells(&self) -> usize {
        self.cells
    }

    /// The names of what a click on a cell can do. By default there is one, which is empty.
    pub fn actions(&self) -> &[String] {
        &self.actions
    }

    /// The names of the inputs that are no cell.
    pub fn buttons(&self) -> &[String] {
        &self.buttons
    }

    /// How many different rolls there are.
    pub fn dice(&self) -> usize {
        self.dice
    }

    /// How many different inputs there are.
    pub fn count(&self) -> usize {
        self.actions.len() * self.cells + self.buttons.len()
    }

    /// How many different clicks there are: each input with each roll.
    pub fn clicks(&self) -> usize {
        self.count() * self.dice
    }

    /// Whether a click is just a cell.
    pub fn are_plain(&self) -> bool {
        self.actions == [""] && self.clicks() == self.cells
    }

    /// A click's input and roll.
    pub fn split(&self, click: usize) -> (Input, usize) {
        let (number, roll) = (click % self.count(), click / self.count());
        let input = match number.checked_sub(self.actions.len() * self.cells) {
            Some(button) => Input::Button(button),
            None => Input::Cell { action: number / self.cells, cell: number % self.cells },
        };
        (input, roll)
    }

    /// The click for an input and a roll.
    pub fn join(&self, input: Input, roll: usize) -> usize {
        let number = match input {
            Input::Cell { action, cell } => action * self.cells + cell,
            Input::Button(button) => self.actions.len() * self.cells + button,
        };
        number + roll * self.count()
    }
}
