//! What a driver can tell a person, beyond what the explorer needs of it.

use crate::driver::hint::Hint;
use crate::explore::{Driver, DriverError, Scope};
use crate::game::{Position, Side};
use crate::robot::{Cause, Controls};

pub(super) trait Adapter: Driver {
    /// What the bot is handed in `position`, as in ``the line `X........ O` ``.
    fn request(&self, position: Position) -> String;

    /// The likeliest fix for a bot that gives no legal move at all, and fails with `cause`.
    fn advice(&self, cause: Cause) -> Hint;

    /// The fixes that fit a bot that plays, but fails here and there with `causes`.
    fn hints(&self, causes: &[Cause]) -> Vec<Hint>;

    /// What else a reader should know about the games that `first` starts.
    fn remarks(&self, _first: Side) -> Vec<String> {
        Vec::new()
    }

    /// What was found out about a bot that had to be learnt.
    fn discovery(&self) -> Option<Discovery> {
        None
    }

    /// Refuses a verdict that may be due to a guess of ours. `scope` are those of the check.
    fn vouch(&self, _has_lost: bool, _terms: Scope) -> Result<(), DriverError> {
        Ok(())
    }
}

#[derive(Default)]
pub(super) struct Discovery {
    /// Sentences to come before the verdict.
    pub(super) findings: Vec<String>,
    /// The sides that can start.
    pub(super) firsts: Vec<Side>,
    /// For each of those, in a game that a person can play.
    pub(super) controls: Vec<(Side, Controls)>,
    /// Whether the check has a time limit even where the user has set none.
    pub(super) needs_time_limit: bool,
    /// Whether a loss is to be kept quiet until the adapter has vouched for it.
    pub(super) is_tentative: bool,
}
