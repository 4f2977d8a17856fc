//! What makes a move a mistake.

use crate::game::{Cell, CellSet, Position, Prospects, Route};

/// The kinds of mistake, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum MistakeKind {
    /// A drawn or won position becomes lost.
    Loses,
    /// A won position becomes drawn.
    GivesUpWin,
    /// A win in one is skipped, and the position stays won.
    DelaysWin,
}

impl MistakeKind {
    pub(crate) const ALL: [Self; 3] = [Self::Loses, Self::GivesUpWin, Self::DelaysWin];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Loses => "loses",
            Self::GivesUpWin => "gives-up-win",
            Self::DelaysWin => "delays-win",
        }
    }

    /// What such a move does, as the predicate of a sentence.
    pub(crate) fn effect(self) -> &'static str {
        match self {
            Self::Loses => "throws the game",
            Self::GivesUpWin => "gives up a forced win",
            Self::DelaysWin => "skips a win in one",
        }
    }
}

/// The perfect solver's opinion of every move in one position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Judgement {
    /// Indexed by [`MistakeKind`].
    mistakes: [CellSet; 3],
    /// The cells that are no mistake.
    pub(crate) best: CellSet,
    /// The cells that do not lose.
    pub(crate) safe: CellSet,
}

impl Judgement {
    /// For a position in which the game is not over.
    pub(super) fn of(position: Position) -> Self {
        Self::new(position, position.shape().solver().prospects(position))
    }

    #[inline(always)]
    pub(super) fn new(position: Position, Prospects { winning, safe }: Prospects) -> Self {
        // Each set narrows the one before, unless that would leave no move.
        let free = position.free_cells();
        let not_losing = safe.or(free);
        let not_giving_up = winning.or(not_losing);
        let best = position.winning_cells().or(not_giving_up);
        Self { mistakes: [free - not_losing, not_losing - not_giving_up, not_giving_up - best], best, safe }
    }

    pub(crate) fn mistakes(self, kind: MistakeKind) -> CellSet {
        self.mistakes[kind as usize]
    }

    /// The worst kind of mistake among `cells`.
    pub(crate) fn worst_of(self, cells: impl Into<CellSet>) -> Option<MistakeKind> {
        let cells = cells.into();
        MistakeKind::ALL.into_iter().find(|&kind| !(self.mistakes(kind) & cells).is_empty())
    }
}

/// A bad move that the robot may make in a position that it can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mistake {
    pub(crate) position: Position,
    pub(crate) cell: Cell,
    pub(crate) kind: MistakeKind,
    /// The index of the step that made it.
    pub(crate) step: Option<u8>,
    pub(crate) judgement: Judgement,
    pub(crate) reached_by: Route,
}
