//! An opening that is the same every time. One run of it serves every game.

use super::{Choice, End, Observation};
use crate::explore::Draws;

/// The choices that an instance last opened a game with, and what that showed if it is steady.
#[derive(Default)]
pub(super) struct LastOpening(Option<(Vec<Choice>, Option<Observation>)>);

pub(super) enum Opening {
    Untried,
    /// It must be played with the dice of each game.
    Chancy,
    Steady(Box<Observation>),
}

impl LastOpening {
    pub(super) fn recall(&self, choices: &[Choice]) -> Opening {
        match self.0.as_ref().filter(|(known, _)| known == choices) {
            None => Opening::Untried,
            Some((_, None)) => Opening::Chancy,
            Some((_, Some(opened))) => Opening::Steady(Box::new(opened.clone())),
        }
    }

    /// Gives `opened` back if it is steady.
    pub(super) fn note(
        &mut self,
        choices: &[Choice],
        opened: Observation,
        is_steady: impl Fn(&Draws) -> bool,
    ) -> Option<Observation> {
        let opened =
            Some(opened).filter(|it| it.end == End::Waiting && it.draws.as_ref().is_some_and(is_steady));
        self.0 = Some((choices.to_vec(), opened.clone()));
        opened
    }
}
