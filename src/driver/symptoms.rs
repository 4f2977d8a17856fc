//! Reading a bot's faults for the hints that fit. Each is given only where it has been seen to hold.

use std::sync::{Mutex, PoisonError};

use crate::driver::Bot;
use crate::driver::hint::Hint;
use crate::driver::reply::Pick;
use crate::driver::settings::Flag;
use crate::explore::LiveGame;
use crate::game::{Position, Route, Side};
use crate::progress::Unwatched;
use crate::robot::{Answer, Cause, MoveTable};

/// The answers in the games that `first` starts, each with its board.
fn answers(table: &MoveTable, first: Side) -> impl Iterator<Item = (Position, &Answer)> {
    let own = table.answers.iter().filter(move |(question, _)| question.first() == first);
    own.map(|(question, answer)| (question.position, answer))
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
pub(super) fn side_hint(bot: &Bot, table: &MoveTable, first: Side, firsts: &[Side]) -> Option<Hint> {
    let moves_when = |first| answers(table, first).any(|(_, answer)| !answer.cells.is_empty());
    let (failed_on, _) =
        answers(table, first).filter(|(_, answer)| answer.fault.is_some()).min_by_key(|&(board, _)| board)?;
    let other = first.other();
    if moves_when(first) || !firsts.contains(&other) || !moves_when(other) {
        return None;
    }
    let may_help = bot.heeds(Flag::Mark)
        && bot.settings.mark.is_none()
        && !causes(table, first).contains(&Cause::TimeOut);
    let has_a_fixed_mark = may_help && plays_as_the_other_mark(bot, failed_on);
    Some(Hint::OneSided { failing: first, fixed_mark: has_a_fixed_mark.then(|| other.robot_mark()) })
}

fn plays_as_the_other_mark(bot: &Bot, position: Position) -> bool {
    let mut relabelled = bot.clone();
    relabelled.settings.mark = Some(position.turn().other());
    let Ok(driver) = relabelled.adapter(&Side::BOTH, &Unwatched) else { return false };
    let answer = LiveGame::new(&*driver, 0).answer(position, Route::to(position));
    answer.is_ok_and(|answer| !answer.cells.is_empty())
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
        let mut shifts = self.shifts.lock().unwrap_or_else(PoisonError::into_inner);
        shifts.get_or_insert_with(|| vec![-1, 1]).retain(|&shift| pick.free_cell(position, shift).is_some());
    }

    /// Whether the bot has named any cell, legal or not.
    pub(super) fn has_picked(&self) -> bool {
        self.shifts.lock().unwrap_or_else(PoisonError::into_inner).is_some()
    }

    /// The hint for a fault of this cause, if one holds.
    pub(super) fn hint(&self, cause: Cause) -> Option<Hint> {
        if cause == Cause::TimeOut {
            return Some(Hint::EndlessLoop);
        }
        let shift = *self.shifts.lock().unwrap_or_else(PoisonError::into_inner).as_ref()?.first()?;
        (cause == Cause::IllegalCell).then_some(Hint::WrongBase { shift, counting: self.counting })
    }

    pub(super) fn hints(&self, causes: &[Cause]) -> Vec<Hint> {
        causes.iter().filter_map(|&cause| self.hint(cause)).collect()
    }
}
