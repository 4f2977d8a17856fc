//! What reports need to know about a robot, beyond its moves.

use super::{Answer, Controls, Decision, Memory, MoveTable, Question, Robot};
use crate::game::{Position, Route, Side};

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

/// How a robot's answers were come by, in the games that one side starts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Account {
    pub(crate) evidence: Evidence,
    /// Hints and caveats for the reader.
    pub(crate) remarks: Vec<String>,
    /// The boards that it can reach, and that we did not play or could not read.
    pub(crate) unplayed: u64,
    /// A game that a fresh copy of it was seen to lose or forfeit.
    pub(crate) seen_defeat: Option<Route>,
    /// What had to be found out before it could be played, in sentences.
    pub(crate) findings: Vec<String>,
    /// How a person plays it, if it is a whole game.
    pub(crate) controls: Option<Controls>,
    /// Whether it has no such games, as when its user always starts.
    pub(crate) is_absent: bool,
}

/// How we know that a robot's answers list everything that it may play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Evidence {
    /// They are its definition.
    #[default]
    Complete,
    /// They do if this sentence holds.
    Assumed(&'static str),
    /// We do not know, for this reason.
    Sampled(String),
}

/// One way of failing to move.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Fault {
    pub(crate) cause: Cause,
    /// Free of terminal escapes, but perhaps of several lines.
    pub(crate) detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Cause {
    Crash,
    TimeOut,
    IllegalCell,
    UnreadableReply,
    MissingRow,
    NoMove,
    NoRule,
}

impl Cause {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Crash => "crash",
            Self::TimeOut => "time-out",
            Self::IllegalCell => "illegal-cell",
            Self::UnreadableReply => "unreadable-reply",
            Self::MissingRow => "missing-row",
            Self::NoMove => "no-move",
            Self::NoRule => "no-rule",
        }
    }

    pub(crate) fn with(self, detail: impl AsRef<str>) -> Fault {
        Fault { cause: self, detail: crate::text::printable_lines(detail.as_ref()) }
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
