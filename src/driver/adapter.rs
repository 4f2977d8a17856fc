//! What a driver can tell a person, beyond what the explorer needs of it.

use std::time::Duration;

use super::hint::Hint;
use crate::explore::{Driver, KnownDefeat};
use crate::game::{Position, Route, Side};
use crate::robot::{Account, Cause, Controls, MoveTable, Picture};
use crate::sandbox::{Deadline, Sandbox};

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

    /// Adds to `account` what else it saw in the games of `table` that `first` starts.
    fn annotate(&self, _account: &mut Account, _first: Side, _table: &MoveTable) {}

    /// Its own picture of the game `loss`, before the user's winning move.
    fn picture(&self, _loss: Route, _first: Side, _deadline: Deadline) -> Option<Picture> {
        None
    }

    /// The user's files that have run, as far as they are known.
    fn files(&self) -> Vec<String> {
        Vec::new()
    }
}

/// A bot that is ready to be explored, and what was found out on the way.
pub(super) struct Playable {
    pub(super) adapter: Box<dyn Adapter>,
    /// Sentences to come before the verdict.
    pub(super) findings: Vec<String>,
    /// The sides that can start.
    pub(super) firsts: Vec<Side>,
    /// For each of those, in a game that a person can play.
    pub(super) controls: Vec<(Side, Controls)>,
    /// Games that it lost while it was being learnt.
    pub(super) defeats: Vec<KnownDefeat>,
    /// The other ways into the same game that a verdict must cover, each for one side.
    pub(super) further: Vec<Playable>,
    /// The time limit that holds unless the user has set one.
    pub(super) usual_limit: Option<Duration>,
    pub(super) guess: Option<Guess>,
    /// The name of a strong level that it offers, and at which we found no game.
    pub(super) missed_level: Option<String>,
}

/// A bot that can be played, in its sandbox.
pub(super) struct Opened {
    pub(super) playable: Playable,
    pub(super) sandbox: Sandbox,
}

/// How we came to call a function, where a verdict could be due to that.
pub(super) struct Guess {
    /// The call, as it would be typed.
    pub(super) robot: String,
    /// Calls that are as likely, each as it would be typed.
    pub(super) rivals: Vec<(String, Playable)>,
    /// Why a loss would not be the bot's for sure.
    pub(super) doubt: Option<String>,
}

impl Playable {
    /// A bot that needed no learning.
    pub(super) fn new(adapter: impl Adapter + 'static) -> Self {
        Self {
            adapter: Box::new(adapter),
            findings: Vec::new(),
            firsts: Side::BOTH.into(),
            controls: Vec::new(),
            defeats: Vec::new(),
            further: Vec::new(),
            usual_limit: None,
            guess: None,
            missed_level: None,
        }
    }

    pub(super) fn controls(&self, first: Side) -> Option<&Controls> {
        self.controls.iter().find(|(side, _)| *side == first).map(|(_, controls)| controls)
    }
}
