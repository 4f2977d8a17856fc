//! Minimax players that have the game slightly wrong.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::game::{Cell, CellSet, Line, Position};

/// What a mind believes.
#[derive(Clone)]
pub(super) struct Beliefs {
    pub(super) lines: Vec<Line>,
    /// What a line is worth to its owner: 1, or -1 for one who plays to lose.
    pub(super) prize: i8,
    /// How many moves it looks ahead.
    pub(super) depth: u8,
    /// Whether it looks for a full board before it looks for a line.
    pub(super) full_is_drawn: bool,
}

impl Beliefs {
    pub(super) fn sound() -> Self {
        Self { lines: Line::all().into(), prize: 1, depth: u8::MAX, full_is_drawn: false }
    }
}

pub(super) struct Mind {
    beliefs: Beliefs,
    /// By the cells of the player to move, those of the other, and the depth that is left.
    known: RefCell<FxHashMap<(CellSet, CellSet, u8), i8>>,
}

impl Mind {
    pub(super) fn new(beliefs: Beliefs) -> Self {
        Self { beliefs, known: RefCell::default() }
    }

    /// The cells that it holds to be best, whether or not it hurries to win.
    pub(super) fn best(&self, position: Position) -> CellSet {
        self.extremes(position, 1)
    }

    pub(super) fn worst(&self, position: Position) -> CellSet {
        self.extremes(position, -1)
    }

    fn extremes(&self, position: Position, sign: i8) -> CellSet {
        let free = position.free_cells();
        let score =
            |cell| sign * self.worth(position.own(), position.other(), free, cell, self.beliefs.depth);
        let top = free.iter().map(score).max();
        free.filter(|cell| Some(score(cell)) == top)
    }

    /// What playing `cell` is worth to the owner of `own`.
    fn worth(&self, own: CellSet, other: CellSet, free: CellSet, cell: Cell, depth: u8) -> i8 {
        let (own, free) = (own | cell, free - cell);
        if free.is_empty() && self.beliefs.full_is_drawn {
            return 0;
        }
        if self.beliefs.lines.iter().any(|line| line.is_within(own)) {
            return self.beliefs.prize;
        }
        let depth = (depth - 1).min(free.len() as u8);
        if depth == 0 {
            return 0;
        }
        if let Some(&known) = self.known.borrow().get(&(other, own, depth)) {
            return -known;
        }
        let reply = free.iter().map(|cell| self.worth(other, own, free, cell, depth)).max().unwrap_or(0);
        self.known.borrow_mut().insert((other, own, depth), reply);
        -reply
    }
}

/// What a player does who sees only `lines`, and no further than a win or a block.
pub(super) fn reflexes(position: Position, lines: &[Line]) -> CellSet {
    let free = position.free_cells();
    let gaps = |marks| lines.iter().fold(CellSet::EMPTY, |gaps, line| gaps | line.gap(marks, free));
    gaps(position.own()).or(gaps(position.other())).or(free)
}
