//! Defeats that were played before the exploration, and that count even if it does not come upon them.

use super::job::Job;
use super::record::Record;
use super::scheduler::replies;
use super::{Dice, KnownDefeat, Outcome, Turn};
use crate::game::{Route, Shape, Side};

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

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::explore::fakes::{Fake, Sight};
    use crate::explore::{Scope, explore};
    use crate::game::{Cell, Position};
    use crate::progress::Unwatched;
    use crate::robot::{Cause, Evidence, Memory, Robot};
    use crate::sandbox::Deadline;

    #[test]
    fn a_known_defeat_counts_when_the_time_is_up() {
        let first_free = |position: Position, _| {
            Vec::from_iter(position.free_cells().iter().take(1).map(|it| (Outcome::Move(it), 0)))
        };
        for (first, cells, forfeit) in [
            (Side::User, &[0, 1, 3, 2, 6][..], None),
            (Side::Robot, &[0, 1, 2, 4, 3, 7], None),
            (Side::Robot, &[0, 4], Some(Cause::Crash.with("it fell over"))),
        ] {
            let route = Route::from_iter(cells.iter().map(|&index| Cell::at(index)));
            let (firsts, known) = ([first], [KnownDefeat { first, route, forfeit: forfeit.clone() }]);
            let scope = Scope {
                deadline: Deadline::after(Some(Duration::ZERO)),
                known_defeats: &known,
                ..Scope::new(Shape::classic(), &firsts, &Unwatched)
            };
            let table = explore(&Fake::new(Sight::All, first_free), scope).unwrap();

            let account = &table.accounts[first as usize];
            assert_eq!(account.seen_defeat, Some(route));
            assert!(matches!(account.evidence, Evidence::Sampled(_)));
            let decide = |position| table.decide(position, Memory::default());
            let mut own =
                route.moves(scope.shape).filter(|(position, _)| position.turn() == first.robot_mark());
            assert!(own.all(|(position, cell)| decide(position).cells().contains(cell)));
            assert_eq!(decide(route.end(scope.shape)).may_forfeit, forfeit.is_some());
        }
    }
}
