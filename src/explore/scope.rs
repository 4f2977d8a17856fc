//! What an exploration is asked for, and what can stop it.

use crate::game::{CellSet, Position, Route, Shape, Side};
use crate::progress::Progress;
use crate::refusal::Refusal;
use crate::robot::{Fault, MAX_POSITIONS, Moves};
use crate::sandbox::Deadline;
use crate::text::grouped;

#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub(crate) shape: Shape,
    pub(crate) firsts: &'a [Side],
    /// Only the games that may lead to this position are played, and only as far.
    pub(crate) focus: Option<Position>,
    pub(crate) threads: usize,
    /// Answers to want in each position, in place of the driver's own figure.
    pub(crate) samples: Option<u32>,
    pub(crate) deadline: Deadline,
    /// Whether the user chose the time limit, and so wants it used even once a loss is known.
    pub(crate) uses_all_the_time: bool,
    /// Each is shown if no other is found for its side.
    pub(crate) known_defeats: &'a [KnownDefeat],
    pub(crate) progress: &'a dyn Progress,
    /// Told of the first game that the bot is seen to lose, as soon as it has.
    pub(crate) on_defeat: &'a (dyn Fn(Side, Route) + Sync),
}

impl<'a> Scope<'a> {
    /// Every game, from now on and with no limit.
    pub(crate) fn new(shape: Shape, firsts: &'a [Side], progress: &'a dyn Progress) -> Self {
        Self {
            shape,
            firsts,
            focus: None,
            threads: rayon::current_num_threads(),
            samples: None,
            deadline: Deadline::after(None),
            uses_all_the_time: false,
            known_defeats: &[],
            progress,
            on_defeat: &|_, _| {},
        }
    }

    pub(super) fn is_out_of_time(&self) -> bool {
        self.deadline.has_passed()
    }

    /// The moves to try for the user, whose turn it is.
    pub(super) fn user_moves(&self, position: Position) -> CellSet {
        let is_wanted = |next: Position| self.focus.is_none_or(|focus| next.leads_to(focus));
        position.free_cells().filter(|cell| position.play(cell).is_some_and(is_wanted))
    }
}

/// What stops an exploration. A bot's own faults do not: they are findings.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Abort {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("it was said to show all that it may play, but on {position} it answered {} and then {}", .answers[0], .answers[1])]
    Changed { position: Position, answers: [Moves; 2] },
    #[error("it would have to be asked about more than the limit of {} positions", grouped(MAX_POSITIONS as u64))]
    TooManyPositions,
}

impl From<Abort> for Refusal {
    fn from(abort: Abort) -> Self {
        let advice = match abort {
            Abort::Refused(refusal) => return refusal,
            Abort::Changed { .. } => "Leave out --deterministic.",
            Abort::TooManyPositions => {
                "Try one --first, no --history, or a smaller board such as --size 4x3."
            }
        };
        Self::Unanswered(abort.to_string()).advising(advice)
    }
}

/// A game that a fresh bot has lost or forfeited.
#[derive(Clone, Debug)]
pub(crate) struct KnownDefeat {
    pub(crate) first: Side,
    pub(crate) route: Route,
    /// How it failed at the end of `route`, unless that is a line of the user's.
    pub(crate) forfeit: Option<Fault>,
}
