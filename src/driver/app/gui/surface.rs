//! The seam between the learner and a toolkit.

use std::time::Duration;

use super::geometry::Grid;
use super::looks::{Layer, Looks};
use super::survey::Survey;
use crate::driver::app::{Choice, End, Start};
use crate::explore::{Capabilities, Dice, Draws, StateId};
use crate::game::Cell;
use crate::refusal::Refusal;
use crate::robot::Picture;
use crate::sandbox::Wait;

/// A page, or a program with windows, of whose game nothing is known yet.
pub(crate) trait Gui: Send + Sync {
    /// A copy of it. See [`crate::explore::Driver::instance`].
    fn surface(&self, edition: u32) -> Box<dyn Surface + '_>;

    fn capabilities(&self) -> Capabilities;

    /// Whether a surface that has gone back is as good as one that was played afresh.
    fn goes_back_exactly(&self) -> bool;

    /// What its user calls it.
    fn noun(&self) -> &'static str;

    /// The user's files that have run, as far as they are known.
    fn files(&self) -> Vec<String>;

    /// The code that it has asked for and did not get.
    fn lacks(&self) -> Vec<String> {
        Vec::new()
    }
}

/// One copy of a page, or of a program's windows.
pub(crate) trait Surface: Send {
    /// See [`crate::explore::Instance::resume`].
    fn resume(&mut self, memory: StateId) -> bool;

    fn act(&mut self, act: &Act, wait: Wait) -> Result<Reaction, Refusal>;

    /// The watched board, with what is around it.
    fn picture(&mut self, wait: Wait) -> Result<Option<Picture>, Refusal>;
}

/// What the user does in one go, in this order. After each step the game runs until it has nothing more to do.
#[derive(Clone, Copy)]
pub(crate) struct Act<'a> {
    pub(crate) start: Start,
    pub(crate) choices: &'a [Choice],
    /// The cells to look at from now on, and how much of their looks is wanted.
    pub(crate) watch: Option<(&'a Grid, Layer)>,
    pub(crate) deed: Deed,
    pub(crate) dice: &'a Dice,
    /// How far the click has come, going by what has been seen of the act so far.
    pub(crate) progress: &'a dyn Fn(&Reaction) -> Progress,
}

impl Act<'_> {
    /// It goes on from where the game is, and does nothing.
    pub(crate) const IDLE: Self = Self {
        start: Start::Here,
        choices: &[],
        watch: None,
        deed: Deed::None,
        dice: &Dice::Fair { seed: 0 },
        progress: &|_| Progress::default(),
    };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Deed {
    None,
    Survey,
    Click(Cell),
    /// For a move that may be late.
    Wait,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Progress {
    /// Whether the click has changed the marks, or brought an error. If not, it may be made again.
    pub(crate) is_noticed: bool,
    /// How many frames it took to show the bot's answer.
    pub(crate) answered_after: Option<usize>,
    /// How many it took to end the game. A click that does so takes none.
    pub(crate) ended_after: Option<usize>,
}

impl Progress {
    /// Whether no move is owed.
    pub(crate) fn is_settled(self) -> bool {
        self.answered_after.is_some() || self.ended_after.is_some()
    }
}

/// What came of an [`Act`].
pub(crate) struct Reaction {
    /// The cells when the watch began, if the user could get at them.
    pub(crate) opening: Option<Looks>,
    /// Each change in them since.
    pub(crate) frames: Vec<Looks>,
    pub(crate) survey: Option<Survey>,
    /// Whether the game went on long enough to be given the click.
    pub(crate) has_moved: bool,
    pub(crate) end: End,
    pub(crate) aftermath: Aftermath,
    pub(crate) memory: Option<StateId>,
    pub(crate) draws: Option<Draws>,
    pub(crate) thinking: Option<Duration>,
}

impl Reaction {
    /// Nothing is seen yet.
    pub(crate) fn new(end: End) -> Self {
        Self {
            opening: None,
            frames: Vec::new(),
            survey: None,
            has_moved: false,
            end,
            aftermath: Aftermath::default(),
            memory: None,
            draws: None,
            thinking: None,
        }
    }
}

/// How things stood after the last step.
#[derive(Clone, Default)]
pub(crate) struct Aftermath {
    /// An exception that the toolkit caught, with its place.
    pub(crate) error: Option<String>,
    /// The last that it said.
    pub(crate) words: String,
    /// Whether it has done anything that could tell of the end of the game.
    pub(crate) has_spoken: bool,
    /// Whether it has plainly turned to something else than the board, such as a dialog.
    pub(crate) has_turned_away: bool,
    /// Whether a move may be missing by our doing.
    pub(crate) is_hampered: bool,
    /// Whether it wanted more than files of its server before it answered. No frames are then given.
    pub(crate) asks_its_server: bool,
}
