//! All that a bot does, as a list of acts.

use std::collections::{BTreeMap, BTreeSet};

use crate::analysis::mistake::{Judgement, MistakeKind};
use crate::analysis::tree::{Ending, Next, Tree};
use crate::game::{Cell, CellSet, Position, Shape, Side};
use crate::robot::{Cause, Described};

/// One thing that the bot may do on a board that it reaches.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Act {
    pub(super) position: Position,
    /// `None` for a move onto a cell that is not free.
    pub(super) cell: Option<Cell>,
    /// Whether it throws the game or gives up a win. To win more slowly is a matter of style.
    pub(super) is_mistake: bool,
}

impl Act {
    pub(super) fn is_in(self, cells: CellSet) -> bool {
        self.cell.is_some_and(|cell| cells.contains(cell))
    }

    /// The cells that would complete a line of the user's.
    pub(super) fn threats(self) -> CellSet {
        self.position.shape().lines().completions(self.position.other()) & self.position.free_cells()
    }

    /// The same, unless it has a win of its own.
    pub(super) fn blocks(self) -> CellSet {
        if self.wins().is_empty() { self.threats() } else { CellSet::EMPTY }
    }

    pub(super) fn wins(self) -> CellSet {
        self.position.winning_cells() & self.position.free_cells()
    }
}

/// In the order of the boards.
pub(super) struct Conduct {
    pub(super) acts: Vec<Act>,
    /// Whether its moves are known to be of unequal chance anywhere.
    pub(super) leans: bool,
    /// The chance of each move on its board.
    chances: BTreeMap<(Position, Cell), f64>,
}

impl Conduct {
    pub(super) fn of(robot: &dyn Described, shape: Shape, firsts: &[Side]) -> Self {
        let (mut acts, mut leans, mut chances) = (BTreeSet::new(), false, BTreeMap::new());
        for &first in firsts {
            let tree = Tree::new(robot, shape, first);
            tree.visit(|state, _, branches| {
                let position = state.position;
                if tree.asks_robot(position) {
                    let judgement = Judgement::of(position);
                    let is_mistake =
                        |cell| judgement.worst_of(cell).is_some_and(|kind| kind != MistakeKind::DelaysWin);
                    acts.extend(branches.cells.iter().map(|cell| Act {
                        position,
                        cell: Some(cell),
                        is_mistake: is_mistake(cell),
                    }));
                    if branches.ending == Some(Ending::Forfeit)
                        && robot.fault(position, state.memory).cause == Cause::IllegalCell
                    {
                        acts.insert(Act { position, cell: None, is_mistake: true });
                    }
                    if let Some(answer) = robot.answer(position, state.memory) {
                        leans |= answer.chances.is_some() && answer.sample.is_none();
                        chances.extend(
                            answer.cells.iter().map(|cell| ((position, cell), answer.chance_of(cell))),
                        );
                    }
                }
                Next::Descend
            });
        }
        Self { acts: acts.into_iter().collect(), leans, chances }
    }

    /// A bug may show as one mark only, and the games of the other then say nothing of it.
    pub(super) fn on_its_faulty_sides(mut self) -> Self {
        let faulty = Vec::from_iter(self.mistakes().map(|act| act.position.turn()));
        self.acts.retain(|act| faulty.contains(&act.position.turn()));
        self
    }

    pub(super) fn mistakes(&self) -> impl Iterator<Item = Act> {
        self.acts.iter().copied().filter(|act| act.is_mistake)
    }

    /// Each board, with all that the bot may play there.
    pub(super) fn boards(&self) -> impl Iterator<Item = (Position, CellSet)> {
        let boards = self.acts.chunk_by(|a, b| a.position == b.position);
        boards.map(|acts| (acts[0].position, acts.iter().filter_map(|act| act.cell).collect()))
    }

    /// How well it hits the cells that `target` picks out: 1 is always, and 0 as often as a blind pick would.
    /// `None` if too few boards tell.
    pub(super) fn aim(&self, target: impl Fn(Act) -> CellSet) -> Option<f64> {
        const LEAST_BOARDS: usize = 20;
        let (mut boards, mut hits, mut luck) = (0, 0.0, 0.0);
        for acts in self.acts.chunk_by(|a, b| a.position == b.position) {
            let (position, cells) = (acts[0].position, target(acts[0]));
            let chance = |cells: CellSet| {
                cells.iter().filter_map(|cell| self.chances.get(&(position, cell))).sum::<f64>()
            };
            let free = position.free_cells();
            if !cells.is_empty() && cells != free && chance(free) > 0.0 {
                boards += 1;
                hits += chance(cells) / chance(free);
                luck += cells.len() as f64 / free.len() as f64;
            }
        }
        (boards >= LEAST_BOARDS).then(|| (hits - luck) / (boards as f64 - luck))
    }

    /// Of the acts that `concern` picks out, the share for which `holds`; 0 if there are none.
    pub(super) fn share(&self, concern: impl Fn(Act) -> bool, holds: impl Fn(Act) -> bool) -> f64 {
        let concerned = Vec::from_iter(self.acts.iter().copied().filter(|&act| concern(act)));
        concerned.iter().filter(|&&act| holds(act)).count() as f64 / concerned.len().max(1) as f64
    }
}
