//! The user's choices for every outside bot in a run.

use std::ffi::OsString;
use std::fmt;
use std::time::{Duration, Instant};

use crate::game::{Mark, Position};

/// For the check of a whole game, unless the user sets another.
const TIME_LIMIT: Duration = Duration::from_secs(300);

#[derive(Clone, Default)]
pub(crate) struct Settings {
    /// The mark that the bot always takes itself to be.
    pub(crate) mark: Option<Mark>,
    pub(crate) history: bool,
    pub(crate) deterministic: bool,
    pub(crate) samples: Option<u32>,
    /// For one move.
    pub(crate) timeout: Duration,
    /// For the whole check of one bot.
    pub(crate) time_limit: Option<Duration>,
    /// Stands in for a `time_limit` that the user did not set, for every kind of bot.
    pub(crate) usual_time_limit: Option<Duration>,
    /// The answers or buttons that start a game.
    pub(crate) keys: Option<Vec<String>>,
    /// Code to run once a file has loaded.
    pub(crate) setup: Option<String>,
    pub(crate) python: Option<OsString>,
    pub(crate) node: Option<OsString>,
    pub(crate) browser: Option<OsString>,
    /// Whether a page may fetch scripts, styles, fonts and images from elsewhere.
    pub(crate) online: bool,
}

/// A setting that only some kinds of bot have a use for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flag {
    Mark,
    History,
    Deterministic,
    Samples,
    TimeLimit,
    Keys,
    Setup,
    Online,
}

impl Settings {
    /// Those that the user has set.
    pub(crate) fn flags(&self) -> impl Iterator<Item = Flag> {
        let flags = [
            (Flag::Mark, self.mark.is_some()),
            (Flag::History, self.history),
            (Flag::Deterministic, self.deterministic),
            (Flag::Samples, self.samples.is_some()),
            (Flag::Keys, self.keys.is_some()),
            (Flag::Online, self.online),
            (Flag::Setup, self.setup.is_some()),
            (Flag::TimeLimit, self.time_limit.is_some()),
        ];
        flags.into_iter().filter(|&(_, is_set)| is_set).map(|(flag, _)| flag)
    }

    /// The time limit of a bot that has one.
    pub(crate) fn longest_check(&self) -> Duration {
        self.time_limit.or(self.usual_time_limit).unwrap_or(TIME_LIMIT)
    }

    /// With a time limit for every kind of bot, and each limit `stretch` times as long.
    pub(crate) fn bounded(self, stretch: f64) -> Self {
        Self {
            timeout: self.timeout.mul_f64(stretch),
            time_limit: self.time_limit.map(|limit| limit.mul_f64(stretch)),
            usual_time_limit: Some(TIME_LIMIT.mul_f64(stretch)),
            ..self
        }
    }

    /// The board and the bot's own mark, as the bot is to see them.
    pub(super) fn view(&self, position: Position) -> (String, Mark) {
        let mark = self.mark.unwrap_or(position.turn());
        let symbol = |cell| match position.mark_at(cell) {
            Some(owner) if owner == position.turn() => mark.letter(),
            Some(_) => mark.other().letter(),
            None => '.',
        };
        (position.shape().size().cells().iter().map(symbol).collect(), mark)
    }

    /// How long to wait, from now, for a move.
    pub(super) fn wait(&self, deadline: Option<Instant>) -> Wait {
        Wait::new(self.timeout, deadline)
    }
}

/// A wait for a bot, which ends at its time-out or when the whole check must.
#[derive(Clone, Copy)]
pub(super) struct Wait {
    pub(super) timeout: Duration,
    pub(super) until: Instant,
    /// Whether the bot had less than its time, so that silence is no fault of its own.
    pub(super) is_cut_short: bool,
    deadline: Option<Instant>,
}

impl Wait {
    pub(super) fn new(timeout: Duration, deadline: Option<Instant>) -> Self {
        let timed_out = Instant::now() + timeout;
        let until = deadline.map_or(timed_out, |deadline| deadline.min(timed_out));
        Self { timeout, until, is_cut_short: until < timed_out, deadline }
    }

    /// The same wait, from now.
    pub(super) fn renewed(self) -> Self {
        Self::new(self.timeout, self.deadline)
    }
}

impl Flag {
    /// The robots that it is for.
    pub(crate) fn purpose(self) -> &'static str {
        match self {
            Self::Mark => "functions, and programs that speak a protocol",
            Self::Keys => "console games and pages",
            Self::Online => "pages",
            Self::Setup => "Python and JavaScript functions",
            Self::History => "cmd: programs",
            Self::Deterministic => "programs whose chance cannot be seen",
            Self::Samples | Self::TimeLimit => "bots that are run",
        }
    }
}

impl fmt::Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Mark => "--mark",
            Self::History => "--history",
            Self::Deterministic => "--deterministic",
            Self::Keys => "--keys",
            Self::Online => "--online",
            Self::Setup => "--setup",
            Self::Samples => "--samples",
            Self::TimeLimit => "--time-limit",
        })
    }
}
