//! A robot's games as a graph, so that a page can play them without knowing any rule.

use rustc_hash::FxHashMap;

use super::tree::{Ending, State, Tree};
use crate::game::{Cell, Outcome};

/// Keeps a page small. Only a bot with memory can need more.
const MAX_NODES: usize = 8_000;

/// Children come before their parents, so the last node is the empty board. States
/// with the same future share a node.
#[derive(Debug, PartialEq)]
pub(crate) struct Playable {
    pub(crate) nodes: Vec<Node>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Node {
    /// What perfect play from here brings the user.
    pub(crate) outcome: Outcome,
    /// Whether some game from here ends in the robot's defeat.
    pub(crate) beatable: bool,
    pub(crate) ending: Option<Ending>,
    pub(crate) step: Option<u8>,
    /// Each possible move, with the index of the node that it leads to.
    pub(crate) moves: Vec<(Cell, usize)>,
}

impl Playable {
    pub(super) fn of(tree: Tree) -> Option<Self> {
        let mut builder = Builder {
            tree,
            nodes: Vec::new(),
            by_state: FxHashMap::default(),
            by_future: FxHashMap::default(),
        };
        builder.add(tree.root());
        (builder.nodes.len() <= MAX_NODES).then_some(Self { nodes: builder.nodes })
    }
}

struct Builder<'a> {
    tree: Tree<'a>,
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
        let node = Node {
            outcome: if state.position.turn() == self.tree.mark { outcome.for_opponent() } else { outcome },
            beatable: branches.ending.is_some_and(Ending::is_defeat)
                || moves.iter().any(|&(_, next)| self.nodes[next].beatable),
            ending: branches.ending,
            step: branches.step,
            moves,
        };
        let index = *self.by_future.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            self.nodes.len() - 1
        });
        self.by_state.insert(state, index);
        index
    }
}
