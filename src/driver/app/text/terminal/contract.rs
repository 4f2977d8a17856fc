//! A console program as its user meets it: it prints, and waits for a line.

use std::path::PathBuf;
use std::time::Duration;

use crate::driver::app::End;
use crate::explore::{Dice, Draws, StateId};
use crate::lang::Caveats;
use crate::refusal::Refusal;
use crate::sandbox::Wait;

/// A way to run a console program.
pub(crate) trait Terminal: Send + Sync {
    /// A copy of the program, which starts when it is first typed to. See [`crate::explore::Driver::instance`].
    fn session(&self, edition: u32) -> Box<dyn Session + '_>;

    /// What is known of the program so far.
    fn nature(&self) -> Nature;

    fn caveats(&self) -> &Caveats;

    /// The files that hold its text, the main one first, as far as they are known.
    fn sources(&self) -> &[PathBuf];

    /// The user's files that have run, as a report names them.
    fn files(&self) -> Vec<String>;
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Nature {
    /// Whether its dice are in our hands, and any other chance is reported.
    pub(crate) shows_its_chance: bool,
    /// Whether a session can go back to an earlier moment.
    pub(crate) rewinds: bool,
    /// Whether two editions may play differently, as by the order of a set.
    pub(crate) has_editions: bool,
    /// Whether runs that start in the same second may all draw the same numbers.
    pub(crate) shares_the_clock: bool,
    /// How many copies keep one core busy: more than one if it mostly sleeps, and 0 if there is to be one in all.
    pub(crate) copies_per_core: usize,
}

/// One copy of a console program, in a scratch folder of its own.
pub(crate) trait Session: Send {
    /// Ends the program. The next [`Self::type_lines`] starts it afresh, among files as the user left them.
    fn restart(&mut self);

    /// Goes back to the end of an earlier exchange of this run that left `memory`, if that is possible.
    fn resume(&mut self, _memory: StateId) -> bool {
        false
    }

    /// Starts the program unless it is running, and types each of `lines` once it waits for input.
    /// It stops early if the program ends, or fails to wait within `patience`. One script of `dice`
    /// covers the whole exchange.
    fn type_lines(&mut self, lines: &[String], dice: &Dice, patience: Patience) -> Result<Exchange, Refusal>;
}

/// How much to put up with before the program next waits for input.
#[derive(Clone, Copy)]
pub(crate) struct Patience {
    /// Its `timeout` holds for each line.
    pub(crate) wait: Wait,
    pub(crate) max_bytes: usize,
}

/// What came of typing some lines.
pub(crate) struct Exchange {
    /// What it printed on starting, if it was started, and then after each line that was typed. Standard
    /// error is mixed in, our own typing is not, and of a long output only the last 256 KiB are kept.
    /// Lines end in `\n`, escape codes are gone, and a cleared screen is a line break.
    pub(crate) outputs: Vec<String>,
    pub(crate) end: End,
    /// All that it remembers now, if that can be seen. Never [`StateId::FRESH`].
    pub(crate) memory: Option<StateId>,
    /// `None` where its dice are not in our hands.
    pub(crate) draws: Option<Draws>,
    /// Its own time for the last line that was typed, without its sleeps.
    pub(crate) thinking: Option<Duration>,
}

impl Exchange {
    /// With nothing printed, and nothing seen of its state.
    pub(in crate::driver::app::text) fn empty(end: End) -> Self {
        Self { outputs: Vec::new(), end, memory: None, draws: None, thinking: None }
    }
}
