//! What reports need to know about a robot, beyond its moves.

use super::{Account, Answer, Cause, Decision, Fault, Memory, MoveTable, Question, Robot};
use crate::game::{Position, Side};

/// A robot that can account for itself.
pub(crate) trait Described: Robot {
    /// Why the robot may forfeit in this state.
    fn fault(&self, position: Position, memory: Memory) -> Fault;

    /// The names of its steps, for a robot made of steps.
    fn step_names(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether an answer may depend on how the game reached the board.
    fn has_memory(&self) -> bool {
        false
    }

    /// The table behind it, if it is one. Only a table has moves that are not equally likely.
    fn table(&self) -> Option<&MoveTable> {
        None
    }

    /// Its table's entry for this state.
    fn answer(&self, position: Position, memory: Memory) -> Option<&Answer> {
        self.table()?.answers.get(&Question { position, memory })
    }

    /// Whether its answers come from games that were played against it.
    fn is_played(&self) -> bool {
        self.table().is_some_and(|table| table.is_played)
    }

    /// What stands behind its answers, in the games that `first` starts.
    fn account(&self, _first: Side) -> Account {
        Account::default()
    }
}

/// A robot from outside the crate, of which only the moves are known.
pub(crate) struct Undescribed<'a>(pub(crate) &'a dyn Robot);

impl Robot for Undescribed<'_> {
    fn decide(&self, position: Position, memory: Memory) -> Decision {
        self.0.decide(position, memory)
    }
}

impl Described for Undescribed<'_> {
    fn fault(&self, _: Position, _: Memory) -> Fault {
        Cause::NoMove.with("it gives no free cell")
    }
}

impl Described for MoveTable {
    fn fault(&self, position: Position, memory: Memory) -> Fault {
        let listed = self.answer(position, memory).and_then(|answer| answer.fault.clone());
        listed.unwrap_or_else(|| Cause::MissingRow.with("the table has no row for this board"))
    }

    fn has_memory(&self) -> bool {
        self.has_memory
    }

    fn table(&self) -> Option<&MoveTable> {
        Some(self)
    }

    fn account(&self, first: Side) -> Account {
        self.accounts[first as usize].clone()
    }
}
