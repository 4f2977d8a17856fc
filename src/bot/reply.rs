//! What a bot said, before it is held against the board.

use std::fmt;
use std::time::Duration;

use serde_json::Value;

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
    /// Reads a function's value: a cell, a row and a column, or `board` with one more of the bot's marks.
    pub(super) fn returned(value: &Value, board: &str, mark: char) -> Option<Self> {
        let whole = |value: &Value| match value {
            Value::String(digits) => digits.trim().parse().ok(),
            _ => value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64),
        };
        let pair = || match &value.as_array()?[..] {
            [row, column] => Some(Self::RowColumn(whole(row)?, whole(column)?)),
            _ => None,
        };
        let new_mark = || {
            let cells = marks(value);
            let mut changes =
                (0..).zip(board.chars().zip(&cells)).filter(|(_, (before, after))| before != *after);
            match (changes.next()?, changes.next()) {
                ((index, (_, &after)), None) if after == mark && cells.len() == board.len() => {
                    Some(Self::FromZero(index))
                }
                _ => None,
            }
        };
        whole(value).map(Self::FromZero).or_else(pair).or_else(new_mark)
    }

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

/// A board in any nesting, as `X`, `O` and `.` for anything else.
fn marks(value: &Value) -> Vec<char> {
    let symbol = |c: char| if matches!(c, 'X' | 'O') { c } else { '.' };
    match value {
        Value::Array(items) => items.iter().flat_map(marks).collect(),
        Value::String(text) if !text.is_empty() => text.chars().map(symbol).collect(),
        _ => vec!['.'],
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
