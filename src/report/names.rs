//! Naming cells and marks for a reader.

use crate::analysis::SummaryRow;
use crate::game::{Cell, CellSet, Mark, Notation, Position, Size};
use crate::robot::{Controls, Moves};
use crate::text::listed;

#[derive(Clone, Copy)]
pub(crate) struct Names {
    pub(crate) notation: Notation,
    pub(crate) size: Size,
    /// A game's own name for each cell, which goes before the notation.
    own: Option<&'static [String]>,
    /// Whether the game lets O move first.
    is_swapped: bool,
}

impl Names {
    pub(crate) fn new(notation: Notation, size: Size) -> Self {
        Self { notation, size, own: None, is_swapped: false }
    }

    /// A game's own names, unless the reader has asked for others.
    pub(crate) fn or_those_of(self, controls: Option<&Controls>) -> Self {
        let controls = controls.filter(|_| self.notation == Notation::default());
        // Nine short names, kept until the process ends so that this type can be copied.
        let own = controls.map(|controls| {
            &*Vec::from_iter(self.size.cells().iter().map(|cell| controls.name(cell))).leak()
        });
        Self { own, ..self }
    }

    /// With the marks that the game itself shows in the games of `summary`.
    pub(super) fn in_games_of(self, summary: &SummaryRow) -> Self {
        Self { is_swapped: summary.account.own_mark == Some(summary.first.robot_mark().other()), ..self }
    }

    pub(super) fn mark(self, mark: Mark) -> Mark {
        if self.is_swapped { mark.other() } else { mark }
    }

    /// Those of the first and the second mover: `XO` or `OX`.
    pub(super) fn marks(self) -> String {
        [Mark::X, Mark::O].map(|mark| self.mark(mark).letter()).iter().collect()
    }

    /// `X...O...X`.
    pub(super) fn board(self, position: Position) -> String {
        let letter = |cell| position.mark_at(cell).map_or('.', |mark| self.mark(mark).letter());
        self.size.cells().iter().map(letter).collect()
    }

    pub(crate) fn of(self, cell: Cell) -> String {
        self.own.map_or_else(|| self.notation.name(self.size, cell), |own| own[cell.index()].clone())
    }

    /// `2, 4 or 6`.
    pub(super) fn any_of(self, cells: impl Into<CellSet>) -> String {
        self.options(Moves { cells: cells.into(), may_forfeit: false })
    }

    /// `2, 4 or a forfeit`.
    pub(super) fn options(self, moves: Moves) -> String {
        let in_a_list = |name: String| if name.contains(',') { format!("({name})") } else { name };
        let cells = moves.cells.iter().map(|cell| in_a_list(self.of(cell)));
        listed(cells.chain(moves.may_forfeit.then(|| "a forfeit".to_owned())), "or")
    }

    /// `1 5 9`.
    pub(crate) fn spaced(self, cells: impl IntoIterator<Item = Cell>) -> String {
        Vec::from_iter(cells.into_iter().map(|cell| self.of(cell))).join(" ")
    }
}
