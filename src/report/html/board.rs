//! A drawn board.

use maud::{Markup, Render, html};

use crate::game::{Cell, CellSet, Position};

/// A board, with some of its cells picked out.
pub(super) struct Board {
    pub(super) position: Position,
    /// The move just made.
    pub(super) latest: CellSet,
    /// The moves that throw the game, made or not.
    pub(super) losing: CellSet,
    pub(super) safe: CellSet,
}

impl Board {
    pub(super) fn of(position: Position) -> Self {
        Self { position, latest: CellSet::EMPTY, losing: CellSet::EMPTY, safe: CellSet::EMPTY }
    }

    fn cell(&self, cell: Cell) -> Markup {
        let (latest, losing, safe) =
            (self.latest.contains(cell), self.losing.contains(cell), self.safe.contains(cell));
        html! {
            @match self.position.mark_at(cell) {
                Some(mark) => b.latest[latest].losing[losing] { (mark) },
                None if losing || safe => i.losing[losing].safe[safe] { (cell.number()) },
                None => i { (cell.number()) },
            }
        }
    }
}

impl Render for Board {
    fn render(&self) -> Markup {
        let size = self.position.shape().size();
        html! {
            div.board style={ "--columns:" (size.width) } role="img" aria-label={ "Board " (self.position) } {
                @for cell in size.cells() { (self.cell(cell)) }
            }
        }
    }
}
