//! A board that legal play can reach.

use std::cmp::Ordering;
use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};

use super::{Cell, CellSet, Mark, Shape, Size, board_text};

/// Why a text is not a position. It prints the reason.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PositionError(pub(super) String);

/// The marks on a board. Every value can arise in a legal game.
///
/// It prints as one character a cell, row by row: `X...O...X`. Positions sort by
/// their number of marks, then by X's cells, then by O's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Position {
    shape: Shape,
    /// One word, so that a position travels in two registers:
    ///
    /// ```text
    /// | 63..32 number of marks | 31..16 who just moved | 15..0 who is to move |
    /// ```
    packed: u64,
}

impl Position {
    /// The empty board.
    pub fn start(shape: Shape) -> Self {
        Self::unchecked(shape, CellSet::EMPTY, CellSet::EMPTY, 0)
    }

    /// Reads a board such as `X...O...X` or `x__/_o_/__x`.
    ///
    /// # Errors
    /// If the text is not a board of this shape, or no legal game reaches it.
    pub fn parse(shape: Shape, text: &str) -> Result<Self, PositionError> {
        let (x, o) = board_text::read(shape.size(), text).map_err(PositionError)?;
        Self::of_cells(shape, x, o)
    }

    /// The position with these marks, if a legal game reaches it.
    pub(crate) fn of_cells(shape: Shape, x: CellSet, o: CellSet) -> Result<Self, PositionError> {
        let position = Self::unchecked(shape, x, o, x.len() + o.len());
        impossibility(shape, x, o).map_or(Ok(position), |reason| Err(PositionError(reason)))
    }

    /// For callers that know `marks`, the number of cells in `x` and `o`.
    pub(super) fn unchecked(shape: Shape, x: CellSet, o: CellSet, marks: usize) -> Self {
        let (own, other) = match Mark::after(marks) {
            Mark::X => (x, o),
            Mark::O => (o, x),
        };
        Self::pack(shape, own, other, marks)
    }

    fn pack(shape: Shape, own: CellSet, other: CellSet, marks: usize) -> Self {
        Self { shape, packed: (marks as u64) << 32 | (other.bits() as u64) << 16 | own.bits() as u64 }
    }

    /// The shape of the board.
    pub fn shape(self) -> Shape {
        self.shape
    }

    /// Whose turn it is.
    pub fn turn(self) -> Mark {
        Mark::after(self.marks())
    }

    /// The cells that hold `mark`.
    pub fn cells_of(self, mark: Mark) -> CellSet {
        if mark == self.turn() { self.own() } else { self.other() }
    }

    /// The cells that hold no mark.
    pub fn free_cells(self) -> CellSet {
        self.shape.regions().all - self.occupied()
    }

    /// The player who has a line, if one has.
    pub fn winner(self) -> Option<Mark> {
        self.shape.lines().has_line(self.other()).then(|| self.turn().other())
    }

    /// Whether a player has won, or the board is full.
    pub fn is_over(self) -> bool {
        self.winner().is_some() || self.free_cells().is_empty()
    }

    /// The position after a move, or `None` if the cell is not free or the game is over.
    pub fn play(self, cell: Cell) -> Option<Self> {
        (self.free_cells().contains(cell) && !self.is_over()).then(|| self.after(cell))
    }

    /// [`Self::play`] for a move known to be legal.
    pub(crate) fn after(self, cell: Cell) -> Self {
        debug_assert!(self.free_cells().contains(cell));
        Self::pack(self.shape, self.other(), self.own() | cell, self.marks() + 1)
    }

    /// The number of moves made so far.
    pub(crate) fn marks(self) -> usize {
        (self.packed >> 32) as usize
    }

    /// The cells of the player to move.
    pub(crate) fn own(self) -> CellSet {
        CellSet::from_bits(self.packed as usize)
    }

    /// The cells of the player who just moved.
    pub(crate) fn other(self) -> CellSet {
        CellSet::from_bits((self.packed >> 16) as usize)
    }

    pub(crate) fn occupied(self) -> CellSet {
        self.own() | self.other()
    }

    pub(crate) fn mark_at(self, cell: Cell) -> Option<Mark> {
        [Mark::X, Mark::O].into_iter().find(|&mark| self.cells_of(mark).contains(cell))
    }

    /// Whether every mark here is also on `later`.
    pub(crate) fn leads_to(self, later: Self) -> bool {
        [Mark::X, Mark::O].into_iter().all(|mark| (self.cells_of(mark) - later.cells_of(mark)).is_empty())
    }

    /// The cells that win at once for the player to move.
    pub(crate) fn winning_cells(self) -> CellSet {
        self.shape.lines().completions(self.own()) - self.other()
    }

    /// The least of this position's turned and mirrored images.
    pub(crate) fn canonical(self) -> Self {
        self.images().fold(self, Ord::min)
    }

    /// This position under each symmetry of the board, so with repeats if it is symmetric itself.
    pub(crate) fn images(self) -> impl Iterator<Item = Self> {
        let size @ Size { width, height } = self.shape.size();
        let symmetries = if width == height { 8 } else { 4 };
        let image = move |symmetry: u8, cells: CellSet| {
            let moved = cells.iter().filter_map(|cell| {
                let (row, column) = size.coordinates(cell);
                let row = if symmetry & 1 == 0 { row } else { height - 1 - row };
                let column = if symmetry & 2 == 0 { column } else { width - 1 - column };
                if symmetry & 4 == 0 { size.cell_at(row, column) } else { size.cell_at(column, row) }
            });
            moved.collect()
        };
        (0..symmetries).map(move |symmetry| {
            Self::pack(self.shape, image(symmetry, self.own()), image(symmetry, self.other()), self.marks())
        })
    }
}

/// Why no legal game reaches these marks, if none does.
fn impossibility(shape: Shape, x: CellSet, o: CellSet) -> Option<String> {
    if x.len() != o.len() && x.len() != o.len() + 1 {
        return Some(format!(
            "it has {} X and {} O, but X is whoever moves first, so X has as many marks as O or one more",
            x.len(),
            o.len()
        ));
    }
    let next = Mark::after(x.len() + o.len());
    let (waiting, moved) = if next == Mark::X { (x, o) } else { (o, x) };
    let has_line = |marks| shape.lines().has_line(marks);
    if has_line(x) && has_line(o) {
        Some("both X and O have a line, but the game ends at the first".to_owned())
    } else if has_line(waiting) {
        Some(format!("{} has moved after {next} won", next.other()))
    } else if has_line(moved) && moved.iter().all(|last| has_line(moved - last)) {
        Some(format!("{} has two lines that no single move completes", next.other()))
    } else {
        None
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.packed);
    }
}

impl Ord for Position {
    fn cmp(&self, other: &Self) -> Ordering {
        // Reversed and inverted, sets of equal size compare as their lists of cells do.
        let listed = |cells: CellSet| !cells.bits().reverse_bits();
        let key = |position: &Self| {
            let shape = position.shape;
            let [x, o] = [Mark::X, Mark::O].map(|mark| listed(position.cells_of(mark)));
            (position.marks(), x, o, shape.width(), shape.height(), shape.k())
        };
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Position {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut cells = self.shape.regions().all.iter();
        cells.try_for_each(|cell| f.write_char(self.mark_at(cell).map_or('.', Mark::letter)))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
