//! A robot's games as a graph, so that a page can play them without knowing any rule.

use rustc_hash::FxHashMap;

use super::tree::{Ending, State, Tree};
use crate::game::{Cell, CellSet, Fraction, Outcome, Position};
use crate::robot::{Described, Fault};

/// Keeps a page small. Only a bot with memory can need more.
const MAX_NODES: usize = 8_000;

/// Past so many different error texts, only a fault's cause is kept.
const MAX_ERROR_TEXTS: usize = 48;

/// Children come before their parents, so the last node is the empty board. States
/// with the same future share a node.
#[derive(Debug, PartialEq)]
pub(crate) struct Playable {
    pub(crate) nodes: Vec<Node>,
    pub(crate) faults: Vec<Fault>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Node {
    /// What perfect play from here brings the user.
    pub(crate) outcome: Outcome,
    /// Whether some game from here ends in the robot's defeat.
    pub(crate) beatable: bool,
    pub(crate) ending: Option<Ending>,
    pub(crate) step: Option<u8>,
    /// The index of the fault, where the robot may forfeit.
    pub(crate) fault: Option<usize>,
    /// The cells that have won the game.
    pub(crate) line: CellSet,
    /// Each possible move, with the index of the node that it leads to.
    pub(crate) moves: Vec<(Cell, usize)>,
    /// The chance of each move and then of a forfeit, unless all are equally likely.
    pub(crate) chances: Option<Vec<Fraction>>,
}

impl Playable {
    pub(super) fn of(tree: Tree, robot: &dyn Described) -> Option<Self> {
        let mut builder = Builder {
            tree,
            robot,
            faults: Vec::new(),
            nodes: Vec::new(),
            by_state: FxHashMap::default(),
            by_future: FxHashMap::default(),
        };
        builder.add(tree.root());
        (builder.nodes.len() <= MAX_NODES).then_some(Self { nodes: builder.nodes, faults: builder.faults })
    }

    /// Whether anybody gets to make a move.
    pub(crate) fn can_start(&self) -> bool {
        self.nodes.last().is_some_and(|start| !start.moves.is_empty())
    }
}

/// The cells of every line that the last move completed.
pub(crate) fn winning_line(position: Position) -> CellSet {
    let (marks, lines) = (position.other(), position.shape().lines());
    marks.filter(|cell| lines.completions(marks - cell).contains(cell))
}

struct Builder<'a> {
    tree: Tree<'a>,
    robot: &'a dyn Described,
    faults: Vec<Fault>,
    nodes: Vec<Node>,
    by_state: FxHashMap<State, usize>,
    by_future: FxHashMap<Node, usize>,
}

impl Builder<'_> {
    fn add(&mut self, state: State) -> usize {
        if let Some(&index) = self.by_state.get(&state) {
            return index;
        }
        let branches = self.tree.branches(state);
        let moves: Vec<_> =
            branches.cells.iter().map(|cell| (cell, self.add(branches.follow(state, cell)))).collect();
        let outcome = self.tree.shape.solver().prospect(state.position).outcome;
        let fault = (branches.ending == Some(Ending::Forfeit)).then(|| self.add_fault(state));
        let is_time_out = fault.is_some_and(|index| self.faults[index].is_time_out());
        let answer =
            self.robot.answer(state.position, state.memory).filter(|_| self.tree.asks_robot(state.position));
        let node = Node {
            outcome: if state.position.turn() == self.tree.mark { outcome.for_opponent() } else { outcome },
            beatable: branches.ending.is_some_and(Ending::is_defeat) && !is_time_out
                || moves.iter().any(|&(_, next)| self.nodes[next].beatable),
            ending: branches.ending,
            step: branches.step,
            fault,
            line: winning_line(state.position),
            moves,
            chances: answer.and_then(|answer| answer.chances.clone()),
        };
        let index = *self.by_future.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            self.nodes.len() - 1
        });
        self.by_state.insert(state, index);
        index
    }

    fn add_fault(&mut self, State { position, memory }: State) -> usize {
        let index_of = |fault: &Fault| self.faults.iter().position(|known| known == fault);
        let mut fault = self.robot.fault(position, memory);
        if self.faults.len() >= MAX_ERROR_TEXTS && index_of(&fault).is_none() {
            fault.detail.clear();
        }
        index_of(&fault).unwrap_or_else(|| {
            self.faults.push(fault);
            self.faults.len() - 1
        })
    }
}
