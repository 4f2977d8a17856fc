//! How long a bot thinks.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::game::{Position, Side};

/// The bot's own time for a move, on each board where it was measured.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Pace(pub(crate) BTreeMap<Position, Duration>);

/// The times on some boards, in short.
pub(crate) struct Times {
    pub(crate) positions: usize,
    pub(crate) median: Duration,
    pub(crate) slowest: (Duration, Position),
}

impl Pace {
    pub(crate) fn overall(&self) -> Option<Times> {
        self.times(|_| true)
    }

    /// For each move of the games that `first` starts, counting both players' from 1.
    pub(crate) fn by_move(&self, first: Side) -> impl Iterator<Item = (usize, Times)> {
        let marks = (usize::from(first == Side::User)..crate::game::MAX_CELLS).step_by(2);
        marks.filter_map(|marks| Some((marks + 1, self.times(|position| position.marks() == marks)?)))
    }

    /// How many times as fast as `old` this is, in total over the boards that both have.
    pub(crate) fn speed_up_from(&self, old: &Self) -> Option<f64> {
        let shared = self.0.iter().filter_map(|(position, &now)| Some((*old.0.get(position)?, now)));
        let (before, now) =
            shared.fold((Duration::ZERO, Duration::ZERO), |sums, times| (sums.0 + times.0, sums.1 + times.1));
        (!now.is_zero()).then(|| before.div_duration_f64(now))
    }

    fn times(&self, keep: impl Fn(Position) -> bool) -> Option<Times> {
        let mut times = Vec::from_iter(
            self.0.iter().filter(|&(&position, _)| keep(position)).map(|(&position, &time)| (time, position)),
        );
        times.sort_unstable();
        Some(Times { positions: times.len(), slowest: *times.last()?, median: times[times.len() / 2].0 })
    }
}
