//! A robot that looks its answers up.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::BitOr;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::{Account, Decision, Fault, Memory, Robot};
use crate::game::{Cell, CellSet, Fraction, Position, Route, Shape, Side};

/// The most positions in a move table, be it read, exported or asked of a bot.
pub(crate) const MAX_POSITIONS: usize = 100_000;

/// What a table's answer is filed under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Question {
    pub(crate) position: Position,
    /// That of the robot's answer before, where the way to a board matters.
    pub(crate) memory: Memory,
}

impl From<Position> for Question {
    fn from(position: Position) -> Self {
        Self { position, memory: Memory::default() }
    }
}

impl Question {
    /// Who started the game, given that it is the robot's turn.
    pub(crate) fn first(self) -> Side {
        Side::first_when_robot_is(self.position.turn())
    }
}

/// The word in a table for "it may fail to move".
pub(super) const FORFEIT: &str = "forfeit";

/// Everything that a robot may do on one board. It prints as in a table: `1 3 forfeit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Moves {
    pub(crate) cells: CellSet,
    pub(crate) may_forfeit: bool,
}

impl Moves {
    /// The number of options.
    pub(crate) fn count(self) -> usize {
        self.cells.len() + usize::from(self.may_forfeit)
    }
}

impl BitOr for Moves {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self { cells: self.cells | other.cells, may_forfeit: self.may_forfeit || other.may_forfeit }
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.may_forfeit, self.cells.is_empty()) {
            (false, _) => self.cells.fmt(f),
            (true, true) => f.write_str(FORFEIT),
            (true, false) => write!(f, "{} {FORFEIT}", self.cells),
        }
    }
}

/// [`Moves`], with their chances and the reason for a forfeit. With neither a cell nor a
/// fault, it stands for a board that was not played.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Answer {
    /// Free cells only.
    pub(crate) cells: CellSet,
    pub(crate) fault: Option<Fault>,
    /// For each cell and then for the fault, unless all are equally likely.
    pub(crate) chances: Option<Vec<Fraction>>,
    /// What was drawn, if the bot was only sampled here.
    pub(crate) sample: Option<Sample>,
    /// What the robot's next answer is filed under.
    pub(crate) memory: Memory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sample {
    /// Fair ones only.
    pub(crate) draws: u32,
    /// Whether the chances are the shares of those draws, and not the bot's own word.
    pub(crate) has_varied: bool,
}

impl Answer {
    /// From options with weights of any scale. A cell may come more than once.
    pub(crate) fn weighed(
        cells: impl IntoIterator<Item = (Cell, Fraction)>,
        forfeit: Option<(Fault, Fraction)>,
    ) -> Self {
        let mut weights: BTreeMap<Cell, Fraction> = BTreeMap::new();
        cells.into_iter().for_each(|(cell, weight)| *weights.entry(cell).or_default() += weight);
        let (fault, fault_weight) = forfeit.unzip();
        let chances = Fraction::shares(weights.values().copied().chain(fault_weight));
        let are_equal = chances.iter().all(|chance| *chance == chances[0]);
        Self {
            cells: weights.into_keys().collect(),
            fault,
            chances: (!are_equal).then_some(chances),
            ..Self::default()
        }
    }

    /// The chance that it plays `cell`.
    pub(crate) fn chance_of(&self, cell: Cell) -> f64 {
        match (self.cells.iter().position(|own| own == cell), &self.chances) {
            (None, _) => 0.0,
            (Some(index), Some(chances)) => chances[index].to_f64(),
            (Some(_), None) => 1.0 / self.moves().count() as f64,
        }
    }

    pub(crate) fn times_out(&self) -> bool {
        self.fault.as_ref().is_some_and(Fault::is_time_out)
    }

    pub(crate) fn moves(&self) -> Moves {
        Moves { cells: self.cells, may_forfeit: self.fault.is_some() }
    }
}

#[derive(Debug, Default)]
pub(crate) struct MoveTable {
    pub(crate) answers: FxHashMap<Question, Answer>,
    pub(crate) has_memory: bool,
    /// Whether it was made by playing a bot. What such a table lacks is no forfeit.
    pub(crate) is_played: bool,
    /// Indexed by who moves first.
    pub(crate) accounts: [Account; 2],
    /// The bot's own time for a move on each board, where it was measured.
    pub(crate) thinking: BTreeMap<Position, Duration>,
}

impl MoveTable {
    /// The chance that it makes its moves of `game` on the usual board, if the user makes the others.
    pub(crate) fn chance_to_play(&self, game: Route, first: Side) -> f64 {
        let mut own_moves =
            game.moves(Shape::classic()).filter(|(position, _)| position.turn() == first.robot_mark());
        let follow = |(chance, memory), (position, cell)| {
            let answer = self.answers.get(&Question { position, memory })?;
            // A move at which the game stopped is filed as a forfeit.
            let of_a_forfeit = || 1.0 - answer.cells.iter().map(|own| answer.chance_of(own)).sum::<f64>();
            let own = if answer.cells.contains(cell) {
                answer.chance_of(cell)
            } else {
                answer.fault.as_ref().map(|_| of_a_forfeit())?
            };
            Some((chance * own, answer.memory))
        };
        own_moves.try_fold((1.0, Memory::default()), follow).map_or(0.0, |(chance, _)| chance)
    }

    /// Whether it makes those moves every time. One that has varied in a sample may vary anywhere.
    pub(crate) fn must_play(&self, game: Route, first: Side) -> bool {
        let has_varied = self.answers.values().any(|answer| answer.sample.is_some_and(|it| it.has_varied));
        !has_varied && self.chance_to_play(game, first) >= 1.0
    }

    /// Whether its answers bring any game that `first` starts to an end.
    pub(crate) fn has_whole_game(&self, first: Side) -> bool {
        let is_ending = |next: Position| {
            next.is_over() || next.free_cells().iter().any(|cell| next.after(cell).is_over())
        };
        let mut answers = self.answers.iter().filter(|(question, _)| question.first() == first);
        answers.any(|(Question { position, .. }, answer)| {
            answer.fault.is_some() || answer.cells.iter().any(|cell| is_ending(position.after(cell)))
        })
    }
}

impl Robot for MoveTable {
    fn decide(&self, position: Position, memory: Memory) -> Decision {
        match self.answers.get(&Question { position, memory }) {
            Some(Answer { cells, fault, memory, .. }) => {
                Decision { cells: *cells, may_forfeit: fault.is_some(), step: None, memory: *memory }
            }
            None => Decision { cells: CellSet::EMPTY, may_forfeit: !self.is_played, step: None, memory },
        }
    }
}
