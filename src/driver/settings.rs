//! The user's choices for every outside bot in a run.

use std::ffi::OsString;
use std::fmt;
use std::time::Duration;

use crate::game::{Mark, Position};
use crate::lang::Interpreters;
use crate::sandbox::Policy;

/// For the check of a whole game, unless the user sets another.
pub(super) const TIME_LIMIT: Duration = Duration::from_secs(300);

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
    /// How many cores one check may keep busy; all of them unless it is set.
    pub(crate) threads: Option<usize>,
    /// The answers or buttons that start a game.
    pub(crate) keys: Option<Vec<String>>,
    /// Code to run once a file has loaded.
    pub(crate) setup: Option<String>,
    pub(crate) interpreters: Interpreters,
    pub(crate) browser: Option<OsString>,
    /// Whether a page may fetch scripts, styles, fonts and images from elsewhere.
    pub(crate) online: bool,
    pub(crate) policy: Policy,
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
        self.time_limit.unwrap_or(TIME_LIMIT)
    }

    pub(super) fn threads(&self) -> usize {
        self.threads.unwrap_or_else(rayon::current_num_threads)
    }

    /// Whether it is one of a class, all of whom have a time limit.
    pub(super) fn is_graded(&self) -> bool {
        self.policy.fence.submission.is_some()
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
