//! What the number of a click stands for, and ways to choose one.

use caddie::{Input, Inputs, Random};

use super::Click;
use super::grid::{DIRECTIONS, Grid};

/// Where there are dice and few inputs, a sweep has about this many clicks.
const SMALLEST_SWEEP: usize = 12;

/// A hole's inputs on its board. A *control* is an action or a button, and the actions come first.
#[derive(Clone, Copy)]
pub struct Controls<'a> {
    pub grid: &'a Grid,
    pub inputs: &'a Inputs,
}

impl Controls<'_> {
    pub fn count(self) -> usize {
        self.actions() + self.inputs.buttons().len()
    }

    fn actions(self) -> usize {
        self.inputs.actions().len()
    }

    /// How many inputs use a control.
    pub fn inputs_of(self, control: usize) -> usize {
        if control < self.actions() { self.grid.cells() } else { 1 }
    }

    pub fn parts(self, click: Click) -> ClickParts {
        let (input, roll) = self.inputs.split(click.into());
        let (control, cell) = match input {
            Input::Cell { action, cell } => (action, Some(cell)),
            Input::Button(button) => (self.actions() + button, None),
        };
        ClickParts { input: self.inputs.join(input, 0), control, cell, roll }
    }

    pub fn any(self, random: &mut Random) -> Click {
        random.below(self.inputs.clicks()) as Click
    }

    /// A click with one control, on any cell and with any roll.
    pub fn any_of(self, control: usize, random: &mut Random) -> Click {
        let input = match control.checked_sub(self.actions()) {
            None => Input::Cell { action: control, cell: random.below(self.grid.cells()) },
            Some(button) => Input::Button(button),
        };
        self.rolled(input, random)
    }

    /// A click in a straight line from `centre`, and at most `reach` steps away. Any click is near
    /// a button.
    pub fn near(self, centre: Click, reach: usize, random: &mut Random) -> Click {
        let Some(mut cell) = self.parts(centre).cell else { return self.any(random) };
        let direction = random.below(DIRECTIONS.len());
        for _ in 0..=random.below(reach) {
            cell = self.grid.neighbour(cell, direction).unwrap_or(cell);
        }
        self.rolled(Input::Cell { action: random.below(self.actions()), cell }, random)
    }

    /// The same action and roll on another cell. A button stays as it is.
    pub fn moved(self, click: Click, to: impl Fn(usize) -> usize) -> Click {
        match self.inputs.split(click.into()) {
            (Input::Cell { action, cell }, roll) => {
                self.inputs.join(Input::Cell { action, cell: to(cell) }, roll) as Click
            }
            (Input::Button(_), _) => click,
        }
    }

    pub fn rerolled(self, click: Click, random: &mut Random) -> Click {
        match self.inputs.dice() {
            1 => click,
            _ => self.rolled(self.inputs.split(click.into()).0, random),
        }
    }

    fn rolled(self, input: Input, random: &mut Random) -> Click {
        self.inputs.join(input, random.below(self.inputs.dice())) as Click
    }

    /// Up to `count` inputs that follow one another, from anywhere. As many as a row has cells fall
    /// in every column.
    pub fn row(self, count: usize, random: &mut Random) -> impl Iterator<Item = Click> {
        let (first, clicks) = (usize::from(self.any(random)), self.inputs.clicks());
        (first..first + count.min(clicks)).map(move |click| (click % clicks) as Click)
    }

    /// Every input in a random order, each with a roll or a few. This stands for all the clicks,
    /// which dice make too many to try.
    pub fn sweep(self, random: &mut Random) -> Vec<Click> {
        let (inputs, dice) = (self.inputs.count(), self.inputs.dice());
        let rolls = (SMALLEST_SWEEP / inputs).clamp(1, dice);
        let mut clicks = Vec::with_capacity(inputs * rolls);
        for number in 0..inputs {
            let (input, first) = (self.inputs.split(number).0, random.below(dice));
            for index in 0..rolls {
                // One from each equal part of the rolls, so that they differ.
                let (from, to) = (index * dice / rolls, (index + 1) * dice / rolls);
                let roll = (first + from + random.below(to - from)) % dice;
                clicks.push(self.inputs.join(input, roll) as Click);
            }
        }
        random.shuffle(&mut clicks);
        clicks
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ClickParts {
    /// The click without its roll.
    pub input: usize,
    pub control: usize,
    /// A button has none.
    pub cell: Option<usize>,
    pub roll: usize,
}
