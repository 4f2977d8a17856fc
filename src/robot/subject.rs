//! What reports need to know about a robot, beyond its moves.

use super::{Decision, Memory, Robot};
use crate::game::{Position, Side};

/// A robot that can account for itself.
pub(crate) trait Subject: Robot {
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

    /// How far its answers can be trusted, in the games that `first` starts.
    fn evidence(&self, _first: Side) -> Evidence {
        Evidence::Complete
    }

    /// Hints and caveats for whoever reads about the games that `first` starts.
    fn remarks(&self, _first: Side) -> Vec<String> {
        Vec::new()
    }
}

/// How we know that a robot's answers list everything that it may play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Evidence {
    /// They are its definition.
    #[default]
    Complete,
    /// They do if an outside bot's answers depend on the request alone.
    Assumed,
    /// We do not know, for this reason.
    Sampled(String),
}

/// One way of failing to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub(crate) cause: Cause,
    /// Free of terminal escapes, but perhaps of several lines.
    pub(crate) detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

impl Subject for Undescribed<'_> {
    fn fault(&self, _: Position, _: Memory) -> Fault {
        Cause::NoMove.with("it gives no free cell")
    }
}
