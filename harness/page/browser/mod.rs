//! A page in a real browser, as an engine: clicks go in, and colours and the console come out.

mod address;
mod chromium;
mod protocol;
mod tab;

use std::iter;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use caddie::{Answer, Engine, Fault, Move, WinnerEngine};

pub use self::address::Address;
use self::tab::{BETWEEN_CELLS, PageState, Tab};
use super::PageJob;
use crate::course::Hole;
use crate::engines::verdict::Judgement;
use crate::engines::{AnyEngine, play_one};
use crate::judge::TestPlan;
use crate::judge::results::Page;
use crate::judge::run::TestRun;
use crate::support::observer::Observer;

/// Each try loads the page, so this is a few seconds.
const SHRINK_TRIES: usize = 150;

pub struct Browser(Mutex<Tab>);

impl Browser {
    /// Finds Chromium. It starts with the first game, and stops with this value.
    pub fn find() -> Result<Self> {
        Ok(Self(Mutex::new(Tab::new(chromium::find()?))))
    }

    pub fn judge(
        &self,
        hole: &Hole,
        plan: &TestPlan,
        address: &Address,
        observer: &dyn Observer,
        task: &str,
    ) -> Result<Judgement> {
        let run = TestRun { shrink_tries: SHRINK_TRIES, observer, task, ..TestRun::quiet(plan, 0) };
        let mut judgement = run.judge(|| {
            Box::new(PageInBrowser {
                tab: self.0.lock().unwrap_or_else(PoisonError::into_inner),
                hole,
                address,
                cells: Vec::new(),
                clicks: 0,
            })
        })?;
        if let Some(finding) = &mut judgement.finding {
            finding.drop_replay();
        }
        Ok(judgement)
    }

    /// Clicks through an entry's own page, in the games of `plan`.
    pub fn judge_built(
        &self,
        job: &PageJob,
        page: &Page,
        observer: &dyn Observer,
    ) -> Result<Judgement> {
        let address = Address::self_contained(&page.html);
        let mut judgement = self.judge(job.hole, job.plan, &address, observer, &job.entry.path)?;
        if let Some(finding) = &mut judgement.finding {
            finding.message = format!("its page fails in a browser: {}", finding.message);
        }
        Ok(judgement)
    }
}

struct PageInBrowser<'a> {
    tab: MutexGuard<'a, Tab>,
    hole: &'a Hole,
    address: &'a Address,
    /// The board as it was last seen.
    cells: Vec<u8>,
    /// How many clicks this game has had.
    clicks: usize,
}

impl PageInBrowser<'_> {
    fn load(&mut self) -> Result<(), Fault> {
        self.cells = vec![0; self.hole.shape().cells()];
        self.clicks = 0;
        self.tab.load(self.address)
    }

    fn drive(&mut self, steps: &[Vec<isize>], states: &mut Vec<PageState>) -> Result<(), Fault> {
        self.tab.drive(self.address, self.hole.shape(), &self.hole.theme.colours, steps, states)
    }

    fn play_some(&mut self, clicks: &[usize], answers: &mut Vec<Answer>) -> Result<(), Fault> {
        // Before the first click comes one between cells, which must do nothing.
        let is_first = self.clicks == 0;
        let mut steps = if is_first { vec![vec![BETWEEN_CELLS]] } else { Vec::new() };
        for &click in clicks {
            self.clicks += 1;
            steps.push(vec![self.hole.shape().cell_for(click, self.clicks) as isize]);
        }
        let mut states = Vec::new();
        let result = self.drive(&steps, &mut states);
        for (index, state) in states.into_iter().enumerate() {
            match (is_first && index == 0, self.answer(state)) {
                (true, Ok(Answer::Ignored)) => {}
                (true, _) => return Err(Fault::Garbled("has a piece or a winner before any cell is clicked, at its start or after a click between cells".into())),
                (false, answer) => answers.push(answer?),
            }
        }
        result
    }

    /// What a click did, from how the page has changed.
    fn answer(&mut self, state: PageState) -> Result<Answer, Fault> {
        let before = std::mem::replace(&mut self.cells, state.cells);
        let garbled = |what: &str| Err(Fault::Garbled(what.into()));
        if before.len() != self.cells.len() {
            return garbled("changes the shape of its table");
        }
        let changed: Vec<_> =
            (0..before.len()).filter(|&cell| before[cell] != self.cells[cell]).collect();
        match (&changed[..], state.winner_logs) {
            ([], 0) => Ok(Answer::Ignored),
            ([], _) => garbled("logs WINNER! on a click that places no piece"),
            (&[cell], _) if before[cell] != 0 => garbled("changes the colour of a piece"),
            (&[cell], 0 | 1) => Ok(Answer::Placed(Move {
                cell,
                player: usize::from(self.cells[cell]) - 1,
                won: state.winner_logs == 1,
            })),
            ([_], _) => garbled("logs WINNER! more than once"),
            _ => garbled("changes more than one cell on a click"),
        }
    }
}

impl AnyEngine for PageInBrowser<'_> {}

impl Engine for PageInBrowser<'_> {
    fn start(&mut self) -> Result<(), Fault> {
        self.load()
    }

    fn play(&mut self, click: usize) -> Result<Answer, Fault> {
        play_one(click, |clicks, answers| self.play_some(clicks, answers))
    }

    fn play_game(&mut self, clicks: &[usize], answers: &mut Vec<Answer>) -> Result<(), Fault> {
        self.load()?;
        self.play_some(clicks, answers)
    }
}

/// Only caddie's own pages are judged so, since the answer is read from their words.
impl WinnerEngine for PageInBrowser<'_> {
    fn start(&mut self) -> Result<(), Fault> {
        self.load()
    }

    fn winner(&mut self, cells: &[u8]) -> Result<usize, Fault> {
        // Each click gives a cell its next value, and the last value is followed by 0.
        let values = self.hole.spec.kind.piece_values() + 1;
        let mut step = Vec::new();
        for (cell, (&wanted, &shown)) in cells.iter().zip(&self.cells).enumerate() {
            let clicks = (values + usize::from(wanted) - usize::from(shown)) % values;
            step.extend(iter::repeat_n(cell as isize, clicks));
        }
        let mut states = Vec::new();
        self.drive(&[step], &mut states)?;
        let state = states
            .pop()
            .filter(|state| state.cells == cells)
            .ok_or_else(|| Fault::Garbled("does not show the board that was set".into()))?;
        self.cells = state.cells;
        let messages = self.hole.spec.kind.page_messages(&self.hole.theme);
        let answer = messages.iter().position(|message| *message == state.status);
        answer.ok_or_else(|| Fault::Garbled(format!("says `{}`, which is no answer", state.status)))
    }
}
