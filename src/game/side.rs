//! The two ways to name a player: by mark, and by role.

use std::fmt;

/// A player's mark. `X` always moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// The first mover.
    X,
    /// The second mover.
    O,
}

impl Mark {
    /// Whose turn it is once `marks` moves have been made.
    pub(crate) fn after(marks: usize) -> Self {
        if marks.is_multiple_of(2) { Self::X } else { Self::O }
    }

    pub(crate) fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    /// The mark that `text` would be read as.
    pub(crate) fn written_as(text: &str) -> Option<Self> {
        match text {
            "X" | "x" | "×" | "✕" | "✖" | "✗" | "❌" => Some(Self::X),
            "O" | "o" | "0" | "○" | "◯" | "⭕" => Some(Self::O),
            _ => None,
        }
    }

    pub(crate) fn letter(self) -> char {
        match self {
            Self::X => 'X',
            Self::O => 'O',
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// A player's role in an analysis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The player under test.
    Robot,
    /// Its opponent, who tries everything.
    User,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Robot, Self::User];

    pub(crate) fn other(self) -> Self {
        match self {
            Self::Robot => Self::User,
            Self::User => Self::Robot,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Robot => "robot",
            Self::User => "user",
        }
    }

    /// As a sentence calls it. Flags, columns and keys have its [`name`](Self::name).
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Robot => "bot",
            Self::User => "user",
        }
    }

    /// The robot's mark in a game that this side starts.
    pub(crate) fn robot_mark(self) -> Mark {
        match self {
            Self::Robot => Mark::X,
            Self::User => Mark::O,
        }
    }

    /// Who started a game in which the robot plays `mark`.
    pub(crate) fn first_when_robot_is(mark: Mark) -> Self {
        match mark {
            Mark::X => Self::Robot,
            Mark::O => Self::User,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
