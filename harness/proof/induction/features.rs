//! The facts about a position that a bit of memory may mirror.

use caddie::Rules;

use super::history::{SymbolicHistory, stack_of};
use crate::proof::logic::{Bit, Circuit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Feature {
    Always,
    Holds {
        player: usize,
        cell: usize,
    },
    /// The piece that has so many above it in a click's stack is the player's.
    FromTop {
        player: usize,
        click: usize,
        depth: usize,
    },
    /// A bit of the number of pieces.
    PiecesBit(usize),
    PiecesAre(usize),
}

impl Feature {
    pub fn in_position(self, circuit: &mut Circuit, position: &SymbolicHistory) -> Bit {
        let board = &position.board;
        match self {
            Self::Always => Bit::TRUE,
            Self::Holds { player, cell } => board.holds(player, cell),
            Self::PiecesBit(place) => position.pieces[place],
            Self::PiecesAre(count) => circuit.equal_to(&position.pieces, count as u64),
            Self::FromTop { player, click, depth } => {
                let stack = stack_of(board.rules, click);
                let mut holds = Bit::FALSE;
                for (&cell, &top) in stack.iter().zip(&stack[depth..]) {
                    let reaches_top = board.is_taken(circuit, top);
                    holds = circuit.choose(reaches_top, board.holds(player, cell), holds);
                }
                holds
            }
        }
    }
}

/// Sets of features, simplest first. A bit is explained by the first set that can do so.
pub fn groups(rules: Rules) -> Vec<Vec<Feature>> {
    let players = || 0..rules.players();
    let of_cells = |cells: &[usize]| -> Vec<Feature> {
        cells
            .iter()
            .flat_map(|&cell| players().map(move |player| Feature::Holds { player, cell }))
            .collect()
    };
    let cells: Vec<usize> = (0..rules.cells()).collect();
    let columns = 0..if rules.gravity() { rules.columns() } else { 0 };

    let mut groups = vec![Vec::new()];
    groups.extend(cells.chunks(1).map(of_cells));
    groups.push((0..=rules.cells().ilog2() as usize).map(Feature::PiecesBit).collect());
    groups.extend(columns.clone().map(|click| of_cells(&stack_of(rules, click))));
    groups.push((1..=rules.cells()).map(Feature::PiecesAre).collect());
    groups.extend(columns.map(|click| {
        let at = |depth| players().map(move |player| Feature::FromTop { player, click, depth });
        (0..rules.rows()).flat_map(at).collect()
    }));
    groups.push(of_cells(&cells));
    for group in &mut groups {
        group.insert(0, Feature::Always);
    }
    groups
}
