//! What a bot said, before it is held against the board.

use std::fmt;
use std::time::Duration;

use super::process::{Process, Silence};
use crate::game::{Cell, Position};
use crate::robot::{Answer, Cause, Fault};

/// A cell as a bot named it. It may be off the board.
#[derive(Clone, Copy)]
pub(super) enum Pick {
    FromOne(i64),
    FromZero(i64),
    RowColumn(i64, i64),
}

impl Pick {
    /// The free cell that this names once `shift` is added to each number.
    fn free_cell(self, position: Position, shift: i64) -> Option<Cell> {
        let size = position.shape().size();
        let index = |number: i64, base: i64| usize::try_from(number.checked_add(shift - base)?).ok();
        let cell = match self {
            Self::FromOne(number) => size.cells().iter().nth(index(number, 1)?),
            Self::FromZero(number) => size.cells().iter().nth(index(number, 0)?),
            Self::RowColumn(row, column) => size.cell_at(index(row, 0)?, index(column, 0)?),
        };
        cell.filter(|&cell| position.free_cells().contains(cell))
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

#[derive(Default)]
pub(super) struct Reply {
    pub(super) picks: Vec<Pick>,
    pub(super) fault: Option<Fault>,
    /// The chance that it used and that could not be followed, as in `it calls random.random`.
    pub(super) chance: Option<String>,
    pub(super) took: Duration,
}

impl Reply {
    pub(super) fn failed(cause: Cause, what: &str, errors: &str) -> Self {
        Self { fault: Some(cause.with(format!("{what}\n{errors}"))), ..Self::default() }
    }

    /// `last_line` is the latest output, which was no reply.
    pub(super) fn missing(
        silence: &Silence,
        timeout: Duration,
        last_line: Option<&str>,
        process: &Process,
    ) -> Self {
        let (cause, what) = match silence {
            Silence::Exited(status) => (Cause::Crash, format!("it ended ({status})")),
            Silence::TimedOut => {
                (Cause::TimeOut, format!("no reply came within {} s", timeout.as_secs_f64()))
            }
        };
        let output = last_line.map(|line| format!("; its last output was {}", quoted(line)));
        Self::failed(cause, &(what + &output.unwrap_or_default()), &process.errors())
    }

    /// Makes a fault of any cell that is not free. `errors` gives the bot's error output.
    pub(super) fn checked(mut self, position: Position, errors: impl FnOnce() -> String) -> Self {
        let illegal = self.picks.iter().find(|pick| pick.free_cell(position, 0).is_none());
        if let (Some(pick), None) = (illegal, &self.fault) {
            let taken = pick.free_cell(Position::start(position.shape()), 0).is_some();
            let flaw = if taken { "is taken" } else { "is off the board" };
            self.fault =
                Some(Cause::IllegalCell.with(format!("it played {pick}, which {flaw}\n{}", errors())));
        }
        self
    }

    pub(super) fn answer(&self, position: Position) -> Answer {
        let cells = self.picks.iter().filter_map(|pick| pick.free_cell(position, 0)).collect();
        Answer { cells, fault: self.fault.clone() }
    }

    /// Whether each cell would be free with `shift` added to its numbers.
    pub(super) fn fits(&self, position: Position, shift: i64) -> bool {
        self.picks.iter().all(|pick| pick.free_cell(position, shift).is_some())
    }

    pub(super) fn cause(&self) -> Option<Cause> {
        self.fault.as_ref().map(|fault| fault.cause)
    }
}

pub(super) fn quoted(output: &str) -> String {
    format!("`{}`", crate::text::excerpt(output, 80))
}
