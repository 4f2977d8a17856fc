//! Defeats that were played before the exploration, and that count even if it does not come upon them.

use super::job::Job;
use super::record::Record;
use super::scheduler::replies;
use super::{Dice, Outcome, Turn};
use crate::game::{Route, Shape, Side};
use crate::robot::Fault;

/// A game that a fresh bot has lost or forfeited.
#[derive(Clone, Debug)]
pub(crate) struct KnownDefeat {
    pub(crate) first: Side,
    pub(crate) route: Route,
    /// How it failed at the end of `route`, unless that is a line of the user's.
    pub(crate) forfeit: Option<Fault>,
}

impl KnownDefeat {
    /// Puts each of the bot's turns on record, as one sample.
    pub(super) fn enter(&self, record: &mut Record, shape: Shape) {
        let dice = Dice::Fair { seed: 0 };
        let mut cells = self.route.cells();
        let opening = Route::from_iter(cells.by_ref().take(usize::from(self.first == Side::User)));
        let mut job = Job::opening(opening.end(shape), opening, dice.clone());
        while let Some(outcome) =
            cells.next().map(Outcome::Move).or(self.forfeit.clone().map(Outcome::Forfeit))
        {
            let turn = Turn::certain(outcome, None, &dice);
            record.enter(&job, &turn, false);
            let Some((reply, cell)) = replies(&job, &turn, false).pop().zip(cells.next()) else { return };
            job = job.then(&reply, cell, dice.clone());
        }
    }
}
