//! A game whose controls and board have been learnt.

use std::time::Duration;

use crate::explore::{Capabilities, Dice, Draws, KnownDefeat, StateId};
use crate::game::{Cell, CellSet, Mark, Position, Side};
use crate::refusal::Refusal;
use crate::robot::{Controls, Picture, Rule};
use crate::sandbox::Wait;

/// The way to work one game, at a terminal, in a browser or in a window.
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

    /// Whether it can be shown, by [`AppInstance::picture`].
    fn has_pictures(&self) -> bool {
        false
    }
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

    /// The choices that may lead on from a game that has just `ended`, the likeliest first.
    fn ways_on(&mut self, ended: &Observation, wait: Wait) -> Result<Vec<Choice>, Refusal>;

    /// Like [`Self::play`] with an opening, but from where it is.
    fn go_on(
        &mut self,
        choices: &[Choice],
        cell: Option<Cell>,
        dice: &Dice,
        wait: Wait,
    ) -> Result<Observation, Refusal>;

    /// Whether a game that has just been `opened` waits for the user's move. Finding out may spoil the instance.
    fn awaits_a_move(&mut self, opened: &Observation, _wait: Wait) -> Result<bool, Refusal> {
        Ok(opened.asks_for_a_move)
    }

    /// How it looks now.
    fn picture(&mut self, _wait: Wait) -> Result<Option<Picture>, Refusal> {
        Ok(None)
    }

    /// Whether it takes another move of the user's, on the same board with these `marks`. That may spoil the instance.
    fn plays_on(&mut self, marks: CellSet, wait: Wait) -> Result<bool, Refusal> {
        let Some(cell) = (0..9).map(Cell::at).find(|&cell| !marks.contains(cell)) else { return Ok(false) };
        let frames = self.play(None, Some(cell), &Dice::Fair { seed: 0 }, wait)?.frames;
        Ok(frames.iter().any(|frame| ((marks | cell) - frame.marks()).is_empty()))
    }

    /// The letter that it shows for the user, who has `symbol`, if that is an X or an O.
    fn users_mark(&self, _symbol: usize) -> Option<Mark> {
        None
    }

    /// Whether it asks for a move again, whichever cell it is given. That may spoil the instance.
    fn keeps_asking(&mut self, _wait: Wait) -> Result<bool, Refusal> {
        Ok(false)
    }

    /// Whether the bot has left its turn in `position` for good, and is not just waiting for something
    /// that we do not know of. Finding out may spoil the instance.
    fn has_passed(
        &mut self,
        position: Position,
        observation: &Observation,
        may_hide_a_win: bool,
        wait: Wait,
    ) -> Result<bool, Refusal>;

    /// Whether a game that has shown no move is plainly over. Finding out may spoil the instance.
    fn is_over(&mut self, observation: &Observation, wait: Wait) -> Result<bool, Refusal>;
}

/// Where some steps begin.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Start {
    Afresh,
    Here,
}

/// An answer to an opening question, or a button.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Choice {
    /// What the app needs to make it.
    pub(crate) key: String,
    /// What the game calls it.
    pub(crate) label: String,
}

/// Where a choice stands: on which menu, and how far down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) menu: StateId,
    pub(crate) index: usize,
}

/// One way into a game against the bot.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub(crate) choices: Vec<Choice>,
    /// Those of the last choices. Any that the user gave have none.
    pub(crate) places: Vec<Place>,
    pub(crate) first: Side,
    /// A game that is played before the choices are made.
    pub(crate) earlier: Option<EarlierGame>,
    /// The shortest that the bot has suffered in a trial.
    pub(crate) defeat: Option<KnownDefeat>,
}

impl Setup {
    pub(crate) fn new(choices: Vec<Choice>, first: Side) -> Self {
        Self { choices, places: Vec::new(), first, earlier: None, defeat: None }
    }

    /// Its last choice on each menu, the latest first.
    pub(crate) fn picks(&self) -> impl Iterator<Item = (Place, &Choice)> {
        let picks = self.places.iter().copied().rev().zip(self.choices.iter().rev());
        let is_undone = |later: usize, menu| self.places.iter().rev().take(later).any(|it| it.menu == menu);
        picks
            .enumerate()
            .filter(move |&(later, (place, _))| !is_undone(later, place.menu))
            .map(|(_, pick)| pick)
    }
}

/// A game that is only played to get to the next.
#[derive(Clone, Debug)]
pub(crate) struct EarlierGame {
    pub(crate) choices: Vec<Choice>,
    pub(crate) first: Side,
    /// The user takes the first cell that this allows.
    pub(crate) rule: Rule,
    /// The user's moves, as they went when it was found.
    pub(crate) moves: Vec<Cell>,
    /// Whether it was seen to use chance.
    pub(crate) is_chancy: bool,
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

impl Observation {
    /// This turn with the one before it, which only `opened` the game and drew no dice.
    pub(crate) fn after(mut self, opened: Self) -> Self {
        if let Some((draws, earlier)) = self.draws.as_mut().zip(opened.draws) {
            draws.unfollowed = earlier.unfollowed.or(draws.unfollowed.take());
        }
        Self { opening: opened.opening, ..self }
    }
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
