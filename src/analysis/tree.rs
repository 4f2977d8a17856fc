//! The tree of games that one robot allows: the rules that every traversal shares.

use rustc_hash::FxHashSet;

use crate::game::{Cell, CellSet, Mark, Position, Route, Shape, Side};
use crate::robot::{Decision, Memory, Moves, Robot};

/// How a game ends for the robot, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ending {
    Loss,
    Forfeit,
    Draw,
    Win,
}

impl Ending {
    pub(crate) const ALL: [Self; 4] = [Self::Loss, Self::Forfeit, Self::Draw, Self::Win];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Loss => "loss",
            Self::Forfeit => "forfeit",
            Self::Draw => "draw",
            Self::Win => "win",
        }
    }

    pub(crate) fn is_defeat(self) -> bool {
        matches!(self, Self::Loss | Self::Forfeit)
    }
}

/// All that the rest of a game depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct State {
    pub(super) position: Position,
    pub(super) memory: Memory,
}

impl From<Position> for State {
    fn from(position: Position) -> Self {
        Self { position, memory: Memory::default() }
    }
}

/// What may happen in a state. Only a forfeit can stand beside moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Branches {
    pub(super) cells: CellSet,
    pub(super) ending: Option<Ending>,
    /// The step that decided, at the turn of a robot made of steps.
    pub(super) step: Option<u8>,
    /// The robot's memory from here on.
    pub(super) memory: Memory,
}

impl Branches {
    pub(super) fn moves(self) -> Moves {
        Moves { cells: self.cells, may_forfeit: self.ending == Some(Ending::Forfeit) }
    }

    /// The state that `cell` leads to from `state`, whose branches these are.
    pub(super) fn follow(self, state: State, cell: Cell) -> State {
        State { position: state.position.after(cell), memory: self.memory }
    }
}

/// Where [`Tree::visit`] goes after a state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Next {
    Descend,
    Skip,
    Stop,
}

#[derive(Clone, Copy)]
pub(super) struct Tree<'a> {
    pub(super) robot: &'a dyn Robot,
    pub(super) shape: Shape,
    /// The robot's mark.
    pub(super) mark: Mark,
}

impl<'a> Tree<'a> {
    pub(super) fn new(robot: &'a dyn Robot, shape: Shape, first: Side) -> Self {
        Self { robot, shape, mark: first.robot_mark() }
    }

    pub(super) fn root(self) -> State {
        Position::start(self.shape).into()
    }

    pub(super) fn robot_moves_after(self, marks: usize) -> bool {
        Mark::after(marks) == self.mark
    }

    /// Whether the robot is asked for a move in `position`.
    pub(super) fn asks_robot(self, position: Position) -> bool {
        position.turn() == self.mark && !position.is_over()
    }

    #[inline(always)]
    pub(super) fn branches(self, State { position, memory }: State) -> Branches {
        let robot_moves = position.turn() == self.mark;
        let ended = |ending| Branches { cells: CellSet::EMPTY, ending: Some(ending), step: None, memory };
        if position.winner().is_some() {
            ended(if robot_moves { Ending::Loss } else { Ending::Win })
        } else if position.free_cells().is_empty() {
            ended(Ending::Draw)
        } else if robot_moves {
            let Decision { cells, may_forfeit, step, memory } = Decision::legal(self.robot, position, memory);
            Branches { cells, ending: may_forfeit.then_some(Ending::Forfeit), step, memory }
        } else {
            Branches { cells: position.free_cells(), ending: None, step: None, memory }
        }
    }

    /// Visits each reachable state once, by the first of its routes in the order of
    /// their cells. States with equally many marks come in the order of those routes.
    pub(super) fn visit(self, mut visitor: impl FnMut(State, Route, Branches) -> Next) {
        let mut seen = FxHashSet::default();
        let mut pending = vec![(self.root(), Route::default())];
        while let Some((state, route)) = pending.pop() {
            let branches = self.branches(state);
            match visitor(state, route, branches) {
                Next::Stop => return,
                Next::Skip => continue,
                Next::Descend => {}
            }
            let siblings = pending.len();
            let children = branches.cells.iter().map(|cell| (branches.follow(state, cell), route.then(cell)));
            pending.extend(children.filter(|(child, _)| seen.insert(child.key())));
            pending[siblings..].reverse();
        }
    }
}

impl State {
    /// Tells apart the states of one shape, in less room.
    pub(super) fn key(self) -> (CellSet, CellSet, Memory) {
        (self.position.own(), self.position.other(), self.memory)
    }
}
