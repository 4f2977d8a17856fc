//! The moves of a game so far.

use std::fmt;

use super::cell::write_spaced;
use super::{Cell, Mark, Position, Shape};

/// A sequence of up to 16 cells. Routes sort shortest first, then by their cells.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Route {
    len: usize,
    /// Four bits a move, the latest lowest.
    packed: u64,
}

impl Route {
    /// Moves that lead to `position`, in which the game is not over.
    pub(crate) fn to(position: Position) -> Self {
        let [mut x, mut o] = [Mark::X, Mark::O].map(|mark| position.cells_of(mark).iter());
        (0..position.marks())
            .filter_map(|made| if Mark::after(made) == Mark::X { x.next() } else { o.next() })
            .collect()
    }

    pub(crate) fn len(self) -> usize {
        self.len
    }

    pub(crate) fn then(self, cell: Cell) -> Self {
        Self { len: self.len + 1, packed: self.packed << 4 | cell.index() as u64 }
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.len).rev().map(move |later| Cell::at((self.packed >> (4 * later) & 0xF) as usize))
    }

    /// Each move, with the position in which it was made.
    pub(crate) fn moves(self, shape: Shape) -> impl Iterator<Item = (Position, Cell)> {
        self.cells().scan(Position::start(shape), |position, cell| {
            let before = std::mem::replace(position, position.after(cell));
            Some((before, cell))
        })
    }

    /// The position after the last move.
    pub(crate) fn end(self, shape: Shape) -> Position {
        self.cells().fold(Position::start(shape), Position::after)
    }
}

impl FromIterator<Cell> for Route {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::default(), Self::then)
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_spaced(f, self.cells())
    }
}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}
