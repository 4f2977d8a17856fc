//! Cells and sets of cells.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use bytemuck::{Pod, Zeroable};

use super::{MAX_CELLS, Shape};

/// One cell of a board. Cells are numbered from 1, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// The cell with this number, or `None` outside 1 to 16.
    pub fn new(number: usize) -> Option<Self> {
        (1..=MAX_CELLS).contains(&number).then(|| Self::at(number - 1))
    }

    /// The cell's number, counted from 1.
    pub fn number(self) -> usize {
        self.index() + 1
    }

    /// The cell in this row and column of a board of `shape`, both counted from 0.
    ///
    /// ```
    /// use ttt_analyze::{Cell, Shape};
    ///
    /// let shape = Shape::classic();
    /// let cell = Cell::from_row_column(shape, 1, 2).unwrap();
    /// assert_eq!((cell.number(), cell.row(shape), cell.column(shape)), (6, 1, 2));
    /// assert_eq!(Cell::from_row_column(shape, 0, 3), None);
    /// ```
    pub fn from_row_column(shape: Shape, row: usize, column: usize) -> Option<Self> {
        shape.size().cell_at(row, column)
    }

    /// The cell's row on a board of `shape`, counted from 0.
    pub fn row(self, shape: Shape) -> usize {
        shape.size().coordinates(self).0
    }

    /// The cell's column on a board of `shape`, counted from 0.
    pub fn column(self, shape: Shape) -> usize {
        shape.size().coordinates(self).1
    }

    pub(crate) fn at(index: usize) -> Self {
        debug_assert!(index < MAX_CELLS);
        Self(index as u8)
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// A set of cells. `&`, `|` and `-` are intersection, union and difference.
///
/// It prints as its cell numbers in order, such as `1 3 7 9`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct CellSet(u16);

impl CellSet {
    /// The set with no cells.
    pub const EMPTY: Self = Self(0);

    /// Whether the set has no cells.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of cells.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether `cell` is in the set.
    pub fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.0 & 1 == 1
    }

    /// The cells, lowest number first.
    pub fn iter(self) -> Cells {
        Cells(self)
    }

    /// The set that keeps only the lowest cell, if there is one.
    pub(crate) fn lowest(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    /// Whether there are two cells or more. Cheaper than counting them.
    pub(crate) fn has_several(self) -> bool {
        self != self.lowest()
    }

    /// This set, or `fallback` if this one is empty.
    pub(crate) fn or(self, fallback: Self) -> Self {
        if self.is_empty() { fallback } else { self }
    }

    pub(crate) fn filter(self, mut keep: impl FnMut(Cell) -> bool) -> Self {
        self.iter().fold(Self::EMPTY, |kept, cell| kept | Self::only_if(cell, keep(cell)))
    }

    /// The set of `cell` alone if `present`, and otherwise empty, without a branch.
    pub(crate) fn only_if(cell: Cell, present: bool) -> Self {
        Self(u16::from(present) << cell.0)
    }

    /// Every subset, the empty one first, in the order of their bits.
    pub(super) fn subsets(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(Self::EMPTY), move |subset| {
            (*subset != self).then(|| Self(subset.0.wrapping_sub(self.0) & self.0))
        })
    }

    /// Bit `i` stands for cell number `i + 1`.
    pub(super) fn bits(self) -> usize {
        usize::from(self.0)
    }

    pub(super) fn from_bits(bits: usize) -> Self {
        Self(bits as u16)
    }
}

impl From<Cell> for CellSet {
    fn from(cell: Cell) -> Self {
        Self::only_if(cell, true)
    }
}

impl<T: Into<Self>> BitOr<T> for CellSet {
    type Output = Self;
    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<T: Into<Self>> BitOrAssign<T> for CellSet {
    fn bitor_assign(&mut self, other: T) {
        *self = *self | other;
    }
}

impl<T: Into<Self>> BitAnd<T> for CellSet {
    type Output = Self;
    fn bitand(self, other: T) -> Self {
        Self(self.0 & other.into().0)
    }
}

impl<T: Into<Self>> Sub<T> for CellSet {
    type Output = Self;
    fn sub(self, other: T) -> Self {
        Self(self.0 & !other.into().0)
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, BitOr::bitor)
    }
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Cells;
    fn into_iter(self) -> Cells {
        self.iter()
    }
}

impl fmt::Display for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_spaced(f, self.iter())
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{self}}}")
    }
}

/// The cells of a [`CellSet`], lowest number first.
#[derive(Clone, Debug)]
pub struct Cells(CellSet);

impl Iterator for Cells {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let bits = self.0.0;
        self.0.0 &= bits.wrapping_sub(1);
        (bits != 0).then(|| Cell(bits.trailing_zeros() as u8))
    }
}

/// Writes cell numbers with spaces between them: a spreadsheet would read `1-5-9` as a date.
pub(super) fn write_spaced(f: &mut fmt::Formatter<'_>, cells: impl Iterator<Item = Cell>) -> fmt::Result {
    for (place, cell) in cells.enumerate() {
        if place > 0 {
            f.write_str(" ")?;
        }
        fmt::Display::fmt(&cell, f)?;
    }
    Ok(())
}
