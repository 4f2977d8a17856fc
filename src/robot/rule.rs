//! The heuristics that rule files are made of.

use std::fmt;

use crate::game::{Cell, CellSet, Lines, Position};

/// A way to find cells worth playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Cells that complete a line of the robot's.
    Win,
    /// Cells that would complete a line of the user's.
    Block,
    /// Cells that leave the robot two or more cells that would complete a line.
    Fork,
    /// Cells that would be a fork for the user.
    BlockFork,
    /// When the user has a fork cell, the cells after which the user cannot fork.
    PreventFork,
    /// The middle cell, or the middle two or four where a side is even.
    Center,
    /// The corners.
    Corner,
    /// Corners diagonally opposite a mark of the user's.
    OppositeCorner,
    /// Border cells that are not corners.
    Edge,
    /// The top or bottom row, if it has no mark of the user's; failing that, the corners.
    OpenRow,
    /// Cells that keep the position's value under perfect play.
    Perfect,
    /// Of the cells that do not throw the game, those most likely to beat a random user.
    Optimal,
    /// Every free cell.
    Any,
}

impl Rule {
    /// Every rule.
    pub const ALL: &[Self] = &[
        Self::Win,
        Self::Block,
        Self::Fork,
        Self::BlockFork,
        Self::PreventFork,
        Self::Center,
        Self::Corner,
        Self::OppositeCorner,
        Self::Edge,
        Self::OpenRow,
        Self::Perfect,
        Self::Optimal,
        Self::Any,
    ];

    /// The free cells that the rule finds for the player to move; none once the game is over.
    pub fn cells(self, position: Position) -> CellSet {
        if position.is_over() { CellSet::EMPTY } else { self.find(position, position.shape().lines()) }
    }

    /// [`Self::cells`] in an unfinished game, for a robot that sees only `lines`.
    #[inline(always)]
    pub(super) fn find(self, position: Position, lines: &Lines) -> CellSet {
        let (shape, free) = (position.shape(), position.free_cells());
        let (robot, user) = (position.own(), position.other());
        let found = match self {
            Self::Win => lines.completions(robot),
            Self::Block => lines.completions(user),
            Self::Fork => forks(lines, robot, free),
            Self::BlockFork => forks(lines, user, free),
            Self::PreventFork => fork_preventers(lines, robot, user, free),
            Self::Center => shape.regions().center,
            Self::Corner => shape.regions().corners,
            Self::OppositeCorner => opposite_corners(position),
            Self::Edge => shape.regions().edges,
            Self::OpenRow => open_rows(position),
            Self::Perfect => shape.solver().prospects(position).best(free),
            Self::Optimal => shape.chances(position.turn()).best_cells(position),
            Self::Any => free,
        };
        found & free
    }

    /// Its index in [`Self::ALL`].
    pub(crate) fn place(self) -> usize {
        Self::ALL.iter().take_while(|&&rule| rule != self).count()
    }

    /// Whether `diagonals = false` changes what the rule finds.
    pub(super) fn looks_at_lines(self) -> bool {
        matches!(self, Self::Win | Self::Block | Self::Fork | Self::BlockFork | Self::PreventFork)
    }

    pub(super) fn name(self) -> &'static str {
        self.wording().0
    }

    /// What it finds, in a few words.
    pub(super) fn summary(self) -> &'static str {
        self.wording().1
    }

    fn wording(self) -> (&'static str, &'static str) {
        match self {
            Self::Win => ("win", "complete a line"),
            Self::Block => ("block", "take a cell that would complete a line of the user's"),
            Self::Fork => ("fork", "make two threats at once"),
            Self::BlockFork => ("block-fork", "take a cell that would be a fork for the user"),
            Self::PreventFork => ("prevent-fork", "if the user could fork, play so that the user cannot"),
            Self::Center => ("center", "the middle"),
            Self::Corner => ("corner", "a corner"),
            Self::OppositeCorner => ("opposite-corner", "a corner opposite a mark of the user's"),
            Self::Edge => ("edge", "a border cell that is not a corner"),
            Self::OpenRow => ("open-row", "the top or bottom row if the user is not in it, or else a corner"),
            Self::Perfect => ("perfect", "any move that a minimax player might make"),
            Self::Optimal => ("optimal", "the safe moves most likely to beat a random user"),
            Self::Any => ("any", "any free cell"),
        }
    }
}

/// Prints the rule's name in rule files, such as `block-fork`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

fn is_fork(lines: &Lines, marks: CellSet, free: CellSet, cell: Cell) -> bool {
    (lines.completions(marks | cell) & free).has_several()
}

fn forks(lines: &Lines, marks: CellSet, free: CellSet) -> CellSet {
    free.filter(|cell| is_fork(lines, marks, free, cell))
}

fn fork_preventers(lines: &Lines, robot: CellSet, user: CellSet, free: CellSet) -> CellSet {
    // A move of the robot's gives the user no new fork cell, so only these need another look.
    let dangers = forks(lines, user, free);
    if dangers.is_empty() {
        return CellSet::EMPTY;
    }
    free.filter(|cell| {
        let (robot, free) = (robot | cell, free - cell);
        let replies = (lines.completions(robot) & free).or(free);
        lines.has_line(robot) || !(replies & dangers).iter().any(|reply| is_fork(lines, user, free, reply))
    })
}

fn opposite_corners(position: Position) -> CellSet {
    let shape = position.shape();
    let taken = shape.regions().corners & position.other();
    taken.iter().map(|corner| Cell::at(shape.cell_count() - 1 - corner.index())).collect()
}

fn open_rows(position: Position) -> CellSet {
    let regions = position.shape().regions();
    let if_open = |row: CellSet| if (row & position.other()).is_empty() { row } else { CellSet::EMPTY };
    ((if_open(regions.top_row) | if_open(regions.bottom_row)) & position.free_cells()).or(regions.corners)
}
