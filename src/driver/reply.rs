//! What a bot said, and what that comes to on the board.

use std::fmt;

use crate::explore::Outcome;
use crate::game::{Cell, Position};
use crate::robot::Cause;
use crate::sandbox::{Process, Silence, Wait};

/// A cell as a bot named it. It may be off the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pick {
    FromOne(i64),
    FromZero(i64),
    RowColumn(i64, i64),
}

impl Pick {
    /// The free cell that this names once `shift` is added to each number.
    pub(super) fn free_cell(self, position: Position, shift: i64) -> Option<Cell> {
        let size = position.shape().size();
        let index = |number: i64, base: i64| usize::try_from(number.checked_add(shift - base)?).ok();
        let cell = match self {
            Self::FromOne(number) => size.cells().iter().nth(index(number, 1)?),
            Self::FromZero(number) => size.cells().iter().nth(index(number, 0)?),
            Self::RowColumn(row, column) => size.cell_at(index(row, 0)?, index(column, 0)?),
        };
        cell.filter(|&cell| position.free_cells().contains(cell))
    }

    /// A move, or a forfeit if the cell is not free.
    pub(super) fn outcome(self, position: Position, process: &Process) -> Outcome {
        self.free_cell(position, 0).map_or_else(
            || {
                let is_taken = self.free_cell(Position::start(position.shape()), 0).is_some();
                let flaw = if is_taken { "is taken" } else { "is off the board" };
                failure(Cause::IllegalCell, &format!("it played {self}, which {flaw}"), process)
            },
            Outcome::Move,
        )
    }
}

impl fmt::Display for Pick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FromOne(number) => write!(f, "cell {number}"),
            Self::FromZero(number) => write!(f, "cell {number} (counted from 0)"),
            Self::RowColumn(row, column) => write!(f, "row {row}, column {column} (counted from 0)"),
        }
    }
}

/// A forfeit, with the end of the bot's error output.
pub(super) fn failure(cause: Cause, what: &str, process: &Process) -> Outcome {
    Outcome::Forfeit(cause.with(format!("{what}\n{}", process.errors())))
}

/// What comes of a reply that never came. `last_line` is the latest output, which was none.
pub(super) fn missing(silence: &Silence, wait: Wait, last_line: Option<&str>, process: &Process) -> Outcome {
    let (cause, what) = match silence {
        Silence::Exited(status) => (Cause::Crash, format!("it ended ({status})")),
        Silence::TimedOut => (Cause::TimeOut, format!("no reply came within {} s", wait.seconds())),
    };
    let output = last_line.map(|line| format!("; its last output was {}", quoted(line)));
    failure(cause, &(what + &output.unwrap_or_default()), process)
}

pub(super) fn quoted(output: &str) -> String {
    format!("`{}`", crate::text::excerpt(output, 80))
}
