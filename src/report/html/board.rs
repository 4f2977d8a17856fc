//! A drawn board, and a game that can be stepped through on one.

use maud::{Markup, Render, html};

use crate::analysis::winning_line;
use crate::game::{Cell, CellSet, Position, Route, Side};
use crate::report::Names;

/// A board, with some of its cells picked out.
pub(super) struct Board {
    pub(super) position: Position,
    pub(super) names: Names,
    /// The move just made.
    pub(super) latest: CellSet,
    /// The moves that throw the game, made or not.
    pub(super) losing: CellSet,
    pub(super) safe: CellSet,
}

impl Board {
    pub(super) fn of(position: Position, names: Names) -> Self {
        Self { position, names, latest: CellSet::EMPTY, losing: CellSet::EMPTY, safe: CellSet::EMPTY }
    }

    fn cell(&self, cell: Cell) -> Markup {
        let (latest, losing, safe) =
            (self.latest.contains(cell), self.losing.contains(cell), self.safe.contains(cell));
        html! {
            @match self.position.mark_at(cell) {
                Some(mark) => b.latest[latest].losing[losing].line[winning_line(self.position).contains(cell)] { (mark) },
                None if losing || safe => i.losing[losing].safe[safe] { (self.names.of(cell)) },
                None => i { (self.names.of(cell)) },
            }
        }
    }

    /// A figure in which the script steps through `game`, which `first` starts, and which passes this board.
    pub(super) fn replay(&self, game: Route, first: Side, caption: &Markup) -> Markup {
        let end = game.end(self.position.shape());
        let line = Route::from_iter(winning_line(end));
        let result = match end.winner() {
            Some(mark) if mark == first.robot_mark() => "The robot wins",
            Some(_) => "The user wins",
            None if end.is_over() => "It is a draw",
            None => "The robot gives no move",
        };
        html! {
            figure data-game=(game) data-at=(self.position.marks()) data-line=(line) data-result=(result) {
                (self) (caption)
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
