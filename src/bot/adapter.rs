//! What a driver can tell a person, beyond what the explorer needs of it.

use crate::explore::Driver;
use crate::game::{Position, Side};
use crate::robot::{Cause, Controls};

pub(super) trait Adapter: Driver {
    /// What the bot is handed in `position`, as in ``the line `X........ O` ``.
    fn request(&self, position: Position) -> String;

    /// The likeliest fix for a bot that gives no legal move at all, and fails with `cause`.
    fn advice(&self, cause: Cause) -> String;

    /// What a reader should know about the games that `first` starts, in which the bot failed with `causes`.
    fn remarks(&self, first: Side, causes: &[Cause]) -> Vec<String>;

    /// What was found out about a whole game.
    fn tour(&self) -> Option<Tour> {
        None
    }
}

pub(super) struct Tour {
    /// Sentences to come before the verdict.
    pub(super) findings: Vec<String>,
    /// For each side that can start.
    pub(super) controls: Vec<(Side, Controls)>,
}
