//! A board and its two marks. No mark is known beforehand: the user's is what a click adds to its cell, and the bot's
//! is what comes unasked.

use super::geometry::Grid;
use super::looks::{Ink, Layer, Looks, cells, gains, odd_one, only};
use crate::game::{Cell, Mark};

#[derive(Clone)]
pub(super) struct Board {
    pub(super) grid: Grid,
    pub(super) layer: Layer,
    blanks: [Ink; 9],
    /// What every cell with each of the two symbols shows.
    marks: [Ink; 2],
    /// Whether each mark is drawn the same every time, so that nothing else is taken for one.
    pub(super) is_exact: bool,
}

/// What a cell shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Blank,
    /// With its symbol, unless the two look alike.
    Mark(Option<usize>),
    Strange,
}

/// The cells before a click on one of them, and once the bot has answered.
#[derive(Clone, Copy)]
pub(super) struct Round<'a> {
    pub(super) before: &'a Looks,
    pub(super) cell: Cell,
    pub(super) after: &'a Looks,
}

impl Round<'_> {
    /// What the user's cell and the bot's have gained, if no other has.
    fn marks(self, layer: Layer) -> Option<[(Cell, Ink); 2]> {
        let gains = gains(self.before, self.after, layer);
        let inked = cells().filter(|cell| !gains[cell.index()].is_empty());
        let answer = only(inked - self.cell).filter(|_| inked.contains(self.cell))?;
        Some([self.cell, answer].map(|cell| (cell, gains[cell.index()].clone())))
    }

    pub(super) fn is_whole(self, layer: Layer) -> bool {
        self.marks(layer).is_some()
    }
}

impl Board {
    /// From the first round of a game, and the looks of a `later` moment in it.
    pub(super) fn learn(grid: &Grid, layer: Layer, first: Round, later: Option<&Looks>) -> Option<Self> {
        let moves = first.marks(layer)?;
        let mut board = Self {
            grid: grid.clone(),
            layer,
            blanks: Ink::of(first.before, layer),
            marks: moves.each_ref().map(|(_, gain)| gain.outline()),
            is_exact: false,
        };
        // A cursor or a highlight only goes with the latest move.
        let later = later.map(|looks| gains(first.before, looks, layer));
        for (mark, (cell, _)) in board.marks.iter_mut().zip(&moves) {
            mark.narrow(&later.as_ref().map(|gains| gains[cell.index()].outline()).unwrap_or_default());
        }
        let is_known =
            |gain: &Ink| gain.is_empty() || board.marks.iter().any(|it| gain.height_of(it).is_some());
        board.is_exact = layer == Layer::Shape
            && !moves.iter().any(|(_, gain)| gain.has_pixels())
            && later.iter().flatten().all(is_known);
        Some(board)
    }

    /// The cell that may have held the bot's opening move when the blanks were taken.
    pub(super) fn suspect(&self) -> Option<Cell> {
        let marked =
            only(cells().filter(|cell| self.blanks[cell.index()].height_of(&self.marks[1]).is_some()));
        marked.or_else(|| odd_one(&self.blanks, cells()).filter(|_| !self.is_exact))
    }

    /// Takes it that `cell` did hold it.
    pub(super) fn clear(&mut self, cell: Cell) {
        let (taken, neighbour) = (&self.blanks[cell.index()], &self.blanks[(cell.index() + 2) % 9]);
        let is_drawn_on = self.is_exact && taken.height_of(&self.marks[1]).is_some();
        self.blanks[cell.index()] =
            if is_drawn_on { taken.without(&self.marks[1]) } else { neighbour.clone() };
    }

    pub(super) fn has_like_marks(&self) -> bool {
        let [one, other] = &self.marks;
        one.height_of(other).is_some() && other.height_of(one).is_some()
    }

    pub(super) fn letter(&self, symbol: usize) -> Option<Mark> {
        self.marks[symbol].letter()
    }

    /// `ink` is all that `cell` shows.
    pub(super) fn content(&self, cell: Cell, ink: &Ink) -> Content {
        let ink = ink.without(&self.blanks[cell.index()]);
        // One mark may be drawn over the other, or be a part of it.
        let claims = (0..2).filter_map(|symbol| {
            let (mark, rival) = (&self.marks[symbol], &self.marks[1 - symbol]);
            Some((mark.height_of(rival).is_some(), ink.height_of(mark)?, symbol))
        });
        match claims.max() {
            Some((.., symbol)) => Content::Mark(Some(symbol).filter(|_| !self.has_like_marks())),
            None if ink.is_empty() => Content::Blank,
            None => Content::Strange,
        }
    }
}
