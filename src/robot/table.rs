//! A robot that looks its answers up.

use std::fmt;

use rustc_hash::FxHashMap;

use super::{Cause, Decision, Evidence, Fault, Memory, Robot, Subject};
use crate::game::{CellSet, Position, Route, Side};

/// The most positions in a move table, be it read, exported or asked of a bot.
pub(crate) const MAX_POSITIONS: usize = 100_000;

/// What a table's answer is filed under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Question {
    pub(crate) position: Position,
    /// The moves so far, where the answer may depend on them.
    pub(crate) history: Option<Route>,
}

impl Question {
    /// Who started the game, given that it is the robot's turn.
    pub(crate) fn first(self) -> Side {
        Side::first_when_robot_is(self.position.turn())
    }
}

/// The word in a table for "it may fail to move".
pub(super) const FORFEIT: &str = "forfeit";

/// Everything that a robot may do on one board. It prints as in a table: `1 3 forfeit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Moves {
    pub(crate) cells: CellSet,
    pub(crate) may_forfeit: bool,
}

impl Moves {
    /// The number of equally likely options.
    pub(crate) fn count(self) -> usize {
        self.cells.len() + usize::from(self.may_forfeit)
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.may_forfeit, self.cells.is_empty()) {
            (false, _) => self.cells.fmt(f),
            (true, true) => f.write_str(FORFEIT),
            (true, false) => write!(f, "{} {FORFEIT}", self.cells),
        }
    }
}

/// [`Moves`], with the reason for a forfeit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Answer {
    /// Free cells only.
    pub(crate) cells: CellSet,
    pub(crate) fault: Option<Fault>,
}

impl From<Fault> for Answer {
    fn from(fault: Fault) -> Self {
        Self { cells: CellSet::EMPTY, fault: Some(fault) }
    }
}

impl Answer {
    /// Adds the possibilities of `other`. Of two faults, the earlier is kept.
    pub(crate) fn merge(&mut self, other: Self) {
        self.cells |= other.cells;
        self.fault = self.fault.take().or(other.fault);
    }

    pub(crate) fn moves(&self) -> Moves {
        Moves { cells: self.cells, may_forfeit: self.fault.is_some() }
    }
}

#[derive(Debug, Default)]
pub(crate) struct MoveTable {
    pub(crate) answers: FxHashMap<Question, Answer>,
    pub(crate) with_history: bool,
    /// Indexed by who moves first.
    pub(crate) evidence: [Evidence; 2],
    /// Indexed by who moves first.
    pub(crate) remarks: [Vec<String>; 2],
}

impl MoveTable {
    fn question(&self, position: Position, memory: Memory) -> Question {
        Question { position, history: self.with_history.then(|| history(position, memory)) }
    }
}

/// The memory holds the moves up to the robot's last turn. Since then each player
/// has added one mark, and the board shows which.
fn history(position: Position, memory: Memory) -> Route {
    let earlier = Route::unpack(memory.0, position.marks().saturating_sub(2));
    let known: CellSet = earlier.cells().collect();
    (position.own() - known).iter().chain(position.other() - known).fold(earlier, Route::then)
}

impl Robot for MoveTable {
    fn decide(&self, position: Position, memory: Memory) -> Decision {
        let question = self.question(position, memory);
        let missing = Moves { cells: CellSet::EMPTY, may_forfeit: true };
        let Moves { cells, may_forfeit } = self.answers.get(&question).map_or(missing, Answer::moves);
        Decision { cells, may_forfeit, step: None, memory: Memory(question.history.map_or(0, Route::packed)) }
    }
}

impl Subject for MoveTable {
    fn fault(&self, position: Position, memory: Memory) -> Fault {
        let listed =
            self.answers.get(&self.question(position, memory)).and_then(|answer| answer.fault.clone());
        listed.unwrap_or_else(|| Cause::MissingRow.with("the table has no row for this board"))
    }

    fn has_memory(&self) -> bool {
        self.with_history
    }

    fn evidence(&self, first: Side) -> Evidence {
        self.evidence[first as usize].clone()
    }

    fn remarks(&self, first: Side) -> Vec<String> {
        self.remarks[first as usize].clone()
    }
}
