//! All that has gone into a run. Runs with one history are in one state.

use crate::explore::Dice;

#[derive(Clone, Default, PartialEq)]
pub(super) struct History(Vec<Input>);

#[derive(Clone, PartialEq)]
enum Input {
    Start,
    Line(String),
    /// Those of an exchange that drew, after its lines.
    Dice(Dice),
}

impl History {
    /// Once the game has been started, if it had not, and given `lines`.
    pub(super) fn then(&self, lines: &[String]) -> Self {
        let start = self.0.is_empty().then_some(Input::Start);
        Self(self.0.iter().cloned().chain(start).chain(lines.iter().cloned().map(Input::Line)).collect())
    }

    pub(super) fn with(mut self, dice: &Dice) -> Self {
        self.0.push(Input::Dice(dice.clone()));
        self
    }

    /// Whether it is `other`, and then some dice.
    pub(super) fn is_a_branch_of(&self, other: &Self) -> bool {
        matches!(self.0.strip_prefix(&other.0[..]), Some([Input::Dice(_)]))
    }

    pub(super) fn starts_with(&self, earlier: &Self) -> bool {
        self.0.starts_with(&earlier.0)
    }

    /// The lines that lead here from `earlier`, unless dice fell on the way.
    pub(super) fn lines_since(&self, earlier: &Self) -> Option<Vec<String>> {
        let since = self.0.strip_prefix(&earlier.0[..])?.iter().filter(|input| **input != Input::Start);
        since.map(|input| if let Input::Line(line) = input { Some(line.clone()) } else { None }).collect()
    }
}
