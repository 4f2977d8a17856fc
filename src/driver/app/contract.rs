//! A game whose controls and board have been learnt.

use std::time::Duration;

use crate::explore::{Capabilities, Dice, Draws, StateId};
use crate::game::{Cell, CellSet, Position, Side};
use crate::refusal::Refusal;
use crate::robot::Controls;
use crate::sandbox::Wait;

/// The way to work one game, at a terminal or in a browser.
pub(crate) trait App: Send + Sync {
    /// A copy of the game. See [`crate::explore::Driver::instance`].
    fn instance(&self, edition: u32) -> Box<dyn AppInstance + '_>;

    fn capabilities(&self) -> Capabilities;

    /// What a person does to play the game that `setup` opens.
    fn controls(&self, setup: &Setup) -> Controls;

    /// How a move is made, as in `a move is typed as 1 to 9`.
    fn manner(&self) -> String;

    /// The user's files that have run, as far as they are known.
    fn files(&self) -> Vec<String>;
}

/// One copy of a game.
pub(crate) trait AppInstance: Send {
    /// See [`crate::explore::Instance::resume`].
    fn resume(&mut self, _memory: StateId) -> bool {
        false
    }

    /// With an `opening`, starts afresh and makes those choices. Then makes the user's move, if
    /// there is one, and watches until the game has nothing more to do.
    fn play(
        &mut self,
        opening: Option<&[Choice]>,
        cell: Option<Cell>,
        dice: &Dice,
        wait: Wait,
    ) -> Result<Observation, Refusal>;

    /// Whether the bot has left its turn in `position` for good, and is not just waiting for something
    /// that we do not know of. Finding out may spoil the instance.
    fn has_passed(
        &mut self,
        position: Position,
        observation: &Observation,
        wait: Wait,
    ) -> Result<bool, Refusal>;

    /// Whether a game that has shown no move is plainly over. Finding out may spoil the instance.
    fn is_over(&mut self, observation: &Observation, wait: Wait) -> Result<bool, Refusal>;
}

/// An answer to an opening question, or a button.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Choice {
    /// What the app needs to make it.
    pub(crate) key: String,
    /// What the game calls it.
    pub(crate) label: String,
}

/// One way into a game against the bot.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub(crate) choices: Vec<Choice>,
    pub(crate) first: Side,
}

/// A drawn board: the cells that show each of the game's two symbols. Either may be the user's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Frame(pub(crate) [CellSet; 2]);

impl Frame {
    pub(crate) fn marks(self) -> CellSet {
        self.0[0] | self.0[1]
    }

    /// Whether it has every mark of `earlier`.
    pub(crate) fn follows(self, earlier: Self) -> bool {
        (0..2).all(|symbol| (earlier.0[symbol] - self.0[symbol]).is_empty())
    }

    /// Who has started, if these are the boards of a game in which the user has not moved yet.
    pub(crate) fn starter(frames: &[Self]) -> Option<Side> {
        match frames.last().map_or(0, |frame| frame.marks().len()) {
            0 => Some(Side::User),
            1 => Some(Side::Robot),
            _ => None,
        }
    }
}

/// All that was seen of one turn.
#[derive(Clone)]
pub(crate) struct Observation {
    /// The boards that were drawn before the user's move, if the game was started.
    pub(crate) opening: Vec<Frame>,
    /// Those drawn after it.
    pub(crate) frames: Vec<Frame>,
    /// Whether the game went on long enough to be given the user's move.
    pub(crate) has_moved: bool,
    pub(crate) end: End,
    /// Whether it waits just as it does for a move.
    pub(crate) asks_for_a_move: bool,
    /// The last that it said, for a person to read.
    pub(crate) last_words: String,
    pub(crate) memory: Option<StateId>,
    /// `None` where its dice are not in our hands.
    pub(crate) draws: Option<Draws>,
    pub(crate) thinking: Option<Duration>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Waiting,
    /// It ended by itself, with whatever exit status.
    Exited,
    /// It ended by a signal or an uncaught exception, which this describes with its place.
    Crashed(String),
    TimedOut,
    /// It printed more than it was allowed.
    Flooded,
}
