//! The engine that plays game by game. It takes any robot, with memory or without.

use std::collections::BTreeMap;

use bytemuck::Zeroable;
use rustc_hash::FxHashMap;

use super::census::Census;
use super::mistake::Judgement;
use super::reach::Reach;
use super::score::{NARROW_FREE, Narrow, Ply, Score, Wide};
use super::totals::Totals;
use super::tree::{Branches, Next, State, Tree};
use crate::game::{CellSet, Position};
use crate::progress::Progress;

/// The largest board to walk: 4x3 has up to 151 million games, and 4x4 has 15 trillion.
pub(super) const MAX_CELLS: usize = 12;

/// Plays every game. The openings run in parallel.
pub(super) fn totals(tree: Tree, progress: &dyn Progress) -> Totals {
    let cells = tree.shape.cell_count();
    let walker = Walker {
        tree,
        wide: (0..=cells).map(|marks| Ply::new(tree, marks)).collect(),
        narrow: (0..=NARROW_FREE.min(cells)).map(|free| Ply::new(tree, cells - free)).collect(),
    };
    let first_moves = tree.branches(tree.root()).cells.len();
    progress.begin(
        "Playing every game",
        if tree.robot_moves_after(0) { first_moves * (cells - 1) } else { cells },
    );
    Totals::gather(tree, &|state| {
        let score = walker.wide(state);
        progress.advance(1);
        score
    })
}

struct Walker<'a> {
    tree: Tree<'a>,
    /// Indexed by the number of marks.
    wide: Vec<Ply<Wide>>,
    /// Indexed by the number of free cells.
    narrow: Vec<Ply<Narrow>>,
}

impl Walker<'_> {
    fn wide(&self, state: State) -> Wide {
        let free = state.position.free_cells().len();
        if free <= NARROW_FREE {
            return self.narrow(state, free).widen();
        }
        let branches = self.tree.branches(state);
        let children = branches.cells.iter().map(|cell| self.wide(branches.follow(state, cell)));
        self.wide[state.position.marks()].score(branches.ending, children)
    }

    fn narrow(&self, state: State, free: usize) -> Narrow {
        // Most states lie in the last layers, which are unrolled to spare a call for each.
        match free {
            3 => self.step(state, 3, |state| {
                self.step(state, 2, |state| {
                    self.step(state, 1, |state| self.step(state, 0, |_| Narrow::zeroed()))
                })
            }),
            _ => self.step(state, free, |state| self.narrow(state, free - 1)),
        }
    }

    #[inline(always)]
    fn step(&self, state: State, free: usize, next: impl Fn(State) -> Narrow) -> Narrow {
        let branches = self.tree.branches(state);
        let children = branches.cells.iter().map(|cell| next(branches.follow(state, cell)));
        self.narrow[free].score(branches.ending, children)
    }
}

/// Visits every reachable state, and merges those that share a board.
pub(super) fn survey(tree: Tree) -> (Reach, Vec<Census>) {
    let mut boards: FxHashMap<Position, Vec<Branches>> = FxHashMap::default();
    tree.visit(|state, _, branches| {
        boards.entry(state.position).or_default().push(branches);
        Next::Descend
    });

    let mut reach = Reach::new(tree.shape);
    let mut censuses = vec![Census::default(); tree.shape.cell_count() + 1];
    for (position, states) in boards {
        let (slot, census) = (tree.shape.layout().index(position), &mut censuses[position.marks()]);
        if let Some(ending) = states.iter().find_map(|branches| branches.ending) {
            reach.endings[slot] = ending.into();
            census.record_ending(ending);
        }
        let mut by_step: BTreeMap<Option<u8>, CellSet> = BTreeMap::new();
        for branches in states {
            reach.moves[slot] |= branches.cells;
            *by_step.entry(branches.step).or_default() |= branches.cells;
        }
        if tree.asks_robot(position) {
            census.record_moves(Judgement::of(position), &Vec::from_iter(by_step));
        }
    }
    (reach, censuses)
}
