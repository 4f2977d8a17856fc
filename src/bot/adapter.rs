//! What a driver can tell a person, beyond what the explorer needs of it.

use crate::explore::Driver;
use crate::game::{Position, Side};
use crate::robot::Cause;

pub(super) trait Adapter: Driver {
    /// What the bot is handed in `position`, as in ``the line `X........ O` ``.
    fn request(&self, position: Position) -> String;

    /// The likeliest fix for a bot that gives no legal move at all, and fails with `cause`.
    fn advice(&self, cause: Cause) -> String;

    /// What a reader should know about the games that `first` starts, in which the bot failed with `causes`.
    fn remarks(&self, first: Side, causes: &[Cause]) -> Vec<String>;
}
