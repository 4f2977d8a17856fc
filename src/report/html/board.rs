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
    /// The moves of an older and a newer robot.
    pub(super) compared: [CellSet; 2],
}

impl Board {
    pub(super) fn of(position: Position, names: Names) -> Self {
        let none = CellSet::EMPTY;
        Self { position, names, latest: none, losing: none, safe: none, compared: [none; 2] }
    }

    fn cell(&self, cell: Cell) -> Markup {
        let (latest, losing, safe) =
            (self.latest.contains(cell), self.losing.contains(cell), self.safe.contains(cell));
        let player = match self.compared.map(|cells| cells.contains(cell)) {
            [true, true] => Some("both"),
            [true, false] => Some("old"),
            [false, true] => Some("new"),
            [false, false] => None,
        };
        html! {
            @match self.position.mark_at(cell) {
                Some(mark) => b.latest[latest].losing[losing].line[winning_line(self.position).contains(cell)] { (self.names.mark(mark)) },
                None if losing || safe => i.losing[losing].safe[safe] { (self.names.of(cell)) },
                None => i data-played=[player] { (self.names.of(cell)) },
            }
        }
    }

    /// A figure in which the script steps through `game`, which `first` starts, and which passes this board.
    pub(super) fn replay(&self, game: Route, first: Side, caption: &Markup) -> Markup {
        let end = game.end(self.position.shape());
        let line = Route::from_iter(winning_line(end));
        let result = match end.winner() {
            Some(mark) if mark == first.robot_mark() => "The bot wins",
            Some(_) => "The user wins",
            None if end.is_over() => "It is a draw",
            None => "The bot gives no move",
        };
        html! {
            figure data-game=(game) data-at=(self.position.marks()) data-line=(line) data-result=(result) data-marks=(self.names.marks()) {
                (self) (caption)
            }
        }
    }
}

impl Render for Board {
    fn render(&self) -> Markup {
        let size = self.position.shape().size();
        html! {
            div.board style={ "--columns:" (size.width) } role="img" aria-label={ "Board " (self.names.board(self.position)) } {
                @for cell in size.cells() { (self.cell(cell)) }
            }
        }
    }
}
