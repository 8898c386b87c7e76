//! The referee as a circuit: where a game stands before one click, and what that click does.

use caddie::{Answer, Move, Outcome, Referee, Rules};

use crate::proof::board::SymbolicBoard;
use crate::proof::logic::{Bit, Circuit, constant};

/// Enough bits for the pieces on the largest board, and for the most ignored clicks.
const COUNT_BITS: usize = 10;

/// The stages of a game, each of which has an invariant of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    /// Before the first click.
    Start,
    /// No one has won, and this player is next. The board may be full.
    Turn(usize),
    Won(usize),
}

impl Phase {
    pub fn of(referee: &Referee) -> Self {
        match referee.outcome() {
            Outcome::Won(player) => Self::Won(player),
            _ if referee.pieces() == 0 => Self::Start,
            _ => Self::Turn(referee.turn()),
        }
    }

    /// All but the start. Each turn comes before each win.
    pub fn later(rules: Rules) -> impl Iterator<Item = Self> {
        (0..rules.players()).map(Self::Turn).chain((0..rules.players()).map(Self::Won))
    }

    /// The number of pieces, modulo the number of players.
    pub fn turn(self, rules: Rules) -> usize {
        match self {
            Self::Start => 0,
            Self::Turn(player) => player,
            Self::Won(player) => (player + 1) % rules.players(),
        }
    }
}

/// The cells that a click can fill, in the order in which it does.
pub fn stack_of(rules: Rules, click: usize) -> Vec<usize> {
    if !rules.gravity() {
        return vec![click];
    }
    (0..rules.rows()).rev().map(|row| row * rules.columns() + click).collect()
}

/// A game so far, as far as an invariant may depend on it.
#[derive(Clone)]
pub struct History {
    pub referee: Referee,
    /// For each click, how often it has been ignored.
    pub ignored_on: Vec<u16>,
}

impl History {
    pub fn new(rules: Rules) -> Self {
        Self { referee: Referee::new(rules), ignored_on: vec![0; rules.clicks()] }
    }

    pub fn click(&mut self, click: usize) -> Answer {
        let answer = self.referee.click(click);
        self.ignored_on[click] += u16::from(answer.placed().is_none());
        answer
    }

    pub fn ignored(&self) -> usize {
        self.ignored_on.iter().map(|&count| usize::from(count)).sum()
    }
}

/// One case of the induction. Fixing this much makes nearly every address in an entry known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Situation {
    pub phase: Phase,
    pub click: usize,
    /// How many cells of the click's stack are taken.
    pub height: usize,
}

impl Situation {
    /// Every click of every game is in one of these.
    pub fn all(rules: Rules) -> Vec<Self> {
        let first = |click| Self { phase: Phase::Start, click, height: 0 };
        let mut all: Vec<Self> = (0..rules.clicks()).map(first).collect();
        for phase in Phase::later(rules) {
            for click in 0..rules.clicks() {
                let heights = 0..=stack_of(rules, click).len();
                all.extend(heights.map(|height| Self { phase, click, height }));
            }
        }
        all
    }

    /// The number of pieces if every other stack is full.
    pub fn most_pieces(self, rules: Rules) -> u64 {
        (rules.cells() - stack_of(rules, self.click).len() + self.height) as u64
    }

    /// The right answer, but for whether it wins.
    pub fn answer(self, rules: Rules) -> Answer {
        match (self.phase, stack_of(rules, self.click).get(self.height)) {
            (Phase::Won(_), _) | (_, None) => Answer::Ignored,
            (phase, Some(&cell)) => {
                Answer::Placed(Move { cell, player: phase.turn(rules), won: false })
            }
        }
    }
}

/// A [`History`] with unknown parts.
#[derive(Clone)]
pub struct SymbolicHistory {
    pub board: SymbolicBoard,
    /// A number of its own. Tying it to the board is costly, and is done only where it is needed.
    pub pieces: Vec<Bit>,
    pub ignored: Vec<Bit>,
    /// Empty, unless the invariant depends on it.
    pub ignored_on: Vec<Vec<Bit>>,
}

/// What the referee makes of a click.
pub struct Step {
    pub won: Bit,
    pub after: SymbolicHistory,
    /// Each phase that can follow, and when it does.
    pub phases: Vec<(Phase, Bit)>,
}

impl SymbolicHistory {
    pub fn known(history: &History) -> Self {
        let count = |number: usize| constant(number as u64, COUNT_BITS);
        Self {
            board: SymbolicBoard::known(history.referee.board()),
            pieces: count(history.referee.pieces()),
            ignored: count(history.ignored()),
            ignored_on: Vec::new(),
        }
    }

    /// Any position in a situation. All that is assumed of it holds in every game.
    pub fn unknown(
        circuit: &mut Circuit,
        rules: Rules,
        lines: &[Vec<usize>],
        situation: Situation,
    ) -> Self {
        let Situation { phase, click, height } = situation;
        let (Phase::Turn(leading) | Phase::Won(leading)) = phase else {
            return Self::known(&History::new(rules));
        };
        let stack = stack_of(rules, click);
        let is_taken = |cell| Some(stack.iter().position(|&other| other == cell)? < height);
        let board = SymbolicBoard::unknown(circuit, rules, leading, is_taken);
        assume_gravity(circuit, &board);
        assume_lines(circuit, &board, lines, phase);

        let places = situation.answer(rules).placed().is_some();
        let pieces = unknown_pieces(circuit, rules, phase.turn(rules));
        let ignored = circuit.unknowns(COUNT_BITS);
        let facts = [
            !circuit.equal_to(&pieces, 0),
            circuit.at_most(&pieces, situation.most_pieces(rules)),
            circuit.at_most(&ignored, (Rules::MAX_IGNORED_CLICKS - usize::from(!places)) as u64),
        ];
        facts.into_iter().for_each(|fact| circuit.assume(fact));
        Self { board, pieces, ignored, ignored_on: Vec::new() }
    }

    /// Adds how often each click has been ignored. Before a win, only one with a full stack has.
    pub fn count_each_click(&mut self, circuit: &mut Circuit, phase: Phase) {
        let rules = self.board.rules;
        for click in 0..rules.clicks() {
            let top = *stack_of(rules, click).last().expect("a stack has a cell");
            let is_full = self.board.is_taken(circuit, top);
            let may_count = if matches!(phase, Phase::Won(_)) { Bit::TRUE } else { is_full };
            let count: Vec<Bit> = circuit
                .unknowns(COUNT_BITS)
                .into_iter()
                .map(|bit| circuit.and(bit, may_count))
                .collect();
            let is_too_many = circuit.less(&self.ignored, &count);
            circuit.assume(!is_too_many);
            self.ignored_on.push(count);
        }
    }

    /// It leaves `ignored_on` out of the next position.
    pub fn step(&self, circuit: &mut Circuit, lines: &[Vec<usize>], situation: Situation) -> Step {
        let rules = self.board.rules;
        let mut after = Self { ignored_on: Vec::new(), ..self.clone() };
        let Some(Move { cell, player, .. }) = situation.answer(rules).placed() else {
            after.ignored = circuit.add_constant(&self.ignored, 1);
            return Step { won: Bit::FALSE, after, phases: vec![(situation.phase, Bit::TRUE)] };
        };
        after.board.place(player, cell);
        after.pieces = circuit.add_constant(&self.pieces, 1);
        let won = after.board.holds_any_line(
            circuit,
            player,
            lines.iter().filter(|line| line.contains(&cell)),
        );
        let next = Phase::Turn((player + 1) % rules.players());
        Step { won, after, phases: vec![(next, !won), (Phase::Won(player), won)] }
    }
}

/// So many whole rounds, and `turn` pieces more.
fn unknown_pieces(circuit: &mut Circuit, rules: Rules, turn: usize) -> Vec<Bit> {
    let most_rounds = rules.cells() / rules.players();
    let mut rounds = circuit.unknowns((most_rounds + 1).next_power_of_two().ilog2() as usize);
    rounds.resize(COUNT_BITS, Bit::FALSE);
    let in_rounds = circuit.multiply(&rounds, &constant(rules.players() as u64, COUNT_BITS));
    circuit.add_constant(&in_rounds, turn as u64)
}

fn assume_gravity(circuit: &mut Circuit, board: &SymbolicBoard) {
    for click in 0..board.rules.clicks() {
        for pair in stack_of(board.rules, click).windows(2) {
            let (lower, upper) =
                (board.is_taken(circuit, pair[0]), board.is_taken(circuit, pair[1]));
            let floats = circuit.and(upper, !lower);
            circuit.assume(!floats);
        }
    }
}

/// The winner has a line, if there is one, and no one else has.
fn assume_lines(circuit: &mut Circuit, board: &SymbolicBoard, lines: &[Vec<usize>], phase: Phase) {
    for player in 0..board.rules.players() {
        if phase == Phase::Won(player) {
            let has_line = board.holds_any_line(circuit, player, lines);
            circuit.assume(has_line);
            continue;
        }
        for line in lines {
            let is_held = board.holds_all(circuit, player, line);
            circuit.assume(!is_held);
        }
    }
}
