//! The size of a board and the length of a winning line.

use std::fmt;
use std::str::FromStr;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::chances::Chances;
use super::solver::Solver;
use super::{Cell, CellSet, Layout, Lines, Mark};

pub(crate) const MAX_CELLS: usize = 16;

/// Why a size and a line length make no game.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The board has no cells, or more than 16.
    #[error("a {width}x{height} board is outside the limit of 1 to {MAX_CELLS} cells")]
    Size {
        /// The width asked for.
        width: usize,
        /// The height asked for.
        height: usize,
    },
    /// No line of this length fits on the board.
    #[error("no line of {k} fits on this board: k can be 1 to {longest}")]
    LineLength {
        /// The length asked for.
        k: usize,
        /// The board's longer side.
        longest: usize,
    },
}

/// A rectangle of 1 to 16 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub(crate) width: usize,
    pub(crate) height: usize,
}

impl Size {
    fn new(width: usize, height: usize) -> Result<Self, ShapeError> {
        match width.checked_mul(height) {
            Some(1..=MAX_CELLS) => Ok(Self { width, height }),
            _ => Err(ShapeError::Size { width, height }),
        }
    }

    /// The shorter side, but never under 3.
    pub(crate) fn default_k(self) -> usize {
        self.width.min(self.height).max(3)
    }

    pub(crate) fn cell_count(self) -> usize {
        self.width * self.height
    }

    pub(crate) fn cells(self) -> CellSet {
        CellSet::from_bits((1 << self.cell_count()) - 1)
    }

    /// The row and column of `cell`, counted from 0.
    pub(crate) fn coordinates(self, cell: Cell) -> (usize, usize) {
        (cell.index() / self.width, cell.index() % self.width)
    }

    /// The cell at a row and column counted from 0, if that is on the board.
    pub(crate) fn cell_at(self, row: usize, column: usize) -> Option<Cell> {
        (row < self.height && column < self.width).then(|| Cell::at(row * self.width + column))
    }

    /// The rows, top first.
    pub(crate) fn rows(self) -> impl Iterator<Item = CellSet> {
        (0..self.height).map(move |row| self.cells_where(|r, _| r == row))
    }

    fn cells_where(self, keep: impl Fn(usize, usize) -> bool) -> CellSet {
        self.cells().filter(|cell| {
            let (row, column) = self.coordinates(cell);
            keep(row, column)
        })
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |side: &str| side.trim().parse().ok();
        let (width, height) = text
            .split_once(['x', 'X', '×'])
            .and_then(|(width, height)| number(width).zip(number(height)))
            .ok_or("write the size as WIDTHxHEIGHT, such as 4x3")?;
        Self::new(width, height).map_err(|error| error.to_string())
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// The parts of a board that rules name.
pub(crate) struct Regions {
    pub(crate) all: CellSet,
    pub(crate) center: CellSet,
    pub(crate) corners: CellSet,
    pub(crate) edges: CellSet,
    pub(crate) top_row: CellSet,
    pub(crate) bottom_row: CellSet,
}

impl Regions {
    fn of(size: Size) -> Self {
        let outer = |place: usize, length: usize| place == 0 || place == length - 1;
        let middle = |place: usize, length: usize| place == length / 2 || place == (length - 1) / 2;
        let Size { width, height } = size;
        Self {
            all: size.cells(),
            center: size.cells_where(|row, column| middle(row, height) && middle(column, width)),
            corners: size.cells_where(|row, column| outer(row, height) && outer(column, width)),
            edges: size.cells_where(|row, column| outer(row, height) != outer(column, width)),
            top_row: size.cells_where(|row, _| row == 0),
            bottom_row: size.cells_where(|row, _| row == height - 1),
        }
    }
}

/// A board of up to 16 cells, and the number in a row that wins on it.
///
/// A shape is a cheap handle. Its tables, the solved game among them, are built
/// on first use and kept until the process ends: about 11 MB for 4x4.
#[derive(Clone, Copy)]
pub struct Shape(&'static Tables);

struct Tables {
    size: Size,
    k: usize,
    regions: Regions,
    lines: Lines,
    straight_lines: Lines,
    layout: OnceLock<Layout>,
    solver: OnceLock<Solver>,
    chances: [OnceLock<Chances>; 2],
}

impl Shape {
    /// A board of `width` columns and `height` rows, on which `k` in a row wins.
    ///
    /// # Errors
    /// If the board has more than 16 cells, or no line of `k` fits on it.
    pub fn new(width: usize, height: usize, k: usize) -> Result<Self, ShapeError> {
        let size = Size::new(width, height)?;
        let longest = width.max(height);
        if (1..=longest).contains(&k) {
            Ok(Self::interned(size, k))
        } else {
            Err(ShapeError::LineLength { k, longest })
        }
    }

    /// Ordinary tic-tac-toe: three in a row on 3x3.
    pub fn classic() -> Self {
        Self::interned(Size { width: 3, height: 3 }, 3)
    }

    fn interned(size: Size, k: usize) -> Self {
        static KNOWN: Mutex<Vec<Shape>> = Mutex::new(Vec::new());
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&shape) = known.iter().find(|shape| (shape.size(), shape.k()) == (size, k)) {
            return shape;
        }
        let shape = Self(Box::leak(Box::new(Tables {
            size,
            k,
            regions: Regions::of(size),
            lines: Lines::all(size, k),
            straight_lines: Lines::straight(size, k),
            layout: OnceLock::new(),
            solver: OnceLock::new(),
            chances: Default::default(),
        })));
        known.push(shape);
        shape
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.0.size.width
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.0.size.height
    }

    /// The number in a row that wins.
    pub fn k(self) -> usize {
        self.0.k
    }

    pub(crate) fn size(self) -> Size {
        self.0.size
    }

    pub(crate) fn cell_count(self) -> usize {
        self.0.size.cell_count()
    }

    pub(crate) fn regions(self) -> &'static Regions {
        &self.0.regions
    }

    pub(crate) fn lines(self) -> &'static Lines {
        &self.0.lines
    }

    pub(crate) fn straight_lines(self) -> &'static Lines {
        &self.0.straight_lines
    }

    pub(crate) fn layout(self) -> &'static Layout {
        self.0.layout.get_or_init(|| Layout::new(self))
    }

    pub(crate) fn solver(self) -> &'static Solver {
        self.0.solver.get_or_init(|| on_own_threads(|| Solver::new(self)))
    }

    /// The best chances against a random user, for a robot that plays `robot`.
    pub(crate) fn chances(self, robot: Mark) -> &'static Chances {
        self.0.chances[robot as usize].get_or_init(|| on_own_threads(|| Chances::new(self, robot)))
    }
}

/// Runs parallel work away from the caller's pool. A rayon worker that waits for
/// its own subtasks picks up other work, which could ask for the very table that
/// the worker is building, and never return.
fn on_own_threads<T: Send>(build: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
    let pool = pool.build().expect("the system can start threads");
    let run = || pool.install(build);
    std::thread::scope(|scope| scope.spawn(run).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Shape {}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} with {} in a row", self.size(), self.k())
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
