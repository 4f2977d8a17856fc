//! What stands behind a robot's answers, and the ways in which it fails to give one.

use super::{Controls, Picture};
use crate::game::{Line, Mark, Route, Side};

/// How a robot's answers were come by, in the games that one side starts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Account {
    pub(crate) evidence: Evidence,
    /// Hints and caveats for the reader.
    pub(crate) remarks: Vec<String>,
    /// What whoever runs our command might try. No other text here names a flag, since a student may read it.
    pub(crate) advice: Vec<String>,
    /// The boards that it can reach, and that we did not play or could not read.
    pub(crate) unplayed: u64,
    /// Whether a path that was not played has taken the answers of others, and no sample makes up for that.
    pub(crate) has_guesses: bool,
    /// Whether it was played, and has made a legal move on either side.
    pub(crate) has_moved: bool,
    /// Whether any move took longer than it may.
    pub(crate) has_time_outs: bool,
    /// A game that a fresh copy of it was seen to lose or forfeit, other than by a time-out.
    pub(crate) seen_defeat: Option<Route>,
    /// How its own game looks before the user's winning move in that one.
    pub(crate) picture: Option<Picture>,
    /// What had to be found out before it could be played, in sentences.
    pub(crate) findings: Vec<String>,
    /// How a person plays it, if it is a whole game.
    pub(crate) controls: Option<Controls>,
    /// The letter that a whole game gives it, if that is known.
    pub(crate) own_mark: Option<Mark>,
    /// What a whole game's own test for a win was seen to get wrong.
    pub(crate) misrulings: Vec<Misruling>,
    /// Whether it has no such games, as when its user always starts.
    pub(crate) is_absent: bool,
}

impl Account {
    /// Whether it has an answer on every board that it reaches. Anything may follow a board that has none.
    pub(crate) fn is_whole(&self) -> bool {
        self.unplayed == 0 && !self.has_time_outs
    }

    /// Whether its odds are known, or fairly estimated.
    pub(crate) fn has_odds(&self) -> bool {
        self.is_whole() && !self.has_guesses
    }

    /// Its sentences, any of which may quote a path.
    #[cfg(feature = "cli")]
    pub(crate) fn texts(&mut self) -> impl Iterator<Item = &mut String> {
        let doubt = if let Evidence::Sampled(reason) = &mut self.evidence { Some(reason) } else { None };
        self.findings.iter_mut().chain(&mut self.remarks).chain(doubt)
    }

    /// Whether the robot may have answers that we do not know.
    pub(crate) fn is_sampled(&self) -> bool {
        matches!(self.evidence, Evidence::Sampled(_))
    }

    /// Takes its proof away, if it has one. A sample keeps its own reason.
    #[cfg(feature = "cli")]
    pub(crate) fn weaken(&mut self, reason: &str) {
        if !self.is_sampled() {
            self.evidence = Evidence::Sampled(reason.to_owned());
        }
    }
}

/// A fault in a game's own test for a win, and a game that shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Misruling {
    pub(crate) oversight: Oversight,
    pub(crate) lines: Vec<Line>,
    pub(crate) game: Route,
    /// Whether the bot plays that game every time.
    pub(crate) is_forced: bool,
    /// What a person does to see it, as in `type 1 2`.
    pub(crate) recipe: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Oversight {
    /// Play goes on after a line: every time if it `is_constant`, and perhaps only for one player.
    MissedLine { only_for: Option<Side>, is_constant: bool },
    /// The game ends at three cells that are no line.
    FalseLine,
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

impl Fault {
    /// With more time it might have moved well, so this is no defeat.
    pub(crate) fn is_time_out(&self) -> bool {
        self.cause == Cause::TimeOut
    }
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
