//! The contract between a robot and the analysis.

use crate::game::{CellSet, Position};

/// A tic-tac-toe player that can be analysed.
pub trait Robot: Sync {
    /// Every move that the robot may make in `position`, where it is the robot's
    /// turn and the game is not over.
    ///
    /// The same arguments must always give the same decision. A robot that picks at
    /// random returns all its candidates, and the analysis follows each of them.
    /// `memory` is that of its previous decision in this game; most robots ignore it.
    fn decide(&self, position: Position, memory: Memory) -> Decision;
}

/// What a robot carries from one move of a game to the next, such as the tries
/// that a [`RuleRobot`](super::RuleRobot) has spent. A game starts with the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Memory(pub(super) u64);

impl Memory {
    pub(crate) fn numbered(number: usize) -> Self {
        Self(number as u64)
    }
}

/// A robot's answer to one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub(crate) cells: CellSet,
    /// Whether failing to move is among the possibilities.
    pub(crate) may_forfeit: bool,
    /// The index of the step that decided, for a robot made of steps.
    pub(crate) step: Option<u8>,
    pub(crate) memory: Memory,
}

impl Decision {
    /// Plays any one of `cells`, each as likely as the next. An empty set forfeits
    /// the game, and so does a cell that is not free.
    pub fn any_of(cells: impl Into<CellSet>) -> Self {
        let cells = cells.into();
        Self { cells, may_forfeit: cells.is_empty(), step: None, memory: Memory::default() }
    }

    /// The cells that the robot may play.
    pub fn cells(self) -> CellSet {
        self.cells
    }

    /// The memory for the robot's next decision in this game.
    pub fn memory(self) -> Memory {
        self.memory
    }

    /// Asks `robot`, and turns whatever is not a legal move into a forfeit.
    #[inline]
    pub(crate) fn legal(robot: &dyn Robot, position: Position, memory: Memory) -> Self {
        let decision = robot.decide(position, memory);
        let cells = decision.cells & position.free_cells();
        Self { cells, may_forfeit: decision.may_forfeit | (cells != decision.cells), ..decision }
    }
}
