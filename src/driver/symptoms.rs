//! Reading a bot's faults for the hints that fit. Each is given only where it has been seen to hold.

use std::sync::Mutex;

use super::hint::Hint;
use super::reply::Pick;
use crate::game::{Position, Side};
use crate::robot::{Answer, Cause, MoveTable};
use crate::sync::lock;

/// The answers in the games that `first` starts, each with its board.
fn answers(table: &MoveTable, first: Side) -> impl Iterator<Item = (Position, &Answer)> {
    let own = table.answers.iter().filter(move |(question, _)| question.first() == first);
    own.map(|(question, answer)| (question.position, answer))
}

/// Whether it has made any legal move.
pub(super) fn has_moved(table: &MoveTable) -> bool {
    table.answers.values().any(|answer| !answer.cells.is_empty())
}

/// The ways in which the bot fails when `first` starts.
pub(super) fn causes(table: &MoveTable, first: Side) -> Vec<Cause> {
    let mut causes =
        Vec::from_iter(answers(table, first).filter_map(|(_, answer)| Some(answer.fault.as_ref()?.cause)));
    causes.sort_unstable();
    causes.dedup();
    causes
}

/// For a bot that fails on its very first move when `first` starts, and plays when the other side does.
/// `plays_relabelled` tells whether it would move on a board if it had the other mark.
pub(super) fn side_hint(
    table: &MoveTable,
    first: Side,
    firsts: &[Side],
    plays_relabelled: impl Fn(Position) -> bool,
) -> Option<Hint> {
    let moves_when = |first| answers(table, first).any(|(_, answer)| !answer.cells.is_empty());
    let (failed_on, _) =
        answers(table, first).filter(|(_, answer)| answer.fault.is_some()).min_by_key(|&(board, _)| board)?;
    let other = first.other();
    if moves_when(first) || !firsts.contains(&other) || !moves_when(other) {
        return None;
    }
    let has_a_fixed_mark = !causes(table, first).contains(&Cause::TimeOut) && plays_relabelled(failed_on);
    Some(Hint::OneSided { failing: first, fixed_mark: has_a_fixed_mark.then(|| other.robot_mark()) })
}

/// Watches for a bot that counts its cells from the wrong base.
pub(super) struct Base {
    /// How cells are counted here, as in `cells count from 1`.
    counting: &'static str,
    /// Of -1 and 1, those that would have made every cell so far legal; `None` before the first cell.
    shifts: Mutex<Option<Vec<i64>>>,
}

impl Base {
    pub(super) fn new(counting: &'static str) -> Self {
        Self { counting, shifts: Mutex::default() }
    }

    pub(super) fn note(&self, pick: Pick, position: Position) {
        let mut shifts = lock(&self.shifts);
        shifts.get_or_insert_with(|| vec![-1, 1]).retain(|&shift| pick.free_cell(position, shift).is_some());
    }

    /// Whether the bot has named any cell, legal or not.
    pub(super) fn has_picked(&self) -> bool {
        lock(&self.shifts).is_some()
    }

    /// The hint for a fault of this cause, if one holds.
    pub(super) fn hint(&self, cause: Cause) -> Option<Hint> {
        if cause == Cause::TimeOut {
            return Some(Hint::EndlessLoop);
        }
        let shift = *lock(&self.shifts).as_ref()?.first()?;
        (cause == Cause::IllegalCell).then_some(Hint::WrongBase { shift, counting: self.counting })
    }

    pub(super) fn hints(&self, causes: &[Cause]) -> Vec<Hint> {
        causes.iter().filter_map(|&cause| self.hint(cause)).collect()
    }
}
